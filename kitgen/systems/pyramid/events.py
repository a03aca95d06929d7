"""How each move in the pyramid is announced."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kitgen.problems import counted, series
from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.describe import person_line, sentence
from kitgen.systems.pyramid.model import PARTY_NAMES, SIDES, Outcome, Person, Rider, Side
from kitgen.systems.pyramid.openings import TOP_RANK
from kitgen.systems.pyramid.position import Ending, PyramidPosition
from kitgen.systems.session import Event


def bank_line(banked: Mapping[Side, int]) -> str:
    return f"Banked dice: {', '.join(f'{PARTY_NAMES[s]} {banked[s]}' for s in SIDES)}."


def faces_line(rolled: Sequence[dice.Die]) -> str:
    faces = {die.sides: [d.face for d in rolled if d.sides == die.sides] for die in rolled}
    return " ".join(f"d{sides}: {' '.join(map(str, row))}." for sides, row in faces.items())


def verdict(ending: Ending) -> str:
    if ending.cause == "countdown":
        return "the humans win"
    bugs, cyber = (sum(ending.ranks[side]) for side in SIDES)
    if ending.winner is None:
        return f"it is a draw, at {bugs} each"
    margin = f"{max(bugs, cyber)} to {min(bugs, cyber)}"
    how = f"level at {bugs}, by the highest host" if bugs == cyber else f"with Ranks of {margin}"
    return f"the {PARTY_NAMES[ending.winner]} win, {how}"


def ending_line(ending: Ending) -> str:
    cause = "Time is called."
    if ending.cause == "countdown":
        cause = "The cast sees the truth, and both invaders must leave."
    elif ending.cause == "top" and ending.holder:
        cause = f"The {PARTY_NAMES[ending.holder]} have held Rank {TOP_RANK} for a whole round."
    return f"{cause} The game is over: {verdict(ending)}."


def round_line(now: PyramidPosition) -> str:
    if now.ending:
        return ending_line(now.ending)
    if now.yet_to_open:
        return f"The opening: {now.invaders[now.yet_to_open[0]]} takes hosts next."
    line = f"Round {now.round}: {now.framer} frames the next scene."
    if now.holder:
        left = counted(now.scenes_to_hold, "more scene")
        line += f" The game ends if the {PARTY_NAMES[now.holder]} hold Rank {TOP_RANK} for {left}."
    return line


def ended(move: Event, ending: Ending, *, may_move: bool) -> Event:
    """A move after which the game is over. `may_move` if its last scene has yet to pay out."""
    *earlier, last = move.lines
    grace = " A jump or a change of Rank that this scene won still counts: make it now."
    lines = [*earlier, f"{last} {ending_line(ending)}{grace if may_move else ''}"]
    summary = f"{move.brief} {ending_line(ending)}"
    return replace(move, lines=lines, summary=summary)


def with_next_scene(line: str, now: PyramidPosition) -> str:
    return line if now.ending else f"{line} {round_line(now)}"


def jumped(rider: Rider, host: Person, ousted: Rider | None) -> Event:
    """`rider` is as it was before."""
    leaves = f"leaves {rider.host} and " if rider.host else ""
    takes = f"takes {host.name}, Rank {host.rank}"
    line = f"{rider.owner} {leaves}{takes}."
    if ousted:
        line += f" The rider of {ousted.owner} is ousted, and has no host."
    if host.rank == TOP_RANK:
        line += " Holding the top card for a whole round ends the game."
    ousts = f", and ousts {ousted.owner}" if ousted else ""
    return Event([line], f"{rider.owner} {takes}{ousts}.")


def swapped(one: Person, other: Person) -> Event:
    """Both are as they were before."""
    return Event([f"{one.name} is now Rank {other.rank}, and {other.name} is Rank {one.rank}."])


def tally_line(outcome: Outcome) -> str:
    tally = ", ".join(f"{PARTY_NAMES[p]} {n}" for p, n in outcome.successes.items())
    won = f"The {PARTY_NAMES[outcome.winner]} win." if outcome.winner else "A tie: nobody wins."
    return f"Successes: {tally}. {won}"


def payout_line(outcome: Outcome) -> str:
    paid = [
        f"the {PARTY_NAMES[side]} bank {counted(count, 'die', 'dice')}"
        for side, count in outcome.banked.items()
        if count
    ]
    if outcome.countdown_falls:
        paid.append(f"the humans move the countdown down by {outcome.countdown_falls}")
    return f"The losers are paid: {series(paid)}." if paid else ""


def rolled(
    now: PyramidPosition,
    shown: Sequence[dice.Die],
    outcome: Outcome,
    spent: Mapping[Side, int],
    result: str,
) -> Event:
    """`shown` is empty for dice that the players rolled themselves, and `result` with no scene."""
    summary = "The roll is a tie"
    if won := outcome.winner:
        successes = counted(outcome.successes[won], "success", "successes")
        summary = f"The {PARTY_NAMES[won]} win the roll with {successes}"
    spending = "".join(
        f"The {PARTY_NAMES[side]} spent {counted(n, 'banked die', 'banked dice')}. "
        for side, n in spent.items()
        if n
    )
    lines = list(filter(None, (result, faces_line(shown))))
    lines.append(with_next_scene(tally_line(outcome), now))
    lines.append(f"{spending}{bank_line(now.banked)} The countdown is at {now.countdown}.")
    summary = f"{result} The" if result else f"{summary}, and the"
    return Event(lines, f"{summary} countdown is at {now.countdown}.", reveals=True)


def card_written(number: int, person: Person, unfinished: int) -> Event:
    left = f"{counted(unfinished, 'card is', 'cards are')} unfinished."
    card = f"Card {number}, Rank {person.rank}. {person_line(person)}"
    line = f"{card} {left if unfinished else 'The cast is complete.'}"
    return Event([line], sentence(f"Card {number} is written: {person.name}"))
