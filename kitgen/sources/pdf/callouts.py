"""Large numbers among pictures: the steps of setting up, and the counts of components."""

import re
from collections.abc import Sequence

from kitgen.sources.pdf.order import Text
from kitgen.sources.pdf.page import TINY, Line, Run
from kitgen.sources.pdf.paragraphs import ENDED, Paragraph

_MIN_STEPS, _MIN_LENGTH = 3, 20
_LARGE, _MAX_NAME = 1.5, 40  # times the size of a name, and letters
_REACH = 1.2  # in ems of the number


def numbered_steps(blocks: Sequence[Text]) -> tuple[list[Text], list[Paragraph]]:
    """Gives the blocks without those numbers, which become markers, and the steps in order."""
    paragraphs = [each for each in blocks if isinstance(each, Paragraph) and not each.marker]
    prose = [each for each in paragraphs if len(each.text) >= _MIN_LENGTH]
    found: dict[int, tuple[Paragraph, Paragraph]] = {}
    for number in (each for each in paragraphs if re.fullmatch(r"[0-9]{1,2}\.?", each.text)):
        for step in (each for each in prose if _opens(number, each)):
            found.setdefault(int(number.text.rstrip(".")), (number, step))
    numbers = sorted(found)
    steps = [found[n][1] for n in numbers]
    if len({*steps}) < max(len(steps), _MIN_STEPS) or numbers[-1] - numbers[0] >= len(steps):
        return list(blocks), []
    for n, step in zip(numbers, steps, strict=True):
        step.lines[0].marker = f"{n}."
    used = {number for number, _ in found.values()}
    return [each for each in blocks if each not in used], steps


def _opens(number: Paragraph, step: Paragraph) -> bool:
    box, first, reach = number.box, step.lines[0].box, _REACH * number.style.size
    is_above = box.across(step.box) > 0 and -2 < first.top - box.bottom < reach
    is_before = box.down(first) > 0 and 0 < first.left - box.right < reach
    return number.style.size >= step.style.size and (is_above or is_before)


def in_turn(blocks: Sequence[Text], steps: Sequence[Paragraph]) -> list[Text]:
    """Steps that are out of turn come together, where the first of them stood."""
    if [each for each in blocks if each in steps] == list(steps):
        return list(blocks)
    at = next(n for n, each in enumerate(blocks) if each in steps)
    return [*blocks[:at], *steps, *(each for each in blocks[at:] if each not in steps)]


def join_counts(lines: list[Line]) -> None:
    """Puts each number at the start of the short name that stands just after it."""
    numbers = [line for line in lines if re.fullmatch(r"[0-9]{1,3}[x×]?", line.text)]
    if len({each.text for each in numbers}) == len(numbers):
        return  # they may be steps, or a key
    for number in numbers:
        size = number.style.size
        beside = [
            line
            for line in lines
            if line.box.down(number.box) > 0
            and -size / 4 < line.box.left - number.box.right < size / 2
            and size >= _LARGE * line.style.size > _LARGE * TINY
        ]
        name = " ".join(line.text for line in beside)
        if name[:1].isalpha() and len(name) <= _MAX_NAME and not ENDED.search(name):
            beside[0].runs.insert(0, Run(f"{number.text} ", beside[0].runs[0].style))
            lines.remove(number)
