"""Finds what still looks like markup once a book has been read."""

import re
from collections.abc import Iterator, Sequence

from kitgen.problems import Problem, Source
from kitgen.sources.elements import repairs
from kitgen.sources.elements.element import VERBATIM, Element

_KINDS = {
    "emphasis": r"(?<!\*)\*{2,3}(?!\*)|(?<!~)~~(?!~)|(?<!\w)__[^\W_]"
    r"|(?<![\w*])\*[^\W\d][^*\n]{0,80} \*",
    "a heading": r"^#{2,6}(?!#)|^# \w",
    "a link or an image": r"\]\(|!\[|\[\^\w+\]|\[[^\[\]\n]{3,80}\]\[[^\[\]\n]{3,80}\]",
    "a template": r"\{\{|\}\}|\{%|%\}|--8<--",
    "HTML": r"</[A-Za-z]\w*>|<[A-Za-z][\w-]*(?: +[\w-]+=| */>)|<!--|&[a-z]{2,8};",
    "LaTeX": r"(?<![\w:\\])\\[A-Za-z]{3,}",
    "a table": r"\| *:?-{3}|^\|.*\|.*\|",
    "a box": r"^(?::::|(?:!!!|\?\?\?) ?[a-z]+$|\[![A-Za-z]+\]|=== \")",
    "the name of an icon": r"(?<![\w:{]):[a-z][a-z\d_]{2,30}:(?![\w:])",
    "code": r"```",
}
_MARKUP = re.compile("|".join(f"({pattern})" for pattern in _KINDS.values()))
_SIGN = re.compile(r"[*~_#\[\]{}<&\\|:!?=`]")  # quick to seek, and every kind has one


def leftover_markup(root: Element, text: str, sources: Sequence[Source]) -> Iterator[Problem]:
    lines = text.split("\n")
    for line, words in _lines(root):
        found = _SIGN.search(words) and _MARKUP.search(words)
        line = min(line, len(lines) - 1)
        # What its author escaped is spelt otherwise in the file, and is meant.
        if found and re.search(rf"(?<!\\){re.escape(found[0])}", lines[line][:10_000]):
            example = found.string[max(found.start() - 12, 0) : found.end() + 20].strip()
            kind = list(_KINDS)[(found.lastindex or 1) - 1]
            what = f"what looks like markup for {kind} is printed as it is typed"
            hint = "Correct it or remove it. If it is meant, put a \\ before it."
            yield repairs.to_review(what, hint).at(sources[line], f'"{example}"')


def _lines(root: Element) -> Iterator[tuple[int, str]]:
    line, waiting = 0, list[Element | str]([root])
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            yield from enumerate(node.split("\n"), line)
            line += node.count("\n")
        else:
            line = max(line, node.line + (node.tag == "br" and "own-line" in node.attributes))
            if node.tag not in VERBATIM:
                waiting += reversed(node.children)
