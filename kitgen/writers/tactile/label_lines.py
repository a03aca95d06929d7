"""What a card's braille label says: its number and a word, and under those its chosen values.

Every number follows a letter that tells what it is. The card's own is `n12`, since "#12" is only a
doubled number sign in several braille codes.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, pairwise, product
from string import ascii_lowercase
from typing import NamedTuple

from kitgen.document.components import Card, CardValues
from kitgen.document.geometry.units import Size
from kitgen.problems import Problem, Report
from kitgen.writers.tactile.dots import CLEAR, LINE_HEIGHT, LINE_PITCH, Dots, Translator, cells_in
from kitgen.writers.tactile.short_names import stems, title_words

NUMBER_CODE = "n"
_ONE_NUMBER = re.compile(r"\d\S*")


class _Value(NamedTuple):
    label: str
    text: str
    forms: list[str]  # with its code, the fullest first


def value_codes(labels: Iterable[str], braille: Translator) -> dict[str, str]:
    """A letter for each label, of its own if one is free.

    They are compared as cells: a Cyrillic letter may be a Latin one without its prefix.
    """
    own = {label: list(filter(str.isalpha, label.lower())) for label in labels}
    if not own:
        return {}
    braille.learn((f"{letter}1" for letter in chain(ascii_lowercase, *own.values())), None)
    taken, codes = [braille.cells(f"{NUMBER_CODE}1")], {}

    def is_free(code: str) -> bool:
        cells = braille.cells(f"{code}1")
        if len(code) == 1 and any(cells.endswith(t) or t.endswith(cells) for t in taken):
            return False
        return cells not in taken and len(cells) <= len(taken[0]) + len(code)

    for label, letters in own.items():
        others = ("".join(c) for n in count(1) for c in product(ascii_lowercase, repeat=n))
        codes[label] = next(filter(is_free, chain(letters, others)))
        taken.append(braille.cells(f"{codes[label]}1"))
    return codes


def numbers_alone(cards: Sequence[Card], braille: Translator) -> list[Dots]:
    numbers = [f"{NUMBER_CODE}{n}" for n in range(1, len(cards) + 1)]
    braille.learn(numbers, None)
    return list(map(braille.dots, numbers))


def deck_labels(
    cards: Sequence[Card], codes: Mapping[str, str], braille: Translator, report: Report
) -> list[Dots]:
    """With those of each card's values that have a code."""
    words, source = title_words([card.title for card in cards]), cards[0].panel.source
    heads = [
        [*(f"{NUMBER_CODE}{n} {word}" for word in own), f"{NUMBER_CODE}{n}"]
        for n, own in enumerate(words, 1)
    ]
    values = _coded([tuple(v for v in card.values if v[0] in codes) for card in cards], codes)
    forms = (value.forms for own in values for value in own)
    braille.learn(chain(*heads, *forms, *map(_pairs, values)), source)
    return [_label(*each, braille, report) for each in zip(cards, heads, values, strict=True)]


def _coded(cards: Sequence[CardValues], codes: Mapping[str, str]) -> list[list[_Value]]:
    """A word may be shortened while it is like no other of its label. A number never is."""
    texts = defaultdict(set)
    for label, text in chain(*cards):
        texts[label].add(text.lower())
    short = {label: stems(own) for label, own in texts.items()}

    def coded(label: str, text: str) -> _Value:
        lead = codes[label] if text[0].isdecimal() else f"{codes[label]} "
        return _Value(label, text, [lead + form for form in short[label][text.lower()]])

    return [[coded(*value) for value in card] for card in cards]


def _pairs(values: Sequence[_Value]) -> Iterator[str]:
    """Only plain numbers share a line, so a word is never taken for the next value's code."""
    for one, other in pairwise(values):
        if _ONE_NUMBER.fullmatch(one.text) and _ONE_NUMBER.fullmatch(other.text):
            yield f"{one.forms[0]} {other.forms[0]}"


def _label(
    card: Card, heads: Sequence[str], values: Sequence[_Value], braille: Translator, report: Report
) -> Dots:
    size = card.panel.size
    across, down = _room(size)

    def fitting(texts: Iterable[str]) -> str:
        return next((text for text in texts if len(braille.cells(text)) <= across), "")

    lines, pairs = [fitting(heads) or heads[-1]], set(_pairs(values))
    for value in values:
        if fitting(pairs & {pair := f"{lines[-1]} {value.forms[0]}"}):
            lines[-1] = pair
        elif (line := fitting(value.forms)) and len(lines) < down:
            lines.append(line)
        else:
            what = f'a braille label on a card of {size} has no room for the value "{value.label}"'
            hint = "It is left off, and is in the key. Choose fewer values, or shorter ones."
            report.add(Problem(what, hint, card.panel.source, warning=True))
    return replace(braille.dots(*lines), text="\n".join(lines))


def _room(size: Size) -> tuple[int, int]:
    """In cells and lines."""
    width, height = (side - 2 * CLEAR for side in size)
    return cells_in(width), int((height - LINE_HEIGHT) // LINE_PITCH) + 1
