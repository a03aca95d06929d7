"""Where a line may end, by Unicode's rules (UAX 14)."""

import re
from functools import cache
from importlib.util import find_spec

from unicode_segmentation_rs import line_break_units

# Thai, Lao, Burmese and Khmer put no spaces between words, so only a dictionary can find them.
UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"
_UNSPACED = re.compile(UNSPACED)
_HANGUL = re.compile("[\uac00-\ud7a3]")
_CONTEXT = 8


@cache
def has_dictionaries() -> bool:
    return find_spec("icu4py") is not None


def pieces(text: str) -> list[str]:
    """The text, cut wherever a line may end. A space stays with the piece before it."""
    if text.isascii():
        return line_break_units(text)
    if _UNSPACED.search(text) and has_dictionaries():
        from icu4py.breakers import LineBreaker

        return list(LineBreaker(text, "th"))
    cut = line_break_units(text)
    return _korean_words(cut) if _HANGUL.search(text) else cut


def may_break(before: str, after: str) -> bool:
    """Between two pieces that were cut apart, as where the style changes."""
    if before[-1] == " " and after[0].isalnum():
        return True
    before = before[-_CONTEXT:]
    length = 0
    for piece in pieces(before + after[:_CONTEXT]):
        if (length := length + len(piece)) >= len(before):
            break
    return length == len(before)


def _korean_words(syllables: list[str]) -> list[str]:
    """Unicode leaves the choice open, and ragged Korean reads better broken at its spaces."""
    words = [[syllables[0]]]
    for piece in syllables[1:]:
        if words[-1][-1][-1].isalnum() and _HANGUL.search(words[-1][-1][-1] + piece[0]):
            words[-1].append(piece)
        else:
            words.append([piece])
    return list(map("".join, words))
