"""Finds a sheet's header, if it has one, and the titles above it."""

import re

from kitgen.problems import Problem, Report
from kitgen.sources.spreadsheet.column_names import meaning_of
from kitgen.sources.spreadsheet.rows import MAX_MARGIN_ROWS, RawRow, is_number

_SAMPLE_ROWS = 200
_SENTENCE = re.compile(r"(\S+\s+){2,}\S+[.!?]|(\S+\s+){7}.*", re.DOTALL)
_IMAGE = re.compile(r".*\.(png|jpe?g|svg|gif|webp)", re.IGNORECASE)
_STAND_IN = re.compile(r"[\W\dxX]*|\d*d\d+.*|n/?a|none|free|any|all|var\w*", re.I)  # for a number
_READ_AS_HEADER = (
    "this row was read as the header",
    "If it is data, use --no-header, and if not, --header.",
)


def find_header(
    lines: list[RawRow], header: bool | None, report: Report
) -> tuple[list[RawRow], RawRow | None, list[RawRow]]:
    """The titles, the header and the rows under it."""
    if header is False:
        return [], None, lines
    start = _titles(lines)
    titles, first, rest = lines[:start], lines[start], lines[start + 1 :]

    def warn(what: str, hint: str) -> None:
        report.add(Problem(what, hint, first.source, warning=True))

    if titles:
        hint = "If that is the header, name every column in it. If it is data, use --no-header."
        warn("the table was taken to start here, and the text above was read as a title", hint)
    columns = _columns(first, rest[:_SAMPLE_ROWS])
    known = [name for name, cells in columns if _is_usual_name(name) and name not in cells]
    like_data = any(_is_like_data(name, cells) for name, cells in columns)
    has_prose = any(is_sentence(name) and name.endswith((".", "!")) for name, _ in columns)
    if header or len(known) > 1 or (known and not has_prose):
        return titles, first, rest
    over_numbers = [name for name, cells in columns if cells and all(map(is_number, cells))]
    named_numbers = [name for name in over_numbers if not is_number(name)]
    if known or (named_numbers and not has_prose):
        if known or like_data or all(map(_STAND_IN.fullmatch, named_numbers)):
            warn(*_READ_AS_HEADER)
        return titles, first, rest
    if over_numbers or like_data:
        what = "this row looks like the others, so it was read as data and not as a header"
        warn(what, "If it is a header, use --header.")
        return titles, None, [first, *rest]
    warn(*_READ_AS_HEADER)
    return titles, first, rest


def is_sentence(cell: str) -> bool:
    return bool(_SENTENCE.fullmatch(cell[:1000]))


def _is_usual_name(cell: str) -> bool:
    """Not the words, such as "No" or "Energy", that are as likely in a card as over a column."""
    meaning = meaning_of(cell)
    if meaning is None or meaning.role in ("notes", "deck", "maybe_copies"):
        return False
    return meaning.rank < {"id": 1, "cost": 2, "value": 2, "type": 3}.get(meaning.role, 99)


def _usual_names(line: RawRow) -> list[str]:
    return list(filter(_is_usual_name, line.cells.values()))


def _columns(first: RawRow, rest: list[RawRow]) -> list[tuple[str, list[str]]]:
    rest = [line for line in rest if line.cells != first.cells]
    return [
        (name, [line.cells[n] for line in rest if n in line.cells])
        for n, name in first.cells.items()
    ]


def _is_like_data(top: str, below: list[str]) -> bool:
    alone = not below and is_number(top)
    return alone or top in below or is_sentence(top) or bool(_IMAGE.fullmatch(top))


def _titles(lines: list[RawRow]) -> int:
    """How many rows stand above the table. They are emptier than its header, or set apart."""
    early, sample = lines[: MAX_MARGIN_ROWS + 1], lines[:_SAMPLE_ROWS]
    widest = max((len(line.cells) for line in early if not line.has_number), default=0)
    named = next((n for n, line in enumerate(early) if _is_surely_header(line, widest)), None)
    if named is not None and all(len(a.cells) < len(early[named].cells) for a in early[:named]):
        return named + _is_under_group_names(lines[named : named + 2])
    if sum(len(line.cells) > 1 for line in sample) * 2 <= len(sample):
        alone = len(early) > 2 and early[1].after_gap and bool(_usual_names(early[1]))
        return int(alone and not _usual_names(early[0]))
    for index, line in enumerate(early[:-1]):
        below = early[index + 1]
        set_apart = below.after_gap and len(line.cells) < len(below.cells) == widest
        if len(line.cells) * 2 > max(widest, 2) and not (set_apart and not below.has_number):
            return index
    return len(early) - 1 if len(early[-1].cells) > 1 else 0


def _is_surely_header(line: RawRow, widest: int) -> bool:
    needed = 1 if len(line.cells) * 2 > max(widest, 2) else 2
    return len(_usual_names(line)) >= needed and not line.has_number


def _is_under_group_names(pair: list[RawRow]) -> bool:
    """In a header of two rows, the lower repeats the cells that are merged down, and adds more."""
    upper, lower = pair[0].cells, pair[-1].cells
    repeated = any(lower.get(n) == name for n, name in upper.items())
    return repeated and len(lower) > len(upper) and not pair[-1].has_number
