"""Where a word may take a hyphen, by Pyphen's dictionaries."""

import re
from functools import cache, lru_cache
from typing import Any

from kitgen.problems import refusal

# Not a name with digits, an address, or half of a word that has a hyphen already.
_WORD = re.compile(r"[^\w\s]*([^\W\d_]{6,100})(?:['’]\w+)?[^\w\s/\xad-]* ?")
_MIN_BEFORE, _MIN_AFTER = 3, 3


@cache
def dictionary(language: str) -> Any:
    """None if there is none for the language."""
    try:
        import pyphen
    except ImportError:
        what = "hyphenation needs the extra named hyphens: pip install pyphen"
        raise refusal(what, "Run that, or leave hyphenation off.") from None
    known = pyphen.language_fallback(language)
    return known and pyphen.Pyphen(lang=known, left=_MIN_BEFORE, right=_MIN_AFTER)


@lru_cache(maxsize=2**14)
def hyphen_places(piece: str, language: str) -> list[int]:
    """Indices in a piece of a line. A break that would respell the word is left out."""
    word, patterns = _WORD.fullmatch(piece), dictionary(language)
    if not (word and patterns) or word[1].isupper():
        return []
    return [word.start(1) + place for place in patterns.positions(word[1]) if not place.data]
