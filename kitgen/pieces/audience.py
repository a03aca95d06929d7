"""Who is given each piece, and what of the setup it prints for them."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from kitgen.document import tree
from kitgen.document.words.names import EVERYONE, slug
from kitgen.problems import Source
from kitgen.sources.elements.hidden import MAY_HIDE
from kitgen.sources.elements.placeholders import restored
from kitgen.sources.templates.printed import Printed, Use


@dataclass(frozen=True)
class Handout:
    """A piece, or one item of it. `key` is set for an item that may turn out to be a seat's."""

    seat: str = EVERYONE
    source: Source | None = None
    key: Hashable = None
    about: str = ""  # the seat that it is made for, by `each: seats`
    printed: set[Printed] = field(default_factory=set)
    # By its expressions, and the cards that it shows. `seen_by` binds these, but they tell no seat.
    used: set[Printed] = field(default_factory=set)

    def still_in(self, blocks: tree.Blocks, markdown: str) -> Iterator[Printed]:
        """What a template prints into a comment is not given to its reader, though the same
        words stand elsewhere, as a culprit's name does in a list of the suspects."""
        if not self.printed:
            return
        texts = (b for b, _ in tree.walk(blocks) if isinstance(b, tree.Paragraph | tree.Heading))
        shown = " ".join(tree.plain_text(b.inlines) for b in texts).casefold()
        written = restored(markdown).casefold() if MAY_HIDE.search(markdown) else ""
        for each in self.printed:
            words = " ".join(each.text.casefold().split())
            is_shown = shown.count(words) >= max(written.count(words), 1)
            yield each if is_shown else each._replace(use=min(each.use, Use.IN_PART))


@dataclass
class Audience:
    """Of one table. With a `reader`, only what that seat is given is composed."""

    referee: str
    reader: str | None = None
    owners: Mapping[Hashable, str] = field(default_factory=dict)  # of items that name no seat
    seed: Mapping[str, str] = field(default_factory=dict)  # the template values that give it
    referees_seed: Mapping[str, str] = field(default_factory=dict)
    handouts: list[Handout] = field(default_factory=list)
    current: Handout | None = None

    def hand_out(self, new: Handout, within: Handout) -> Handout | None:
        """None if it is not for the reader."""
        seat = slug(new.seat) or self.owners.get(new.key, within.seat)
        if within.seat not in (EVERYONE, seat):
            seat = self.referee  # no seat is given both it and what holds it
        self.handouts.append(handout := replace(new, seat=seat))
        return handout if self.reader is None or seat in (EVERYONE, self.reader) else None

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For cards that any piece may show: they are given to nobody, and have no true seed."""
        before = self.handouts, self.current, self.referees_seed
        self.handouts, self.referees_seed = [], self.seed
        try:
            yield
        finally:
            self.handouts, self.current, self.referees_seed = before

    def seed_for(self, seat: str) -> Mapping[str, str]:
        return self.referees_seed if seat == self.referee else self.seed

    def on_print(self, printed: Printed) -> None:
        if self.current:
            self.current.printed.add(printed)
