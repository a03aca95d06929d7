"""Checks the draws of a setup. It shares no code with the generator."""

import json
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice

from kitgen.problems import Problem, counted, series, suggest
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.systems.draws.check_rules import check_share, share_identity
from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.spots import Spot, identity, label_of, shares_of, spots_of
from kitgen.systems.system import Json, is_whole, lopsided, quoted

_MAX_PROBLEMS = 20  # for a draw
_MAX_CHOICES_SEARCHED = 200


def check_draws(setup: Json, draws: Sequence[Draw]) -> Iterator[Problem]:
    results, names = setup.get("draws", {}), [draw.name for draw in draws]
    if not isinstance(results, dict):
        yield Problem("the draws are not a mapping", "Give each draw by its name.", path=("draws",))
        return
    for name in results:
        if name not in names:
            what = f"{quoted(name)} is not a draw of this game"
            yield Problem(what, suggest(name, names), path=("draws", name))
    valid: dict[str, Spot] = {}
    for draw in sorted(draws, key=lambda draw: draw.spec.over is not None):
        if draw.name not in results:
            yield Problem(f"{draw.name} is missing", 'Add it under "draws".', path=("draws",))
            continue
        whole = Spot(results[draw.name], draw.name, ("draws", draw.name))
        if draw.spec.over is not None and draw.spec.over not in valid:
            continue  # what it must cover is not known until the draw under it is fixed
        under = next((each for each in draws if each.name == draw.spec.over), None)
        problems = _check_draw(whole, draw, (valid[under.name], under) if under else None)
        yield from (found := list(islice(problems, _MAX_PROBLEMS)))
        if next(problems, None):
            yield whole.problem("there are more faults", "Fix these, and check again.")
        if all(problem.warning for problem in found):
            valid[draw.name] = whole
    for deck in dict.fromkeys(draw.shared_deck for draw in draws if draw.shared_deck):
        dealt = [draw for draw in draws if draw.shared_deck == deck and draw.name in valid]
        if len(dealt) > 1:
            hands = [(spots_of(s, d), d) for d in dealt for s in shares_of(valid[d.name], d)]
            yield from islice(_check_stock(hands), _MAX_PROBLEMS)


def check_tables(setups: Sequence[Json], draws: Sequence[Draw]) -> Iterator[tuple[int, Problem]]:
    """Those that must differ, and those that happen not to."""
    for draw in (draw for draw in draws if draw.spec.distinct):
        first: dict[Hashable, str] = {}
        for index, setup in enumerate(setups):
            whole = Spot(
                setup["draws"][draw.name],
                f"table {setup['table']}, {draw.name}",
                ("draws", draw.name),
            )
            for problem in _check_distinct(whole, draw, first):
                yield index, problem
    tables: dict[str, int] = {}
    repeats = [
        (index, setup["table"], earlier)
        for index, setup in enumerate(setups if draws else ())
        if (
            earlier := tables.setdefault(json.dumps(setup["draws"], sort_keys=True), setup["table"])
        )
        != setup["table"]
    ]
    for index, table, earlier in repeats[:1]:
        different = counted(len(tables), "different start")
        what = f"the {len(setups):,} tables have only {different}: table {table} repeats {earlier}"
        hint = "To make them all differ, add distinct: true to a draw."
        yield index, Problem(what, hint, draws[0].spec.source(), warning=True, path=("draws",))


def _check_distinct(whole: Spot, draw: Draw, first: dict[Hashable, str]) -> Iterator[Problem]:
    for share in shares_of(whole, draw):
        if (other := first.setdefault(share_identity(share, draw), share.name)) != share.name:
            yield share.problem(
                f"this is the same as {other}", "They must all differ, so change one."
            )


def _all_spots(whole: Spot, draw: Draw) -> list[Spot]:
    return [spot for share in shares_of(whole, draw) for spot in spots_of(share, draw)]


def _check_draw(whole: Spot, draw: Draw, base: tuple[Spot, Draw] | None) -> Iterator[Problem]:
    """A stage is checked only if those before it are valid."""
    if draw.seats and (problems := list(_check_seats(whole, draw.seats))):
        yield from problems
        return
    shares = shares_of(whole, draw)
    if problems := [problem for share in shares for problem in _check_shape(share, draw)]:
        yield from problems
        return
    hands = [spots_of(share, draw) for share in shares]
    if base:
        pairs = zip(_all_spots(whole, draw), _all_spots(*base), strict=True)
        problems += (p for over, under in pairs for p in _check_cover(over, under, draw, base[1]))
    for lot in [[hand] for hand in hands] if draw.spec.repeat else [hands]:
        own = [(hand, draw) for hand in lot]
        found = (
            _check_range(_drawn(own), *draw.spec.range) if draw.spec.range else _check_stock(own)
        )
        problems += islice(found, _MAX_PROBLEMS + 1)
    yield from problems
    if not any(isinstance(spot.value, list) for hand in hands for spot in hand):
        yield from (problem for share in shares for problem in check_share(share, draw))
    if not problems and draw.spec.distinct:
        yield from _check_distinct(whole, draw, {})
    if not problems and draw.spec.max_spread is not None:
        yield from _check_spread(whole, hands, draw)


def _drawn(hands: Sequence[tuple[list[Spot], Draw]]) -> list[Spot]:
    """Not the gaps in a layer, nor what is fixed, unless that is a row."""
    return [
        spot
        for hand, draw in hands
        for number, spot in enumerate(hand)
        if not (spot.value is None and draw.spec.over is not None)
        and (number not in draw.fixed or isinstance(spot.value, dict))
    ]


def _check_cover(over: Spot, under: Spot, draw: Draw, base: Draw) -> Iterator[Problem]:
    label = label_of(under.value, base)
    is_left_out = identity(label) in map(identity, draw.spec.except_)
    if is_left_out and over.value is not None:
        what = f"{quoted(over.value)} lies on {quoted(label)}, which takes none"
        yield over.problem(what, "Write null here.")
    elif not is_left_out and over.value is None:
        yield over.problem(f"nothing lies on {quoted(label)}", "Give it a value.")


def _check_seats(whole: Spot, seats: Sequence[str]) -> Iterator[Problem]:
    hint = f"Give an entry for {series(seats)}."
    if not isinstance(whole.value, dict):
        yield whole.problem("this is not given seat by seat", hint)
        return
    for seat in seats:
        if seat not in whole.value:
            yield whole.problem(f"{seat} has nothing", hint)
    for seat in whole.value:
        if seat not in seats:
            yield whole.within(seat, seat).problem("this is not a seat at this table", hint)


def _check_shape(share: Spot, draw: Draw) -> Iterator[Problem]:
    if draw.lengths:
        yield from _check_length(share, len(draw.lengths), "row")
        rows = share.value if isinstance(share.value, list) else []
        for row, length in enumerate(draw.lengths[: len(rows)]):
            yield from _check_length(share.within(row, f"row {row + 1}"), length, "cell")
    elif draw.spec.count:
        yield from _check_length(share, draw.spec.count, "item")


def _check_length(spot: Spot, length: int, noun: str) -> Iterator[Problem]:
    if not isinstance(spot.value, list):
        hint = f"Give {counted(length, noun)}, in square brackets."
        yield spot.problem(f"{quoted(spot.value)} is not a list of {noun}s", hint)
    elif len(spot.value) != length:
        what = f"{counted(len(spot.value), noun)}; there should be {length}"
        yield spot.problem(what, f"Add or remove {noun}s.")


def _check_range(spots: list[Spot], least: int, most: int) -> Iterator[Problem]:
    for spot in spots:
        if not is_whole(spot.value) or not least <= spot.value <= most:
            hint = f"Write a whole number from {least} to {most}, without quotes."
            yield spot.problem(f"{quoted(spot.value)} is not in the range", hint)


def _check_stock(hands: Sequence[tuple[list[Spot], Draw]]) -> Iterator[Problem]:
    draw, spots = hands[0][1], _drawn(hands)
    stock = draw.stock
    held = dict(zip(map(identity, stock.items), stock.copies or (), strict=True))
    # What is fixed is there even if the bag has run out of it.
    fixed = Counter(identity(hand[n].value) for hand, own in hands for n in own.fixed)
    used = Counter(identity(spot.value) for spot in spots)
    for item in held.keys() & fixed:
        held[item] = max(held[item], fixed[item]) - (fixed[item] if isinstance(item, str) else 0)
    seen: Counter[Hashable] = Counter()
    for spot in spots:
        seen[item := identity(spot.value)] += 1
        if item not in held:
            yield spot.problem(
                f"{quoted(spot.value)} is not in {stock.name}", _hint_for(spot, draw)
            )
        elif seen[item] == held[item] + 1:
            what = f"{quoted(spot.value)} is drawn {counted(used[item], 'time')}"
            hint = f"Change {used[item] - held[item]} of them."
            yield spot.problem(f"{what}, and {stock.name} has {held[item]}", hint)


def _hint_for(unknown: Spot, draw: Draw) -> str:
    if draw.spec.table or draw.spec.deck:
        return "Copy one of its rows, with every column. If the file has changed, roll again."
    for item in draw.stock.items:
        if str(item) == str(unknown.value):
            return f"Write it as {quoted(item)}."
    return suggest(unknown.value, map(str, draw.stock.items[:_MAX_CHOICES_SEARCHED]))


def _check_spread(whole: Spot, hands: list[list[Spot]], draw: Draw) -> Iterator[Problem]:
    column = column_key(draw.spec.total or "")
    totals = {
        seat: sum(
            filter(
                is_whole, (s.value[column] if isinstance(s.value, dict) else s.value for s in hand)
            )
        )
        for seat, hand in zip(draw.seats, hands, strict=True)
    }
    for what, hint in lopsided(totals, draw.spec.max_spread):
        yield whole.problem(what, hint, warning=True)
