"""Finds the passage of a game's rules that some words are about."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kitgen.document.tree import Document
from kitgen.document.words.labels import Labels
from kitgen.problems import series
from kitgen.systems.tabletop.names import folded
from kitgen.writers.linear.document import read
from kitgen.writers.linear.passages import HeadingText, ListLine, Prose, Verbatim, listed

_MAX_READ = 1_200  # characters, which take about a minute to hear
_MAX_WORDS, _MAX_OTHERS = 12, 3
_IN_A_HEADING, _AS_A_PHRASE = 3, 2
_ENDING = re.compile(r"(?<=\w{3})(?:(\w)\1?(?:ing|ed)|e?s|e)$")


@dataclass
class Passage:
    heading: str
    lines: list[str] = field(default_factory=list)

    @cached_property
    def plain(self) -> tuple[str, str]:
        return f" {folded(self.heading)}", " " + " ".join(map(folded, self.lines))


def passages_of(document: Document, labels: Labels) -> list[Passage]:
    """What stands under each heading."""
    found = [Passage(document.title)]
    for _, part in read(document, labels):
        for each in listed(part.passages):
            match each:
                case HeadingText():
                    found.append(Passage(each.text))
                case ListLine(leads_to=None, field=""):
                    found[-1].lines.append(f"{each.marker} {each.text}".strip())
                case Prose() | Verbatim():
                    found[-1].lines.append(each.text)
    return [passage for passage in found if passage.lines]


def look_up(typed: str, passages: Sequence[Passage]) -> list[str]:
    """The best passage, and where else to look. A word counts for more, the rarer it is."""
    stems = dict.fromkeys(map(_stem, folded(typed).split()[:_MAX_WORDS]))
    weights = {
        stem: math.log(1 + len(passages) / holders)
        for stem in ([s for s in stems if len(s.strip()) > 2] or stems)
        if (holders := sum(stem in "".join(each.plain) for each in passages))
    }

    def worth(text: str) -> float:
        return sum(weight for stem, weight in weights.items() if stem in text)

    def score(passage: Passage) -> tuple[float, int]:
        heading, body = passage.plain
        phrase = _AS_A_PHRASE if f" {folded(typed)}" in heading + body else 1
        times = sum(map(body.count, weights))
        return phrase * (_IN_A_HEADING * worth(heading) + worth(body)), times

    ranked = sorted((p for p in passages if score(p)[0]), key=score, reverse=True)
    if not ranked:
        return []
    best, worths = ranked[0], [worth(f" {folded(line)}") for line in ranked[0].lines]
    start = 0
    if sum(map(len, best.lines)) > _MAX_READ and not worth(best.plain[0]):
        start = worths.index(max(worths))
    lines = list(_within_limit(best.lines[start:]))
    more = ["The rulebook has more under this heading."] if lines != best.lines else []
    others = [h for h in dict.fromkeys(p.heading for p in ranked) if h != best.heading]
    also = [f"See also: {series(others[:_MAX_OTHERS])}."] if others else []
    return [best.heading, *lines, *more, *also]


def _stem(word: str) -> str:
    """It starts a word, in a script that has spaces between its words."""
    return f" {_ENDING.sub(lambda found: found[1] or '', word)}" if word.isascii() else word


def _within_limit(lines: Iterable[str]) -> Iterator[str]:
    length = 0
    for line in lines:
        if length and length + len(line) > _MAX_READ:
            return
        length += len(line)
        yield line
