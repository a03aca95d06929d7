"""What a seat sees of the boards, and what a press on each cell does."""

from kitgen.document.words.numerals import column_name
from kitgen.problems import counted, series
from kitgen.systems.cells import cell_name
from kitgen.systems.sandpile.events import MAX_FAILURE_TOKENS
from kitgen.systems.sandpile.position import SandpilePosition
from kitgen.systems.sandpile.toppling import TOWER, Cell
from kitgen.systems.view import (
    Button,
    Buttons,
    Score,
    Scores,
    SeatPanel,
    Stack,
    Stacks,
    Text,
    Widget,
)


def seat_view(now: SandpilePosition, own: str | None) -> list[SeatPanel]:
    command, ready = "topple centre", now.centre >= TOWER
    if own:
        command, ready = f"{command} {own}", ready and now.turn != own and not now.landings
    tokens = Scores([Score("Tokens in the centre", now.centre, most=TOWER)])
    topple = Buttons([Button("Topple the centre", command, ready)])
    panels = [SeatPanel("centre", "The centre", [tokens, topple])]
    for seat in now.boards:
        if seat == own:
            panels.insert(0, SeatPanel(own, "Your board", _played(now, own)))
        else:
            parts = _watched(now, seat) if own else _played(now, seat)
            panels.append(SeatPanel(seat, f"{seat.title()}'s board", parts))
    return panels


def _watched(now: SandpilePosition, seat: str) -> list[Widget]:
    return [_summary(now, seat), _grid(now, seat, False)]


def _played(now: SandpilePosition, seat: str) -> list[Widget]:
    towers = now.boards[seat].towers()
    cascade = f"cascade {seat} {cell_name(towers[0] if towers else Cell(0, 0))}"
    buttons = [
        Button("Cascade", cascade, bool(towers) and not now.landings),
        Button("End the turn", "done", seat == now.turn or seat in now.failing),
    ]
    if now.boards[seat].is_full:
        buttons.append(Button("Fail, with no room for a token", f"fail {seat}"))
    advice = Text([_advice(now, seat)], "hint")
    return [_summary(now, seat), _grid(now, seat, True), advice, Buttons(buttons)]


def _summary(now: SandpilePosition, seat: str) -> Text:
    board = now.boards[seat]
    towers = series(map(cell_name, board.towers()))
    owed = f" Owes {now.owed[seat]}." if now.owed[seat] else ""
    standing = f"Towers: {towers}." if towers else "No towers."
    return Text([f"{counted(board.total, 'token')}. {standing}{owed}"])


def _advice(now: SandpilePosition, seat: str) -> str:
    if seat in now.landings:
        return "The centre has toppled. Press a cell of row 1 to take its token."
    if now.landings:
        return f"Waiting for {series(map(str.title, now.landings))} to take the centre's token."
    more = " Or press a tower to topple it." if now.boards[seat].towers() else ""
    if now.owed[seat]:
        return f"Press a cell to place the reward: {counted(now.owed[seat], 'token')}.{more}"
    if seat in now.failing:
        left = MAX_FAILURE_TOKENS - now.failing[seat]
        return f"Press a cell for each skill that applies, up to {left} more. Then end the turn."
    return f"Press a cell to fail, which places a token there.{more}"


def _grid(now: SandpilePosition, seat: str, can_be_played: bool) -> Stacks:
    board = now.boards[seat]

    def stack(cell: Cell) -> Stack:
        is_tower = board[cell] >= TOWER
        spoken = f"{cell_name(cell)}, {counted(board[cell], 'token')}"
        command = f"{_verb(now, seat, is_tower)} {seat} {cell_name(cell)}"
        return Stack(f"{spoken}, tower" if is_tower else spoken, board[cell], is_tower, command)

    columns = range(board.columns)
    rows = [[stack(Cell(row, column)) for column in columns] for row in range(board.rows)]
    names = list(map(column_name, columns))
    return Stacks(f"{seat.title()}'s board", names, rows, "Row 1 faces the centre", can_be_played)


def _verb(now: SandpilePosition, seat: str, is_tower: bool) -> str:
    if now.landings:
        return "add"
    if is_tower:
        return "topple"
    if now.owed[seat]:
        return "add"
    return "skill" if seat in now.failing else "fail"
