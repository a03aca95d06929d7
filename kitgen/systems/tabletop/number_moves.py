"""The commands for dice, counters and tracks."""

import re
from functools import partial

from kitgen.document.words.names import slug
from kitgen.problems import counted, refusal
from kitgen.systems.session import Command, Event
from kitgen.systems.tabletop import dice
from kitgen.systems.tabletop.card_words import capital
from kitgen.systems.tabletop.equipment import Counter, Scale, among
from kitgen.systems.tabletop.names import folded, matching, one_of, only
from kitgen.systems.tabletop.sitter import Sitter, heard_by
from kitgen.systems.tabletop.spec import MAX_COUNTER

_MAX_RESULT = 100  # characters


class NumberMoves:
    def __init__(self, sitter: Sitter) -> None:
        self._sitter, self._now, equipment = sitter, sitter.now, sitter.equipment
        self.counters = [
            each for each in equipment.counters if among(sitter.commander, each.seen_by)
        ]
        self.tracks = [each for each in equipment.tracks if among(sitter.commander, each.seen_by)]

    def commands(self) -> list[Command]:
        own = next(iter(self._sitter.equipment.dice), None)
        commands = [
            Command("roll 2d6+1", f"roll dice{f', or: roll {own}' if own else ''}", self._roll)
        ]
        for name in dict.fromkeys(counter.name for counter in self.counters):
            purpose = "change it, or give a number to set it, or none to hear it"
            commands.append(Command(f"{slug(name)} +2", purpose, partial(self._count, name)))
        if self.tracks:
            first = self.tracks[0]
            example = f"mark {first.id} {first.spaces[1 % len(first.spaces)].partition(',')[0]}"
            purpose = "move a track's mark to the space with that label, or by +1 or -1"
            commands.append(Command(example, purpose, self._mark))
        return commands

    def counter_line(self, counter: Counter) -> str:
        return f"{capital(counter.title)}: {self._now.value(counter)}."

    def seat_line(self, seat: str) -> str:
        """How many cards it holds, and its counters."""
        now, equipment = self._now, self._sitter.equipment
        held = [counted(now.count(equipment.hand_of(seat)), "card")] if now.kinds else []
        held += (f"{each.name} {now.value(each)}" for each in self.counters if each.seat == seat)
        return ": ".join(filter(None, (equipment.title_of(seat), ", ".join(held))))

    def track_line(self, track: Scale) -> str:
        return f"{track.title} is at {track.spaces[self._now.mark(track)]}."

    def _roll(self, words: list[str]) -> Event:
        own, (named, equals, shown) = self._sitter.equipment.dice, " ".join(words).partition("=")
        if equals and shown.strip():
            what = f"{named.strip() or 'dice'} by hand: {shown.strip()[:_MAX_RESULT]}"
            return Event([f"{self._sitter.title} rolls {what}."], reveals=True)
        fallen = dice.roll(" ".join(words) or next(iter(own), "d6"), own, self._now.random)
        return Event([f"{self._sitter.title} rolls {fallen}."], reveals=True)

    def _count(self, name: str, words: list[str]) -> Event:
        sitter, like = self._sitter, [each for each in self.counters if each.name == name]
        parts = re.fullmatch(
            r"(.*?) ??(?:([-+]) ?|(?<![^ ])(?:(?:to|=) ?)?)(-?[0-9]{1,30})", " ".join(words)
        )
        if not parts or matching(" ".join(words), sitter.seat_names(), is_whole=True):
            seat = sitter.seat_named(" ".join(words)) if words else None
            asked = [each for each in like if seat in (each.seat, None)] or like
            return Event([" ".join(map(self.counter_line, asked))])
        whose, sign, number = parts.groups()
        seat = ""
        if like[0].seat:
            seat = sitter.seat_named(whose) if whose else sitter.own_seat(f"{slug(name)} +2")
        if seat and sitter.commander not in (seat, None):
            raise sitter.not_yours(f"that is {sitter.equipment.title_of(seat)}'s {name}")
        if not (counter := next((each for each in like if each.seat == seat), None)):
            raise sitter.not_yours(f"you may not see that {name}")
        before = self._now.value(counter)
        value = before + int(sign + number.lstrip("-")) if sign else int(number)
        if abs(value) > MAX_COUNTER:
            raise refusal(f"a counter stays within {MAX_COUNTER:,} of zero", "")
        if value == before:
            return Event([self.counter_line(counter)])
        self._now.counters[counter.id] = value
        way = "up" if value > before else "down"
        line = f"{capital(counter.title)}: {way} {abs(value - before)}, to {value}."
        return heard_by(counter.seen_by, line)

    def _mark(self, words: list[str]) -> Event:
        track, label = self._track_and_label(words)
        if label:
            index = self._index(track, label)
            if index != self._now.mark(track):
                self._now.marks[track.id] = index
        return heard_by(track.seen_by, self.track_line(track))

    def _track_and_label(self, words: list[str]) -> tuple[Scale, str]:
        """The track's name is as many words as name one. A lone track needs none."""
        names = {track: [track.title, track.id] for track in self.tracks}
        for length in (*range(min(len(words), 12) - 1, 0, -1), len(words)):
            if found := matching(" ".join(words[:length]), names):
                return only(found, "track", lambda track: track.id), " ".join(words[length:])
        if len(self.tracks) == 1:
            return self.tracks[0], " ".join(words)
        return one_of(" ".join(words[:-1] or words), names, "track"), ""

    def _index(self, track: Scale, label: str) -> int:
        """A label counts before a step, so a track can have a space that is labelled -1."""
        names = {n: [space, *space.split(", ")] for n, space in enumerate(track.spaces)}
        found = [n for n, own in names.items() if label.casefold() in map(str.casefold, own)]
        if not found and (step := re.fullmatch(r"([-+#])([0-9]{1,9})", label)):
            index = int(step[2]) - 1 if step[1] == "#" else self._now.mark(track) + int(step[0])
            found = [index] if index in names else []
        elif not (found or folded(label).isdecimal()):
            found = matching(label, names)
        if not found:
            hint = f"It runs from {track.spaces[0]} to {track.spaces[-1]}."
            raise refusal("that track has no such space", hint)
        return only(found, "space", lambda n: f"{track.spaces[n]} (#{n + 1})")
