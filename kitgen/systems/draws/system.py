"""Setups with no code as a rule system."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Self

from kitgen.document.words.names import slug
from kitgen.document.words.numerals import column_name
from kitgen.problems import Problem, Report, counted, suggest
from kitgen.sources.game_folder import GameFolder
from kitgen.systems.chance import Chance
from kitgen.systems.draws.check import check_draws
from kitgen.systems.draws.describe import draw_lines, row_words
from kitgen.systems.draws.draw import Draw, prepare_draw
from kitgen.systems.draws.hidden import each_item, hides, items_of, seen
from kitgen.systems.draws.layers import Layered
from kitgen.systems.draws.model import DrawsOptions, DrawSpec, DrawsStart
from kitgen.systems.draws.name_checks import name_problems
from kitgen.systems.draws.shared_decks import SharedDeck
from kitgen.systems.draws.stock import HIDDEN, Stock
from kitgen.systems.session import Seat
from kitgen.systems.system import DrawnRow, Json, Place, RuleSystem, Sees, Share, Sharing

_ALL = "all"
_NUMBERED = re.compile(r"(?i)player [1-9][0-9]?")  # which a game with fewer players lacks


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
        # --set moves a draw to the end, and they are spoken in the order of the file.
        self._draws.sort(key=lambda draw: getattr(draw.spec.source(), "line", None) or 0)
        self._lots = list(_lots(self._draws))
        self.sharing = self._sharing(options.draws)

    def under(self, options: DrawsOptions, folder: GameFolder, report: Report) -> Self:
        """Who sees a draw is for the game to say, as it is today."""
        system = super().under(options, folder, report)
        system.sharing = system._sharing(self.options.draws)
        return system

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
        results = {name: each for lot in self._lots for name, each in lot.roll(chance).items()}
        return DrawsStart({draw.name: results[draw.name] for draw in self._draws})

    def check(self, setup: Json) -> Iterator[Problem]:
        return check_draws(setup, self._draws)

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
        return {"seats": self.options.seats_in_use, "grids": grids}

    def start_values(self, start: DrawsStart) -> Mapping[str, object]:
        return start.draws


def _row(item: Any, stock: Stock) -> DrawnRow:
    public = item | dict.fromkeys(stock.private, HIDDEN)
    return DrawnRow(stock.id_of(item), str(item[stock.title]), row_words(public, stock))


def _lots(draws: list[Draw]) -> Iterator[Draw | Layered | SharedDeck]:
    """The draws, with those that bear on each other gathered to be rolled together."""
    decks: dict[str, list[Draw]] = {}
    for draw in draws:
        if draw.shared_deck:
            decks.setdefault(draw.shared_deck, []).append(draw)
        elif layers := [other for other in draws if other.spec.over == draw.name]:
            yield Layered(draw, layers)
        elif draw.spec.over is None:
            yield draw
    yield from map(SharedDeck, decks.values())
