"""A preview's pieces, a card or a page at a time. Only what has changed is laid out again."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Lock
from typing import TypeVar

from msgspec import structs

from kitgen.document.geometry.units import INCH
from kitgen.document.medium import Medium
from kitgen.document.tree import Part, Sheets
from kitgen.problems import KitError, Problem, Report
from kitgen.serve.preview.transcript import transcript_by_page
from kitgen.writers.fonts.styles import Fonts
from kitgen.writers.layout.pages import LaidPart, lay_out
from kitgen.writers.pdf.assembly import Assembly
from kitgen.writers.pdf.fingerprints import Fingerprints
from kitgen.writers.pdf.writer import assembled
from kitgen.writers.rasteriser import encoded, page_image

_PIXELS_ACROSS = 520, 900  # of a card, and of a page
_Item = TypeVar("_Item")
_pdfium = Lock()  # which takes one thread at a time


@dataclass(frozen=True)
class ComposedPiece:
    """One piece as it was composed, if it could be."""

    name: str
    part: Part | None
    problems: Sequence[Problem]


@dataclass(frozen=True)
class Composition:
    title: str
    medium: Medium
    pieces: Sequence[ComposedPiece]
    problems: Sequence[Problem] = ()


@dataclass(frozen=True, eq=False)
class Rendering:
    """A card with its back, or a whole piece. `key` changes whenever its look does."""

    key: str
    part: Part
    laid: LaidPart
    medium: Medium
    fonts: Fonts
    problems: Sequence[Problem]

    @cached_property
    def transcript(self) -> list[list[str]]:
        return transcript_by_page(self.laid)

    @cached_property
    def _pdf(self) -> bytes:
        assembly = Assembly(self.medium, self.fonts)
        return assembled("", self.part.alone("en"), lambda _: self.laid, assembly, Report()).content

    def picture(self, page: int) -> bytes:
        pixels = _PIXELS_ACROSS[0 if self.laid.pages[page].trim else 1]
        with _pdfium:
            image = page_image(self._pdf, page, pixels * INCH / self.laid.pages[page].size.width)
        return encoded(image, compress_level=1)


@dataclass(frozen=True)
class PreviewItem:
    """`rendering` is the last good one, if the latest has a problem that stops a build."""

    title: str
    rendering: Rendering | None
    problems: Sequence[Problem]
    is_stale: bool = False


@dataclass(frozen=True)
class PreviewPiece:
    title: str
    problems: Sequence[Problem]
    items: Sequence[PreviewItem] = ()
    is_deck: bool = False


@dataclass
class Preview:
    """What the page shows."""

    title: str = ""
    problems: Sequence[Problem] = ()
    pieces: dict[str, PreviewPiece] = field(default_factory=dict)
    by_key: dict[str, Rendering] = field(default_factory=dict)

    def renewed(self, read: Callable[[], Composition]) -> "Preview":
        try:
            composition = read()
        except KitError as error:
            return replace(self, problems=error.problems)
        new = Preview(composition.title, composition.problems)
        renderer = _Renderer(composition.medium, self.by_key)
        for composed in composition.pieces:
            old = self.pieces.get(composed.name, PreviewPiece(composed.name, ()))
            if part := composed.part:
                items = list(renderer.items(part, old))
                piece = PreviewPiece(part.title, composed.problems, items, bool(part.cards))
            else:
                stale = [replace(each, problems=(), is_stale=True) for each in old.items]
                piece = replace(old, problems=composed.problems, items=stale)
            new.pieces[composed.name] = piece
        every = (each.rendering for piece in new.pieces.values() for each in piece.items)
        new.by_key = {rendering.key: rendering for rendering in every if rendering}
        return new

    @property
    def problem_count(self) -> int:
        pieces = self.pieces.values()
        on_cards = sum(len(each.problems) for piece in pieces for each in piece.items)
        return len(self.problems) + on_cards + sum(len(piece.problems) for piece in pieces)


class _Renderer:
    def __init__(self, medium: Medium, known: dict[str, Rendering]) -> None:
        self._medium, self._known, self._fonts = medium, known, Fonts(medium)
        self._fingerprints = Fingerprints(medium.theme)

    def items(self, part: Part, old: PreviewPiece) -> Iterator[PreviewItem]:
        before = dict(_numbered([(each.title, each.rendering) for each in old.items]))
        for (title, number), single in _numbered(_singles(part)):
            rendering, problems = self._rendering(single, self._medium)
            if rendering is None and (last := before.get((title, number))):
                yield PreviewItem(title, last, problems, is_stale=True)
            elif rendering is None:
                draft, _ = self._rendering(single, replace(self._medium, draft=True))
                yield PreviewItem(title, draft, problems)
            else:
                yield PreviewItem(title, rendering, problems)

    def _rendering(self, part: Part, medium: Medium) -> tuple[Rendering | None, Sequence[Problem]]:
        look = part.title, part.imprint, part.body, part.type_size, part.paper, part.binding
        key = self._fingerprints.of((*look, medium.labels, medium.draft))
        if (known := self._known.get(key)) and not known.problems:  # whose lines may have moved
            return known, ()
        report = Report()
        with report.attempt():
            laid = lay_out(part, medium, self._fonts, report)
        if report.failed:
            return None, report.problems
        return Rendering(key, part, laid, medium, self._fonts, report.problems), report.problems


def _singles(part: Part) -> Iterator[tuple[str, Part]]:
    """Each card of a deck as a part of its own, or else the whole."""
    if not part.cards:
        yield part.title, part
        return
    for sheets in part.body:
        if isinstance(sheets, Sheets) and sheets.printing:
            printing = structs.replace(sheets.printing, layout="single")
            for card in sheets.panels:
                single = Sheets((structs.replace(card, copies=1),), printing)
                yield card.title or card.name, structs.replace(part, body=(single,), components=())


def _numbered(pairs: Iterable[tuple[str, _Item]]) -> Iterator[tuple[tuple[str, int], _Item]]:
    """Tells apart the cards of one name."""
    met = Counter[str]()
    for title, item in pairs:
        met[title] += 1
        yield (title, met[title]), item
