"""How cards and boards are heard, in every edition."""
