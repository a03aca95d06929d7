"""The tree, changed so that all of it is large."""
