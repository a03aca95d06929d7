"""Lengths, shapes and colours."""
