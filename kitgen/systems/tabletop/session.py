"""One session for every game whose moves kitgen does not know."""

import re
from random import Random
from typing import Any

from kitgen.document.words.names import slug
from kitgen.problems import counted, refusal
from kitgen.systems.session import Command, Event, Json, NotYoursError, Session
from kitgen.systems.tabletop.board_moves import BoardMoves
from kitgen.systems.tabletop.card_moves import CardMoves
from kitgen.systems.tabletop.card_words import count_line, pile_line
from kitgen.systems.tabletop.equipment import Equipment
from kitgen.systems.tabletop.names import matching, one_of
from kitgen.systems.tabletop.number_moves import NumberMoves
from kitgen.systems.tabletop.phrases import as_a_command
from kitgen.systems.tabletop.pile_moves import PileMoves
from kitgen.systems.tabletop.position import TabletopPosition
from kitgen.systems.tabletop.sitter import Sitter
from kitgen.systems.tabletop.view import seat_view
from kitgen.systems.view import SeatPanel

MOVES = """
    hand read draw deal play discard give take flip shuffle move where roll mark look show next
    rule rules history undo help quit exit
""".split()  # noqa: SIM905 (a list of this many strings would fill the screen)


class TabletopSession(Session):
    def __init__(self, equipment: Equipment, play: Json, seat: str | None, random: Random) -> None:
        self._now = TabletopPosition(equipment, play, random)
        self._sitter = Sitter(self._now, seat, is_referee=seat is None)

    def addressed(self, line: str) -> str:
        """The referee makes a seat's move as in "north: draw 2", or with no colon."""
        sitter, equipment = self._sitter, self._sitter.equipment
        own = {slug(counter.name) for counter in equipment.counters}
        name, colon, rest = line.partition(":")
        if not colon:
            titles = (seat.title for seat in equipment.seats.values())
            name = next((t for t in titles if line.casefold().startswith(f"{t} ".casefold())), "")
            rest = line[len(name) :]
        if name.strip() and name.lower().split()[0] not in (*MOVES, *own):
            line = rest.strip() or "look"
            if not (
                sitter.is_referee and matching(name, {0: [equipment.referee.title]}, is_whole=True)
            ):
                if sitter.commander not in (seat := sitter.seat_named(name.strip()), None):
                    raise NotYoursError(
                        f"only the {equipment.referee.title} moves for another seat"
                    )
                self._sitter = Sitter(self._now, seat, sitter.is_referee)
        if line.lower().split()[0] in own - set(MOVES) and not re.search("(?i)plus|minus", line):
            return line
        is_a_pile = line.lower().split()[0] not in MOVES and matching(
            line, self._sitter.pile_names(), is_whole=True
        )
        return f"look {line}" if is_a_pile and as_a_command(line) == line else as_a_command(line)

    def commands(self) -> list[Command]:
        sitter = self._sitter
        return [
            Command("look", "hear how things stand, or a pile, a seat or a space", self._look),
            *CardMoves(sitter).commands(),
            *PileMoves(sitter).commands(),
            *BoardMoves(sitter).commands(),
            *NumberMoves(sitter).commands(),
            Command("next", "pass the turn, or give it to a seat: next SEAT", self._next),
            Command(
                "show",
                "hear what was drawn at the start, and the tracks, or: show CARD to SEAT",
                self._show,
            ),
        ]

    def state(self) -> tuple[Json, Json]:
        return {}, self._now.to_json()

    def snapshot(self) -> Json:
        """It needs no copy, which would take as long as there are cards."""
        return {"setup": {}, "play": self._now.to_json()}

    def view(self) -> list[SeatPanel]:
        return seat_view(self._sitter)

    def cue(self) -> str:
        seat = self._sitter.seat
        return "It is your turn." if seat and seat == self._now.turn else ""

    def remarks(self) -> list[str]:
        equipment, held = self._sitter.equipment, set(self._now.kinds)
        remarks = [] if self._now.turn else ["It has no seats. To give it some, add --players."]
        if new := {kind for _, kind, _ in equipment.layout} - held:
            remarks.append(
                f"It lacks {counted(len(new), 'new card')}. For those, name a new state file."
            )
        renamed = [f"{was} is now {kind.name}." for was, kind in self._now.renamed()]
        return remarks + ([f"{len(renamed):,} cards have new names."] if renamed[3:] else renamed)

    def _show(self, words: list[str]) -> Event:
        if "to" in words[1:-1]:
            return CardMoves(self._sitter).show(words)
        if words:
            return self._look(words)
        self._sitter = self._sitter.as_the_seat()
        numbers = NumberMoves(self._sitter)
        setup = self._sitter.equipment.setup_for(self._sitter.commander)
        return Event([*setup, *map(numbers.track_line, numbers.tracks)])

    def _next(self, words: list[str]) -> Event:
        sitter, seats = self._sitter, list(self._sitter.equipment.seats)
        if (turn := self._now.turn) is None:
            raise refusal("this game has no seats", "Start it again with --players.")
        following = seats[(seats.index(turn) + 1) % len(seats)]
        self._now.turn = following = sitter.seat_named(" ".join(words)) if words else following
        return Event([f"The turn passes to {sitter.equipment.title_of(following)}."])

    def _look(self, words: list[str]) -> Event:
        self._sitter = self._sitter.as_the_seat()
        if not (typed := " ".join(words).removeprefix("at ")):
            return Event(self._overview())
        sitter, boards = self._sitter, BoardMoves(self._sitter)
        names: dict[Any, list[str]] = {
            **sitter.seat_names(),
            **sitter.pile_names(),
            **boards.space_names(),
        }
        # A seat's name is also part of the names of its piles.
        seats = (
            [] if matching(typed, names, is_whole=True) else matching(typed, sitter.seat_names())
        )
        match seats[0] if len(seats) == 1 else one_of(typed, names, "pile, seat or space"):
            case str(seat):
                return Event(self._seat_lines(seat))
            case (ground, index):
                return Event([boards.space_line(ground, ground.board.spaces[index])])
            case pile:
                return Event([pile_line(self._now, pile, sitter.commander)])

    def _seat_lines(self, seat: str) -> list[str]:
        sitter, boards, numbers = self._sitter, BoardMoves(self._sitter), NumberMoves(self._sitter)
        piles = (pile for pile in sitter.piles if pile.seat == seat and self._now.kinds)
        lines = [
            *(pile_line(self._now, pile, sitter.commander) for pile in piles),
            *(numbers.counter_line(each) for each in numbers.counters if each.seat == seat),
            boards.places_line([pawn for pawn in boards.pawns if pawn.seat == seat]),
        ]
        return list(filter(None, lines)) or [f"{sitter.equipment.title_of(seat)} has nothing."]

    def _overview(self) -> list[str]:
        sitter, now = self._sitter, self._now
        boards, numbers = BoardMoves(sitter), NumberMoves(sitter)
        lines = [f"It is {sitter.equipment.title_of(now.turn)}'s turn."] if now.turn else []
        for pile in sitter.piles if now.kinds else ():
            if pile.role == "discard" and (cards := now.cards(pile)):
                top = now.kind(cards[-1]).spoken
                lines.append(f"{count_line(now, pile).removesuffix('.')}, with {top} on top.")
            elif pile.role != "hand" or pile.seat == sitter.seat:
                lines.append(pile_line(now, pile, sitter.commander))
        lines += (f"{numbers.seat_line(seat)}." for seat in sitter.equipment.seats)
        lines += (numbers.counter_line(each) for each in numbers.counters if not each.seat)
        lines += boards.places_line(boards.pawns), *map(numbers.track_line, numbers.tracks)
        return list(filter(None, lines)) or ["The table is bare."]
