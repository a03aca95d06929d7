"""Pages two to a side, in the order that makes a book of sheets that are folded and stapled."""

from collections.abc import Iterator, Sequence

from kitgen.document.geometry.units import Size
from kitgen.writers.layout.marks import Mark, Page, Placed


def booklet_sides(pages: Sequence[Page], *, right_to_left: bool) -> Iterator[Page]:
    """Blank pages at the end make the count up to a multiple of four."""
    width, height = pages[0].size
    count = len(pages) + -len(pages) % 4
    for side in range(count // 2):
        is_back = bool(side % 2)
        numbers = (count - side, side + 1)[:: -1 if is_back != right_to_left else 1]
        marks: list[Mark] = [
            Placed(left, 0, pages[number - 1].marks, page_number=number)
            for left, number in zip((0, width), numbers, strict=True)
            if number <= len(pages)
        ]
        yield Page(Size(2 * width, height), marks, flip="short-edge" if is_back else "")
