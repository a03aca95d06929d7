"""Writes a flow as elements. Each one's line is the index of its page."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from kitgen.document.page_marks import TYPED_PAGE
from kitgen.sources.elements.element import Element
from kitgen.sources.office.markup import Content
from kitgen.sources.office.numbering import MAX_DEPTH, Item, list_item, with_lists
from kitgen.sources.pdf.flow import Block, PageStart
from kitgen.sources.pdf.headings import squeezed
from kitgen.sources.pdf.hyphens import Spelling
from kitgen.sources.pdf.lines import BULLET
from kitgen.sources.pdf.page import (
    ICON,
    SOFT_HYPHEN,
    Figure,
    Line,
    Omission,
    Run,
    Style,
    Table,
    words_in,
)
from kitgen.sources.pdf.paragraphs import Paragraph

_PAGE_TURN = "\ufdd0"  # a run's text, whose address is the page's index
_UNSPACED = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_MIN_ENTRIES = 4


def _runs_on(earlier: Table, table: Table) -> bool:
    """At the top of the next column or page."""
    return len(earlier.rows[0]) == len(table.rows[0]) and table.box.top < earlier.box.bottom


class Writer:
    def __init__(
        self, names: Sequence[str], body: Style, spelling: Spelling, omitted: Counter[Omission]
    ) -> None:
        self._names, self._body, self._spelling, self._omitted = names, body, spelling, omitted
        self._numbered = [(int(name), name) for name in names if name.isdecimal() and len(name) < 6]
        self._page, self._indents = 0, list[float]()
        self._awaited: dict[str, int] = {}  # the depth of each open list, by its next number
        self._headed: Table | None = None  # the last block, if it is a table with a header
        self.icons: dict[str, int] = {}

    def body(self, flow: Sequence[Block]) -> Element:
        headings = {
            squeezed(each.text) for each in flow if isinstance(each, Paragraph) and each.level
        }
        blocks: Content = []
        waiting: Content = []  # what stands in the middle of a list goes into its last item
        for block in flow:
            made = list(self._block(block, headings))
            last = blocks[-1] if blocks else None
            if isinstance(block, Paragraph) and block.marker and not block.level:
                if isinstance(last, Element) and last.tag == "li":
                    last.children += waiting
                    waiting = []
                blocks += *waiting, *made
                waiting = []
            elif isinstance(block, PageStart | Figure) or self._is_within_an_item(block, last):
                waiting += made
            else:
                blocks += *waiting, *made
                waiting, self._indents = [], []
        return Element("body", 0, {}, with_lists([*blocks, *waiting]))

    def _is_within_an_item(self, block: Block, last: object) -> bool:
        if not (isinstance(block, Paragraph) and self._indents and not block.level):
            return False
        return 0.6 < (block.box.left - self._indents[-1]) / block.style.size < 4

    def _block(self, block: Block, headings: set[str]) -> Iterator[Element]:
        if isinstance(block, Paragraph):
            self._headed = None
        match block:
            case PageStart(page):
                self._page = page.index
                yield self._mark(page.index)
                if page.is_scanned:
                    yield self._element("p", [self._words("read_from_a_picture")])
            case Figure():
                yield from self._figure(block)
            case Table():
                yield self._table(block, headings)
            case Paragraph(level=0) if block.marker:
                yield list_item(
                    self._item(block), self._page, self._inlines(block.lines, block.turns)
                )
            case Paragraph(level=0):
                yield self._element("p", self._inlines(block.lines, block.turns))
            case Paragraph():
                number = [f"{block.marker} "] if block.marker else []
                yield self._element(
                    f"h{block.level}",
                    [*number, *self._inlines(block.lines, block.turns, is_plain=True)],
                )

    def _element(self, tag: str, children: Content, **attributes: str) -> Element:
        return Element(tag, self._page, attributes, children)

    def _words(self, key: str) -> Element:
        return self._element("words", [], key=key, number=self._names[self._page])

    def _mark(self, index: int) -> Element:
        return self._element(
            "page-mark", [], id=f"page-{self._names[index]}", name=self._names[index]
        )

    def _item(self, block: Paragraph) -> Item:
        left, size, indents = block.lines[0].box.left, block.style.size, self._indents
        if indents and not indents[0] - 3 * size < left < indents[-1] + 6 * size:  # another column
            indents[:] = [each + left - indents[-1] for each in indents]
        if (depth := self._awaited.get(block.marker, len(indents))) < len(indents):
            del indents[depth:]  # the next step of a list, wherever it stands
        else:
            while indents and left < indents[-1] + 0.8 * size:
                indents.pop()
        self._awaited = {each: at for each, at in self._awaited.items() if at < len(indents)}
        if number := re.fullmatch(r"([0-9]+)([.)])", block.marker):
            self._awaited[f"{int(number[1]) + 1}{number[2]}"] = len(indents)
        indents.append(left)
        marker = None if block.marker == BULLET else block.marker
        return Item(
            min(len(indents) - 1, MAX_DEPTH), marker, (marker or "").strip("().") in ("1", "a", "A")
        )

    def _figure(self, figure: Figure) -> Iterator[Element]:
        image = self._element("img", [], src=figure.address, width=f"{figure.box.width:.0f}pt")
        image.attributes |= (
            {"alt": figure.description}
            if figure.description
            else {"key": "picture_on_page", "number": self._names[self._page]}
        )
        yield self._element("p", [image])
        if figure.labels:
            labels = (
                each
                for lines in figure.labels
                for each in ("; ", *self._inlines(lines, {}, is_plain=True, marks=True))
            )
            yield self._element("p", [self._words("labels_in_picture"), " ", *list(labels)[1:]])

    def _table(self, table: Table, headings: set[str]) -> Element:
        texts = [[" ".join(x.text for x in cell) for cell, _ in row if cell] for row in table.rows]
        entries = [
            row for row in texts if row[-1].isdecimal() and squeezed(" ".join(row)) in headings
        ]
        if (
            len(entries) >= max(_MIN_ENTRIES, 0.6 * len(texts))
            and len({row[-1] for row in entries}) > 2
        ):
            self._omitted[Omission.CONTENTS] += words_in(table.lines)
            return self._element("contents", [])
        first, *rest = ({x.style for cell, _ in row for x in cell} for row in table.rows)
        others = Counter(style for row in rest for style in row)
        has_header = all(others[style] < len(rest) / 2 for style in first) or (
            others.most_common(1)[0][0] not in first
        )
        if not has_header and self._headed and _runs_on(self._headed, table):
            table, has_header = Table(table.box, [self._headed.rows[0], *table.rows]), True
        self._headed = table if has_header else None
        rows: Content = []
        for n, row in enumerate(table.rows):
            is_header = has_header and not n
            cells: Content = [
                self._element(
                    "th" if is_header else "td",
                    self._inlines(cell, {}, is_plain=is_header, marks=True),
                )
                for cell, _ in row
            ]
            rows.append(self._element("tr", cells))
        return self._element("table", [self._element("tbody", rows)])

    def _inlines(
        self,
        lines: Sequence[Line],
        turns: Mapping[Line, Sequence[int]],
        *,
        is_plain: bool = False,
        marks: bool = False,
    ) -> Content:
        runs: list[Run] = []
        for line in lines:
            own = list(line.runs)
            if marks and line.marker:
                own.insert(0, Run(f"{line.typed_marker} ", own[0].style))
            is_one_word = bool(runs) and self._join(runs, own[0].text)
            pages = [Run(_PAGE_TURN, own[0].style, str(index)) for index in turns.get(line, ())]
            if pages and is_one_word:  # the mark waits for the end of the word
                end, space, rest = own[0].text.partition(" ")
                own[:1] = own[0]._replace(text=end + space), *pages, own[0]._replace(text=rest)
            runs += own if is_one_word else [*pages, *own]
        content: Content = []
        for (tags, address, kind), group in groupby(
            runs, lambda run: self._form(run, is_plain=is_plain)
        ):
            for made in self._spans(list(group), kind, address):
                for tag in tags:
                    made = self._element(tag, [made])
                content.append(made)
        return content

    def _join(self, runs: list[Run], following: str) -> bool:
        """Ends a line. True if its last word goes on in the next."""
        last = runs[-1]
        if last.text.endswith((SOFT_HYPHEN, "-")) and last.text[-2:-1].strip():
            hyphen = "-" if self._spelling.keeps_hyphen(last.text[:-1], following) else ""
            runs[-1] = last._replace(text=last.text[:-1] + hyphen)
            return True
        if not (_UNSPACED.match(last.text[-1:]) and _UNSPACED.match(following)):
            runs.append(Run(" ", last.style, "" if last.text == ICON else last.address))
        return False

    def _form(self, run: Run, *, is_plain: bool) -> tuple[tuple[str, ...], str, str]:
        if run.text in (ICON, _PAGE_TURN):
            return (), run.address, run.text
        style, body = run.style, self._body
        tags = ("strong",) * (style.is_bold > body.is_bold) + ("em",) * (
            style.is_italic > body.is_italic
        )
        return (() if is_plain else tags) + ("sup",) * style.is_raised, run.address, ""

    def _spans(self, runs: Sequence[Run], kind: str, address: str) -> Iterator[Element | str]:
        text = "".join(run.text for run in runs).replace(SOFT_HYPHEN, "-")
        if kind == _PAGE_TURN:
            self._page = int(address)
            yield self._mark(self._page)
        elif kind == ICON:
            number = str(self.icons.setdefault(address, len(self.icons) + 1))
            yield from (
                self._element(
                    "img", [], src=address, height="1em", key="icon_number", number=number
                )
                for _ in runs
            )
        elif address.startswith("#") and 0 <= (index := int(address[1:])) < len(self._names):
            yield self._element("a", [text], href=f"#page-{self._names[index]}")
        elif address.startswith(("http", "mailto:")):
            yield self._element("a", [text], href=address)
        else:
            yield from self._with_page_links(text)

    def _with_page_links(self, text: str) -> Iterator[Element | str]:
        done = 0
        for found in TYPED_PAGE.finditer(text) if self._numbered else ():
            number = int(re.findall(r"\d{1,9}", found[0])[0])
            at = bisect_right(self._numbered, (number, "~")) - 1
            if at >= 0 and number - self._numbered[at][0] <= 1:  # a spread has two
                yield text[done : found.start()]
                yield self._element("a", [found[0]], href=f"#page-{self._numbered[at][1]}")
                done = found.end()
        yield text[done:]
