"""Jinja2 templates that belong to no one game."""
