"""Why constraints cannot be met: by counting where that shows it, and else by a failed search."""

from dataclasses import replace

from kitgen.problems import Problem, counted, series
from kitgen.systems.draws.model import MAX_CELLS, MAX_ITEMS
from kitgen.systems.draws.solver.layouts import Constraints
from kitgen.systems.draws.solver.search import is_satisfiable
from kitgen.systems.draws.stock import Stock


def at_key(key: str, what: str, hint: str) -> Problem:
    """A fault of a draw, to be blamed on the line of one of its keys."""
    return Problem(what, hint, path=(key,))


def obstacle(constraints: Constraints, stock: Stock) -> Problem | None:
    return _crowding(constraints, stock) or _odd_total(constraints) or _failed_search(constraints)


def size_fault(
    constraints: Constraints, stock: Stock, size_key: str, extra: int = 0
) -> Problem | None:
    """`extra` cells of each board take nothing from the stock."""
    if (cells := constraints.all_cells) > MAX_CELLS:
        what = f"the seats need {cells:,} items in all, and the limit is {MAX_CELLS:,}"
        return at_key(size_key, what, "Draw fewer.")
    if stock.copies is None:
        return None
    held, sharers = sum(stock.copies), constraints.sharers
    noun = {"table": "row", "deck": "card"}.get(stock.key, "item")
    holds = f"{stock.name} has {counted(held, noun)}"
    if held > MAX_ITEMS:
        return at_key(stock.key, f"{holds}, and the limit is {MAX_ITEMS:,}", "Use fewer.")
    if held >= (needed := (constraints.cells - extra) * sharers):
        return None
    who = f"{sharers} seats need" if sharers > 1 else "the draw needs"
    if constraints.touching and sharers == 1:
        who = "the hexes need"
    afresh = ""
    if sharers > 1 and held >= constraints.cells - extra:
        afresh = ", or add repeat: true to let each seat draw from all of it"
    hint = f"Add {needed - held:,} more, or draw fewer{afresh}."
    return at_key(stock.key, f"{holds}, and {who} {needed:,}", hint)


def _crowding(constraints: Constraints, stock: Stock) -> Problem | None:
    """Kinds that may not touch their own can each take only so many cells."""
    needed = constraints.cells * constraints.sharers
    room = constraints.most_apart * constraints.sharers
    isolated = sorted(one for one, other in constraints.apart if one == other)
    if stock.copies is None:
        crowded = isolated
        usable = (len(stock.items) - len(isolated)) * needed + len(isolated) * room
    else:
        crowded = [kind for kind in isolated if stock.copies[kind] > room]
        usable = sum(stock.copies) - sum(stock.copies[kind] - room for kind in crowded)
    if usable >= needed:
        return None
    names = series(f'"{stock.items[kind]}"' for kind in crowded)
    each = "each of " if len(crowded) > 1 else ""
    what = (
        f"at most {room:,} of the {needed:,} cells can hold {each}"
        f"{names} without two being neighbours, so {stock.name} can fill only {usable:,}"
    )
    return at_key("apart", what, f"Add other values to {stock.name}, or keep fewer apart.")


def _odd_total(constraints: Constraints) -> Problem | None:
    is_emptied = constraints.shared and len(constraints.bag()) == constraints.all_cells
    total = sum(constraints.worth[kind] for kind in constraints.bag())
    if constraints.max_spread != 0 or not is_emptied or total % constraints.boards == 0:
        return None
    what = f"the items add up to {total:,}, which {constraints.boards} seats cannot share equally"
    return at_key("max_spread", what, "Allow a spread of 1 or more.")


def _failed_search(constraints: Constraints) -> Problem | None:
    if is_satisfiable(constraints):
        return None
    doubt = "There may be none."
    if constraints.max_spread is not None and is_satisfiable(replace(constraints, max_spread=None)):
        what = f"no way was found to keep the seats' totals within {constraints.max_spread}"
        return at_key("max_spread", what, f"{doubt} Allow a wider spread, or use closer numbers.")
    hint = f"{doubt} Keep fewer pairs apart, or add values that may go anywhere."
    return at_key("apart", "no way was found to keep these values apart", hint)
