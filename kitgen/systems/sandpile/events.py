"""What each move on the boards did, and how that is said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kitgen.problems import counted, series
from kitgen.systems.sandpile.model import cell_name
from kitgen.systems.sandpile.toppling import TOWER, Cell, Topple
from kitgen.systems.session import Event

MAX_FAILURE_TOKENS = 4  # one, and one for each of three skills


def debt(seat: str, owed: int) -> str:
    return f"{seat.title()} owes {counted(owed, 'token') if owed else 'no tokens'}."


def how_to_land(seats: Sequence[str]) -> str:
    names = series(seat.title() for seat in seats)
    return f"{names} must take its token on row 1, as in: add {seats[0]} A1."


def _stack(tokens: int) -> str:
    return f"{tokens}, a tower" if tokens >= TOWER else str(tokens)


def _stacks(stacks: Mapping[Cell, int]) -> str:
    if len(stacks) > MAX_FAILURE_TOKENS:
        return f"{len(stacks)} cells change"
    return "; ".join(f"{cell_name(cell)} now has {_stack(n)}" for cell, n in stacks.items())


@dataclass(frozen=True)
class Token:
    """One token put down. `owed` is what is left of a reward, if it was part of one."""

    cell: Cell
    stack: int
    owed: int | None = None
    fills_board: bool = False
    from_centre: bool = False
    is_lost: bool = False


@dataclass(frozen=True)
class Placed(Event):
    seat: str
    tokens: Sequence[Token]

    def lines(self) -> list[str]:
        return list(map(self._line, self.tokens))

    def _line(self, token: Token) -> str:
        where = f"{self.seat.title()} {cell_name(token.cell)}"
        if token.is_lost:
            return f"{where} is full, so the centre's token is lost."
        if token.from_centre:
            return f"The centre's token lands. {where} now has {token.stack}."
        placed = f"{where} now has {_stack(token.stack)}."
        if token.fills_board:
            return f"{placed} The board is full, so no more tokens are owed."
        return placed if token.owed is None else f"{placed} {debt(self.seat, token.owed)}"

    def brief(self) -> str:
        stacks = _stacks({token.cell: token.stack for token in self.tokens})
        return f"{self.seat.title()} places {counted(len(self.tokens), 'token')}: {stacks}."


@dataclass(frozen=True)
class Failed(Event):
    """`tokens` counts all that this failure has placed."""

    seat: str
    stacks: Mapping[Cell, int]
    tokens: int
    is_for_a_skill: bool = False

    def lines(self) -> list[str]:
        if not self.stacks:
            return [self.brief()]
        return [f"{self.brief()} {counted(self.tokens, 'token')} placed for this failure."]

    def brief(self) -> str:
        verb = "adds a skill" if self.is_for_a_skill else "fails"
        return f"{self.seat.title()} {verb}: {_stacks(self.stacks) or 'the board is full'}."


@dataclass(frozen=True)
class Toppled(Event):
    """`in_turn` counts the turn's topples, and `fed` the tokens that the centre kept."""

    seat: str
    topples: Sequence[Topple]
    is_cascade: bool
    centre: int
    fed: int
    in_turn: int
    counts_centre: bool
    owed: int
    standing: Sequence[Cell]

    def lines(self) -> list[str]:
        sent = sum(topple.to_centre for topple in self.topples)
        lost = sum(topple.lost for topple in self.topples) + sent - self.fed
        said = [self._what_fell()]
        if sent:
            said.append(f"The centre {'now' if self.fed else 'still'} has {self.centre}.")
        if lost:
            said.append(f"{counted(lost, 'token is', 'tokens are')} lost.")
        counting = ", counting the centre" if self.counts_centre else ""
        said.append(f"{counted(self.in_turn, 'topple')}{counting}: {self._success()}.")
        said.append(debt(self.seat, self.owed))
        if self.standing:
            said.append(f"Still standing: {series(map(cell_name, self.standing))}.")
        return [" ".join(said)]

    def brief(self) -> str:
        first, *others = self.topples
        fallen = f"{len(self.topples)} towers" if others else cell_name(first.cell)
        centre = f", and the centre has {self.centre}" if self.fed else ""
        return f"{self.seat.title()} topples {fallen}: {self._success()}{centre}."

    def _success(self) -> str:
        return "a total success" if self.in_turn > 1 else "a partial success"

    def _what_fell(self) -> str:
        if not self.is_cascade:
            (topple,) = self.topples
            onto = f" onto {series(map(cell_name, topple.reached))}" if topple.reached else ""
            return f"{self.seat.title()} {cell_name(topple.cell)} topples{onto}."
        fallen = dict.fromkeys(cell_name(topple.cell) for topple in self.topples)
        again = ", some more than once" if len(fallen) < len(self.topples) else ""
        return f"{self.seat.title()} topples {series(fallen)}{again}."


@dataclass(frozen=True)
class CentreToppled(Event):
    """`stacks` has None for a board that lost its token. With no `cell`, the owners choose."""

    seat: str | None
    cell: Cell | None
    stacks: Mapping[str, int | None]

    def lines(self) -> list[str]:
        result = "A new turn, with 1 topple: a partial success. No tokens are owed for it."
        if self.seat is None:
            result += " The next topple continues this turn, unless you say done."
        if self.cell is None:
            return [f"The centre topples. {result} {how_to_land([*self.stacks])}"]
        stacks = ", ".join(f"{seat.title()} {n or 'loses it'}" for seat, n in self.stacks.items())
        return [f"The centre topples onto each {cell_name(self.cell)}: {stacks}. {result}"]

    def brief(self) -> str:
        fall = f"{self.seat.title()} topples the centre" if self.seat else "The centre topples"
        if self.cell is None:
            return f"{fall}: each player takes a token on row 1."
        return f"{fall} onto each {cell_name(self.cell)}."


@dataclass(frozen=True)
class TurnEnded(Event):
    seat: str | None
    owed: Mapping[str, int]

    def lines(self) -> list[str]:
        debts = [debt(seat, tokens) for seat, tokens in self.owed.items() if tokens]
        return [" ".join(["The turn is over.", *debts])]

    def brief(self) -> str:
        return f"{self.seat.title()}'s turn is over." if self.seat else "The turn is over."


@dataclass(frozen=True)
class Corrected(Event):
    seat: str
    stacks: Mapping[Cell, int]

    def lines(self) -> list[str]:
        name = self.seat.title()
        return [f"{name} {cell_name(c)} now has {_stack(n)}." for c, n in self.stacks.items()]

    def brief(self) -> str:
        return f"{self.seat.title()}'s board is corrected: {_stacks(self.stacks)}."


@dataclass(frozen=True)
class CentreCorrected(Event):
    tokens: int

    def lines(self) -> list[str]:
        return [f"The centre now has {_stack(self.tokens)}."]
