"""Panels and pages on sheets of paper."""
