"""A plain text file as a chapter. Its lines and signs are kept as they are typed."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from kitgen.sources.book.chapter import Chapter
from kitgen.sources.book.titles import names_a_section
from kitgen.sources.elements.element import MAX_LIST_DEPTH, Element
from kitgen.sources.elements.reader import Parsed
from kitgen.sources.files import Written

# Whatever may hide something counts, so that it stays hidden.
_MARKDOWN = re.compile(
    r"(?m)\A\s*(?:---|\+\+\+)\s*\n[\w-]+ *[:=]|^#{1,6} +[^\sa-z]|\*\*\w[^*\n]*\*\*|\]\(\S+\)"
    r"|^[-|: ]*-\|[-|: ]*$|^\|[-|: ]+$|^:::|%%|<!--|</\w+>|\{[%:.]"
)
_RULE = re.compile(r"([-=*_~])(?: ?\1){2,}")
_ITEM = re.compile(r"(?:[-*•\u2013]|(\d{1,3}[.)]|[a-z]\))) +(\S.*)")
_GAP = re.compile(r"\S {3,}\S")
_DRAWN = re.compile(r"[+|][-=]{2}|[\u2500-\u257f]|\|.*\|")
_MIN_WRAPPED_LINE = 55
_MAX_HEADING = 60


class _Line(NamedTuple):
    number: int
    indent: int
    words: str


def is_markdown(text: str) -> bool:
    return bool(_MARKDOWN.search(text))


def read_plain_text(text: Written) -> Chapter:
    typed = [line.expandtabs().rstrip() for line in text.split("\n")]
    lines = [_Line(n, len(s) - len(s.lstrip()), s.lstrip()) for n, s in enumerate(typed)]
    root = Element("body", 0)
    for has_words, run in groupby(lines, lambda line: bool(line.words)):
        if has_words:
            root.children += _blocks(list(run))
    _set_levels(root)
    sources = [text.source.below(line.number) for line in lines]
    return Chapter(Parsed(root, sources), {}, is_blank=not text.strip())


def _blocks(lines: Sequence[_Line]) -> Iterator[Element]:
    """Those of some lines that have no blank one between them."""
    overlined = len(lines) > 2 and lines[0].words == lines[2].words
    if overlined and _RULE.fullmatch(lines[0].words):
        lines = lines[1:]
    first = lines[0]
    is_short = len(first.words) <= _MAX_HEADING and not (_GAP.search(first.words))
    is_short = is_short and any(map(str.isalpha, first.words)) and "|" not in first.words
    if is_short and len(lines) > 1 and _RULE.fullmatch(lines[1].words):
        yield Element("h2", first.number, {"style": lines[1].words[0]}, [first.words])
        lines = lines[2:]
    elif is_short and _is_heading(lines):
        yield Element("h2", first.number, {"style": "plain"}, [first.words])
        lines = lines[1:]
    if sum(map(_is_aligned, lines)) > max(len(lines) / 2, 1):
        margin = min(line.indent for line in lines)
        drawn = "\n".join(" " * (line.indent - margin) + line.words for line in lines)
        yield Element("pre", lines[0].number, {}, [drawn])
    else:
        yield from _prose(lines)


def _is_heading(lines: Sequence[_Line]) -> bool:
    """A line in capitals over others that are not, or the file's first if it stands alone."""
    first = lines[0]
    if re.search(r"[.,:;!]$|[:=]|^[-*•]", first.words):
        return False
    if first.number == 0 and len(lines) == 1:
        return True
    has_word = bool(re.search(r"[^\W\d]{4}", first.words))
    return first.words.isupper() and has_word and not any(n.words.isupper() for n in lines[1:2])


def _is_aligned(line: _Line) -> bool:
    item = _ITEM.fullmatch(line.words)
    return bool(_GAP.search(item[2] if item else line.words) or _DRAWN.search(line.words))


def _prose(lines: Sequence[_Line]) -> list[Element]:
    blocks: list[Element] = []
    lists: list[tuple[int, Element]] = []  # those that are open, each with its indent
    current: Element | None = None
    for line, is_wrapped in zip(lines, _wraps(lines), strict=False):
        if _RULE.fullmatch(line.words):
            blocks.append(Element("hr", line.number))
            lists, current = [], None
        elif item := _ITEM.fullmatch(line.words):
            current = Element("li", line.number, {"marker": item[1]} if item[1] else {}, [item[2]])
            _list_for(line, "ol" if item[1] else "ul", lists, blocks).children.append(current)
        elif current and (is_wrapped or not lists or line.indent > lists[-1][0]):
            current.children += [" " if is_wrapped else Element("br", line.number), line.words]
        else:
            blocks.append(current := Element("p", line.number, {}, [line.words]))
            lists = []
    return blocks


def _wraps(lines: Sequence[_Line]) -> list[bool]:
    """For each line, whether an editor wrapped it from the one before, in mid-sentence."""
    pairs = [(before.words, line.words) for before, line in pairwise(lines)]
    wraps = [len(end) >= _MIN_WRAPPED_LINE and end[-1] not in ".!?:" for end, _ in pairs]
    starts = (start for (_, start), may in zip(pairs, wraps, strict=True) if may)
    is_sure = any(start[0].islower() for start in starts)
    return [False, *(is_sure and each for each in wraps)]


def _list_for(
    line: _Line, tag: str, lists: list[tuple[int, Element]], blocks: list[Element]
) -> Element:
    while lists and lists[-1][0] >= line.indent:
        if lists[-1][0] == line.indent and lists[-1][1].tag == tag:
            return lists[-1][1]
        lists.pop()
    if len(lists) >= MAX_LIST_DEPTH:
        return lists[-1][1]
    new = Element(tag, line.number)
    if lists:
        lists[-1][1].within()[-1].children.append(new)
    else:
        blocks.append(new)
    lists.append((line.indent, new))
    return new


def _set_levels(root: Element) -> None:
    """Each way of marking a heading is a level, in the order in which they are first met."""
    headings = root.within("h2")
    if headings and headings[0] is root.children[0] and not names_a_section(headings[0].text):
        headings.pop(0).tag = "h1"
    styles = list(dict.fromkeys(heading.get("style") for heading in headings))
    for heading in headings:
        heading.tag = f"h{min(styles.index(heading.get('style')) + 2, 6)}"
