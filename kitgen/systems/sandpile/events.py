"""How each move on the boards is announced."""

from collections.abc import Mapping, Sequence

from kitgen.problems import counted, series
from kitgen.systems.cells import cell_name
from kitgen.systems.sandpile.position import SandpilePosition
from kitgen.systems.sandpile.toppling import TOWER, Cell, Topple
from kitgen.systems.session import Event

MAX_FAILURE_TOKENS = 4  # one, and one for each of three skills


def reward_left(seat: str, tokens: int) -> str:
    if not tokens:
        return "The reward is placed."
    return f"{seat.title()} has a reward of {counted(tokens, 'token')} to place."


def success(topples: int) -> str:
    return "a total success" if topples > 1 else "a partial success"


def how_to_land(seats: Sequence[str]) -> str:
    names = series(seat.title() for seat in seats)
    return f"{names} must take its token on row 1, as in: add {seats[0]} A1."


def now_has(place: str, tokens: int) -> str:
    return f"{place} now has {tokens}{', a tower' if tokens >= TOWER else ''}"


def _changes(stacks: Mapping[Cell, int]) -> str:
    if len(stacks) > MAX_FAILURE_TOKENS:
        return f"{len(stacks)} cells change"
    return "; ".join(now_has(cell_name(cell), tokens) for cell, tokens in stacks.items())


def placed(
    seat: str, lines: Sequence[str], stacks: Mapping[Cell, int], *, is_reward: bool
) -> Event:
    """There is a line for each token."""
    tokens = counted(len(lines), "token") + (" of the reward" if is_reward else "")
    summary = f"{seat.title()} places {tokens}: {_changes(stacks)}."
    return Event(lines, summary)


def failed(seat: str, stacks: Mapping[Cell, int], tokens: int, *, for_a_skill: bool) -> Event:
    """`tokens` counts all that this failure has placed."""
    summary = f"{seat.title()} {'adds a skill' if for_a_skill else 'fails'}: {_changes(stacks)}."
    return Event([f"{summary} {counted(tokens, 'token')} placed for this failure."], summary)


def toppled(
    now: SandpilePosition,
    seat: str,
    topples: Sequence[Topple],
    fed: int,
    *,
    is_cascade: bool,
    counts_centre: bool,
) -> Event:
    """`fed` counts the tokens that the centre kept."""
    name, first = seat.title(), topples[0]
    if is_cascade:
        fallen = dict.fromkeys(cell_name(topple.cell) for topple in topples)
        again = ", some more than once" if len(fallen) < len(topples) else ""
        said = [f"{name} topples {series(fallen)}{again}."]
    else:
        onto = f" onto {series(map(cell_name, first.reached))}" if first.reached else ""
        said = [f"{name} topples {cell_name(first.cell)}{onto}."]
    if sent := sum(topple.to_centre for topple in topples):
        said.append(f"The centre {'now' if fed else 'still'} has {now.centre}.")
    if lost := sum(topple.lost for topple in topples) + sent - fed:
        said.append(f"{counted(lost, 'token is', 'tokens are')} lost.")
    counting = ", counting the centre" if counts_centre else ""
    result = success(now.topples[seat])
    tally = f"{counted(now.topples[seat], 'topple')}{counting}: {result}"
    said.append(f"{tally}.")
    if now.rewards[seat]:
        said.append(reward_left(seat, now.rewards[seat]))
    if standing := now.boards[seat].towers():
        said.append(f"Still standing: {series(map(cell_name, standing))}.")

    move = f"{name} {'cascades from' if topples[1:] else 'topples'} {cell_name(first.cell)}"
    so_far = " so far" if standing and now.topples[seat] == 1 else ""
    centre = f", and the centre has {now.centre}" if fed else ""
    return Event([" ".join(said)], f"{move}{centre}. {tally}{so_far}.")


def centre_toppled(seat: str | None, cell: Cell | None, stacks: Mapping[str, int | None]) -> Event:
    """`stacks` has None for a board that lost its token. With no `cell`, the owners choose."""
    fall = f"{seat.title()} topples the centre" if seat else "The centre topples"
    result = "A new turn, with 1 topple: a partial success."
    if seat is None:
        result += " The next topple continues this turn, unless you say done."
    if cell is None:
        line = f"The centre topples. {result} {how_to_land([*stacks])}"
        return Event([line], f"{fall}: each player takes a token on row 1.")
    counts = ", ".join(f"{name.title()} {n or 'loses it'}" for name, n in stacks.items())
    line = f"The centre topples onto each {cell_name(cell)}: {counts}. {result}"
    return Event([line], f"{fall}: each board gains a token on {cell_name(cell)}.")


def turns_ended(now: SandpilePosition, seats: Sequence[str]) -> Event:
    """`now` is as it was before. A turn is not over until its reward is placed."""

    def end(seat: str) -> str:
        if now.has_reward(seat):
            return f"{seat.title()} stops toppling. {reward_left(seat, now.rewards[seat])}"
        if topples := now.topples_of(seat):
            return f"{seat.title()}'s turn is over: {success(topples)}."
        return f"{seat.title()}'s turn is over{': a failure' if seat in now.failing else ''}."

    over, summary = "The turn is over.", " ".join(map(end, seats))
    return Event([summary if any(map(now.has_reward, seats)) else over], summary)


def corrected(seat: str, stacks: Mapping[Cell, int]) -> Event:
    lines = [
        f"{seat.title()} {now_has(cell_name(cell), tokens)}." for cell, tokens in stacks.items()
    ]
    return Event(lines, f"{seat.title()}'s board is corrected: {_changes(stacks)}.")
