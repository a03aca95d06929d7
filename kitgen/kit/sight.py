"""What each seat may see of a table's setup. Nothing else decides it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial

from kitgen.document.words.names import EVERYONE, slug
from kitgen.pieces.audience import Audience, Handout
from kitgen.problems import Problem, series
from kitgen.sources.templates.printed import Place, Use
from kitgen.systems.system import Sees, Sharing


class Sight:
    """From the draws' `seen_by`, and from what each piece printed as the table was composed."""

    def __init__(
        self, draws: Mapping[str, Sharing], audience: Audience, hides: Callable[[Sees], bool]
    ) -> None:
        self._draws, self._referee = draws, audience.referee
        self._printed: dict[str, set[Place]] = {EVERYONE: set()}
        self.owners: dict[Hashable, str] = {}  # of the items that name no seat
        plain = [each for each in audience.handouts if each.seat or each.key is None]
        items = [each for each in audience.handouts if not each.seat and each.key is not None]
        for handout in plain:
            self._give(handout, handout.seat)
        for handout in (each for each in items if not each.about):
            unseen = {each.place for each in handout.printed} - self._printed[EVERYONE]
            holders = set(filter(None, map(self._holder, unseen)))
            self._give(handout, holders.pop() if len(holders) == 1 else EVERYONE)
        # A card for each seat can tell a role by its words alone, with no value printed.
        is_guarded = hides(partial(self.sees, EVERYONE))
        for handout in (each for each in items if each.about):
            self._give(handout, handout.about if is_guarded else EVERYONE)

    def _give(self, handout: Handout, seat: str) -> None:
        if seat != handout.seat:
            self.owners[handout.key] = seat
        places = (each.place for each in handout.printed if each.use is Use.WHOLE)
        self._printed.setdefault(seat, set()).update(places)

    @property
    def seats(self) -> list[str]:
        """Those that have a piece."""
        return list(filter(None, self._printed))

    def sees(self, seat: str, place: Place) -> bool:
        seat, draw = slug(seat), self._draws.get(str(place[0]))
        if seat == self._referee or draw is None:
            return True
        if draw.seen_by is not None:
            return seat in map(slug, draw.seen_by)
        own = self._printed.get(seat, ())
        return place in self._printed[EVERYONE] or place in own or self._holder(place) == seat != ""

    def breaches(self, handouts: Iterable[Handout]) -> Iterator[Problem]:
        for handout in handouts:
            seat = self.owners.get(handout.key, handout.seat)
            # A seat's own piece may test a secret, to tell that seat of its own part in it.
            used = (u for u in handout.printed | handout.used if u.use > Use.COMPARED or not seat)
            for name in sorted({str(each.place[0]) for each in used}):
                seen_by = self._draws[name].seen_by
                if seen_by is not None and not self.sees(seat, (name,)):
                    readers, allowed = f'"{seat}"' if seat else "all", (*seen_by, self._referee)
                    what = f'this prints "{name}" for {readers}, but it is for {series(allowed)}'
                    hint = f'Give this "seat: {allowed[0]}", or change that draw\'s "seen_by".'
                    yield Problem(what, hint, handout.source)

    def _holder(self, place: Place) -> str:
        """The seat whose own share it is in."""
        draw = self._draws[str(place[0])]
        return slug(str(place[1])) if draw.is_per_seat and draw.seen_by is None else ""
