"""Markdown for a person to edit, which reads back as the same book."""
