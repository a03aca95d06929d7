"""The tree of elements that every kind of text becomes, and its reader."""
