"""What `simulate` tells of many starts: how often rules refuse, and what falls to each seat."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from kitgen.problems import counted
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.systems.chance import Chance
from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.lots import Lot
from kitgen.systems.draws.model import DrawsStart
from kitgen.systems.draws.ruled import RuleName, Stack
from kitgen.systems.system import Figures, Simulation

if TYPE_CHECKING:
    from kitgen.systems.draws.requirements import Requirement

_MAX_COLUMNS, _MAX_BARS, _MAX_SERIES, _MAX_VALUES = 4, 10, 3, 200


@dataclass
class _Totals:
    """Of one column, or of the items themselves."""

    by_seat: dict[str, Counter[int]]
    spreads: Counter[int] = field(default_factory=Counter)


class Tally:
    def __init__(self, draw: Draw) -> None:
        self._draw, self._games, seats = draw, 0, draw.seats or [""]
        self._totals = {c: _Totals({s: Counter() for s in seats}) for c in _number_columns(draw)}
        is_few = not (self._totals or draw.lengths) and len(draw.stock.items) <= _MAX_VALUES
        self._values = {seat: Counter[str]() for seat in seats if is_few}

    def add(self, result: Any) -> None:
        draw, self._games = self._draw, self._games + 1
        whole = result if draw.seats else {"": result}
        shares = {s: [i for i in draw.flattened(own) if i is not None] for s, own in whole.items()}
        for column, totals in self._totals.items():
            sums = [sum(_number(item, column) for item in own) for own in shares.values()]
            for counter, total in zip(totals.by_seat.values(), sums, strict=True):
                counter[total] += 1
            totals.spreads[max(sums) - min(sums)] += 1
        for seat, values in self._values.items():
            values.update({str(draw.stock.label(item)) for item in shares[seat]})

    def figures(self) -> Iterator[Figures]:
        """The first few seats stand for the rest."""
        name, seats = self._draw.name, self._draw.seats
        rows: list[tuple[str, Sequence[float]]]
        some = f", for the first {_MAX_BARS} seats" if seats[_MAX_BARS:] else ""
        for column, totals in self._totals.items():
            what = f"{column} in {name}" if column else name
            if seats[1:]:
                rows = [(s, (min(c), _mean(c), max(c))) for s, c in totals.by_seat.items()]
                yield Figures(
                    f"Total of {what}{some}", "Seat", ("Least", "Mean", "Most"), rows[:_MAX_BARS]
                )
                yield self._shares(
                    f"How far the best seat's total of {what} leads the worst",
                    "Lead",
                    totals.spreads,
                )
            elif len(own := next(iter(totals.by_seat.values()))) > 1:
                yield self._shares(f"Total of {what}", "Total", own)
        whole = sum(self._values.values(), Counter[str]())
        if seats and whole:
            rarest = sorted(whole, key=lambda value: (whole[value], value))[:_MAX_SERIES]
            rows = [
                (s, [100 * c[v] / self._games for v in rarest]) for s, c in self._values.items()
            ]
            which = "its rarest values" if len(whole) > _MAX_SERIES else "each value"
            yield Figures(
                f"How often {name} gives a seat {which}{some}",
                "Seat",
                rarest,
                rows[:_MAX_BARS],
                "%",
            )
        elif whole:
            common = [(value, [100 * n / self._games]) for value, n in whole.most_common(_MAX_BARS)]
            yield Figures(f"The commonest values of {name}", "Value", ["Starts"], common, "%")

    def data(self) -> Mapping[str, object]:
        totals = {
            column or "total": {
                seat or "all": {"least": min(own), "mean": round(_mean(own), 3), "most": max(own)}
                for seat, own in each.by_seat.items()
            }
            for column, each in self._totals.items()
        }
        return {"totals": totals, "values": {s or "all": dict(c) for s, c in self._values.items()}}

    def _shares(self, title: str, label: str, counts: Counter[int]) -> Figures:
        least, width = min(counts), -((min(counts) - max(counts) - 1) // _MAX_BARS)
        bins = Counter[int]()
        for value, times in counts.items():
            bins[value - (value - least) % width] += times
        rows = [
            (
                f"{low}" if width == 1 else f"{low} to {low + width - 1}",
                [100 * bins[low] / self._games],
            )
            for low in range(least, max(counts) + 1, width)
        ]
        return Figures(title, label, ["Starts"], rows, "%")


def simulation(
    lots: Sequence[Lot],
    requirements: Sequence["Requirement"],
    starts: Iterable[DrawsStart],
    chance: Chance,
) -> Simulation:
    """`lots` roll with no regard for the requirements."""
    draws = [draw for lot in lots for draw in lot.draws]
    tallies, games, different = {draw.name: Tally(draw) for draw in draws}, 0, set[bytes]()
    for start in starts:
        games += 1
        different.add(sha256(ascii(start.draws).encode()).digest())
        for name, tally in tallies.items():
            tally.add(start.draws[name])
    rules = [
        *_refused_by_keys(lots, games, chance),
        *_refused_by(requirements, lots, games, chance),
    ]
    method = [f"They hold {counted(len(different), 'different start')}."]
    figures = [each for tally in tallies.values() for each in tally.figures()]
    if rules:
        # They are numbered, since their words are too long for a chart.
        method += (f"Rule {n}: {words}." for n, (words, _) in enumerate(rules, 1))
        method.append(
            "A draw's key is tested on blind tries, and a require on starts that meet the keys."
        )
        rows = [(f"Rule {n}", [100 * times / games]) for n, (_, times) in enumerate(rules, 1)]
        figures.insert(0, Figures("How often each rule refuses", "Rule", ["Refused"], rows, "%"))
    data = {
        "different": len(different),
        "refusals": [{"rule": words, "refused": times, "tries": games} for words, times in rules],
        "draws": {name: tally.data() for name, tally in tallies.items()},
    }
    return Simulation(method, figures, data, has_bots=False)


def _refused_by_keys(lots: Sequence[Lot], tries: int, chance: Chance) -> Iterator[tuple[str, int]]:
    random = chance.fractions()
    for stack in (Stack(lot.draws) for lot in lots):
        parts = *stack.bases, *stack.layers
        refused: dict[RuleName, int] = {rule.name: 0 for part in parts for rule in part.rules}
        for _ in range(tries if refused and stack.base else 0):
            for name in stack.broken_by_luck(chance, random):
                refused[name] = refused.get(name, 0) + 1
        yield from ((f"{key}, in {draw}", times) for (draw, key), times in refused.items())


def _refused_by(
    requirements: Sequence["Requirement"], lots: Sequence[Lot], tries: int, chance: Chance
) -> Iterator[tuple[str, int]]:
    names = {draw.name for each in requirements for draw in each.draws}
    needed = [lot for lot in lots if any(draw.name in names for draw in lot.draws)]
    refused = dict.fromkeys(requirements, 0)
    for number in range(tries if needed else 0):
        results = {k: v for lot in needed for k, v in lot.roll(chance.branch(number), {}).items()}
        for each in requirements:
            refused[each] += not each.is_met_by(results)
    return ((each.words, times) for each, times in refused.items())


def _number_columns(draw: Draw) -> Sequence[str]:
    items = draw.stock.items
    if draw.spec.total:
        return [column_key(draw.spec.total)]
    if draw.spec.range or all(isinstance(item, int) for item in items):
        return [""]
    columns = (
        key
        for key in draw.stock.told
        if {type(row[key]) for row in items if isinstance(row, dict) and row[key] != ""} == {int}
    )
    return list(columns)[:_MAX_COLUMNS]


def _number(item: Any, column: str) -> int:
    value = item.get(column) if isinstance(item, dict) else item
    return value if isinstance(value, int) else 0


def _mean(counts: Counter[int]) -> float:
    return sum(value * times for value, times in counts.items()) / counts.total()
