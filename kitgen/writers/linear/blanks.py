"""Fields for a reader who cannot write in them: named together, and not again on every card."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from kitgen.document.words.labels import Labels
from kitgen.writers.linear.passages import ListLine, Passage, labelled, with_semicolons

_MIN_TO_REFER_BACK = 3  # fewer are as quick to name again


def with_fields_gathered(passages: Iterable[Passage], labels: Labels) -> Iterator[Passage]:
    """Each run of fields becomes one line: "To fill in: Name; Rival"."""
    before: list[str] = []
    for depth, run in groupby(passages, _depth_of_field):
        if depth is None:
            yield from run
            continue
        fields = [each for each in run if isinstance(each, ListLine)]
        names = [each.field for each in fields]
        if names == before and len(names) >= _MIN_TO_REFER_BACK:
            text = labels.fields_as_before
        else:
            text = labelled(labels.to_fill_in, with_semicolons(names))
        before = names
        yield replace(fields[0], text=text)


def _depth_of_field(passage: Passage) -> int | None:
    """One that opens an item, or has been given another label, keeps its own line."""
    if isinstance(passage, ListLine) and passage.field and not passage.marker:
        return passage.depth
    return None
