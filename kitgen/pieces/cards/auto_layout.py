"""A good-looking card from any row of a spreadsheet, with no layout given."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from kitgen.document import tree
from kitgen.document.labels import filled
from kitgen.document.medium import Medium
from kitgen.document.shapes import Box, Pen
from kitgen.document.tree import Blocks, Panel, Paragraph, Zone
from kitgen.document.units import MM, Rect, Size
from kitgen.pieces.cards.column_roles import Roles, guess_roles
from kitgen.problems import Report, Source
from kitgen.sources.images.folder import IMAGE_FILE, ImageFolder
from kitgen.sources.markdown.images import described_image
from kitgen.sources.spreadsheet.copies import copies_of
from kitgen.sources.spreadsheet.read import Row, Spreadsheet

_HINT = "Shorten this row's text, leave out a column, or choose a larger card with --size."
_MAX_VALUES_IN_ONE_COLUMN, _MAX_SHORT_VALUE = 4, 16


def plain_cards(
    sheet: Spreadsheet,
    size: Size,
    images: ImageFolder,
    medium: Medium,
    report: Report,
    back: str = "",
) -> Iterator[Panel]:
    """`back` is the words, or the image file, for every card that has no back of its own."""
    maker = _Maker(sheet.columns, guess_roles(sheet), size, images, medium, report)
    rows = zip(sheet.rows, copies_of(sheet, report), strict=True)
    for number, (row, copies) in enumerate(rows, 1):
        if copies:
            own_back = "" if maker.roles.back is None else row.cells[maker.roles.back]
            reverse = maker.back(own_back or back, row.source) if own_back or back else None
            yield replace(maker.front(row, number), copies=copies, back=reverse)


def text_blocks(text: str, source: Source, label: str = "") -> Blocks:
    """A cell's text with its line breaks and paragraphs, and nothing taken for markup."""
    blocks = []
    for paragraph in re.split(r"\n\s*\n", text) if text else ():
        lines = [part for line in paragraph.split("\n") for part in (tree.LineBreak(), line)][1:]
        lead = [tree.Span("strong", (re.sub(r"(?<![:?])$", ":", label),)), " "] if label else []
        blocks.append(Paragraph((*lead, *lines), source=source))  # type: ignore[arg-type]
        label = ""
    return tuple(blocks)


@dataclass
class _Maker:
    _columns: tuple[str, ...]
    roles: Roles
    _size: Size
    _images: ImageFolder
    _medium: Medium
    _report: Report
    _backs: dict[str, Panel] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._labels = self._medium.labels
        outer = Rect(0, 0, *self._size).inset(min(2.5 * MM, self._size.width / 22))
        x, y, width, height = outer.inset(2.8 * MM)
        self._inner = Rect(x, y - 1.6 * MM, width, height + 1.6 * MM)
        self._type_size = min(max(self._size.width / 16, 9), 16)
        self._frame = (Box(outer, Pen("accent", width=0.9), self._medium.theme.corner),)

    def front(self, row: Row, number: int) -> Panel:
        def cell(column: int | None) -> str:
            return "" if column is None else row.cells[column]

        title = " ".join(cell(self.roles.title).split()) or filled(
            self._labels.card_number, number=number
        )
        values = [
            text_blocks(row.cells[n], row.source, self._columns[n])
            for n in self.roles.values
            if row.cells[n]
        ]
        blocks: Blocks = (
            tree.Heading((title,), source=row.source),
            *self._image(cell(self.roles.image), cell(self.roles.description), row.source),
            *text_blocks(cell(self.roles.body), row.source),
        )
        if values and len(blocks) > 1:
            blocks += (tree.Divider(),)
        longest = max(
            (len(self._columns[n]) + len(row.cells[n]) for n in self.roles.values), default=0
        )
        if len(values) > _MAX_VALUES_IN_ONE_COLUMN and longest <= _MAX_SHORT_VALUE:
            half = (len(values) + 1) // 2
            blocks += (tree.Columns((sum(values[:half], ()), sum(values[half:], ()))),)
        else:
            blocks += sum(values, ())
        zone = Zone(
            self._inner,
            blocks,
            self._type_size,
            heading_scale=1.25,
            banner="tint",
            hint=_HINT,
            source=row.source,
        )
        return Panel(self._size, (zone,), self._frame, source=row.source)

    def back(self, text: str, source: Source) -> Panel:
        if text not in self._backs:
            blocks = self._image(text, "", source) if IMAGE_FILE.fullmatch(text) else ()
            zone = Zone(
                self._inner,
                blocks or text_blocks(text, source),
                self._type_size * 1.6,
                "centre",
                "middle",
                hint=_HINT,
                source=source,
            )
            self._backs[text] = Panel(self._size, (zone,), self._frame)
        return self._backs[text]

    def _image(self, name: str, description: str, source: Source) -> Blocks:
        description = " ".join(description.split())
        if name and (art := described_image(name, description, self._images, source, self._report)):
            scale = self._size.width / art.picture.size.width  # it then gives way to the text
            return (replace(art, picture=art.picture.scaled(scale)),)
        stand_in = description or name
        if not stand_in:
            return ()
        return (Paragraph((f"[{self._labels.picture}: {stand_in}]",), "small", source=source),)
