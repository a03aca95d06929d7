"""Lines of Braille ASCII, and the breaking of text into them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

GUIDE_DOT = '"'
_CONTINUED = '"'  # UEB's line continuation indicator: unlike a hyphen, it is never part of a word
_PREFIXES = '#@^_".;,'  # cells that belong with the next


class Keep(IntEnum):
    """How firmly a line keeps the next on its page."""

    FREE = 0
    TOGETHER = 1
    HEADING = 2


@dataclass(frozen=True, slots=True)
class BrailleLine:
    cells: str = ""
    keep: Keep = Keep.FREE
    opens: int | None = None  # a section
    leads_to: int | None = None  # the section whose page number is to end the line
    header: tuple[BrailleLine, ...] = ()  # repeated above this row of a table, if it starts a page
    print_page: str = ""  # the number of the one that starts here


BLANK = BrailleLine()


def wrap(cells: str, width: int, indent: int = 0, runover: int = 0) -> Iterator[str]:
    """Break at spaces. Only a word that is longer than a line is divided."""
    margin, rest = indent, cells.rstrip()
    while len(rest) > (room := width - margin):
        space = rest.rfind(" ", 0, room + 1)
        if space > 0 and (line := rest[:space].rstrip()):
            rest = rest[space:].lstrip()
        elif rest.startswith(" "):
            margin, rest = runover, rest.lstrip()
            continue
        else:
            cut = len(rest[: room - 1].rstrip(_PREFIXES)) or room - 1
            line, rest = rest[:cut] + _CONTINUED, rest[cut:]
        yield " " * margin + line
        margin = runover
    yield " " * margin + rest


def with_guide_dots(cells: str, width: int) -> str:
    """Cells filled out to a width, with dots to lead the finger if there is room for two."""
    spare = width - len(cells) - 1
    return f"{cells} {GUIDE_DOT * spare}" if spare >= 2 else cells.ljust(width)


def kept_together(lines: Iterable[BrailleLine]) -> list[BrailleLine]:
    *others, last = lines
    return [*(replace(line, keep=max(line.keep, Keep.TOGETHER)) for line in others), last]
