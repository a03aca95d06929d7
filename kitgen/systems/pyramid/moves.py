"""The commands that move riders, people and dice, and those that ask about them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kitgen.problems import counted, refusal, series
from kitgen.systems.chance import Chance
from kitgen.systems.pyramid import dice, events
from kitgen.systems.pyramid.check import OPENING_RANKS, OPENING_RULES
from kitgen.systems.pyramid.describe import person_line, rider_lines
from kitgen.systems.pyramid.framing import Framing
from kitgen.systems.pyramid.inventing import Inventing, is_finished
from kitgen.systems.pyramid.lead import cue
from kitgen.systems.pyramid.model import PARTY_NAMES, SIDES, Person, Side
from kitgen.systems.pyramid.openings import RANKS
from kitgen.systems.pyramid.position import PLAYER, PyramidPosition, seat_name, two_names
from kitgen.systems.pyramid.rolling import Rolling, change_bank
from kitgen.systems.pyramid.scene import Scene
from kitgen.systems.pyramid.view import seat_view
from kitgen.systems.session import Command, Event, Json, NotYoursError, Session
from kitgen.systems.view import SeatPanel

_NUMBER = re.compile(r"[-+]?[0-9]{1,3}")
_Move = Callable[[list[str]], Event]


class PyramidSession(Session):
    def __init__(self, position: PyramidPosition, chance: Chance, seat: str | None) -> None:
        self._now, self._rolling, self._seat = position, Rolling(position, chance, seat), seat
        self._own = position.invaders[seat] if seat else None

    def commands(self) -> list[Command]:
        def move(run: _Move, *, is_a_prize: bool = False) -> _Move:
            return partial(self._in_play, run, is_a_prize)

        rolling = self._rolling
        jump, swap = move(self._move, is_a_prize=True), move(self._swap, is_a_prize=True)
        roll = "roll the scene's dice, or any pool, as in: roll 3d4 2d6 1d8 bank 1d4"
        return [
            Command("cast", "hear the cast by Rank, and who rides whom", self._show),
            Command("show NAME", "hear a card. Part of a name is enough", self._show),
            Command("riders", "hear each player's hosts, and the score", self._hosts),
            Command("round", "hear the round, and whose scene is next", self._round),
            *Framing(self._now, self._seat).commands(),
            Command("roll", roll, move(rolling.roll)),
            Command("faces d4 1 2 d6 3", "the same, for dice that you rolled", move(rolling.faces)),
            Command("pass", "end a scene with no roll", move(rolling.skip)),
            Command("move NAME to NAME", "move a rider, or: move bug 1 to NAME", jump),
            Command("swap NAME and NAME", "swap two people's Ranks", swap),
            Command("bank bugs -2", "hear the banked dice, or change them", self._bank),
            Command("countdown", "hear it, or give a number to set it", self._count),
            Command("end", "stop at the agreed time, and hear who won", move(self._end)),
            *Inventing(self._now, is_referee=self._own is None).commands(),
            Command("open bug 1 NAME and NAME", "with --blank, take first hosts", move(self._open)),
        ]

    def state(self) -> tuple[Json, Json]:
        return self._now.to_json()

    def view(self) -> list[SeatPanel]:
        return seat_view(self._now, self._seat)

    def cue(self) -> str:
        return cue(self._now, self._seat)

    def remarks(self) -> list[str]:
        now = self._now
        if now.ending:
            return [events.ending_line(now.ending)]
        if now.is_blank:
            left = sum(not is_finished(person) for person in now.cast)
            cards = counted(left, "card is", "cards are")
            return [f"The cast is your own, and {cards} unfinished." if left else ""]
        if now.options.cast in ("blank", "random"):
            return ["This is the ready cast. To invent your own, start a new game with --blank."]
        return [f"The cast is that of {now.options.cast}."]

    def _in_play(self, run: _Move, is_a_prize: bool, words: list[str]) -> Event:
        """Refuse a move once the game has ended, and notice the one that ends it."""
        now, holder = self._now, self._now.holder
        if now.ending and not (is_a_prize and self._may_take_last_prize()):
            raise refusal(events.ending_line(now.ending).removesuffix("."), "")
        event = run(words)
        if now.holder != holder:
            now.top_since = now.scenes
        return self._with_ending(event, may_move=self._may_take_last_prize())

    def _with_ending(self, event: Event, *, may_move: bool) -> Event:
        ending = self._now.ending
        return events.ended(event, ending, may_move=may_move) if ending else event

    def _may_take_last_prize(self) -> bool:
        ending = self._now.ending
        return self._now.move_won and ending is not None and ending.cause == "top"

    def _show(self, words: list[str]) -> Event:
        if words and words != ["cast"]:
            person = self._now.person(" ".join(words))
            ridden = self._ridden(person, " Ridden by {}.")
            return Event([f"Rank {person.rank}. {person_line(person, self._now.cast)}{ridden}"])
        rows: dict[int, list[str]] = {rank: [] for rank in RANKS}
        for person in self._now.cast:
            rows[person.rank].append(person.name + self._ridden(person, ", ridden by {}"))
        return Event([f"Rank {rank}: {'; '.join(row)}." for rank, row in rows.items()])

    def _ridden(self, person: Person, phrase: str) -> str:
        rider = self._now.rider_in(person)
        return phrase.format(rider.owner) if rider else ""

    def _hosts(self, words: list[str]) -> Event:
        now = self._now
        sums = ", ".join(f"{PARTY_NAMES[side]} {sum(now.ranks_held(side))}" for side in SIDES)
        return Event([*rider_lines(now.riders, now.cast), f"Sums of Ranks: {sums}."])

    def _round(self, words: list[str]) -> Event:
        if words:
            raise refusal("rounds count themselves", "Each roll or pass is one scene.")
        return Event([events.round_line(self._now)])

    def _open(self, words: list[str]) -> Event:
        now, line = self._now, " ".join(words)
        named = PLAYER.match(line)
        seat = now.player(named) if named else self._seat
        if seat is None:
            raise refusal("say it as: open bug 1 NAME and NAME", "")
        self._claim(seat)
        player = now.invaders[seat]
        if seat not in now.yet_to_open:
            raise refusal(f"{player} has had an opening", "Use move.")
        if self._seat not in (now.yet_to_open[0], None):
            raise NotYoursError(f"{now.invaders[now.yet_to_open[0]]} takes hosts next")
        names = re.sub(r"(?i)^:? ?(in )?", "", line[named.end() :] if named else line)
        typed = (
            two_names(names.split(), "and", "open NAME and NAME") if player.riders > 1 else [names]
        )
        hosts = list(map(now.person, typed))
        if hosts[0] in hosts[1:]:
            raise refusal(f"{hosts[0].name} is named twice", "Each rider takes its own host.")
        if taken := [person.name for person in hosts if now.rider_in(person)]:
            raise refusal(f"{taken[0]} has a rider already", "")
        ranks = sorted((person.rank for person in hosts), reverse=True)
        if ranks not in OPENING_RANKS[player.riders]:
            raise refusal("that is not a legal opening", OPENING_RULES[player.riders])
        own = [n for n, rider in enumerate(now.riders) if seat_name(rider) == seat]
        for index, person in zip(own, hosts, strict=True):
            now.riders[index] = replace(now.riders[index], host=person.name)
        now.yet_to_open.remove(seat)
        lone = sum(now.invaders[other].riders == 1 for other in now.yet_to_open)
        if lone > sum(person.rank == 2 and not now.rider_in(person) for person in now.cast):
            raise refusal("that leaves a lone rider no host of Rank 2", "Take Ranks 3 and 1.")
        summary = f"{player} opens in {series(f'{p.name} (Rank {p.rank})' for p in hosts)}."
        return Event([f"{summary} {events.round_line(now)}"], summary)

    def _move(self, words: list[str]) -> Event:
        now = self._now
        who, where = two_names(words, "to", "move NAME to NAME")
        rider, target = now.rider(who), now.person(where)
        self._claim(seat_name(rider))
        if seat_name(rider) in now.yet_to_open:
            hint = f"Say: open {rider.side} {rider.player} NAME and NAME."
            raise refusal(f"{rider.owner} has yet to open", hint)
        ousted = now.jump(rider, target)
        self._take_prize("a jump", target.rank)
        return events.jumped(rider, target, ousted)

    def _swap(self, words: list[str]) -> Event:
        one, other = map(self._now.person, two_names(words, "and|with", "swap NAME and NAME"))
        self._now.swap(one, other)
        self._take_prize("a change of Rank", 1)
        return events.swapped(one, other)

    def _take_prize(self, prize: str, least: int) -> None:
        """A seat makes one move for a roll that it won with no scene framed."""
        now = self._now
        if self._own and not (now.move_won and self._own == now.framer_of(now.scenes - 1)):
            hint = "On your turn, frame a scene and roll, and a win carries its aim out."
            raise refusal(f"{prize} needs a roll that you have just won", hint)
        if self._own and (won := dice.successes(now.last_roll)[self._own.side]) < least:
            raise refusal(f"that needs {least} successes, and the roll gave {won}", "")
        now.move_won = False
        now.scene = now.scene and Scene(now.scene.aim)  # whoever was at stake may have moved

    def _end(self, words: list[str]) -> Event:
        if self._own:
            raise NotYoursError("only the Human Host calls time")
        if words:
            raise refusal("end alone ends the whole game", "To end a scene, say: pass.")
        self._now.time_called, self._now.move_won = True, False
        return Event([f"Play stops after {counted(self._now.scenes, 'scene')}."])

    def _bank(self, words: list[str]) -> Event:
        if not words:
            return Event([events.bank_line(self._now.banked)])
        side = next((s for s in SIDES if s[:3] in " ".join(words).lower()), None)
        if side is None or not _NUMBER.fullmatch(words[-1]):
            raise refusal("name a side and a change: bank bugs 2, or bank cyber -1", "")
        return self._in_play(lambda _: self._correct_bank(side, int(words[-1])), False, words)

    def _correct_bank(self, side: Side, change: int) -> Event:
        if self._own and self._own.side != side:
            raise NotYoursError(f"those dice are the {PARTY_NAMES[side]}'", "Ask the Human Host.")
        now = self._now
        change_bank(now, side, change)
        if self._own in (None, now.framer_of(now.scenes - 1)):
            now.move_won = False  # the win of a typed pool was taken in dice, and so buys no move
        line = events.bank_line(now.banked)
        return Event([line], f"The bank is corrected. {line}")

    def _count(self, words: list[str]) -> Event:
        """It can be set after the end too, to fix a slip."""
        now = self._now
        if words:
            if self._own:
                raise NotYoursError("only the Human Host sets the countdown")
            number = int(words[0]) if _NUMBER.fullmatch(words[0]) else -1000
            number += now.countdown if words[0][0] in "+-" else 0
            if not 0 <= number <= now.options.countdown:
                raise refusal(f"the countdown runs from {now.options.countdown} to 0", "")
            now.countdown = number
        return self._with_ending(Event([f"The countdown is at {now.countdown}."]), may_move=False)

    def _claim(self, seat: str) -> None:
        if self._seat not in (seat, None):
            what = f"that would move a rider of {self._now.invaders[seat]}"
            raise NotYoursError(what, "Ask the Human Host.")
