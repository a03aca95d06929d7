"""Turns the seats that pieces and `play:` name into those at the table."""

import re

from kitgen.document.words.names import EVERYONE, slug
from kitgen.kit.seat_view import SeatViews
from kitgen.problems import Report, Source, refusal, suggest
from kitgen.sources.files import Written
from kitgen.systems.system import Place
from kitgen.systems.tabletop.equipment import Seats

ALL, NOBODY, OWNER = "all", "none", "owner"


class Seating:
    def __init__(self, views: SeatViews, report: Report) -> None:
        self._views, system = views, views.game.system
        self._scope = views.composer.game_scope(report, None)
        self.seats = {seat.name: seat for seat in system.seats()}
        self._by_slug = {slug(name): name for name in self.seats}

    def owner(self, seat: str) -> str:
        """Of a component, if it is a player's."""
        return self._by_slug.get(seat, "")

    def audience(self, seat: str) -> Seats:
        """Of a component."""
        return None if seat == EVERYONE else frozenset(filter(None, [self.owner(seat)]))

    def possessive(self, seat: str, thing: str) -> str:
        return f"{self.seats[seat].title}'s {thing}" if seat else f"the {thing}"

    def who_sees(self, places: list[Place]) -> Seats:
        if not self._views.game.system.sharing:
            return None
        sees = self._views.composer.sight(self._views.setup).sees
        if all(sees(EVERYONE, place) for place in places):
            return None
        return frozenset(s for s in self.seats if all(sees(s, place) for place in places))

    def named(self, names: list[str] | None, owner: str, source: Source | None) -> Seats:
        """A `seen_by` under `play:`."""
        system = self._views.game.system
        absent = map(slug, self._views.game.rules.get("seats", ()))  # in a game for fewer
        known = [
            ALL,
            NOBODY,
            system.referee.name,
            *([OWNER] if owner else []),
            *self._by_slug,
            *absent,
        ]
        for name in names or ():
            if slug(name) not in known:
                hint = (
                    'Add "per: seat".'
                    if slug(name) == OWNER
                    else suggest(name, dict.fromkeys(known))
                )
                raise refusal(f'"{name}" is no seat', hint, source)
        if names is None or ALL in (keys := set(map(slug, names))):
            return None
        return frozenset(s for s in self.seats if slug(s) in keys or (s == owner and OWNER in keys))

    def amount(self, written: Written | None, least: int, most: int) -> int:
        text = (self._scope.text(written) or "0").strip()
        if not (re.fullmatch(r"[-+]?[0-9]{1,18}", text) and least <= int(text) <= most):
            what = f'"{text}" is not a whole number from {least:,} to {most:,}'
            raise refusal(
                what, 'Write 3, or "{{ rules.hand_size }}".', written.source if written else None
            )
        return int(text)
