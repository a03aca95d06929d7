"""`kitgen serve`: a game on phones."""
