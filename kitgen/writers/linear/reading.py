"""Walks the tree, and says each node as passages."""

from __future__ import annotations

from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.page_marks import marks_apart
from kitgen.document.spoken import reading_order
from kitgen.document.words.labels import Labels, filled
from kitgen.problems import Source
from kitgen.writers.linear.boards import read_board
from kitgen.writers.linear.inlines import lines_of, one_line, printable
from kitgen.writers.linear.passages import (
    BULLET,
    GAP,
    HeadingText,
    ListLine,
    PagesBefore,
    Passage,
    Prose,
    Rule,
    Verbatim,
    as_item,
    as_one_line,
    introduced,
    labelled,
)
from kitgen.writers.linear.tables import read_table


class Reader(Struct, frozen=True):
    """A position in a part: under a heading of `level`, and within `depth` lists."""

    labels: Labels
    chapters: tuple[tree.Section, ...] = ()
    marks_languages: bool = False
    level: int = 0
    depth: int = 0
    compact: bool = False  # in a list, cell or panel, paragraphs are lines with no gaps between
    tiled: bool = False  # a tile is so small that its lines are broken only to fit

    def blocks(self, blocks: tree.Blocks) -> list[Passage]:
        return [passage for block in blocks for passage in self._block(block)]

    def panel(self, panel: tree.Panel, untitled: str = "") -> list[Passage]:
        """`untitled` is the heading for a panel that has none."""
        heading = panel.heading or (tree.Heading((untitled,)) if untitled else None)
        blocks = reading_order.front(panel, self.labels, reading_order.face(panel))
        inner = replace(self, compact=True, level=self.level + 1 if heading else self.level)
        passages = inner.blocks(blocks if panel.heading or not heading else (heading, *blocks))
        if back := reading_order.back(panel, self.labels):
            passages += inner._back(*back, titled=bool(heading))
        return passages

    def _block(self, block: tree.Block) -> list[Passage]:  # noqa: C901 (one case a node)
        match block:
            case tree.Paragraph():
                return self._paragraph(block)
            case tree.Section():
                inner = replace(self, level=self.level + 1)
                return inner._title(block.heading, id(block)) + inner.blocks(block.blocks)
            case tree.Heading():
                return self._title(block)
            case tree.Field():
                label, is_tick = one_line(block.label), block.style == "checkbox"
                text = labelled(
                    label, f"({self.labels.checkbox if is_tick else self.labels.blank})"
                )
                return [
                    ListLine(text, self.depth, source=block.source, field="" if is_tick else label)
                ]
            case tree.Drawing(description=str(description)):
                text = labelled(self.labels.picture, one_line(description))
                return self._lines([text], block.source)
            case tree.Drawing() | tree.PageBreak():
                return []
            case tree.Divider():
                return [Rule()]
            case tree.Cover():
                return self.blocks(block.blocks)
            case tree.Columns():
                return [passage for column in block.columns for passage in self.blocks(column)]
            case tree.List():
                return self._apart(self._list(block))
            case tree.Table():
                passages = self._table(block)
                return [GAP, *passages, GAP] if passages and not self.depth else passages
            case tree.Board():
                passages = read_board(block, self.labels, self.depth)
                return passages if self.depth else [GAP, *passages, GAP]
            case tree.Note():
                return self._apart(self._note(block))
            case tree.Footnote():
                label = filled(self.labels.footnote_number, number=one_line(block.label))
                return self._apart(introduced(label, self.blocks(block.blocks), self.depth))
            case tree.Preformatted():
                lines = printable(block.text).expandtabs(4).splitlines()
                return self._apart([Verbatim(line.rstrip(), block.source) for line in lines])
            case tree.TableOfContents():
                titles = ((self._line(marks_apart(s.heading.inlines)[1]), s) for s in self.chapters)
                return self._apart([ListLine(t, 0, "", s.source, id(s)) for t, s in titles if t])
            case tree.Panel():
                return self._apart(self.panel(block))
            case tree.Tiles():
                return self._apart([each for panel in block.panels for each in self._tile(panel)])
            case _:
                assert_never(block)

    def _line(self, inlines: tree.Inlines) -> str:
        return " ".join(lines_of(inlines, self.labels, marking=self.marks_languages))

    def _apart(self, passages: list[Passage]) -> list[Passage]:
        return [GAP, *passages, GAP] if passages and not self.compact else passages

    def _within_item(self) -> Reader:
        return replace(self, depth=self.depth + 1, compact=True)

    def _paragraph(self, paragraph: tree.Paragraph) -> list[Passage]:
        match paragraph.inlines:
            case (tree.Blank((field,)),) if not self.depth:  # no list or table names it
                return self.blocks((field,))
        lines = lines_of(paragraph.inlines, self.labels, marking=self.marks_languages)
        return self._lines([" ".join(lines)] if lines and self.tiled else lines, paragraph.source)

    def _lines(self, lines: list[str], source: Source | None = None) -> list[Passage]:
        if self.compact or len(lines) > 1:
            entries: list[Passage] = [ListLine(line, self.depth, source=source) for line in lines]
            return entries if self.compact else [*entries, GAP]
        return [Prose(line, source) for line in lines]

    def _title(self, heading: tree.Heading, section: int | None = None) -> list[Passage]:
        marks, words = marks_apart(heading.inlines)
        pages: list[Passage] = [PagesBefore(self._line(marks), heading.source)] if marks else []
        title = HeadingText(self._line(words), max(self.level, 1), section, heading.source)
        return [*pages, title] if title.text else pages

    def _list(self, node: tree.List) -> list[Passage]:
        inner = self._within_item()
        passages = []
        for index, item in enumerate(node.items):
            marker = BULLET if node.start is None else node.marker(index)
            passages += as_item(marker, inner.blocks(item), self.depth)
        return passages

    def _table(self, table: tree.Table) -> list[Passage]:
        about = self._line(table.caption), one_line(table.summary)
        passages: list[Passage] = [ListLine(t, self.depth, source=table.source) for t in about if t]
        inner = self._within_item()
        cells = [[inner.blocks(cell.blocks) for cell in row] for row in table.rows]
        return passages + read_table(table, cells, self.labels, self.depth)

    def _note(self, note: tree.Note) -> list[Passage]:
        """A note of several lines is told to have ended, as no box shows it."""
        body, label = self.blocks(note.blocks), one_line(note.label)
        passages = introduced(label or self.labels.quotation, body, self.depth)
        if len(body) - body.count(GAP) > 1:
            end = self.labels.end_of_note if label else self.labels.end_of_quotation
            passages += self._lines([end])
        return passages

    def _tile(self, panel: tree.Panel) -> list[Passage]:
        if panel.heading:
            return self.panel(panel)
        face = replace(self._within_item(), tiled=True).panel(panel)
        lines = [
            passage for passage in face if isinstance(passage, ListLine) and not passage.marker
        ]
        if lines and len(lines) == len(face):
            face = [replace(lines[0], text=as_one_line(lines), field="")]
        return as_item(BULLET, face or [ListLine(f"({self.labels.blank})")], self.depth)

    def _back(self, label: str, back: tree.Panel, *, titled: bool) -> list[Passage]:
        face = (replace(self, level=self.level + 1) if titled else self).panel(back)
        if face and titled:
            return [HeadingText(label, self.level + 1), *face]
        return introduced(label, face, self.depth) if face else []
