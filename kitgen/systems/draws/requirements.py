"""The expressions under `require:`, and which of them a start breaks."""

from collections.abc import Mapping, Sequence
from typing import Any

from kitgen.problems import Report, refusal, suggest
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.templates.render import Templates
from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.require_functions import Grid, RequireFunctions, Shape, Shares
from kitgen.systems.system import RequireSpec

_WORK_OF_A_TEST, _WORK_OF_A_LOOK = 100, 2


class Requirement:
    def __init__(
        self,
        spec: RequireSpec,
        draws: Sequence[Draw],
        values: Mapping[str, object],
        folder: GameFolder,
    ) -> None:
        self._templates, self._functions = Templates(folder, Report()), RequireFunctions(draws)
        self.spec, self.that, self.source = spec, spec.that, spec.that.source
        self.words = " ".join((spec.say or spec.that).split()).rstrip(".")
        names = self._templates.names(spec.that)
        self.draws = [draw for draw in draws if draw.name in names]
        self._shapes = {draw.name: Shape(draw) for draw in self.draws if draw.lengths}
        # The other draws are here only to be suggested for any name that is misspelt.
        self._values = {**self._functions.by_name(), **values, **{d.name: None for d in draws}}
        for name in sorted(names - {*self._values, "range", "dict"}):
            raise refusal(f'"{name}" is not a known name', suggest(name, self._values), self.source)
        self.work = 0  # of the last test

    def is_met_by(self, results: Mapping[str, Any]) -> bool:
        self._functions.work = 0
        values = self._values | {
            draw.name: self._value(draw, results[draw.name]) for draw in self.draws
        }
        answer = self._templates.value(self.that, values)
        if not isinstance(answer, int):
            what = f'"{self.that}" gives neither true nor false'
            raise refusal(
                what, "Compare it with something, as in: count(land, 'water') >= 3.", self.source
            )
        looks = self._functions.work + sum(draw.constraints.all_cells for draw in self.draws)
        self.work = _WORK_OF_A_TEST + self._templates.work + _WORK_OF_A_LOOK * looks
        return bool(answer)

    def _value(self, draw: Draw, result: Any) -> object:
        def share(own: Any) -> object:
            return Grid(own, self._shapes[draw.name]) if draw.lengths else own

        return (
            Shares({seat: share(own) for seat, own in result.items()})
            if draw.seats
            else share(result)
        )
