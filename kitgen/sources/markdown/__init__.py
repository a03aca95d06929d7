"""Markdown and the HTML within it, as one tree of elements: either may open inside the other."""
