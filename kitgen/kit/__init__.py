"""Builds a kit, and keeps its folder."""
