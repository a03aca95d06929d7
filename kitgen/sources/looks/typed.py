"""Lists, header rows and contents that an author typed, and did not mark as such."""

import re
from collections.abc import Sequence
from itertools import groupby

from kitgen.problems import Report, Source
from kitgen.sources.book.chapter import introduces_contents
from kitgen.sources.elements.element import HEADINGS, Element, has_tag
from kitgen.sources.elements.repairs import to_review
from kitgen.sources.office.markup import Content
from kitgen.sources.office.numbering import MAX_DEPTH, Item, list_item, with_lists
from kitgen.sources.office.references import same_words

_BULLET = re.compile(r"([ \t]*)[-*•◦▪‣●][ \t\xa0]+(?=\S)")
_FIGURE = re.compile(r"[-+\u2212$€£]?\d[\d.,/:+\-\u2013d]*\s?%?")
_ENTRY = re.compile(r"(.{1,150}?)(\t+|[ \t]*[.…·_][.…·_ \t]{2,200})(\d{1,4})")
_MIN_DATA_ROWS = _MIN_ITEMS = _MIN_ENTRIES = 2
_HEADER = to_review(
    "a table's first row was taken for its header, since it has words over numbers",
    "To be sure of it, mark it as a header row.",
)
_CONTENTS = to_review(
    "typed contents were left out, since their page numbers are old", "Remove them."
)


def guess_structure(root: Element, sources: Sequence[Source], report: Report) -> None:
    for first in _replace_typed_contents(root):
        report.add(_CONTENTS.at(sources[first.line]))
    for each in list(root.walk()):
        if each.tag in ("body", "blockquote", "td"):
            each.children = _with_typed_lists(each.children)
        elif each.tag == "tbody" and _mark_header(each):
            report.add(_HEADER.at(sources[each.line]))


def mark_headers(root: Element) -> None:
    for body in root.find("tbody"):
        _mark_header(body)


def _replace_typed_contents(root: Element) -> list[Element]:
    """Lines that give the later headings rising numbers, with dots or links or under "Contents"."""
    blocks = [each for each in root.within() if each.text.strip()]
    headings = {same_words(b.text): b.line for b in blocks if b.tag in HEADINGS}
    firsts, before = [], Element("hr", 0)

    def entry(block: Element) -> re.Match[str] | None:
        return _ENTRY.fullmatch(block.text.strip()) if block.tag == "p" else None

    for _, group in groupby(blocks, lambda block: bool(entry(block))):
        run = list(group)
        entries = list(filter(None, map(entry, run)))
        pages = [int(each[3]) for each in entries]
        named = sum(headings.get(same_words(each[1]), -1) > run[-1].line for each in entries)
        is_marked = (
            any(each[2].strip() for each in entries)
            or any("href" in each.attributes for each in run[0].walk())
            or introduces_contents(before)
        )
        if is_marked and named >= max(_MIN_ENTRIES, len(run) * 2 / 3) and pages == sorted(pages):
            firsts.append(run[0])
            for block in run:
                block.tag, block.children = "contents", []
        before = run[-1]
    return firsts


def _with_typed_lists(blocks: Content) -> Content:
    def bullet(block: Element | str) -> re.Match[str] | None:
        return _BULLET.match(block.text) if has_tag(block, "p") else None

    content: Content = []
    for _, group in groupby(blocks, lambda block: bool(bullet(block))):
        run = list(group)
        if len(marks := list(filter(None, map(bullet, run)))) < _MIN_ITEMS:
            content += run
            continue
        indents = [len(mark[1].expandtabs(4)) // 2 for mark in marks]
        levels, items = sorted(set(indents)), Content()
        for block, mark, indent in zip(run, marks, indents, strict=True):
            assert isinstance(block, Element)
            _drop_start(block, mark.end())
            depth = min(levels.index(indent), MAX_DEPTH)
            items.append(list_item(Item(depth), block.line, block.children))
        content += with_lists(items)
    return content


def _drop_start(element: Element, letters: int) -> int:
    """Gives how many letters are still to drop."""
    for index, child in enumerate(element.children):
        if isinstance(child, str):
            element.children[index], letters = child[letters:], max(letters - len(child), 0)
        else:
            letters = _drop_start(child, letters)
    return letters


def _mark_header(body: Element) -> bool:
    """A first row that is all words, over a column that is all numbers."""
    rows = [row.within() for row in body.within()]
    if not (rows and rows[0]) or any(cell.tag == "th" for row in rows for cell in row):
        return False
    heads, *data = ([c.text.strip() for c in row] for row in rows if len(row) == len(rows[0]))
    fewest = _MIN_DATA_ROWS if heads[0] else 1  # an empty corner is a sign in itself
    if len(data) < fewest or any(map(_FIGURE.fullmatch, heads)):
        return False
    columns = zip(heads, *data, strict=True)
    if not any(head and all(map(_FIGURE.fullmatch, cells)) for head, *cells in columns):
        return False
    for cell in rows[0]:
        cell.tag = "th"
    return True
