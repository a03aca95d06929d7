"""Headings, fields and seats are told apart by name, whatever their capitals and punctuation."""

import re

EVERYONE = ""  # in place of a seat's name


def slug(text: str) -> str:
    """Spelt as GitHub spells a heading's anchor."""
    return re.sub(r"[^\w\- ]", "", " ".join(text.lower().split())).replace(" ", "-")
