"""Decks: their faces, and cards from the rows of a spreadsheet."""
