"""Reads a PDF as the same elements that every other reader makes. Start at `read.py`."""
