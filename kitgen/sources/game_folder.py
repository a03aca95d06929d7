"""A game's folder, which is all that its files may reach. Every read of a game is checked here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from kitgen.problems import Source, refusal
from kitgen.sources.inputs import sought


@dataclass(frozen=True)
class GameFolder:
    path: Path
    encoding: str | None = None  # of its spreadsheets, if the user has named one
    swaps: Mapping[Path, str] = field(default_factory=dict, compare=False)  # for translated files

    def file(self, name: str, named_at: Source | None = None) -> Path:
        """Refuses a name, or a link, that leads out of the folder."""
        path = self.path / name.strip().replace("\\", "/")
        try:
            within = path.resolve().is_relative_to(self.path.resolve())
        except (OSError, RuntimeError, ValueError):  # a loop of links, or an impossible name
            within = False
        if not within:
            what = f'"{name}" is outside the game\'s folder'
            raise refusal(what, "Move the file into the folder, and name it from there.", named_at)
        swap = self.swaps and self.swaps.get(path.resolve())
        return GameFolder(self.path).file(swap, named_at) if swap else sought(path)
