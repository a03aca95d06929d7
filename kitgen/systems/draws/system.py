"""Setups with no code as a rule system."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from kitgen.document.words.names import slug
from kitgen.document.words.numerals import column_name
from kitgen.problems import Problem, Report, counted, refusal, series, suggest
from kitgen.sources.game_folder import GameFolder
from kitgen.systems.chance import Chance
from kitgen.systems.draws.check import check_draws, check_tables
from kitgen.systems.draws.describe import draw_lines, row_words
from kitgen.systems.draws.draw import Draw, prepare_draw
from kitgen.systems.draws.fairness import simulation
from kitgen.systems.draws.hidden import each_item, hides, items_of, seen
from kitgen.systems.draws.lots import Lot, lot_of, stacks_of, under_requirements
from kitgen.systems.draws.model import DrawsOptions, DrawSpec, DrawsStart
from kitgen.systems.draws.name_checks import name_problems
from kitgen.systems.draws.ruled import identity
from kitgen.systems.draws.stock import HIDDEN, Stock
from kitgen.systems.draws.values import for_templates
from kitgen.systems.session import Seat
from kitgen.systems.system import (
    DrawnRow,
    Json,
    Place,
    RequireSpec,
    RuleSystem,
    Sees,
    Share,
    Sharing,
    Simulation,
)

if TYPE_CHECKING:
    from kitgen.systems.draws.requirements import Requirement

_ALL = "all"
_MAX_DISTINCT_TABLES = 1_000
_NUMBERED = re.compile(r"(?i)player [1-9][0-9]{0,3}")  # which a game with fewer players lacks


@dataclass
class _Kit:
    """The tables of one seed so far, with what their distinct draws have taken."""

    seed: str
    tables: list[dict[str, object]] = field(default_factory=list)
    taken: dict[str, set[Hashable]] = field(default_factory=dict)

    def add(self, rolled: Sequence[tuple[Lot, Mapping[str, Any]]]) -> None:
        self.tables.append({name: each for _, own in rolled for name, each in own.items()})
        for draw, result in ((d, own[d.name]) for lot, own in rolled for d in lot.draws):
            for share in (
                () if not draw.spec.distinct else result.values() if draw.seats else [result]
            ):
                self.taken.setdefault(draw.name, set()).add(identity(draw, draw.flattened(share)))


class Draws(RuleSystem[DrawsOptions, DrawsStart]):
    options_type = DrawsOptions

    def __init__(self, options: DrawsOptions, folder: GameFolder, report: Report) -> None:
        super().__init__(options, folder, report)
        faults = Report()
        if options.written:
            faults.add(*name_problems(options.written, folder))
        seats = options.seats_in_use
        if options.players and options.players > len(seats):
            what = f"there are {options.players} players and {counted(len(seats), 'seat')}"
            hint = f"Give {len(seats)} or fewer, or name more seats."
            faults.add(Problem(what, hint, options.source("players")))
        self._draws: list[Draw] = []
        for name in options.draws:
            with faults.attempt():
                self._draws.append(prepare_draw(name, options.draws, seats, folder, report))
        faults.add(*self._unknown_readers())
        faults.stop_if_failed()
        report.merge(faults)
        # --set moves a draw to the end, and they are spoken in the order of the file.
        self._draws.sort(key=lambda draw: getattr(draw.spec.source(), "line", None) or 0)
        self._folder, self._requirements = folder, list["Requirement"]()
        self._unrequired = list(map(lot_of, stacks_of(self._draws)))
        self._kit = _Kit("")
        self.sharing = self._sharing(options.draws)

    def under(self, options: DrawsOptions, folder: GameFolder, report: Report) -> Self:
        """Who sees a draw is for the game to say, as it is today."""
        system = super().under(options, folder, report)
        system.sharing = system._sharing(self.options.draws)
        system._take_on([each.spec for each in self._requirements])
        return system

    def require(self, requirements: Sequence[RequireSpec]) -> None:
        self._take_on(requirements)
        self._lots  # noqa: B018 (which refuses those that pass too seldom)

    @cached_property
    def _lots(self) -> list[Lot]:
        return list(under_requirements(self._unrequired, self._requirements))

    def _take_on(self, requirements: Sequence[RequireSpec]) -> None:
        """Under a saved setup's rules, they need pass often only if something is rolled."""
        if requirements:
            from kitgen.systems.draws.requirements import Requirement  # which is slow to import

            values = self.rule_values()
            self._requirements = [
                Requirement(r, self._draws, values, self._folder) for r in requirements
            ]

    def _sharing(self, specs: Mapping[str, DrawSpec]) -> dict[str, Sharing]:
        sharing, every = {}, set(map(slug, self.options.seats_in_use))
        for draw in self._draws:
            if (named := specs.get(draw.name, draw.spec).seen_by) is None:
                sharing[draw.name] = Sharing(None, bool(draw.seats))
            elif _ALL not in (keys := set(map(slug, named))) and not (every and every <= keys):
                players = tuple(seat for seat in named if slug(seat) != self.referee.name)
                sharing[draw.name] = Sharing(players, bool(draw.seats))
        return sharing

    def _unknown_readers(self) -> Iterator[Problem]:
        known = [*(self.options.seats or self.options.seats_in_use), self.referee.name, _ALL]
        for name, spec in self.options.draws.items():
            for seat in spec.seen_by or ():
                if slug(seat) not in map(slug, known) and not _NUMBERED.fullmatch(seat):
                    hint = f'{suggest(seat, known)} Or add it to "seats".'
                    yield Problem(f'{name}: "{seat}" is no seat', hint, spec.source("seen_by"))

    def roll(self, chance: Chance, report: Report) -> DrawsStart:
        return self._start(lot.roll(chance, {}) for lot in self._lots)

    def roll_table(self, seed: str, table: int, report: Report) -> DrawsStart:
        """What must differ from table to table is rolled for the earlier ones first."""
        distinct = [lot for lot in self._lots if any(draw.spec.distinct for draw in lot.draws)]
        if not distinct:
            return self.roll(Chance(seed, table), report)
        if table > _MAX_DISTINCT_TABLES:
            what = f"tables can be kept distinct only as far as table {_MAX_DISTINCT_TABLES:,}"
            raise refusal(what, "Use another seed.")
        kit = self._kit = self._kit if self._kit.seed == seed else _Kit(seed)
        while len(kit.tables) < table:
            kit.add(
                [(lot, lot.roll(Chance(seed, len(kit.tables) + 1), kit.taken)) for lot in distinct]
            )
        others = (lot.roll(Chance(seed, table), {}) for lot in self._lots if lot not in distinct)
        return self._start([*others, deepcopy(kit.tables[table - 1])])

    def _start(self, results: Iterable[Mapping[str, object]]) -> DrawsStart:
        whole = {name: each for own in results for name, each in own.items()}
        return DrawsStart({draw.name: whole[draw.name] for draw in self._draws})

    def check(self, setup: Json) -> Iterator[Problem]:
        yield from (problems := list(self.check_play(setup)))
        for each in self._requirements if all(problem.warning for problem in problems) else ():
            if not each.is_met_by(setup.get("draws", {})):
                what = f"this breaks a rule of the game: {each.words}"
                names = series(draw.name for draw in each.draws) or "the rules"
                hint = f"Change {names} to meet it. It is at {each.source}."
                yield Problem(what, hint, path=("draws", *(d.name for d in each.draws[:1])))

    def check_play(self, state: Json) -> Iterator[Problem]:
        """A game goes on though its designer has since required more."""
        return check_draws(state, self._draws)

    def check_together(self, setups: Sequence[Json]) -> Iterator[tuple[int, Problem]]:
        return check_tables(setups, self._draws) if setups[1:] else iter(())

    def simulate(self, starts: Iterable[DrawsStart], chance: Chance) -> Simulation:
        if not self._draws:
            raise refusal("this game has no random setup to simulate", 'Add "draws" under "rules".')
        return simulation(self._unrequired, self._requirements, starts, chance)

    def read(self, setup: Json) -> DrawsStart:
        return DrawsStart({d.name: d.in_order(setup["draws"][d.name]) for d in self._draws})

    def describe(self, start: DrawsStart) -> list[str]:
        lines = [line for draw, result in self._results(start) for line in draw_lines(draw, result)]
        nothing = (
            "Nothing was drawn for you to see." if self._draws else "This game has no random setup."
        )
        return lines or [nothing]

    def seats(self) -> list[Seat]:
        return [Seat(seat, seat[:1].upper() + seat[1:]) for seat in self.options.seats_in_use]

    def seen(self, start: DrawsStart, sees: Sees) -> DrawsStart:
        results = {draw.name: seen(draw, result, sees) for draw, result in self._results(start)}
        return DrawsStart({name: each for name, each in results.items() if each is not None})

    def hides(self, start: DrawsStart, sees: Sees) -> bool:
        return any(hides(draw, result, sees) for draw, result in self._results(start))

    def shares(self, start: DrawsStart) -> Iterator[Share]:
        for draw, result in self._results(start):
            if not (stock := draw.stock).ids:
                continue
            rows = {stock.id_of(item): _row(item, stock) for item in stock.items}
            pack = dict(zip(rows.values(), stock.copies or (), strict=True))
            items = list(items_of(draw, result))
            for seat in draw.seats or [""]:
                own = [
                    (rows[stock.id_of(item)], (*place, stock.title))
                    for place, item in items
                    if (not seat or place[1] == seat) and stock.id_of(item) in rows
                ]
                is_deck, is_own = bool(draw.spec.deck), bool(seat and draw.spec.repeat)
                yield Share(
                    draw.name, seat, own, stock.name, pack if is_deck else {}, is_deck and is_own
                )

    def translated(self, start: DrawsStart, rows: Mapping[str, Mapping[str, str]]) -> DrawsStart:
        def result_of(draw: Draw, result: Any) -> Any:
            def reworded(item: Any, _: Place) -> Any:
                if not (row := rows.get(draw.stock.id_of(item))):
                    return item
                return {k: cell if row[k] == str(cell) else row[k] for k, cell in item.items()}

            if draw.seats:
                return {seat: each_item(share, reworded) for seat, share in result.items()}
            return each_item(result, reworded)

        return DrawsStart({d.name: result_of(d, result) for d, result in self._results(start)})

    def _results(self, start: DrawsStart) -> Iterator[tuple[Draw, Any]]:
        return ((draw, start.draws[draw.name]) for draw in self._draws if draw.name in start.draws)

    def rule_values(self) -> Mapping[str, object]:
        grids = {
            draw.name: {
                "column_names": [column_name(column) for column in range(max(draw.lengths))],
                "row_names": list(range(1, len(draw.lengths) + 1)),
                "empty": [[None] * length for length in draw.lengths],
            }
            for draw in self._draws
            if draw.lengths
        }
        rules = for_templates(self.options.model_dump(mode="json"))
        return {"seats": self.options.seats_in_use, "grids": grids, "rules": rules}

    def start_values(self, start: DrawsStart) -> Mapping[str, object]:
        return start.draws


def _row(item: Any, stock: Stock) -> DrawnRow:
    public = item | dict.fromkeys(stock.private, HIDDEN)
    return DrawnRow(stock.id_of(item), str(item[stock.title]), row_words(public, stock))
