"""Braille for an embosser or a notetaker, as BRF."""

from kitgen.writers.braille.writer import ensure_available, write

__all__ = ["ensure_available", "write"]
