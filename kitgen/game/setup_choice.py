"""Which setups a build is for: those that a seed gives, or those of a file."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from msgspec import Struct, field

from kitgen.game.load import Game
from kitgen.game.saved_setups import pick_table, read_saved
from kitgen.game.setup import Setup, new_seed, roll_setups, table_numbers
from kitgen.problems import Report, Source, refusal


class SetupChoice(Struct, frozen=True):
    seed: str | None = None
    file: Path | None = None
    tables: int | None = None
    table: int | None = None
    # Its choice is kept, so that each build of a --watch has the same seed.
    spare_seed: Callable[..., str] = field(default_factory=lambda: cache(new_seed))

    def setups(self, game: Game, report: Report, *, has_secret: bool) -> tuple[Game, list[Setup]]:
        """With the game under their rules."""
        if self.file is not None:
            return self._saved(game, self.file, report)
        numbers = table_numbers(self.tables, self.table)
        if self.table and self.seed is None:
            what = "a table cannot be printed again without its seed"
            hint = "Add --seed with the one in setup.json."
            raise refusal(what, hint, Source("--table"))
        seed = self.spare_seed(guards_a_secret=has_secret) if self.seed is None else self.seed
        return game, roll_setups(game, seed, numbers, report)

    def _saved(self, game: Game, path: Path, report: Report) -> tuple[Game, list[Setup]]:
        if self.seed is not None or self.tables is not None:
            what = "a saved setup brings its own seed and tables"
            raise refusal(what, "Leave out --seed and --tables.", Source("--setup"))
        saved = read_saved(game, path, report)
        saved = saved if self.table is None else [pick_table(saved, self.table)]
        table_numbers(len(saved), None)
        for other in saved:
            if other.game.rules != saved[0].game.rules:
                what = "this table's rules differ from the first's, and a kit has one rulebook"
                place = other.written.source(["rules"])
                raise refusal(what, "Print it alone, with --table.", place)
        return saved[0].game, [one.setup for one in saved]
