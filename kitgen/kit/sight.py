"""What each seat may see of a table's setup. Nothing else decides it."""

from collections.abc import Hashable, Iterator, Mapping

from kitgen.document.seats import EVERYONE, seat_key
from kitgen.pieces.audience import Audience
from kitgen.problems import Problem, series
from kitgen.sources.templates.printed import Place
from kitgen.systems.system import Sharing


class Sight:
    """From the draws' `seen_by`, and from what each piece printed as the table was composed."""

    def __init__(self, draws: Mapping[str, Sharing], audience: Audience) -> None:
        self._draws, self._referee, self._handouts = draws, audience.referee, audience.handouts
        self._printed: dict[str, set[Place]] = {EVERYONE: set()}
        self.owners: dict[Hashable, str] = {}
        # An item that prints one seat's hand is that seat's, unless the hand is public anyway.
        for handout in sorted(self._handouts, key=lambda each: each.key is not None):
            places = {each.place for each in handout.printed if each.is_whole}
            if handout.key is None or handout.seat:
                seat = handout.seat
            else:
                unseen = {each.place for each in handout.printed} - self._printed[EVERYONE]
                holders = set(filter(None, map(self._holder, unseen)))
                seat = self.owners[handout.key] = holders.pop() if len(holders) == 1 else EVERYONE
            self._printed.setdefault(seat, set()).update(places)

    @property
    def seats(self) -> list[str]:
        """Those that have a piece."""
        return list(filter(None, self._printed))

    def sees(self, seat: str, place: Place) -> bool:
        seat, draw = seat_key(seat), self._draws.get(str(place[0]))
        if seat == self._referee or draw is None:
            return True
        if draw.seen_by is not None:
            return seat in map(seat_key, draw.seen_by)
        own = self._printed.get(seat, ())
        return place in self._printed[EVERYONE] or place in own or self._holder(place) == seat != ""

    def breaches(self) -> Iterator[Problem]:
        for handout in self._handouts:
            seat = self.owners.get(handout.key, handout.seat)
            for name in sorted({str(each.place[0]) for each in handout.printed}):
                if (allowed := self._draws[name].seen_by) is not None and not self.sees(
                    seat, (name,)
                ):
                    readers, allowed = f'"{seat}"' if seat else "all", (*allowed, self._referee)
                    what = f'this prints "{name}" for {readers}, but it is for {series(allowed)}'
                    hint = f'Give this "seat: {allowed[0]}", or change that draw\'s "seen_by".'
                    yield Problem(what, hint, handout.source)

    def _holder(self, place: Place) -> str:
        """The seat whose own share it is in."""
        draw = self._draws[str(place[0])]
        return seat_key(str(place[1])) if draw.is_per_seat and draw.seen_by is None else ""
