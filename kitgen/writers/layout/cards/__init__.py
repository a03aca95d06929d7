"""Panels and their zones."""
