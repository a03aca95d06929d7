"""What a listener hears on each page of a part, read from its tags."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kitgen.writers.layout.marks import Hotspot, Ink, Mark, Placed, Slot, Tag, Text, Widget
from kitgen.writers.layout.pages import LaidPart

_LINES = frozenset({"P", "LI", "TR", "TOCI", "Caption", "Figure", "Form"})
_Places = dict[object, list[tuple[int, str]]]  # the pages of a slot or a field, and its words


def transcript_by_page(laid: LaidPart) -> list[list[str]]:
    """A line for each heading, paragraph, item and row."""
    places: _Places = defaultdict(list)
    for index, page in enumerate(laid.pages):
        _find(page.marks, index, places)
    pages: list[list[str]] = [[] for _ in laid.pages]
    for line in _lines(laid.tag):
        said: dict[int, str] = defaultdict(str)
        for index, words in _words(line, places):
            said[index] += words
        for index, words in said.items():
            kind = f"Heading {line.role[1:]}: " if line.role[1:].isdecimal() else ""
            pages[index].append(kind + " ".join(words.split()).strip("; "))
    return pages


def _find(marks: Iterable[Mark], page: int, places: _Places) -> None:
    for mark in marks:
        if isinstance(mark, Placed) and not mark.repeat:
            _find(mark.marks, page, places)
        elif isinstance(mark, Text | Ink) and mark.slot:
            places[mark.slot].append((page, mark.text if isinstance(mark, Text) else ""))
        elif isinstance(mark, Widget):
            places[mark].append((page, f" Field: {mark.field.spoken}. "))


def _lines(tag: Tag) -> Iterator[Tag]:
    inner = [kid for kid in tag.kids if isinstance(kid, Tag)]
    holds_blocks = tag.role == "LI" and any(len(body.kids) > 1 for body in inner)
    if (tag.role in _LINES and not holds_blocks) or len(inner) < len(tag.kids):
        yield tag
    else:
        yield from (line for kid in inner for line in _lines(kid))


def _words(tag: Tag, places: _Places) -> Iterator[tuple[int, str]]:
    for kid in tag.kids:
        if isinstance(kid, Tag):
            inner = list(_words(kid, places))
            yield from inner
            if inner and kid.role in ("TD", "TH", "P"):
                yield inner[-1][0], " " if kid.role == "P" else "; "
        elif not isinstance(kid, Hotspot):
            is_picture = isinstance(kid, Slot) and tag.alt
            for page, words in places.get(kid, ()):
                yield page, f" Picture: {tag.alt} " if is_picture else words
