"""A game's folder as a `Game`, and its setups: rolled, saved and read back."""
