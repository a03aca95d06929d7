"""A board in words that read well aloud."""

from kitgen.document.words.numerals import column_name
from kitgen.problems import counted
from kitgen.systems.sandpile.toppling import Counts


def board_lines(seat: str, counts: Counts) -> list[str]:
    last = column_name(len(counts[0]) - 1)
    columns = "Column A" if last == "A" else f"Columns A to {last}"
    lines = [f"{seat.title()} has {counted(sum(map(sum, counts)), 'token')}. {columns}:"]
    for number, stacks in enumerate(counts, 1):
        name = "Row 1, inside" if number == 1 else f"Row {number}"
        lines.append(f"  {name}: {' '.join(map(str, stacks))}")
    return lines
