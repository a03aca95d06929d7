"""Composes a game's pieces for its setups, and for whoever is to read them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from typing import Any

from kitgen.document.tree import Part
from kitgen.document.words.names import EVERYONE, slug
from kitgen.game.load import Game, read_game
from kitgen.game.setup import MAX_NEW_SEED, Setup, roll_setup
from kitgen.game.translations import Translation
from kitgen.kit.icons import with_icons
from kitgen.kit.job.options import Job, OutputOptions, prepare_job
from kitgen.kit.sight import Sight
from kitgen.pieces.audience import Audience
from kitgen.pieces.cards.deck import DeckSpec
from kitgen.pieces.original import Original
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
    names_owners: bool = False  # of items that name no seat, which takes a trial of every piece

    @property
    def reader(self) -> str | None:
        return None if self.seat is None else slug(self.seat)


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
        self.seated: set[str] = set()  # the pieces so far of which some part is one seat's

    def start_seen_by(self, seat: str | None, setup: Setup, *, translated: bool = False) -> Any:
        # Translating afterwards would put words back in the cells that are hidden.
        system, start = self.game.system, self._translated(setup) if translated else setup.start
        if seat is None:
            return start
        sees = partial(self.sight(setup).sees, seat) if system.sharing else lambda _: True
        return system.seen(start, sees)

    def _translated(self, setup: Setup) -> Any:
        system, translation = self.game.system, self.game.translation
        return system.translated(setup.start, translation.rows) if translation else setup.start

    def tables(
        self,
        names: Sequence[str],
        setups: Sequence[Setup],
        game_scope: Scope,
        selection: Selection,
    ) -> Iterator[dict[str, Part]]:
        """For each setup, those of the named pieces that the reader is given."""
        report, sharing = game_scope.report, self.game.system.sharing
        room = self._seeded(game_scope, setups[0]).given(tables=[setup.table for setup in setups])
        once = self._parts(names, "game", game_scope) | self._parts(names, "room", room)
        for setup in setups:
            scope = self._seeded(game_scope, setup)
            scope = self._table_scope(setup, scope, shows_start=selection.shows_start)
            if sharing and (selection.seat is not None or selection.names_owners):
                scope.audience.owners = self.sight(setup).owners
            parts = once | self._parts(names, "table", scope)
            if sharing:
                report.add(*self._judged(scope, setup).breaches(scope.audience.handouts))
            report.stop_if_failed()
            yield parts
        handouts = (each for met in (game_scope, room, scope) for each in met.audience.handouts)
        given = {each.seat: each.source for each in handouts if each.seat}
        report.add(*_misspelt_seats(self.game, given))
        if selection.seat is not None:
            self._refuse_stranger(selection.seat, given)

    def _parts(self, names: Iterable[str], per: str, whole: Scope) -> dict[str, Part]:
        """Those that the reader is given."""
        game, parts = self.game, {}
        for name in (name for name in names if game.pieces[name].per == per):
            piece, earlier = game.pieces[name], len(whole.audience.handouts)
            with whole.report.attempt():
                if scope := whole.handed_to(piece.own_seat, piece.source()):
                    imprint = scope.text(game.spec.imprint) if per == "table" else ""
                    own = replace(scope, path=(*scope.path, name))
                    part = piece.compose(own, name, imprint)
                    parts[name] = with_icons(part, own.medium, own.report)
            if any(each.seat for each in whole.audience.handouts[earlier:]):
                self.seated.add(name)
        return parts

    def sight(self, setup: Setup) -> Sight:
        """From a trial of every piece. Its faults are told when those pieces are wanted."""
        if (key := setup.table) not in self._sights:
            unseeded = self.game_scope(Report(), None).given(seed="", short_seed="")
            scope = self._table_scope(setup, unseeded)
            self._parts(self.game.pieces, "table", scope)
            self._sights[key] = self._judged(scope, setup)
        return self._sights[key]

    def _judged(self, scope: Scope, setup: Setup) -> Sight:
        system = self.game.system
        return Sight(system.sharing, scope.audience, partial(system.hides, setup.start))

    def game_scope(self, report: Report, reader: str | None) -> Scope:
        game, job = self.game, self.job
        values = {
            "game": {"name": game.name, "title": game.title, "summary": game.summary},
            "words": game.spec.words,
            "rules": game.rules,
            "paper": job.medium.paper.name,
            **game.system.rule_values(),
        }
        decks = {n: each.made for n, each in game.pieces.items() if isinstance(each, DeckSpec)}
        templates = Templates(game.files, report, constants=values.values())
        seats = [seat.name for seat in game.system.seats()]
        shared = Composition(
            templates,
            job.medium,
            game.art,
            job.printing,
            report,
            game.title,
            seats,
            decks,
        )
        if translation := game.translation:
            shared.original = Original(
                translation.glossary, partial(self._untranslated, translation)
            )
        return Scope(shared, values, Audience(self._referee, reader))

    def _untranslated(self, translation: Translation) -> Scope:
        composer = Composer(read_game(translation.original), self.job, has_secret=self.has_secret)
        return composer.game_scope(Report(), None)

    def _seeded(self, scope: Scope, setup: Setup) -> Scope:
        seed = short = setup.seed
        if len(seed) > _MAX_SHORT_SEED and not (self.has_secret and len(seed) <= MAX_NEW_SEED):
            short = f"{seed[: _MAX_SHORT_SEED - 1]}…"
        true = {"seed": seed, "short_seed": short}
        public = dict.fromkeys(true, setup.code) if self.has_secret else true
        audience = Audience(self._referee, scope.audience.reader, seed=public, referees_seed=true)
        return replace(scope.given(**public), audience=audience)

    def _table_scope(self, setup: Setup, scope: Scope, *, shows_start: bool = True) -> Scope:
        system, start = self.game.system, self._translated(setup)
        values = dict(system.start_values(start)) if shows_start else {}
        for name in system.sharing.keys() & values.keys():
            values[name] = watched(values[name], scope.audience.on_print, (name,))
        scope = scope.given(table=setup.table, **values)
        return replace(scope, path=(f"table {setup.table}",))

    def _refuse_stranger(self, seat: str, given: Iterable[str]) -> None:
        named = [each.name for each in (*self.game.system.seats(), self.game.system.referee)]
        if slug(seat) not in (known := dict.fromkeys([*map(slug, named), *given])):
            what = f'there is no seat named "{seat}"'
            raise refusal(what, suggest(seat, known), Source("--seat"))


def _misspelt_seats(game: Game, given: Mapping[str, Source | None]) -> Iterator[Problem]:
    """A piece may be for someone who has no seat at the table, such as a narrator."""
    seats = [slug(seat) for seat in game.rules.get("seats", ())]
    for seat, source in given.items():
        is_near = get_close_matches(seat, seats, cutoff=0.8) or set(seat.split("-")) <= set(seats)
        if is_near and seat not in seats:
            what = f'"{seat}" is not among the seats, so no player is given this'
            hint = f'{suggest(seat, seats)} For several seats, use "each".'
            yield Problem(what, hint, source, warning=True)
