"""From what a game asks for, to nodes of the document tree."""
