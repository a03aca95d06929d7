"""A pyramid of cast cards that two sides ride, as in Brain Bugs vs Cyber Minds."""
