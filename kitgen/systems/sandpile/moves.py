"""Keeps the boards during play, and says what each move does."""

import re
from collections.abc import Sequence

from kitgen.problems import counted, refusal, series, suggest
from kitgen.systems.sandpile.describe import board_lines
from kitgen.systems.sandpile.model import SandpileOptions, SandpileStart, cell_name
from kitgen.systems.sandpile.toppling import TOWER, Cell, Topple, fed_centre, landing_cell, reward
from kitgen.systems.system import Command, Json, Session

_CENTRE = ("centre", "center")


class SandpileSession(Session):
    """A turn of topples stays open until its player places a token, or someone else moves."""

    def __init__(self, start: SandpileStart, play: Json, options: SandpileOptions) -> None:
        self._options = options
        self._boards = {seat: options.board(counts) for seat, counts in start.boards.items()}
        self._centre = start.centre
        self._owed: dict[str, int] = dict(play.get("owed", {}))
        self._landings: list[str] = list(play.get("landings", []))
        self._turn: str | None = play.get("turn")  # None also after the centre, until it is claimed
        self._topples: int = play.get("topples", 0)

    def commands(self) -> list[Command]:
        middle = landing_cell(self._options.columns).column
        cell = cell_name(Cell(min(self._options.rows - 1, 1), middle))
        return [
            Command("show north", "hear a board, a cell, the centre, or all", self._show),
            Command("towers", "hear where the towers are", self._towers),
            Command(f"add north {cell}", "place a token on each cell named", self._add),
            Command(
                f"topple north {cell}", "topple one tower, or: topple centre north", self._topple
            ),
            Command(f"cascade north {cell}", "topple it, then all the rest", self._cascade),
            Command("done", "end a turn of topples", self._done),
        ]

    def state(self) -> tuple[Json, Json]:
        boards = {seat: board.counts for seat, board in self._boards.items()}
        owed = {seat: tokens for seat, tokens in self._owed.items() if tokens}
        play = {"turn": self._turn, "topples": self._topples, "owed": owed}
        return {"centre": self._centre, "boards": boards}, {**play, "landings": self._landings}

    def _show(self, words: list[str]) -> list[str]:
        centre = f"The centre has {counted(self._centre, 'token')}."
        if words and words[0].lower() in _CENTRE:
            return [centre]
        if len(words) > 1:
            seat, cells = self._seat_and_cells(words)
            board = self._boards[seat]
            return [f"{seat.title()} {cell_name(c)} has {board[c]}." for c in cells]
        seats = [self._seat(words[0])] if words and words[0].lower() != "all" else [*self._boards]
        lines = [] if len(seats) < len(self._boards) else [centre]
        for seat in seats:
            lines += board_lines(seat, self._boards[seat].counts)
            if self._owed.get(seat):
                lines.append(self._debt(seat))
        return lines

    def _towers(self, words: list[str]) -> list[str]:
        seats = [self._seat(word) for word in words] or list(self._boards)
        towers = {seat: list(map(cell_name, self._boards[seat].towers())) for seat in seats}
        lines = [f"{seat.title()}: {series(cells)}." for seat, cells in towers.items() if cells]
        if self._centre >= TOWER:
            lines.append("The centre is a tower.")
        return lines or ["There are no towers."]

    def _add(self, words: list[str]) -> list[str]:
        seat, cells = self._seat_and_cells(words)
        return [self._land(seat, c) if self._landings else self._place(seat, c) for c in cells]

    def _place(self, seat: str, cell: Cell) -> str:
        board, where = self._boards[seat], f"{seat.title()} {cell_name(cell)}"
        if board[cell] >= TOWER:
            raise refusal(f"{where} has {board[cell]}, and you may not place past {TOWER}", "")
        board.receive(cell)
        self._end_turn()
        answer = f"{where} now has {board[cell]}{', a tower' if board[cell] >= TOWER else ''}."
        if not self._owed.get(seat):
            return answer
        self._owed[seat] -= 1
        if self._owed[seat] and board.is_full:
            self._owed[seat] = 0
            return f"{answer} The board is full, so no more tokens are owed."
        return f"{answer} {self._debt(seat)}"

    def _land(self, seat: str, cell: Cell) -> str:
        if seat not in self._landings or cell.row:
            self._refuse_while_landing()
        self._landings.remove(seat)
        board, where = self._boards[seat], f"{seat.title()} {cell_name(cell)}"
        if not board.receive(cell):
            return f"{where} is full, so the centre's token is lost."
        return f"The centre's token lands. {where} now has {board[cell]}."

    def _topple(self, words: list[str]) -> list[str]:
        self._refuse_while_landing()
        if any(word.lower() in _CENTRE for word in words):
            seats = [self._seat(word) for word in words if word.lower() not in _CENTRE]
            return [self._topple_centre(seats[0] if seats else None)]
        seat, cell = self._tower(words)
        topple = self._boards[seat].topple(cell)
        onto = f" onto {series(map(cell_name, topple.reached))}" if topple.reached else ""
        return [
            f"{seat.title()} {cell_name(cell)} topples{onto}. {self._aftermath(seat, [topple])}"
        ]

    def _cascade(self, words: list[str]) -> list[str]:
        self._refuse_while_landing()
        seat, cell = self._tower(words)
        topples = list(self._boards[seat].cascade(cell))
        fallen = dict.fromkeys(cell_name(topple.cell) for topple in topples)
        cells = series(fallen) + (", some more than once" if len(fallen) < len(topples) else "")
        answer = f"{seat.title()} topples {cells}. {self._aftermath(seat, topples)}"
        self._end_turn()
        return [answer]

    def _topple_centre(self, seat: str | None) -> str:
        if self._centre < TOWER:
            raise refusal(f"the centre has {self._centre}, and a tower needs {TOWER}", "")
        if seat and seat == self._turn:
            raise refusal("the centre can only be a turn's first topple", "Say done first.")
        self._centre -= TOWER
        self._turn, self._topples = seat, 1
        result = "A new turn, with 1 topple: a partial success. No tokens are owed for it."
        if seat is None:
            result += " The next topple continues this turn, unless you say done."
        if self._options.centre_lands == "choice":
            self._landings = list(self._boards)
            return f"The centre topples. {result} {self._how_to_land()}"
        cell = landing_cell(self._options.columns)
        stacks = [
            f"{name.title()} {board[cell] if board.receive(cell) else 'loses it'}"
            for name, board in self._boards.items()
        ]
        return f"The centre topples onto each {cell_name(cell)}: {', '.join(stacks)}. {result}"

    def _aftermath(self, seat: str, topples: Sequence[Topple]) -> str:
        """Feed the centre, count the topples into the turn, and say how the player stands."""
        sent, before = sum(topple.to_centre for topple in topples), self._centre
        self._centre = fed_centre(before, sent, self._options.centre_limit)
        lost = sum(topple.lost for topple in topples) + sent - (self._centre - before)
        earlier = self._topples if self._turn in (seat, None) else 0
        counting = ", counting the centre" if earlier and self._turn is None else ""
        self._turn, self._topples = seat, earlier + len(topples)
        limit = self._options.reward_limit
        earned = reward(self._topples, limit) - reward(earlier, limit)
        self._owed[seat] = self._owed.get(seat, 0) + earned
        towers = list(map(cell_name, self._boards[seat].towers()))
        kind = "total" if self._topples > 1 else "partial"
        said = []
        if sent:
            said += [
                f"The centre {'now' if self._centre > before else 'still'} has {self._centre}."
            ]
        if lost:
            said.append(f"{counted(lost, 'token is', 'tokens are')} lost.")
        said += [
            f"{counted(self._topples, 'topple')}{counting}: a {kind} success.",
            self._debt(seat),
        ]
        return " ".join([*said, f"Still standing: {series(towers)}."] if towers else said)

    def _done(self, words: list[str]) -> list[str]:
        self._end_turn()
        debts = [self._debt(seat) for seat, tokens in self._owed.items() if tokens]
        return [" ".join(["The turn is over.", *debts])]

    def _end_turn(self) -> None:
        self._turn, self._topples = None, 0

    def _debt(self, seat: str) -> str:
        owed = self._owed.get(seat, 0)
        return f"{seat.title()} owes {counted(owed, 'token') if owed else 'no tokens'}."

    def _how_to_land(self) -> str:
        seats = series(seat.title() for seat in self._landings)
        return f"{seats} must take its token on row 1, as in: add {self._landings[0]} A1."

    def _refuse_while_landing(self) -> None:
        if self._landings:
            raise refusal("the centre has just toppled", self._how_to_land())

    def _tower(self, words: list[str]) -> tuple[str, Cell]:
        seat, (cell, *others) = self._seat_and_cells(words)
        stack = self._boards[seat][cell]
        if others:
            raise refusal("topple one cell at a time", "")
        if stack < TOWER:
            where = f"{seat.title()} {cell_name(cell)}"
            raise refusal(f"{where} has {stack}, and a tower needs {TOWER}", "")
        return seat, cell

    def _seat(self, word: str) -> str:
        if word.lower() in _CENTRE:
            raise refusal(
                "only topples feed the centre, and it topples alone", "Say: topple centre."
            )
        seat = next((seat for seat in self._boards if seat.startswith(word.lower())), None)
        if seat is None:
            raise refusal(f'"{word}" is not a seat here', suggest(word, self._boards))
        return seat

    def _seat_and_cells(self, words: list[str]) -> tuple[str, list[Cell]]:
        seat = self._seat(words[0]) if words else None
        names = re.sub(r"\b([A-Z]) (?=\d)", r"\1", " ".join(words[1:]).upper().replace(",", " "))
        if seat is None or not names.split():
            raise refusal("name a seat and a cell, as in: north A1", "")
        board = self._boards[seat]
        cells = {cell_name(cell): cell for cell in map(board.cell, range(len(board.stacks)))}
        for name in names.split():
            if name not in cells:
                raise refusal(f"there is no cell {name}", f"They run from A1 to {[*cells][-1]}.")
        return seat, [cells[name] for name in names.split()]
