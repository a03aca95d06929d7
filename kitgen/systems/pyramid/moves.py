"""Keeps the pyramid, the banked dice and the countdown during play."""

import re
from dataclasses import asdict, replace

from kitgen.problems import counted, refusal, series, suggest
from kitgen.systems.chance import Chance
from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.describe import person_line, rider_lines
from kitgen.systems.pyramid.model import (
    PARTY_NAMES,
    PLAYER_NAMES,
    SIDES,
    Person,
    PyramidOptions,
    PyramidStart,
    Side,
    names_like,
)
from kitgen.systems.pyramid.openings import RANKS, TOP_RANK
from kitgen.systems.pyramid.pools import parse_faces, parse_pool
from kitgen.systems.system import Command, Json, Session

_PLAYER = re.compile(r"(?:brain )?(bug|cyber)s?(?: minds?)? ?(\d)", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[0-9]{1,3}")


class PyramidSession(Session):
    def __init__(
        self, start: PyramidStart, play: Json, options: PyramidOptions, chance: Chance
    ) -> None:
        self._options, self._chance = options, chance
        self._cast, self._riders = list(start.cast), list(start.riders)
        at_first = dict.fromkeys(SIDES, options.starting_dice * options.per_side)
        self._banked: dict[Side, int] = dict(play.get("banked", at_first))
        self._countdown: int = play.get("countdown", options.countdown)
        self._rolls: int = play.get("rolls", 0)

    def commands(self) -> list[Command]:
        return [
            Command("cast", "hear the cast by Rank, and who rides whom", self._show),
            Command("show NAME", "hear a card. Part of a name is enough", self._show),
            Command("riders", "hear each player's hosts, and the score", self._hosts),
            Command("move NAME to NAME", "move a rider, or: move bug 1 to NAME", self._move),
            Command("swap NAME and NAME", "swap two people's Ranks", self._swap),
            Command("roll 3d4 2d6 1d8", "roll a pool, and pay the losers", self._roll),
            Command("faces d4 1 2 d6 3", "the same, for dice that you rolled", self._faces),
            Command("bank bugs -2", "hear the banked dice, or change them", self._bank),
            Command("countdown", "hear it, or give a number to set it", self._count),
        ]

    def state(self) -> tuple[Json, Json]:
        setup = {"cast": list(map(asdict, self._cast)), "riders": list(map(asdict, self._riders))}
        return setup, {"banked": self._banked, "countdown": self._countdown, "rolls": self._rolls}

    def _show(self, words: list[str]) -> list[str]:
        if words and words != ["cast"]:
            person = self._person(" ".join(words))
            ridden = self._ridden(person, " Ridden by {}.")
            return [f"Rank {person.rank}. {person_line(person)}{ridden}"]
        rows = {rank: [p for p in self._cast if p.rank == rank] for rank in RANKS}
        return [
            f"Rank {rank}: {'; '.join(p.name + self._ridden(p, ', ridden by {}') for p in row)}."
            for rank, row in rows.items()
        ]

    def _ridden(self, person: Person, phrase: str) -> str:
        return "".join(phrase.format(r.owner) for r in self._riders if r.host == person.name)

    def _hosts(self, words: list[str]) -> list[str]:
        ranks: dict[str | None, int] = {person.name: person.rank for person in self._cast}
        held = {s: sum(ranks.get(r.host, 0) for r in self._riders if r.side == s) for s in SIDES}
        sums = (f"{PARTY_NAMES[side]} {total}" for side, total in held.items())
        return [*rider_lines(self._riders, self._cast), f"Sums of Ranks: {', '.join(sums)}."]

    def _move(self, words: list[str]) -> list[str]:
        who, where = self._two(words, "to", "move NAME to NAME")
        index, target = self._rider(who), self._person(where)
        rider = self._riders[index]
        ousted = next((n for n, r in enumerate(self._riders) if r.host == target.name), None)
        if ousted == index:
            raise refusal(f"that rider is in {target.name} already", "")
        if rider.host is None and (target.rank > 1 or ousted is not None):
            raise refusal("a rider with no host can only take a free one of Rank 1", "")
        if rider.host and target.rank > (rank := self._person(rider.host).rank) + 1:
            hint = f"From Rank {rank}, a rider reaches Rank {rank + 1} at most."
            raise refusal(f"{target.name} is Rank {target.rank}", hint)
        self._riders[index] = replace(rider, host=target.name)
        leaves = f"leaves {rider.host} and " if rider.host else ""
        answer = f"{rider.owner} {leaves}takes {target.name}, Rank {target.rank}."
        if ousted is not None:
            self._riders[ousted] = replace(self._riders[ousted], host=None)
            answer += f" The rider of {self._riders[ousted].owner} is ousted, and has no host."
        if target.rank == TOP_RANK:
            answer += " Holding the top card for a whole round ends the game."
        return [answer]

    def _swap(self, words: list[str]) -> list[str]:
        one, other = map(self._person, self._two(words, "and|with", "swap NAME and NAME"))
        if abs(one.rank - other.rank) != 1:
            what = f"{one.name} is Rank {one.rank} and {other.name} is Rank {other.rank}"
            raise refusal(what, "Only people in neighbouring rows swap.")
        first, second = self._cast.index(one), self._cast.index(other)
        self._cast[first] = replace(other, rank=one.rank)
        self._cast[second] = replace(one, rank=other.rank)
        return [f"{one.name} is now Rank {other.rank}, and {other.name} is Rank {one.rank}."]

    def _roll(self, words: list[str]) -> list[str]:
        rolled = dice.roll(self._chance.branch(self._rolls), parse_pool(words))
        faces = {die.sides: [d.face for d in rolled if d.sides == die.sides] for die in rolled}
        shown = (f"d{sides}: {' '.join(map(str, row))}." for sides, row in faces.items())
        return [" ".join(shown), *self._settle(rolled)]

    def _faces(self, words: list[str]) -> list[str]:
        return self._settle(parse_faces(words))

    def _settle(self, rolled: list[dice.Die]) -> list[str]:
        if not self._countdown:
            raise refusal("the countdown is at 0, so the game is over", "")
        outcome = self._options.judge(rolled)
        self._rolls += 1
        self._countdown = max(self._countdown - outcome.countdown_falls, 0)
        for side, paid in outcome.banked.items():
            self._banked[side] += paid
        tally = ", ".join(f"{PARTY_NAMES[party]} {n}" for party, n in outcome.successes.items())
        won = outcome.winner
        result = f"The {PARTY_NAMES[won]} win." if won else "A tie: nobody wins."
        return [f"Successes: {tally}. {result}", " ".join(self._bank([]) + self._count([]))]

    def _bank(self, words: list[str]) -> list[str]:
        if words:
            side = next((s for s in SIDES if s[:3] in " ".join(words).lower()), None)
            if side is None or not _NUMBER.fullmatch(words[-1]):
                raise refusal("name a side and a change: bank bugs 2, or bank cyber -1", "")
            if self._banked[side] + int(words[-1]) < 0:
                have = counted(self._banked[side], "banked die", "banked dice")
                raise refusal(f"the {PARTY_NAMES[side]} have only {have}", "")
            self._banked[side] += int(words[-1])
        return [f"Banked dice: {', '.join(f'{PARTY_NAMES[s]} {self._banked[s]}' for s in SIDES)}."]

    def _count(self, words: list[str]) -> list[str]:
        if words:
            number = int(words[0]) if _NUMBER.fullmatch(words[0]) else -1000
            number += self._countdown if words[0][0] in "+-" else 0
            if not 0 <= number <= self._options.countdown:
                raise refusal(f"the countdown runs from {self._options.countdown} to 0", "")
            self._countdown = number
        over = "" if self._countdown else " The cast sees the truth, and both invaders must leave."
        return [f"The countdown is at {self._countdown}.{over}"]

    def _two(self, words: list[str], joiner: str, example: str) -> tuple[str, str]:
        sides = re.split(f" (?:{joiner}) ", " ".join(words), maxsplit=1, flags=re.IGNORECASE)
        sides = words if len(words) == 2 else sides
        if len(sides) != 2:
            raise refusal(f"say it as: {example}", "")
        return sides[0], sides[1]

    def _person(self, typed: str) -> Person:
        wanted = typed.casefold().strip("\"' ")
        people = {person.name: person for person in self._cast}
        found = names_like(wanted, people) or [
            n for n in people if f" {wanted}" in f" {n.casefold()}"
        ]
        if len(found) > 1:
            raise refusal(f"that could be {series(found, 'or')}", "")
        if not found:
            raise refusal(f'nobody is called "{typed}"', suggest(typed, people))
        return people[found[0]]

    def _rider(self, typed: str) -> int:
        """A rider by its host or, if that leaves no doubt, by its player."""
        if not (match := _PLAYER.fullmatch(typed)):
            host = self._person(re.sub(r"(?i)^(.* )?from ", "", typed))
            hosts = [rider.host for rider in self._riders]
            if host.name not in hosts:
                raise refusal(f"nobody rides {host.name}", "")
            return hosts.index(host.name)
        side, player = "bugs" if match[1].lower() == "bug" else "cyber", int(match[2])
        own = [n for n, r in enumerate(self._riders) if (r.side, r.player) == (side, player)]
        hostless = [n for n in own if self._riders[n].host is None]
        if not own:
            raise refusal(f"nobody plays {PLAYER_NAMES[side]} {player}", "")
        if len(own) > 1 and not hostless:
            hosts_held = series((self._riders[n].host for n in own), "or")
            raise refusal(f"say which rider moves, by naming its host: {hosts_held}", "")
        return (hostless or own)[0]
