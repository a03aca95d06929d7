"""Tables that stand one under another, each with a header of its own."""

from collections.abc import Container
from dataclasses import replace

from kitgen.problems import Problem, Report
from kitgen.sources.files import past_limit
from kitgen.sources.spreadsheet.header import find_header, is_sentence
from kitgen.sources.spreadsheet.rows import MAX_COLUMNS, RawRow

_ANOTHER_HEADER = Problem(
    "this row repeats the header's names, so it was read as the header of the rows under it",
    "If it is a card, change its words.",
    warning=True,
    recurs=True,
)


def first_header(
    lines: list[RawRow], header: bool | None, report: Report
) -> tuple[list[RawRow], RawRow | None, list[RawRow]]:
    """As `find_header`, which takes a short table above a wider one for its title."""
    titles, head, body = find_header(lines, header, found := Report())
    for index, line in enumerate(titles[:-1]):
        if head and _is_header(head, line, set(map(str.casefold, line.cells.values()))):
            return titles[:index], line, lines[index + 1 :]
    report.merge(found)
    return titles, head, body


def unstacked(
    head: RawRow, body: list[RawRow], report: Report, hidden: Container[int]
) -> tuple[RawRow, list[RawRow]]:
    """As one table, in which each cell is under the name that its own header gave it."""
    names, moves, rows = dict(head.cells), dict[int, int](), list[RawRow]()
    known = {name.casefold() for name in names.values()}
    end = max(max(line.cells) for line in (head, *body))
    for line in body:
        if line.cells == head.cells and len(known) > 1:
            moves = {}
        elif _is_header(line, head, known):
            report.add(_ANOTHER_HEADER.at(line.source))
            moves = _moves(line, names, end, hidden)
        elif moves:
            cells = {moves.get(n, n): cell for n, cell in line.cells.items()}
            rows.append(replace(line, cells=cells, width=None))
        else:
            rows.append(line)
    return replace(head, cells=names, width=head.width if names == head.cells else None), rows


def _is_header(line: RawRow, head: RawRow, known: set[str]) -> bool:
    """One name in another column is not enough: a card's type may be "Attack"."""
    repeated = known.intersection(map(str.casefold, line.cells.values()))
    if not repeated or len(line.cells) < 2:
        return False
    if line.has_number or any(map(is_sentence, line.cells.values())):
        return False
    in_place = sum(c.casefold() == head.cells.get(n, "").casefold() for n, c in line.cells.items())
    is_mostly = 2 * len(repeated) >= len(line.cells)
    return in_place > 1 or (is_mostly and line.after_gap and in_place + len(repeated) > 1)


def _moves(
    header: RawRow, names: dict[int, str], end: int, hidden: Container[int]
) -> dict[int, int]:
    """Where each column's cells go. Adds to `names` those that are new, in columns past `end`."""
    places = {name.casefold(): n for n, name in reversed(names.items()) if n not in hidden}
    shown = {n: name for n, name in header.cells.items() if n not in hidden}
    moves = {n: places.pop(c.casefold()) for n, c in shown.items() if c.casefold() in places}
    if (first := min(header.cells)) not in moves.values():
        moves.setdefault(first, first)  # whatever it is called, it names the rows
    # A column with no name must also make way for one that moves into its place.
    for column in sorted({*shown, *moves.values()} - moves.keys()):
        moves[column] = max(end, *names) + 1
        names[moves[column]] = shown.get(column, "")
    if len(names) > MAX_COLUMNS:
        raise past_limit(MAX_COLUMNS, "filled columns", header.source)
    return moves
