"""Finds layouts that meet a draw's constraints."""
