"""Finds the table that a game starts from, or resumes."""

from dataclasses import dataclass, field
from pathlib import Path

from kitgen.game.load import Game
from kitgen.game.saved_setups import Saved, pick_table, read_saved
from kitgen.game.setup import SETUP_FILE, checked_seed, new_seed, roll_setups
from kitgen.kit.compose import has_secret
from kitgen.kit.folder.file_names import default_folder
from kitgen.problems import Report, Source, refusal
from kitgen.sources.config.json_text import parse_objects
from kitgen.sources.files import Written, display_path
from kitgen.systems.system import Invention


@dataclass(frozen=True)
class Opening:
    """With `can_repeat`, the options that began a game also resume it, and none are needed."""

    setup: Path | None = None
    seed: str | None = None
    table: int | None = None
    invention: Invention = field(default_factory=Invention)
    can_repeat: bool = False

    def tables(self, game: Game, path: Path, report: Report) -> tuple[list[Saved], Saved]:
        """Every table that the state file is to hold, and the one that is played."""
        if self.setup and self.seed is not None:
            what = "a saved setup brings its own seed"
            raise refusal(what, "Leave out --seed or --setup.", Source("--setup"))
        if not path.exists():
            own = self._new(game, path, report)
            return [own], own
        saved = read_saved(game, path, report, allow_play=True)
        own = self._picked(saved, path)
        if (self.setup or self.seed) and not (self.can_repeat and self._began(game, own)):
            hint = "Leave out --setup and --seed to go on with it, or name a new file."
            raise refusal("this game has begun already", hint, Source(display_path(path)))
        return saved, own

    def _new(self, game: Game, path: Path, report: Report) -> Saved:
        origin = self.setup or default_folder(game.name) / SETUP_FILE
        if self.seed is None and (self.setup or origin.exists()):
            return self._picked(read_saved(game, origin, report, allow_play=True), origin)
        needs_no_kit = self.can_repeat or self.invention.is_blank or not game.system.has_moves
        if self.seed is None and not needs_no_kit:
            hint = "Copy a kit's setup.json to it, or start it with --setup FILE or --seed TEXT."
            raise refusal("there is no such file", hint, Source(display_path(path)))
        seed = new_seed(guards_a_secret=has_secret(game)) if self.seed is None else self.seed
        (setup,) = roll_setups(game, seed, [1 if self.table is None else self.table], report)
        return Saved(game, parse_objects(Written(setup.to_json(), Source("--seed")))[0])

    def _picked(self, saved: list[Saved], origin: Path) -> Saved:
        if self.table is None and len(saved) > 1:
            what = f"there are {len(saved)} tables in this file"
            raise refusal(what, "Choose one with --table.", Source(display_path(origin)))
        return saved[0] if self.table is None else pick_table(saved, self.table)

    def _began(self, game: Game, own: Saved) -> bool:
        seed: str = own.written.data["seed"]
        if self.setup is None:
            return checked_seed(self.seed or "") == seed
        starts = read_saved(game, self.setup, Report(), allow_play=True)
        return any(start.written.data["seed"] == seed for start in starts)
