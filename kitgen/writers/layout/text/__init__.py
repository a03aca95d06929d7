"""Fonts, scripts and lines: the only place where text is measured."""
