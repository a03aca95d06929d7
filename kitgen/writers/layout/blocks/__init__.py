"""Blocks of running text."""
