"""Seats are told apart by their names, whatever their capitals and punctuation."""

import re

EVERYONE = ""


def seat_key(name: str) -> str:
    return re.sub(r"[^\w\- ]", "", " ".join(name.lower().split())).replace(" ", "-")
