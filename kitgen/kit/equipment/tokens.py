"""The boards of a table with their pawns, and its counters, tracks and dice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle

from msgspec.structs import replace

from kitgen.document.components import PlayingBoard, Track
from kitgen.document.geometry.units import Rect
from kitgen.document.theme import BASE_COLOURS, Theme
from kitgen.document.tree import Panel, Zone
from kitgen.document.words.names import slug
from kitgen.kit.equipment.seating import Seating
from kitgen.problems import blaming, refusal, suggest
from kitgen.systems.tabletop import dice
from kitgen.systems.tabletop.equipment import Counter, Ground, Pawn, Scale, among, words_on
from kitgen.systems.tabletop.names import one_of
from kitgen.systems.tabletop.session import MOVES
from kitgen.systems.tabletop.spec import MAX_COUNTER, CounterSpec, PawnSpec, PlaySpec
from kitgen.systems.view import Picture

_PAWN, _SCORE = "pawn", "score"
_COLOURS = """
    red blue green purple orange teal pink olive indigo brown grey maroon yellow white black
""".split()  # noqa: SIM905 (each has a class in the page's style sheet)


def ground_of(playing: PlayingBoard, seating: Seating) -> Ground:
    board, size = playing.board, playing.board.outer_size
    spaces = (
        replace(s, contents=replace(s.contents, text="")) if words_on(board, s) else s
        for s in board.spaces
    )
    bare = replace(board, spaces=tuple(spaces))
    picture = Picture(Panel(size, (Zone(Rect(0, 0, *size), (bare,)),)), bare)
    return Ground(playing.id, playing.title, board, picture, seating.audience(playing.seat))


def pawn_colours(seats: Iterable[str], theme: Theme) -> dict[str, str]:
    """A seat that is named for a colour has it, and the others have different ones."""
    keys = {seat: slug(seat).replace("gray", "grey") for seat in seats}
    spare = cycle([name for name in _COLOURS if name not in keys.values()] or _COLOURS)
    return {
        seat: key
        if key in theme.colours.keys() - BASE_COLOURS
        else f"pawn-{key if key in _COLOURS else next(spare)}"
        for seat, key in keys.items()
    }


def scale_of(track: Track, seating: Seating) -> Scale:
    title = f"{track.seat.title()}: {track.title}" if track.seat else track.title
    return Scale(track.id, title, track.spaces, seating.audience(track.seat))


def pawns_of(spec: PlaySpec, grounds: Sequence[Ground], seating: Seating) -> Iterator[Pawn]:
    """Each seat has one on each board, unless the game gives it others there."""
    named = [(n, each, _grounds(n, each, grounds)) for n, each in spec.pawns.items() if each]
    for ground in grounds:
        own = {name: each for name, each, boards in named if ground in boards}
        if _PAWN not in spec.pawns and not any(each.per for each in own.values()):
            own = {_PAWN: PawnSpec(per="seat"), **own}
        where = f" on {ground.title}" if grounds[1:] else ""
        for name, each in own.items():
            seats = [s for s in seating.seats if among(s, ground.seen_by)] if each.per else [""]
            numbers = [f" {n + 1}" for n in range(each.count)] if each.count > 1 else [""]
            for seat in seats:
                for words in (name.replace("_", " ") + number for number in numbers):
                    key = "/".join(filter(None, (ground.id, slug(words), slug(seat))))
                    title = seating.possessive(seat, words) + where
                    yield Pawn(key, words, title, ground, seat, _start(each, seat, ground, seating))


def _grounds(name: str, spec: PawnSpec, grounds: Sequence[Ground]) -> list[Ground]:
    """A board is named by its piece, which may have several."""
    pieces = {ground: ground.id.rsplit("-", 2)[0] for ground in grounds}
    found = [g for g in grounds if spec.board in (None, g.id, g.title, pieces[g])]
    if not found:
        what = (
            f'{name}: there is no board named "{spec.board}"'
            if spec.board
            else f"{name} has no board"
        )
        hint = (
            suggest(spec.board or "", dict.fromkeys(pieces.values()))
            if grounds
            else "Add a piece of the kind board."
        )
        raise refusal(what, hint, spec.source("board"))
    return found


def _start(spec: PawnSpec, seat: str, ground: Ground, seating: Seating) -> str:
    start = spec.start
    if isinstance(start, dict):
        seating.named(list(start), "", spec.source("start"))
        start = {slug(name): space for name, space in start.items()}.get(slug(seat), "")
    spaces = {space.name: [space.name] for space in ground.board.spaces}
    with blaming(spec.source("start")):
        return start and one_of(start, spaces, "space")


def counters_of(spec: PlaySpec, seating: Seating) -> Iterator[Counter]:
    specs: dict[str, CounterSpec | None] = {**spec.counters}
    specs.setdefault(_SCORE, CounterSpec(per="seat"))
    for key, each in ((key, each) for key, each in specs.items() if each):
        name = key.replace("_", " ")
        if not slug(name) or slug(name) in MOVES:
            what = f'"{key}" cannot name a counter, since its name is its command'
            raise refusal(what, "Choose a word that no move has.", each.source())
        start = seating.amount(each.start, -MAX_COUNTER, MAX_COUNTER)
        for seat in seating.seats if each.per else [""]:
            seen_by = seating.named(each.seen_by, seat, each.source("seen_by"))
            title = seating.possessive(seat, name) if seat else name
            yield Counter(f"{key}/{seat}" if seat else key, name, title, seat, start, seen_by)


def dice_of(spec: PlaySpec) -> Mapping[str, str | Sequence[str]]:
    for name, faces in spec.dice.items():
        with blaming(spec.source("dice")):
            if isinstance(faces, str) and not dice.terms_of(faces):
                raise refusal(
                    f'{name}: "{faces}" is not some dice',
                    "Write 2d6, or a list of faces: [sun, rain].",
                )
    return spec.dice
