"""Boards as shapes, which print, the web and virtual tables all show."""
