"""Tells structure from looks, for files that do not say which is which."""
