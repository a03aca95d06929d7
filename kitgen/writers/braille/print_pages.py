"""The pages of the print original, as BANA's Braille Formats marks them.

A line of dots 3 and 6 ends in the number, wherever the page turns. Each braille page has the number
at its top right too, after a letter if that print page began earlier.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from string import ascii_uppercase

from kitgen.problems import Source
from kitgen.writers.braille.lines import BrailleLine, Keep, wrap
from kitgen.writers.linear.inlines import PAGE_TURN, page_turn

_Texts = dict[str, Source | None]
_LEADING = re.compile(f"(?: *{PAGE_TURN.pattern})+ *")


def with_turns_kept(texts: _Texts, translate: Callable[[_Texts], dict[str, str]]) -> dict[str, str]:
    """Each text in braille, where the pages turn as they did in print."""
    pieces: _Texts = {}
    for text, source in texts.items():
        for piece in PAGE_TURN.split(text):
            pieces[piece] = pieces.get(piece) or source
    cells = translate(pieces)
    return {
        text: "".join(
            page_turn(cells[piece]) if index % 2 else cells[piece]
            for index, piece in enumerate(PAGE_TURN.split(text))
        )
        for text in texts
    }


def after_turns(marker: str, cells: str) -> str:
    """An item, whose marker goes with its first word."""
    start = found.end() if (found := _LEADING.match(cells)) else 0
    return f"{cells[:start]}{marker} {cells[start:]}".strip()


def turning_lines(cells: str, width: int, indent: int = 0, runover: int = 0) -> list[BrailleLine]:
    """Wrapped text, which goes on under each page's line as if nothing had come between."""
    pieces = PAGE_TURN.split(cells)
    lines: list[BrailleLine] = []
    for index, piece in enumerate(pieces):
        if index % 2:
            lines.append(_turn(piece, width))
        elif text := piece.strip() if pieces[1:] else piece:
            lines += map(BrailleLine, wrap(text, width, indent, runover))
            indent = runover
    return lines or [BrailleLine()]


def turns_in(row: tuple[str, ...], braille: Mapping[str, str], width: int) -> Iterator[BrailleLine]:
    return (_turn(name, width) for text in row for name in PAGE_TURN.findall(braille[text]))


def without_turns(cells: str) -> str:
    return " ".join(filter(None, map(str.strip, PAGE_TURN.split(cells)[::2])))


def _turn(name: str, width: int) -> BrailleLine:
    name = name[: width // 2]
    return BrailleLine(name.rjust(width, "-"), Keep.TOGETHER, print_page=name)


@dataclass
class PrintPage:
    """The one that is being transcribed, and how many braille pages it has run on to."""

    width: int
    name: str = ""
    continued: int = 0

    def top(self, first: BrailleLine) -> list[BrailleLine]:
        """What heads a braille page. It stands for the first line, if that turns the page."""
        if first.print_page:
            self.follow([first])
        elif self.name:
            self.continued += 1
        else:
            return []
        rounds, letter = divmod(self.continued - 1, len(ascii_uppercase))
        letters = ascii_uppercase[letter] * (rounds + 1)
        return [BrailleLine(f"{letters}{self.name}"[-self.width :].rjust(self.width))]

    def follow(self, lines: list[BrailleLine]) -> None:
        for line in lines:
            if line.print_page:
                self.name, self.continued = line.print_page, 0
