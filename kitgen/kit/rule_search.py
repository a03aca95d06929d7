"""Answers a question about the rules, at the table or at the command line."""

import re
from collections.abc import Iterable, Iterator, Sequence

from kitgen.document.page_marks import TYPED_PAGE
from kitgen.document.tree import Document
from kitgen.problems import series
from kitgen.writers.linear.search import Question, Topic

_MAX_READ = 1_200  # characters, which take about a minute to hear
_MAX_OTHERS, _HEADINGS_SHOWN = 3, 8
_SHORT_PAGE = re.compile(r"(?i)p ?\d+")  # in a book's own text, this may be a player or a piece


def with_rules(documents: Sequence[Document]) -> list[Document]:
    """The books, or everything but the decks if there is no book."""
    books = [each for each in documents if each.parts[0].kind == "book"]
    return books or [each for each in documents if each.parts[0].kind != "sheets"]


def look_up(typed: str, topics: Sequence[Topic], count: int = 1) -> list[str]:
    """The best passages, with an empty line between them, and where else to look."""
    asked = " ".join(typed.split()).rstrip(".?")
    is_page = TYPED_PAGE.fullmatch(asked) and any(each.pages for each in topics)
    on_page = list(_on_page(re.sub(r"\D", "", asked), topics))[1:]
    if is_page or (on_page and _SHORT_PAGE.fullmatch(asked)):
        return on_page
    lines: list[str] = []
    question = Question(typed, topics)
    ranked = question.ranked()
    for topic in ranked[:count]:
        if lines:
            lines.append("")
        lines += topic.name, *_excerpt(topic, question)
    shown = {topic.name for topic in ranked[:count]}
    if others := [name for name in dict.fromkeys(t.name for t in ranked) if name not in shown]:
        lines.append(f"See also: {series(others[:_MAX_OTHERS])}.")
    return lines


def _on_page(number: str, topics: Sequence[Topic]) -> Iterator[str]:
    """All that the original has on a page."""
    for topic in (each for each in topics if number in each.pages):
        yield from ("", topic.name, *topic.pages[number])


def what_to_ask(topics: Sequence[Topic]) -> str:
    headings = list(dict.fromkeys(each.heading for each in topics))[:_HEADINGS_SHOWN]
    return f"Give a word or a heading, such as {series(headings, 'or')}."


def _excerpt(topic: Topic, question: Question) -> list[str]:
    """A long passage starts at its best line, unless its heading matches as well as that does."""
    lines = list(_within_limit(topic.lines))
    if lines == topic.lines:
        return lines
    heading = topic.stemmed.heading
    worths = [question.worth(heading + line) for line in topic.stemmed.body.split("\n")]
    best = worths.index(max(worths))
    if best >= len(lines) or not question.worth(heading):
        lines = list(_within_limit(topic.lines[best:]))
    return [*lines, "The rulebook has more under this heading."]


def _within_limit(lines: Iterable[str]) -> Iterator[str]:
    length = 0
    for line in lines:
        if length and length + len(line) > _MAX_READ:
            return
        length += len(line)
        yield line
