"""Turns a game and its setups into documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, partial
from operator import is_
from typing import Any

from msgspec import structs

from kitgen.document.geometry.units import Size
from kitgen.document.medium import Medium, sheet_room
from kitgen.document.tree import Bundle, Document, Origin, Part, Sheets
from kitgen.document.words.labels import filled
from kitgen.document.words.names import EVERYONE, slug
from kitgen.game.load import KIT, Game
from kitgen.game.setup import MAX_NEW_SEED, Setup, roll_setup
from kitgen.kit.job.options import Job, OutputOptions, prepare_job
from kitgen.kit.sight import Sight
from kitgen.pieces.audience import Audience
from kitgen.pieces.cards.deck import DeckSpec
from kitgen.pieces.scope import Composition, Scope
from kitgen.problems import Problem, Report, Source, refusal, suggest
from kitgen.sources.templates.printed import watched
from kitgen.sources.templates.render import Templates

_MAX_SHORT_SEED = 24


@dataclass(frozen=True)
class Selection:
    """Which of a game's documents are wanted, if not all, and for which seat, if only one."""

    only: Sequence[str] = ()
    seat: str | None = None
    shows_start: bool = True  # if not, a piece that needs the start is at fault


EVERYTHING = Selection()


def reading_job(game: Game) -> Job:
    """For documents that are read, and not printed."""
    return prepare_job(OutputOptions(formats=["html"]), game.look)


def has_secret(game: Game) -> bool:
    """Whether the seed would tell some player more than their pieces do."""
    if not (sharing := game.system.sharing):
        return False
    sample = roll_setup(game, "sample")
    sight = Composer(game, reading_job(game), has_secret=True).sight(sample)
    seats = {*(seat.name for seat in game.system.seats()), *sight.seats}
    if game.system.referee.name in seats or any(s.seen_by is not None for s in sharing.values()):
        seats.add(EVERYONE)
    return any(game.system.hides(sample.start, partial(sight.sees, seat)) for seat in seats)


class Composer:
    def __init__(self, game: Game, job: Job, *, has_secret: bool) -> None:
        self.game, self.job, self.has_secret = game, job, has_secret
        self._referee = game.system.referee.name
        self._sights: dict[int, Sight] = {}  # by table

    def start_seen_by(self, seat: str | None, setup: Setup) -> Any:
        if seat is None or not self.game.system.sharing:
            return setup.start
        return self.game.system.seen(setup.start, partial(self.sight(setup).sees, seat))

    def documents(
        self,
        setups: Sequence[Setup],
        report: Report,
        selection: Selection = EVERYTHING,
        on_table: Callable[[], None] = lambda: None,
    ) -> dict[str, Document]:
        """The wanted documents, by name: one for each piece, and the collated kit."""
        game, medium = self.game, self.job.medium
        wanted, is_room = selection.only or [*game.pieces, KIT], len(setups) > 1
        reader = None if selection.seat is None else slug(selection.seat)
        game_scope = self._game_scope(report, reader)
        room_pieces = [name for name, piece in game.pieces.items() if piece.per == "room"]
        collated = (
            [n for n in _collated(game, game_scope) if n not in room_pieces]
            if KIT in wanted
            else []
        )
        needed = [
            name
            for name in game.pieces
            if (name in wanted or name in collated or (KIT in wanted and name in room_pieces))
            and (is_room or name not in room_pieces)
        ]
        room = self._seeded(game_scope, setups[0]).given(tables=[setup.table for setup in setups])
        once = self._parts(needed, "game", game_scope) | self._parts(needed, "room", room)
        tables, met = [], [game_scope.audience, room.audience]
        for setup in setups:
            scope = self._table_scope(
                setup, self._seeded(game_scope, setup), shows_start=selection.shows_start
            )
            if reader is not None and game.system.sharing:
                scope.audience.owners = self.sight(setup).owners
            tables.append(once | self._parts(needed, "table", scope))
            if game.system.sharing:
                report.add(*self._judged(scope, setup).breaches(scope.audience.handouts))
            report.stop_if_failed()
            met[2:] = [scope.audience]
            on_table()
        report.add(*_misspelt_seats(game, met))
        if selection.seat is not None:
            self._refuse_stranger(selection.seat, met)

        def bundles(names: list[str], *, single_sided: bool = False) -> tuple[Bundle, ...]:
            fitted = cache(partial(_single_sided, medium)) if single_sided else lambda part: part
            return tuple(
                Bundle(
                    tuple(fitted(table[n]) for n in names if n in table and table[n].body),
                    filled(medium.labels.table_number, number=setup.table) if is_room else "",
                    self._origin(setup),
                )
                for setup, table in zip(setups, tables, strict=True)
            )

        language, first = game.spec.language, self._origin(setups[0])
        documents = {
            name: Document(
                tables[0][name].title,
                language,
                (Bundle((once[name],), origin=first),) if name in once else bundles([name]),
                has_secret=self.has_secret,
            )
            for name in sorted(needed, key=lambda name: [*collated, name].index(name))
            if name in wanted and name in tables[0] and _has_content(tables[0][name])
        }
        if collated:
            opening = tuple(Bundle((once[n],), origin=first) for n in room_pieces if n in once)
            title = game_scope.text(game.spec.kit_title) or game.title
            whole = opening + bundles(collated, single_sided=True)
            documents[KIT] = Document(
                title, language, whole, is_collated=True, has_secret=self.has_secret
            )
        return documents

    def _parts(self, names: Iterable[str], per: str, whole: Scope) -> dict[str, Part]:
        """Those that the reader is given."""
        game, parts = self.game, {}
        for name in (name for name in names if game.pieces[name].per == per):
            piece = game.pieces[name]
            with whole.report.attempt():
                if scope := whole.handed_to(piece.seat, piece.source()):
                    imprint = scope.text(game.spec.imprint) if per == "table" else ""
                    own = replace(scope, path=(*scope.path, name))
                    parts[name] = piece.compose(own, name, imprint)
        return parts

    def sight(self, setup: Setup) -> Sight:
        """From a trial of every piece. Its faults are told when those pieces are wanted."""
        if (key := setup.table) not in self._sights:
            scope = self._table_scope(
                setup, self._game_scope(Report(), None).given(seed="", short_seed="")
            )
            self._parts(self.game.pieces, "table", scope)
            self._sights[key] = self._judged(scope, setup)
        return self._sights[key]

    def _judged(self, scope: Scope, setup: Setup) -> Sight:
        system = self.game.system
        return Sight(system.sharing, scope.audience, partial(system.hides, setup.start))

    def _game_scope(self, report: Report, reader: str | None) -> Scope:
        game, job = self.game, self.job
        values = {
            "game": {"name": game.name, "title": game.title, "summary": game.summary},
            "words": game.spec.words,
            "rules": game.rules,
            "paper": job.medium.paper.name,
            **game.system.rule_values(),
        }
        decks = {n: each.made for n, each in game.pieces.items() if isinstance(each, DeckSpec)}
        templates, seats = Templates(game.files, report), [s.name for s in game.system.seats()]
        shared = Composition(
            templates,
            job.medium,
            game.art,
            game.icons,
            job.printing,
            report,
            game.title,
            seats,
            decks,
        )
        return Scope(shared, values, Audience(self._referee, reader))

    def _seeded(self, scope: Scope, setup: Setup) -> Scope:
        seed = short = setup.seed
        if len(seed) > _MAX_SHORT_SEED and not (self.has_secret and len(seed) <= MAX_NEW_SEED):
            short = f"{seed[: _MAX_SHORT_SEED - 1]}…"
        true = {"seed": seed, "short_seed": short}
        public = dict.fromkeys(true, setup.code) if self.has_secret else true
        audience = Audience(self._referee, scope.audience.reader, seed=public, referees_seed=true)
        return replace(scope.given(**public), audience=audience)

    def _table_scope(self, setup: Setup, scope: Scope, *, shows_start: bool = True) -> Scope:
        system, translation = self.game.system, self.game.translation
        start = system.translated(setup.start, translation.rows) if translation else setup.start
        values = dict(system.start_values(start)) if shows_start else {}
        for name in system.sharing:
            values[name] = watched(values[name], scope.audience.on_print, (name,))
        scope = scope.given(table=setup.table, **values)
        return replace(scope, path=(f"table {setup.table}",))

    def _origin(self, setup: Setup) -> Origin:
        """One seed gives another start under other rules, so a setup is known by both."""
        return Origin(setup.game, setup.known_as(hiding_seed=self.has_secret), setup.table)

    def _refuse_stranger(self, seat: str, audiences: Iterable[Audience]) -> None:
        named = [each.name for each in (*self.game.system.seats(), self.game.system.referee)]
        given = (each.seat for audience in audiences for each in audience.handouts if each.seat)
        if slug(seat) not in (known := dict.fromkeys([*map(slug, named), *given])):
            what = f'there is no seat named "{seat}"'
            raise refusal(what, suggest(seat, known), Source("--seat"))


def _misspelt_seats(game: Game, audiences: Iterable[Audience]) -> Iterator[Problem]:
    """A piece may be for someone who has no seat at the table, such as a narrator."""
    seats = [slug(seat) for seat in game.rules.get("seats", ())]
    named = {each.seat: each.source for a in audiences for each in a.handouts if each.seat}
    for seat, source in named.items():
        is_near = get_close_matches(seat, seats, cutoff=0.8) or set(seat.split("-")) <= set(seats)
        if is_near and seat not in seats:
            what = f'"{seat}" is not among the seats, so no player is given this'
            hint = f'{suggest(seat, seats)} For several seats, use "each".'
            yield Problem(what, hint, source, warning=True)


def _has_content(part: Part) -> bool:
    return any(not isinstance(node, Sheets) or node.panels for node in part.body)


def _single_sided(medium: Medium, part: Part) -> Part:
    """The kit is one print job on plain paper, so there its cards fold over if they can."""
    rooms = [sheet_room(page) for page in (medium.paper.size, medium.paper.size.turned())]

    def folded(sheets: Sheets) -> Sheets:
        printing = sheets.printing
        has_backs = any(panel.back for panel in sheets.panels)
        if not (printing and sheets.panels) or (
            printing.layout == "sheets" and (printing.backs == "fold" or not has_backs)
        ):
            return sheets
        (width, height), bleeds = sheets.panels[0].size, 2 * printing.bleed
        folds = any(room.holds(Size(2 * width + bleeds, height + bleeds)) for room in rooms)
        fitted = structs.replace(printing, layout="sheets", backs="fold" if folds else "apart")
        return structs.replace(sheets, printing=fitted)

    body = tuple(folded(node) for node in part.body if isinstance(node, Sheets))
    return part if all(map(is_, body, part.body)) else structs.replace(part, body=body)


def _collated(game: Game, scope: Scope) -> list[str]:
    """The pieces that go into the kit, in order."""
    names = []
    for entry in game.spec.kit:
        name = scope.text(entry)
        if name in game.pieces:
            names.append(name)
        elif name:
            what = f'the kit asks for "{name}", which is not a piece'
            scope.report.add(Problem(what, suggest(name, game.pieces), entry.source))
    return names if game.spec.kit else list(game.pieces)
