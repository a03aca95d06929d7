"""Setups with no code as a rule system."""

from collections.abc import Iterator, Mapping

from kitgen.document.numerals import column_name
from kitgen.problems import Problem, Report, counted
from kitgen.sources.game_folder import GameFolder
from kitgen.systems.chance import Chance
from kitgen.systems.draws.check import check_draws
from kitgen.systems.draws.describe import draw_lines
from kitgen.systems.draws.draw import Draw, prepare_draw
from kitgen.systems.draws.hidden import lines_for, seen_by
from kitgen.systems.draws.layers import Layered
from kitgen.systems.draws.model import DrawsOptions, DrawsStart
from kitgen.systems.draws.name_checks import name_problems
from kitgen.systems.draws.shared_decks import SharedDeck
from kitgen.systems.session import Seat
from kitgen.systems.system import Json, RuleSystem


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
        faults.stop_if_failed()
        # --set moves a draw to the end, and they are spoken in the order of the file.
        self._draws.sort(key=lambda draw: getattr(draw.spec.source(), "line", None) or 0)
        self._lots = list(_lots(self._draws))

    def roll(self, chance: Chance, report: Report) -> DrawsStart:
        results = {name: each for lot in self._lots for name, each in lot.roll(chance).items()}
        return DrawsStart({draw.name: results[draw.name] for draw in self._draws})

    def check(self, setup: Json) -> Iterator[Problem]:
        return check_draws(setup, self._draws)

    def read(self, setup: Json) -> DrawsStart:
        return DrawsStart({d.name: d.in_order(setup["draws"][d.name]) for d in self._draws})

    def describe(self, start: DrawsStart) -> list[str]:
        lines = [line for draw in self._draws for line in draw_lines(draw, start.draws[draw.name])]
        return lines or ["This game has no random setup."]

    def seats(self) -> list[Seat]:
        return [Seat(seat, seat[:1].upper() + seat[1:]) for seat in self.options.seats_in_use]

    def seen_by(self, start: DrawsStart, seat: str) -> DrawsStart:
        return DrawsStart({d.name: seen_by(d, start.draws[d.name], seat) for d in self._draws})

    def describe_to(self, start: DrawsStart, seat: str) -> list[str]:
        lines = [line for d in self._draws for line in lines_for(d, start.draws[d.name], seat)]
        return lines or self.describe(start)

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
