"""Runs a game's bots, and gives their results as lines, JSON or a document."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kitgen.document import tree
from kitgen.game.load import Game
from kitgen.game.setup import checked_seed, new_seed
from kitgen.kit.job.options import OutputOptions, prepare_job
from kitgen.kit.standalone.document import job_for, save_document
from kitgen.pieces.drawings.charts import bar_chart
from kitgen.problems import Report, Source, counted, refusal, series
from kitgen.systems.chance import Chance
from kitgen.systems.system import Figures, Simulation

SIMULATION_FORMAT = 1
MAX_GAMES = 100_000
_OF_STARTS = "These are starts, and no game was played. Equal totals need not mean equal chances."
_OF_BOTS = "Bots are not playtests. They show what the rules allow, and not what people enjoy."


@dataclass(frozen=True)
class Trial:
    game: Game
    seed: str
    games: int
    results: Simulation

    def to_json(self) -> str:
        head = {"format": SIMULATION_FORMAT, "game": self.game.name, "seed": self.seed}
        method = {"games": self.games, "rules": self.game.rules, "note": self._caveat}
        return json.dumps({**head, **method, **self.results.data}, ensure_ascii=False)

    def lines(self) -> list[str]:
        lines = [self._summary(), *self.results.method]
        for figures in self.results.figures:
            rows = _cells(figures)
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            lines += ["", f"{figures.title}:"]
            for label, *cells in rows:
                numbers = (cell.rjust(w) for cell, w in zip(cells, widths[1:], strict=True))
                lines.append(f"  {label.ljust(widths[0])}  {'  '.join(numbers)}")
        return [*lines, "", self._caveat]

    def document(self) -> tree.Document:
        title = f"{self.game.title}: simulation"
        options = (
            each
            for each in self.game.rules.items()
            if each[0] != "draws" and each[1] not in (None, [])
        )
        rules = ", ".join(f"{key} {_spoken(value)}" for key, value in options)
        blocks: tree.Blocks = (
            tree.Paragraph((self._summary(),), "lead"),
            tree.Note("Take care", (tree.Paragraph((self._caveat,)),)),
            *(tree.Paragraph((line,)) for line in self._method()),
            tree.Paragraph((f"Options: {rules}.",), "small"),
            *map(_section, self.results.figures),
        )
        section = tree.Section(tree.Heading((title,)), blocks)
        return tree.Part(title, "", (section,), "handout", type_size=11).alone("en")

    def _method(self) -> Sequence[str]:
        return [" ".join(self.results.method)] if self.results.has_bots else self.results.method

    @property
    def _caveat(self) -> str:
        return _OF_BOTS if self.results.has_bots else _OF_STARTS

    def _summary(self) -> str:
        bots = f"{counted(self.games, 'game')} by bots"
        made = bots if self.results.has_bots else counted(self.games, "start")
        return f"{self.game.title}: {made}, from the seed {self.seed}."


def run_trial(
    game: Game, seed: str | None, games: int, out: Path | None, paper: str | None, report: Report
) -> Trial:
    """Play the games and, if a file is named, write their report to it."""
    options = OutputOptions(paper=paper)
    job = job_for(out, options, game.look) if out else prepare_job(options, game.look)
    seed = new_seed() if seed is None else checked_seed(seed)
    if not 1 <= games <= MAX_GAMES:
        what = f"{games:,} is outside the limit on games"
        raise refusal(what, f"Give 1 to {MAX_GAMES:,}.", Source("--games"))
    starts = (game.system.roll(Chance(seed, table), report) for table in range(1, games + 1))
    trial = Trial(game, seed, games, game.system.simulate(starts, Chance(seed, "bots")))
    if out:
        save_document(trial.document(), out, job, report)
    return trial


def _spoken(value: object) -> str:
    if isinstance(value, dict):
        return " and ".join(f"{item} for {key}" for key, item in value.items())
    if not isinstance(value, list):
        return str(value)
    is_a_range = len(value) == 2 and all(isinstance(end, int) for end in value)
    return " to ".join(map(str, value)) if is_a_range else series(value)


def _number(value: float, unit: str) -> str:
    return f"{value:.0f}{unit}" if unit else f"{round(value, 1):g}"


def _cells(figures: Figures) -> list[list[str]]:
    rows = [[label, *(_number(v, figures.unit) for v in values)] for label, values in figures.rows]
    return [[figures.label, *figures.series], *rows]


def _section(figures: Figures) -> tree.Section:
    peaks = []
    for index, name in enumerate(figures.series):
        label, values = max(figures.rows, key=lambda row: row[1][index])
        peaks.append(f"{name} is highest, at {_number(values[index], figures.unit)}, for {label}.")
    opening = f"A bar chart of the next table, grouped by {figures.label.lower()}."
    description = f"{opening} {' '.join(peaks)}"
    chart = bar_chart(figures.series, figures.rows, figures.label, figures.unit)
    header, *rows = _cells(figures)
    table = tree.plain_table(header, rows, row_headers=True, align="right")
    return tree.Section(tree.Heading((figures.title,)), (tree.Drawing(chart, description), table))
