"""Image files as pictures."""
