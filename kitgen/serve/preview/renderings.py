"""A preview's pieces, a card or a page at a time. Only what has changed is laid out again."""

import hashlib
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Lock

from msgspec import structs

from kitgen.document.fonts import Family
from kitgen.document.geometry.units import INCH
from kitgen.document.medium import Medium
from kitgen.document.tree import Panel, Part, Sheets
from kitgen.problems import KitError, Problem, Report, Source, counted
from kitgen.serve.preview.faults import Fault, Message, Place, faults_among
from kitgen.serve.preview.picture_names import PictureNames
from kitgen.serve.preview.transcript import transcript_by_page
from kitgen.sources.inputs import noting_pictures
from kitgen.writers.fonts.styles import Fonts
from kitgen.writers.layout.pages import LaidPart, lay_out
from kitgen.writers.pdf.assembly import Assembly
from kitgen.writers.pdf.fingerprints import Fingerprints
from kitgen.writers.pdf.writer import assembled
from kitgen.writers.rasteriser import encoded, page_image

_PIXELS_ACROSS = 520, 900  # of a card, and of a page
_ENLARGEMENT = 2.5
_RUN = time.time_ns()  # so that a page which outlives a restart asks for its pictures again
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

    def picture(self, page: int, *, is_large: bool) -> bytes:
        pixels = _PIXELS_ACROSS[0 if self.laid.pages[page].trim else 1]
        scale = _ENLARGEMENT if is_large else 1
        with _pdfium:
            image = page_image(
                self._pdf, page, scale * pixels * INCH / self.laid.pages[page].size.width
            )
        return encoded(image, compress_level=1)


@dataclass(frozen=True)
class PreviewItem:
    """`rendering` is the last good one, if the latest has a problem that stops a build.

    `sources` are the lines that a card was made from, and `files` name its pictures.
    """

    id: str
    title: str
    rendering: Rendering | None
    problems: Sequence[Problem]
    copies: int
    sources: Collection[Source]
    files: Sequence[str]
    is_stale: bool = False


@dataclass(frozen=True)
class PreviewPiece:
    """One that `is_stale` could not be composed, and has the items that it last had."""

    name: str
    title: str
    problems: Sequence[Problem] = ()
    items: Sequence[PreviewItem] = ()
    is_deck: bool = False
    is_stale: bool = False

    @property
    def id(self) -> str:
        return _id("piece", self.name)

    def outdated(self, problems: Sequence[Problem] = ()) -> "PreviewPiece":
        items = [replace(each, problems=(), is_stale=False) for each in self.items]
        return replace(self, problems=problems, items=items, is_stale=True)


@dataclass(frozen=True)
class Preview:
    """What the page shows."""

    title: str = ""
    problems: Sequence[Problem] = ()
    pieces: dict[str, PreviewPiece] = field(default_factory=dict)

    def renewed(self, read: Callable[[], Composition]) -> "Preview":
        try:
            with noting_pictures() as pictures:
                composition = read()
        except KitError as error:
            pieces = {name: piece.outdated() for name, piece in self.pieces.items()}
            return Preview(self.title, error.problems, pieces)
        renderer, pieces = _Renderer(composition.medium, self.by_key, PictureNames(pictures)), {}
        for composed in composition.pieces:
            name, problems = composed.name, composed.problems
            old = self.pieces.get(name, PreviewPiece(name, name))
            if part := composed.part:
                items = list(renderer.items(part, old))
                pieces[name] = PreviewPiece(name, part.title, problems, items, bool(part.cards))
            else:
                pieces[name] = old.outdated(problems)
        return Preview(composition.title, composition.problems, pieces)

    @cached_property
    def by_key(self) -> dict[str, Rendering]:
        every = (each.rendering for piece in self.pieces.values() for each in piece.items)
        return {rendering.key: rendering for rendering in every if rendering}

    @cached_property
    def faults(self) -> list[Fault]:
        return faults_among(self._messages())

    @cached_property
    def marks(self) -> dict[str, dict[int, Message]]:
        """For the id of each card or piece, the number of each of its faults."""
        marks: dict[str, dict[int, Message]] = {}
        for number, fault in enumerate(self.faults, 1):
            for message in fault.messages:
                for place in message.places:
                    marks.setdefault(place.id, {}).setdefault(number, message)
        return marks

    @property
    def verdict(self) -> str:
        return counted(len(self.faults), "problem") if self.faults else "No problems"

    def _messages(self) -> Iterator[Message]:
        """One that was met before any card was laid out belongs to the cards of its line."""
        cards: dict[Source | None, list[Place]] = defaultdict(list)
        for item in (item for piece in self.pieces.values() for item in piece.items):
            for source in item.sources:
                cards[source].append(Place(item.id, item.title))

        def placed(problems: Sequence[Problem], *otherwise: Place) -> Iterator[Message]:
            for each in _apart(problems):
                yield Message(each, cards.get((each.on_card or each).source, otherwise))

        yield from placed(self.problems)
        for piece in self.pieces.values():
            yield from placed(piece.problems, Place(piece.id, piece.title))
            for item in piece.items:
                place = Place(item.id, item.title)
                yield from (Message(each, [place]) for each in _apart(item.problems))


def _apart(problems: Iterable[Problem]) -> Iterator[Problem]:
    return (each for problem in problems for each in problem.stands_for or [problem])


class _Renderer:
    def __init__(self, medium: Medium, known: dict[str, Rendering], names: PictureNames) -> None:
        self._names = names
        self._medium, self._known, self._fonts = medium, known, Fonts(medium)
        self._fingerprints = Fingerprints(medium.theme)
        families = *medium.theme.fonts.values(), *medium.fonts
        self._shared = self._fingerprints.of((_RUN, medium.paper, *map(_faces, families)))

    def items(self, part: Part, old: PreviewPiece) -> Iterator[PreviewItem]:
        before, met = {each.id: each.rendering for each in old.items}, Counter[str]()
        for number, (card, single) in enumerate(_singles(part), 1):
            title = (card.title or card.name or f"Card {number}") if card else part.title
            met[title] += 1  # which tells apart the cards of one name
            own = _id("item", old.name, title if card else "", met[title])
            rendering, problems = self._rendering(single, self._medium)
            last = None if rendering else before.get(own)
            if not (rendering or last):
                rendering, _ = self._rendering(single, replace(self._medium, draft=True))
            copies, sources = (card.copies, _sources(card)) if card else (1, set())
            files, shown = self._names.within(card), rendering or last
            yield PreviewItem(own, title, shown, problems, copies, sources, files, bool(last))

    def _rendering(self, part: Part, medium: Medium) -> tuple[Rendering | None, Sequence[Problem]]:
        look = part.title, part.imprint, part.body, part.type_size, part.paper, part.binding
        key = self._fingerprints.of(
            (*look, part.cut_outs, self._shared, medium.labels, medium.draft)
        )
        if (known := self._known.get(key)) and not known.problems:  # whose lines may have moved
            return known, ()
        report = Report()
        with report.attempt():
            laid = lay_out(part, medium, self._fonts, report)
        if report.failed:
            return None, report.problems
        return Rendering(key, part, laid, medium, self._fonts, report.problems), report.problems


def _singles(part: Part) -> Iterator[tuple[Panel | None, Part]]:
    """Each card of a deck as a part of its own, or else the whole."""
    if not part.cards:
        yield None, part
        return
    for sheets in part.body:
        if isinstance(sheets, Sheets) and sheets.printing:
            printing = structs.replace(sheets.printing, layout="single")
            for card in sheets.panels:
                single = Sheets((structs.replace(card, copies=1),), printing)
                yield card, structs.replace(part, body=(single,), components=())


def _sources(card: Panel) -> set[Source]:
    return {node.source for node in (card, *card.zones) if node.source}


def _faces(family: Family) -> tuple[object, ...]:
    faces = family.regular, family.bold, family.italic, family.bold_italic
    return tuple(face and face.data for face in faces)


def _id(kind: str, *names: object) -> str:
    """For an element of the page. It holds none of the user's text, and outlasts a save."""
    return f"{kind}-{hashlib.blake2b(ascii(names).encode(), digest_size=6).hexdigest()}"
