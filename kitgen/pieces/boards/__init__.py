"""Boards of squares, of hexes, and of places on a picture."""
