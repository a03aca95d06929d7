"""Braille for an embosser or a notetaker, as BRF."""
