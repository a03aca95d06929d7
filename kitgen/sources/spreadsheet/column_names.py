"""What a header says that its column is for, in the main European languages."""

import json
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

_MAX_NAME_LENGTH = 40
# A known header bears on which rows and copies a game reads, and so on the setups of its seeds.
# These roles are known only to `columns_called`, and may grow freely.
_CARDS_ONLY = "icon", "lone_copies"


class Meaning(NamedTuple):
    role: str
    rank: int  # of two columns with one role, the lower is the likelier


def column_key(name: str) -> str:
    """A header as a template names it: `Card Text` is `card_text`."""
    return re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name).casefold()).strip("_")


def _folded(name: str) -> str:
    """Without accents, capitals, spaces or punctuation, so `cardText` is `Card text`."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(filter(str.isalnum, letters)) or name


@cache
def _meanings(only: str = "") -> dict[str, Meaning]:
    text = (files("kitgen.data") / "column_names.json").read_text(encoding="utf-8")
    meanings: dict[str, Meaning] = {}
    for role, by_language in json.loads(text).items():
        if only != (role if role in _CARDS_ONLY else ""):
            continue
        for names in by_language.values():
            for rank, name in enumerate(names.split(", ")):
                meanings.setdefault(_folded(name), Meaning(role, rank))
    return meanings


@lru_cache(maxsize=4096)
def meaning_of(name: str) -> Meaning | None:
    if len(name) > _MAX_NAME_LENGTH:
        return None
    folded = _folded(name)
    return _meanings().get(folded) or _meanings().get(folded.removeprefix("card"))


def role_of(name: str) -> str:
    meaning = meaning_of(name)
    return meaning.role if meaning else ""


def columns_for(role: str, names: Sequence[str]) -> list[int]:
    """Those whose header says that they are for this, the likeliest first."""
    meanings = ((meaning_of(name), n) for n, name in enumerate(names))
    return [n for _, n in sorted((m.rank, n) for m, n in meanings if m and m.role == role)]


def columns_called(role: str, names: Sequence[str]) -> list[int]:
    """As `columns_for`, for a role that no draw knows of."""
    known = _meanings(role)
    return [n for n, name in enumerate(names) if _folded(name).removeprefix("card") in known]
