"""Keys of a draw that make no sense, alone or together."""

from collections.abc import Iterator, Mapping, Sequence

from kitgen.problems import Problem, counted, series, suggest
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.systems.cells import cell_name
from kitgen.systems.draws.feasibility import at_key
from kitgen.systems.draws.model import DrawSpec
from kitgen.systems.draws.stock import Stock
from kitgen.systems.draws.values import Scalar
from kitgen.systems.system import quoted

STOCK_KEYS = ("range", "bag", "pick", "table", "deck")
SHAPE_KEYS = ("grid", "hexes", "over", "count")


def place_names(lengths: Sequence[int], count: int | None) -> dict[str, int]:
    """The cells of a grid, or the items of a list from 1, each with its number from 0."""
    names = [cell_name((row, n)) for row, length in enumerate(lengths) for n in range(length)]
    return {name: n for n, name in enumerate(names or map(str, range(1, (count or 1) + 1)))}


def base_faults(name: str, specs: Mapping[str, DrawSpec]) -> Iterator[Problem]:
    spec = specs[name]
    if spec.over is None:
        if spec.except_:
            yield at_key("except", "except does nothing without over", "Add over, or remove it.")
        return
    bases = [other for other, each in specs.items() if (each.grid or each.hexes) and other != name]
    if spec.over not in bases:
        hint = suggest(spec.over, bases) if bases else "Add one, or remove over."
        yield at_key("over", f'"{spec.over}" is not another draw with a grid or hexes', hint)
    elif spec.per and not specs[spec.over].per:
        yield at_key(
            "per", f"{spec.over} is not drawn for each seat", "Give per to both or neither."
        )
    if spec.deck and not spec.repeat and sum(each.deck == spec.deck for each in specs.values()) > 1:
        what = "a deck that lies over a draw cannot be dealt by another too"
        yield at_key("deck", what, "Give it a file of its own.")
    if spec.max_spread is not None:
        yield at_key("max_spread", "a draw over another cannot have a max_spread", "Remove it.")


def shape_faults(spec: DrawSpec, base: DrawSpec) -> Iterator[Problem]:
    given = [key for key in STOCK_KEYS if getattr(spec, key) is not None]
    shapes = [key for key in SHAPE_KEYS if getattr(spec, key) is not None]
    has_cells = base.grid or base.hexes
    if not given:
        yield at_key("", "there is nothing to draw from", f"Add {series(STOCK_KEYS, 'or')}.")
    if len(given) > 1:
        yield at_key(given[1], f"this draw has {series(given)}", "Keep one.")
    if len(shapes) > 1:
        yield at_key(shapes[1], f"this draw has {series(shapes)}", "Keep one.")
    for key in () if has_cells else ("apart", "beside", "joined", "diagonals"):
        if getattr(spec, key):
            what = "only the cells of a grid have neighbours"
            yield at_key(key, what, f"Add grid, or remove {key}.")
            break
    if base.hexes and spec.diagonals:
        yield at_key("diagonals", "hexes touch only at their sides", "Remove it.")
    if spec.total is not None and spec.table is None and spec.deck is None:
        yield at_key("total", "total names a column, and this draw has no table", "Remove it.")


def seat_faults(spec: DrawSpec, base: DrawSpec, seats: Sequence[str]) -> Iterator[Problem]:
    if spec.per and not seats:
        yield at_key("per", "the game has no seats", "Add seats: [north, south] under rules.")
    for key, is_given in ("max_spread", spec.max_spread is not None), ("repeat", spec.repeat):
        if is_given and not base.per:
            yield at_key(key, f"{key} compares seats", f"Add per: seat, or remove {key}.")
    if spec.range and spec.repeat is False:
        hint = "For numbers that all differ, list them under pick."
        yield at_key("repeat", "numbers from a range can always repeat", hint)
    if (spec.table or spec.deck) and spec.max_spread is not None and spec.total is None:
        hint = "Name the column to add up, as in total: strength."
        yield at_key("max_spread", "a row is not a number", hint)


def unknown_items(
    key: str, labels: Sequence[Scalar], stock: Stock, spec: DrawSpec
) -> Iterator[Problem]:
    for label in dict.fromkeys(labels):
        if stock.kinds_named(label) or label in spec.fixed.values():
            continue
        if isinstance(stock.items, range):
            hint = f"Give numbers from {stock.items[0]} to {stock.items[-1]}."
            yield at_key(key, f'"{label}" is not in the range', hint)
        else:
            where = "the draw under it" if key == "except" else stock.name
            known = (str(stock.label(item)) for item in stock.items)
            yield at_key(key, f'"{label}" is not in {where}', suggest(label, known))


def item_faults(spec: DrawSpec, stock: Stock) -> Iterator[Problem]:
    yield from unknown_items("apart", [item for pair in spec.apart for item in pair], stock, spec)
    if spec.max_spread is not None and (spec.bag or spec.pick):
        for word in [item for item in stock.items if not isinstance(item, int)][:1]:
            what = f'"{word}" cannot be added to a seat\'s total'
            yield at_key("max_spread", what, "Use whole numbers, or remove max_spread.")
    must_differ = (spec.count or 1) > 1 or spec.grid or spec.hexes or (spec.per and not spec.repeat)
    if spec.pick and must_differ and len(stock.items) < len(spec.pick):
        twice = next(i for i, n in zip(stock.items, stock.copies or (), strict=True) if n > 1)
        what = f'"{twice}" is listed more than once, and the picks must differ'
        yield at_key("pick", what, "List it once, or write bag for pick to allow copies.")


def place_faults(spec: DrawSpec, places: Mapping[str, int]) -> Iterator[Problem]:
    first, last = next(iter(places)), list(places)[-1]
    for cell in spec.fixed:
        if cell.upper() not in places:
            yield at_key(
                "fixed", f'there is no place "{cell}"', f"They run from {first} to {last}."
            )
    if len({cell.upper() for cell in spec.fixed}) < len(spec.fixed):
        yield at_key("fixed", "a cell is given twice", "Keep one.")


def rule_faults(spec: DrawSpec, stock: Stock, lengths: Sequence[int]) -> Iterator[Problem]:
    touched = [value for one, others in spec.beside for value in (one, *others)]
    yield from unknown_items("beside", touched, stock, spec)
    yield from unknown_items("joined", [v for group in spec.joined for v in group], stock, spec)
    shunned = {pair[::way] for pair in spec.apart for way in (1, -1)}
    for one, others in spec.beside:
        if all((one, other) in shunned for other in others):
            wanted = series(map(quoted, others), "or")
            what = f'"{one}" must be beside {wanted}, and apart forbids that'
            yield at_key("beside", what, "Remove one of the two rules.")
    if spec.unique and not (lengths or (spec.count or 1) > 1):
        hint = "Add count. To give no two seats the same, write distinct: true."
        yield at_key("unique", "unique compares the items of one hand or board", hint)
    columns = list(row) if isinstance(row := stock.items[0] if stock.items else 0, dict) else []
    for column in spec.unique if isinstance(spec.unique, list) else ():
        if column_key(column) not in columns:
            hint = suggest(column_key(column), columns) if columns else "Write unique: true."
            yield at_key("unique", f'{stock.name} has no column "{column}"', hint)
    if spec.banded:
        yield from _band_faults(spec, stock)


def _band_faults(spec: DrawSpec, stock: Stock) -> Iterator[Problem]:
    if not (spec.range and spec.grid):
        yield at_key(
            "banded", "bands are the columns of a grid, from a range", "Give both, or remove it."
        )
        return
    band, left = divmod(len(stock.items), spec.grid.columns)
    if left:
        what = f"{counted(len(stock.items), 'number')} cannot make {spec.grid.columns} equal bands"
        yield at_key(
            "banded", what, f"End the range at {spec.range[1] - left + spec.grid.columns}."
        )
    elif band < spec.grid.rows:
        what = f"a band has {counted(band, 'number')}, and a column has {spec.grid.rows} cells"
        yield at_key("banded", what, "Widen the range.")
