"""The sandpile as a rule system. What a roll does not need is imported when it is used."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from math import ceil

from kitgen.document.words.numerals import column_name
from kitgen.problems import Problem, Report, counted
from kitgen.systems.cells import cell_name
from kitgen.systems.chance import Chance
from kitgen.systems.fair_starts import fair_boards
from kitgen.systems.sandpile.check import check_play, check_start
from kitgen.systems.sandpile.describe import board_lines
from kitgen.systems.sandpile.model import SandpileOptions, SandpileStart
from kitgen.systems.sandpile.toppling import TOWER, Counts, landing_cell
from kitgen.systems.session import Seat, Session
from kitgen.systems.system import Json, RuleSystem, Simulation


class Sandpile(RuleSystem[SandpileOptions, SandpileStart]):
    options_type = SandpileOptions
    has_moves = True

    def roll(self, chance: Chance, report: Report) -> SandpileStart:
        options = self.options
        (least, most), columns = options.start_tokens, options.columns
        cells = options.rows * columns
        flat = fair_boards(
            chance.branch("boards"), options.players, cells, least, most, options.max_spread
        )
        boards: dict[str, Counts] = {
            seat: tuple(tuple(stacks[at : at + columns]) for at in range(0, cells, columns))
            for seat, stacks in zip(options.seats, flat, strict=True)
        }
        return SandpileStart(chance.branch("centre").between(least, most), boards)

    def check(self, setup: Json) -> Iterator[Problem]:
        return check_start(setup, self.options)

    def read(self, setup: Json) -> SandpileStart:
        boards = {seat: tuple(map(tuple, setup["boards"][seat])) for seat in self.options.seats}
        return SandpileStart(setup["centre"], boards)

    def describe(self, start: SandpileStart) -> list[str]:
        lines = [f"The centre has {counted(start.centre, 'token')}."]
        for seat, counts in start.boards.items():
            lines += board_lines(seat, counts)
        return lines

    def rule_values(self) -> Mapping[str, object]:
        from kitgen.systems.sandpile.example import worked_cascade

        options = self.options
        cells = options.players * options.rows * options.columns + 1
        return {
            "tower": TOWER,
            "seats": options.seats,
            "column_names": [column_name(column) for column in range(options.columns)],
            "row_names": list(range(1, options.rows + 1)),
            "empty_board": [[None] * options.columns] * options.rows,
            "landing": cell_name(landing_cell(options.columns)),
            "start_counts": list(options.start_counts),
            "cells": cells,
            "tokens_needed": ceil(cells * TOWER / 50) * 50,
            "example": worked_cascade(options),
        }

    def start_values(self, start: SandpileStart) -> Mapping[str, object]:
        from kitgen.systems.sandpile.drawings import table_plan

        totals = {seat: sum(map(sum, counts)) for seat, counts in start.boards.items()}
        return {
            "centre": start.centre,
            "boards": start.boards,
            "totals": totals,
            "start_total": start.centre + sum(totals.values()),
            "table_plan": partial(table_plan, start),
        }

    def simulate(self, starts: Iterable[SandpileStart], chance: Chance) -> Simulation:
        from kitgen.systems.sandpile.bots import simulate

        return simulate(list(starts), self.options, chance)

    def check_play(self, state: Json) -> Iterator[Problem]:
        return check_play(state, self.options)

    def seats(self) -> list[Seat]:
        return [Seat(seat, seat.title()) for seat in self.options.seats]

    def session(self, state: Json, seat: str | None = None) -> Session:
        from kitgen.systems.sandpile.moves import SandpileSession
        from kitgen.systems.sandpile.position import SandpilePosition

        position = SandpilePosition(self.read(state), state.get("play", {}), self.options)
        return SandpileSession(position, seat)
