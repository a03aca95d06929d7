"""Passages to lines, with the margins of BANA's Braille Formats."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from msgspec import structs

from kitgen.document.medium import BraillePage
from kitgen.problems import Source
from kitgen.writers.braille.lines import BLANK, BrailleLine, Keep, kept_together, wrap
from kitgen.writers.braille.print_pages import after_turns, turning_lines, turns_in, without_turns
from kitgen.writers.braille.tables import set_board, set_table
from kitgen.writers.linear.passages import (
    Gap,
    HeadingText,
    ListLine,
    Passage,
    Prose,
    Rule,
    TextBoard,
    TextTable,
    Verbatim,
)

_INDENT = 2
_CENTRED_MARGIN = 3
_MAX_CENTRED_LEVEL = 2
_PAGE_NUMBER_ROOM = 7
_MAX_UNBROKEN = 12  # lines of a verbatim block, such as a card's label, that stay on one page
_RULE = '"' + "3" * 11


def texts_of(passages: Iterable[Passage]) -> Iterator[tuple[str, Source | None]]:
    """All that a layout may ask to have in braille, with the line that it comes from."""
    for passage in passages:
        match passage:
            case Gap() | Rule():
                continue
            case TextTable():
                yield from texts_of(passage.listed)
                names = (passage.labels, passage.names) if isinstance(passage, TextBoard) else ()
                texts = [text for row in (*passage.header, *names, *passage.rows) for text in row]
            case ListLine():
                texts = [passage.marker, passage.text]
            case _:
                texts = [passage.text]
        yield from ((text, passage.source) for text in texts)


@dataclass(frozen=True)
class Layout:
    braille: Mapping[str, str]
    page: BraillePage

    def lines(self, passages: Iterable[Passage]) -> list[BrailleLine]:
        lines: list[BrailleLine] = []
        for _, run in groupby(passages, key=type):
            alike = list(run)
            deepest = max(p.depth if isinstance(p, ListLine) else 0 for p in alike)
            start = len(lines)
            for passage in alike:
                for line in self._passage(passage, deepest):
                    if not _is_spare(line, passage, lines):
                        lines.append(line)
            if isinstance(alike[0], Verbatim) and len(lines) - start <= _MAX_UNBROKEN:
                lines[start:] = kept_together(lines[start:])
        return lines

    def _passage(self, passage: Passage, deepest: int) -> list[BrailleLine]:
        width = self.page.cells
        match passage:
            case HeadingText():
                return self._title(passage)
            case Prose():
                return turning_lines(self.braille[passage.text], width, _INDENT)
            case ListLine():
                return self._list_line(passage, deepest)
            case Verbatim():
                return list(map(BrailleLine, wrap(self.braille[passage.text], width, 0, _INDENT)))
            case TextBoard():
                return set_board(passage, self.braille, self.page) or self.lines(passage.listed)
            case TextTable():
                return self._table(passage) or self.lines(passage.listed)
            case Rule():
                return [BrailleLine(_RULE.center(width).rstrip())]
            case Gap():
                return [BLANK]

    def _table(self, table: TextTable) -> list[BrailleLine]:
        """In columns, if it fits. A print page turns above the row that it starts in."""
        turns = [list(turns_in(row, self.braille, self.page.cells)) for row in table.rows]
        if not any(turns):
            return set_table(table, self.braille, self.page) or []
        texts = (text for row in (*table.header, *table.rows) for text in row)
        braille = {text: without_turns(self.braille[text]) for text in texts}
        starts = [index for index, some in enumerate(turns) if some or not index]
        lines: list[BrailleLine] = []
        for start, end in pairwise([*starts, len(turns)]):
            rows = set_table(structs.replace(table, rows=table.rows[start:end]), braille, self.page)
            if not rows:
                return []
            lines += *turns[start], *rows
        return lines

    def _title(self, title: HeadingText) -> list[BrailleLine]:
        cells, width = self.braille[title.text], self.page.cells
        if title.level <= _MAX_CENTRED_LEVEL:
            centred = wrap(cells, width - 2 * _CENTRED_MARGIN)
            texts = [*(" " * ((width - len(text)) // 2) + text for text in centred), ""]
        else:
            margin = 4 if title.level == _MAX_CENTRED_LEVEL + 1 else 6
            texts = list(wrap(cells, width, margin, margin))
        return [BLANK, *(BrailleLine(text, Keep.HEADING, title.section) for text in texts)]

    def _list_line(self, item: ListLine, deepest: int) -> list[BrailleLine]:
        """Every runover of a list is one step in from its deepest level."""
        limit = self.page.cells // (3 * _INDENT)
        indent, runover = _INDENT * min(item.depth, limit), _INDENT * (min(deepest, limit) + 1)
        cells = after_turns(self.braille[item.marker], self.braille[item.text])
        if item.leads_to is None:
            first, *rest = turning_lines(cells, self.page.cells, indent, runover)
            return [replace(first, keep=Keep.TOGETHER), *rest] if rest else [first]
        *above, last = wrap(cells, self.page.cells - _PAGE_NUMBER_ROOM, indent, runover)
        return kept_together([*map(BrailleLine, above), BrailleLine(last, leads_to=item.leads_to)])


def _is_spare(line: BrailleLine, passage: Passage, above: list[BrailleLine]) -> bool:
    """One blank line is enough, and none comes between an indented heading and its text."""
    if line.cells or isinstance(passage, Verbatim) or line.keep:
        return False
    return not above or not above[-1].cells or above[-1].keep is Keep.HEADING
