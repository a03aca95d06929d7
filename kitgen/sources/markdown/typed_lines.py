"""Finds lines that were typed to be read as they stand, which Markdown does not keep."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kitgen.problems import Problem, Source
from kitgen.sources.elements import repairs
from kitgen.sources.elements.element import Element

_LABELLED = re.compile(r"\s*[^\W\d_a-z][\w' ]{0,24}: +\S")
_SENTENCE = re.compile(r"[^\W\d_a-z](?:[\w,:'()-]+ ){7,}[\w,:'()-]+[.!?]")
_JOINED = repairs.to_review(
    "lines that look separate were joined, as Markdown does",
    "To keep each line, give --breaks, or in a game, breaks: true.",
)
_AS_CODE = repairs.to_review(
    "an indented sentence is set as code, as Markdown does",
    "Remove the indent. If the file is plain text, end its name in .txt.",
)


def lost_lines(root: Element, text: str, sources: Sequence[Source]) -> Iterator[Problem]:
    lines = text.split("\n")
    for block in root.find("p", "pre"):
        words, source = block.text.strip(), sources[block.line]
        if block.tag == "pre":
            if lines[block.line].startswith(("    ", "\t")) and _SENTENCE.match(words):
                yield _AS_CODE.at(source)
        elif not block.find("br"):
            labelled = (bool(_LABELLED.match(line)) for line in words.split("\n"))
            if any(map(all, pairwise(labelled))):
                yield _JOINED.at(source)
