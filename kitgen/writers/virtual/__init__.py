"""Decks and boards for virtual tables."""
