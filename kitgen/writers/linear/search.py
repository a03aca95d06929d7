"""Ranks what stands under each heading, by BM25. `templates/search/rank.js.jinja` does the same."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from kitgen.document.tree import INDEX, Document, Section, walk
from kitgen.document.words.labels import Labels, filled, numbers_in
from kitgen.document.words.stems import FILLERS, UNSPACED, plain_words, stem, stems
from kitgen.writers.linear.document import read
from kitgen.writers.linear.passages import (
    HeadingText,
    ListLine,
    PagesBefore,
    Prose,
    Verbatim,
    listed,
)

_RUN_IN = re.compile(r"(?:\W+|\d+\. )?((?:[^\s.:]+ ){0,3}[^\s.:]+)[.:] ")


class Tuning(NamedTuple):
    """What each kind of match is worth, as a multiple of a word's rarity."""

    heading: float = 3  # these two are so many mentions in the text
    above: float = 3
    name: float = 1.5  # for a heading that says what was asked, and no more
    run_in: float = 0.7  # as a share of that
    one_line: float = 0.5
    pair: float = 0.6
    verbatim: float = 1.2  # multiplies the score of a passage that has the words just as typed
    lateness: float = 0.1  # lost by the last match: a rule is stated before it is built on
    filler: float = 0.05
    saturation: float = 1.2  # BM25's k1
    length: float = 0.4  # BM25's b
    max_words: int = 16
    min_start: int = 3  # letters that may stand for a longer word
    max_cut: int = 2  # letters of an unknown ending
    min_prefix: int = 4  # that are left without it


TUNING = Tuning()


class Fields(NamedTuple):
    """Words between spaces, line by line. `run_ins` open lines, as "Cover:" does."""

    heading: str
    above: str
    run_ins: str
    body: str


@dataclass
class Topic:
    """A heading and its own text. `section` is the identity of the section that holds it."""

    heading: str
    above: tuple[str, ...] = ()
    section: int | None = None
    lines: list[str] = field(default_factory=list)
    page: str = ""  # the mark of the original's page on which it begins
    pages: dict[str, list[str]] = field(default_factory=dict)  # its lines on each of them

    @property
    def name(self) -> str:
        """With its chapter and its section, since a book uses a heading more than once."""
        places = [h for h in dict.fromkeys(self.above[:1] + self.above[-1:]) if h != self.heading]
        places += filter(None, [self.page])
        return f"{self.heading} ({', '.join(places)})" if places else self.heading

    @cached_property
    def plain(self) -> Fields:
        openings = Counter(found[1] for line in self.lines if (found := _RUN_IN.match(line)))
        run_ins = (words for words, times in openings.items() if times == 1)  # not a column's name
        return Fields(
            spaced(self.heading),
            spaced(" ".join(self.above)),
            "\n".join(map(spaced, run_ins)),
            "\n".join(map(spaced, self.lines)),
        )

    @cached_property
    def stemmed(self) -> Fields:
        return Fields(*(" ".join(map(stem, text.split(" "))) for text in self.plain))


def spaced(text: str) -> str:
    return f" {' '.join(plain_words(text))} "


def topics_of(document: Document, labels: Labels) -> list[Topic]:
    """Neither the contents nor the index, which only name what is elsewhere."""
    bodies = (part.body for part in document.parts)
    sections = (block for body in bodies for block in body if isinstance(block, Section))
    indexes = {id(b) for b, _ in walk(sections) if isinstance(b, Section) and b.anchor == INDEX}
    found, page = [Topic(document.title)], ""
    for _, part in read(document, labels):
        path: list[HeadingText] = []
        title = next((each for each in part.passages if isinstance(each, HeadingText)), None)
        for each in listed(part.passages):
            count = len(found[-1].lines)
            match each:
                case HeadingText() if each.section in indexes:
                    break
                case HeadingText():
                    path = [outer for outer in path if outer.level < each.level]
                    above = tuple(outer.text for outer in path if outer is not title)
                    found.append(Topic(each.text, above, each.section or found[-1].section))
                    path.append(each)
                    if page:
                        found[-1].page = filled(labels.original_page, number=page)
                        found[-1].pages[page] = []
                case ListLine(leads_to=None, field=""):
                    found[-1].lines.append(f"{each.marker} {each.text}".strip())
                case Prose() | Verbatim() if not isinstance(each, PagesBefore):
                    found[-1].lines.append(each.text)
            if isinstance(each, Prose | ListLine | Verbatim):
                is_kept = len(found[-1].lines) > count
                parts = list(_by_page(each, page, labels))
                page = parts[-1][0]
                for number, words in parts:
                    if number and is_kept:
                        found[-1].pages.setdefault(number, []).append(words)
    return [topic for topic in found if topic.lines]


def _by_page(
    line: Prose | ListLine | Verbatim, page: str, labels: Labels
) -> Iterator[tuple[str, str]]:
    """A line that begins on `page`, cut before each mark, with the page that each part is on."""
    mark = f"[{labels.original_page}]"
    marker, rest = line.marker if isinstance(line, ListLine) else "", line.text
    for number in numbers_in(mark, line.text):
        before, written, after = rest.partition(filled(mark, number=number))
        if before.strip():
            yield page, f"{marker} {before}".strip()
            marker = ""
        page, rest = number, written + after
    yield page, f"{marker} {rest}".strip() if marker else rest


class Question:
    """Some words, each weighed by how rare it is among these topics."""

    def __init__(self, typed: str, topics: Sequence[Topic]) -> None:
        self._topics, self._phrase = topics, spaced(typed)
        texts = [each.stemmed.heading + each.stemmed.above + each.stemmed.body for each in topics]
        words = list(_terms(typed))[: TUNING.max_words]
        is_all_filler = FILLERS.issuperset(words)
        self._weights: dict[str, float] = {}
        self._needed: list[str] = []
        for word in words:
            is_filler = word in FILLERS and not is_all_filler
            for form in _forms(word):
                if holders := sum(form in text for text in texts):
                    rarity = math.log(1 + (len(texts) - holders + 0.5) / (holders + 0.5))
                    self._weights[form] = rarity * (TUNING.filler if is_filler else 1)
                    if not is_filler:
                        self._needed.append(form)
                    break
        self._pairs = {
            a + b.removeprefix(" "): min(self._weights[a], self._weights[b]) * 2
            for a, b in pairwise(self._weights)
        }
        self._usual_length = sum(each.stemmed.body.count(" ") for each in topics) / len(
            texts or [1]
        )

    def ranked(self) -> list[Topic]:
        """Best first. Scores are rounded, so that a browser's arithmetic gives the same order."""
        found = [t for t in self._topics if any(f in "".join(t.stemmed) for f in self._needed)]
        scores = [
            round(self._score(topic) * (1 - TUNING.lateness * n / len(found)) * 1e6)
            for n, topic in enumerate(found)
        ]
        return [found[n] for n in sorted(range(len(found)), key=lambda n: -scores[n])]

    def worth(self, text: str) -> float:
        """Of some stems, between spaces."""
        words = sum(weight for form, weight in self._weights.items() if form in text)
        pairs = sum(weight for pair, weight in self._pairs.items() if pair in text)
        return words + TUNING.pair * pairs

    def _score(self, topic: Topic) -> float:
        is_verbatim = self._phrase in topic.plain.heading or self._phrase in topic.plain.body
        return self._by_stems(topic.stemmed) * (TUNING.verbatim if is_verbatim else 1)

    def _by_stems(self, topic: Fields) -> float:
        length = topic.body.count(" ") / self._usual_length
        dilution = 1 - TUNING.length + TUNING.length * length
        score = 0.0
        for form, weight in self._weights.items():
            mentions = topic.body.count(form) / dilution
            mentions += TUNING.heading * (form in topic.heading)
            mentions += TUNING.above * (form in topic.above)
            score += weight * mentions * (TUNING.saturation + 1) / (mentions + TUNING.saturation)
        run_in = max(map(self._as_name, topic.run_ins.split("\n")))
        name = max(self._as_name(topic.heading), TUNING.run_in * run_in)
        line = max(map(self.worth, (topic.heading, *topic.body.split("\n"))))
        return score + TUNING.name * name + TUNING.one_line * line

    def _as_name(self, text: str) -> float:
        """Its worth, less for each word in it that was not asked for."""
        if not (worth := self.worth(text)):
            return 0
        words = [f" {word} " for word in text.split() if not word.isdecimal()]
        asked = sum(any(form in word for form in self._needed) for word in words)
        return worth * asked / max(asked, sum(word.strip() not in FILLERS for word in words), 1)


def _terms(typed: str) -> Iterator[str]:
    """Where no spaces mark the words, every two letters stand for one."""
    for word in stems(typed):
        if re.match(UNSPACED, word) and len(word) > 2:
            yield from map("".join, pairwise(word))
        else:
            yield word


def _forms(word: str) -> Iterator[str]:
    """The whole word, or else the start of one, or else the word with another ending."""
    if re.search(UNSPACED, word):
        yield word
        return
    if word.isascii():
        yield f" {word} "
        if word in FILLERS or word.isdecimal() or len(word) < TUNING.min_start:
            return
    start = " " if word.isascii() else ""  # Arabic and Hebrew join small words to the front
    yield start + word
    for end in range(len(word) - 1, max(len(word) - TUNING.max_cut, TUNING.min_prefix) - 1, -1):
        yield start + word[:end]
