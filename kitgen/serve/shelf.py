"""The kit's documents that a seat may read, and the tracks in them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from kitgen.document import tree
from kitgen.game.load import Game
from kitgen.game.setup import Setup, roll_setup
from kitgen.kit.compose import Selection, compose
from kitgen.kit.options import OutputOptions, prepare_job
from kitgen.play.marks import TrackSpaces
from kitgen.play.state_file import Position
from kitgen.problems import KitError, Report
from kitgen.writers.formats import render

_HIDDEN_SEED = "hidden"  # every draw follows from the seed


@dataclass(frozen=True)
class _Shelf:
    documents: Mapping[str, tree.Document]
    tracks: list[TrackSpaces]


class Shelves:
    """Each seat's are composed when it first asks."""

    def __init__(self) -> None:
        self.report = Report()
        self._shelves: dict[str | None, _Shelf] = {}
        self._pages: dict[tuple[str | None, str], bytes] = {}

    def titles(self, position: Position, seat: str | None) -> dict[str, str]:
        return {name: d.title for name, d in self._shelf(position, seat).documents.items()}

    def tracks(self, position: Position, seat: str | None) -> list[TrackSpaces]:
        return self._shelf(position, seat).tracks

    def page(self, position: Position, seat: str | None, name: str) -> bytes:
        reader = _reader(position, seat)
        if (reader, name) not in self._pages:
            documents = self._shelf(position, seat).documents
            beside = tuple(tree.Listed(d.title, (f"{n}.html",)) for n, d in documents.items())
            job = prepare_job(OutputOptions(formats=["html"]), position.game.look)
            report, wanted = Report(), {name: replace(documents[name], beside=beside)}
            files = render(wanted, job.formats, job.medium, report)
            report.stop_if_failed()
            self._pages[reader, name] = files[0].content
        return self._pages[reader, name]

    def _shelf(self, position: Position, seat: str | None) -> _Shelf:
        reader = _reader(position, seat)
        if reader not in self._shelves:
            # What fails for a seat alone does so for want of another's secret, and is left out.
            documents = _documents(position, reader, Report() if reader else self.report)
            found = (
                track
                for document in documents.values()
                for bundle in document.bundles
                for part in bundle.parts
                for track in _tracks(part.body, part.title, f"table-{position.state['table']}-")
            )
            self._shelves[reader] = _Shelf(documents, list(found))
        return self._shelves[reader]


def _reader(position: Position, seat: str | None) -> str | None:
    """Where kitgen knows the moves, all read the same documents."""
    return None if position.game.system.has_moves else seat


def _documents(position: Position, seat: str | None, report: Report) -> dict[str, tree.Document]:
    game, state = position.game, position.state
    if game.system.has_moves:
        return _true_of_any_start(game, state["seed"], state["table"], report)
    start = game.system.read(state)
    seen = start if seat is None else game.system.seen_by(start, seat)
    seed = state["seed"] if seat is None or len(game.system.seats()) < 2 else _HIDDEN_SEED
    return _composed(game, Setup(game.name, seed, state["table"], game.rules, seen), seat, report)


def _true_of_any_start(
    game: Game, seed: str, table: int, report: Report
) -> dict[str, tree.Document]:
    """Those that show a start would contradict the page, once play has moved on."""
    with report.attempt():
        one, other = (
            _composed(game, replace(roll_setup(game, each, table), seed=seed), None, report)
            for each in (seed, f"{seed} again")
        )
        return {
            name: document
            for name, document in one.items()
            if name in other and _bodies(document) == _bodies(other[name])
        }
    return {}


def _bodies(document: tree.Document) -> list[object]:
    return [part.body for bundle in document.bundles for part in bundle.parts]


def _composed(
    game: Game, setup: Setup, seat: str | None, report: Report
) -> dict[str, tree.Document]:
    job = prepare_job(OutputOptions(formats=["html"]), game.look)
    documents: dict[str, tree.Document] = {}
    for name in game.pieces:
        try:
            selection = Selection([name], seat, needs_own_piece=False)
            documents |= compose(game, [setup], job, Report(), selection)
        except KitError as error:
            report.add(*(replace(problem, warning=True) for problem in error.problems))
    return documents


def _tracks(nodes: tuple[object, ...], title: str, prefix: str) -> Iterator[TrackSpaces]:
    """Each takes the heading that it stands under for its title."""
    for node in nodes:
        match node:
            case tree.Tiles(track=name) if name:
                spaces = [", ".join(_words(panel)) for panel in node.panels]
                yield TrackSpaces(name.removeprefix(prefix), title, spaces)
            case tree.Section():
                yield from _tracks(node.blocks, tree.plain_text(node.heading.inlines), prefix)
            case tree.Note():
                yield from _tracks(node.blocks, title, prefix)
            case tree.Columns(columns=groups) | tree.List(items=groups):
                for blocks in groups:
                    yield from _tracks(blocks, title, prefix)


def _words(panel: tree.Panel) -> list[str]:
    blocks = (block for zone in panel.zones for block in zone.blocks)
    return [tree.plain_text(b.inlines) for b in blocks if isinstance(b, tree.Paragraph)]
