"""Pieces to be felt: swell paper, braille labels and 3D prints."""
