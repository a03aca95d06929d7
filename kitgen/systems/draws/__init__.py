"""Setups with no code: bags, ranges, lists and rows of a spreadsheet."""
