"""Checks a sandpile setup. It shares no code with the generator."""

from collections.abc import Callable, Iterator

from kitgen.problems import JsonPath, Problem, counted, series, suggest
from kitgen.systems.cells import cell_name
from kitgen.systems.sandpile.model import SandpileOptions
from kitgen.systems.system import Json, damaged_keys, is_count, is_whole, lopsided, quoted

_MAX_STACK_IN_PLAY = 10_000
_StackCheck = Callable[[object, str, JsonPath], Iterator[Problem]]


def check_start(setup: Json, options: SandpileOptions) -> Iterator[Problem]:
    problems = list(_check_table(setup, options, in_play=False))
    yield from problems or _check_spread(setup["boards"], options.max_spread)


def check_play(state: Json, options: SandpileOptions) -> Iterator[Problem]:
    yield from _check_table(state, options, in_play=True)
    play, seats = state["play"], options.seats
    landings, cast = play.get("landings", []), play.get("characters", {})

    def counts_by_seat(counts: object) -> bool:
        return isinstance(counts, dict) and all(s in seats and is_count(counts[s]) for s in counts)

    counts = "owed", "failing", "toppling", "stopped"
    is_valid = {
        **{key: counts_by_seat(play.get(key, {})) for key in counts},
        "characters": isinstance(cast, dict)
        and all(seat in seats and _is_a_character(cast[seat]) for seat in cast),
        "landings": isinstance(landings, list) and all(seat in seats for seat in landings),
        "turn": play.get("turn") in (None, *seats),
        "topples": is_count(play.get("topples", 0)),
    }
    yield from damaged_keys(is_valid)


def _is_a_character(written: object) -> bool:
    match written:
        case {"name": str(), "skills": list(skills)}:
            return all(isinstance(skill, str) for skill in skills)
    return False


def _check_table(setup: Json, options: SandpileOptions, *, in_play: bool) -> Iterator[Problem]:
    any_count = f"a whole number from 0 to {_MAX_STACK_IN_PLAY:,}"
    allowed = any_count if in_play else series(options.start_counts, "or")

    def check_stack(stack: object, place: str, path: JsonPath) -> Iterator[Problem]:
        if not is_whole(stack) or (in_play and not 0 <= stack <= _MAX_STACK_IN_PLAY):
            what = f"{place}: {quoted(stack)} is not a count"
            yield Problem(what, f"Write {allowed}.", path=path)
        elif not in_play and stack not in options.start_counts:
            what = f"{place}: {counted(stack, 'token')}; a start has {allowed}"
            yield Problem(what, "Change the count.", path=path)

    if "centre" in setup:
        yield from check_stack(setup["centre"], "the centre", ("centre",))
    else:
        yield Problem("the centre has no count", 'Add "centre".')
    boards = setup.get("boards")
    if not isinstance(boards, dict):
        yield Problem(
            "there are no boards", 'Give "boards" an entry for each seat.', path=("boards",)
        )
        return
    seats = f"With {counted(options.players, 'player')}, the seats are {series(options.seats)}."
    empty = [seat for seat in options.seats if seat not in boards]
    for seat in empty:
        yield Problem(f"{seat} has no board", seats, path=("boards",))
    for seat, board in boards.items():
        if seat in options.seats:
            yield from _check_board(seat, board, options, check_stack)
        else:
            hint = suggest(seat, empty) if empty else seats
            yield Problem(
                f"{quoted(seat)} is not a seat at this table", hint, path=("boards", seat)
            )


def _check_board(
    seat: str, board: object, options: SandpileOptions, check_stack: _StackCheck
) -> Iterator[Problem]:
    path = ("boards", seat)
    if not isinstance(board, list) or not all(isinstance(row, list) for row in board):
        yield Problem(
            f"{seat}: the board is not a list of rows", "Write [[1, 2], [2, 1]].", path=path
        )
        return
    if len(board) != options.rows:
        what = f"{seat}: {counted(len(board), 'row')}; a board has {options.rows}"
        yield Problem(what, "Add or remove rows.", path=path)
    for row, stacks in enumerate(board):
        if len(stacks) != options.columns:
            cells = counted(len(stacks), "cell")
            what = f"{seat}, row {row + 1}: {cells}; a row has {options.columns}"
            yield Problem(what, "Add or remove counts.", path=(*path, row))
        for column, stack in enumerate(stacks[: options.columns]):
            place = f"{seat}, {cell_name((row, column))}"
            yield from check_stack(stack, place, (*path, row, column))


def _check_spread(boards: Json, max_spread: int | None) -> Iterator[Problem]:
    totals = {seat: sum(map(sum, board)) for seat, board in boards.items()}
    for what, hint in lopsided(totals, max_spread, lambda tokens: counted(tokens, "token")):
        yield Problem(what, hint, warning=True, path=("boards",))
