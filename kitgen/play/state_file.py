"""The file that holds a game in progress, which several programs may have open at once."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from kitgen.game.load import Game
from kitgen.game.saved_setups import Saved, pick_table, read_saved
from kitgen.problems import KitError, Report, Source, refusal
from kitgen.sources.files import display_path, read_bytes
from kitgen.systems.system import Json
from kitgen.writers.output_file import write_file

MAX_WAIT = 10  # seconds


@dataclass(frozen=True)
class TablePosition:
    """One table's state, with the game under that state's own rules."""

    game: Game
    state: Json


def beside(path: Path, suffix: str) -> Path:
    """A hidden file that goes with a state file, by whatever link that is named."""
    target = path.resolve()
    return target.parent / f".{target.name}.{suffix}"


def keys_path(path: Path, table: int) -> Path:
    """Where `serve` keeps the seats' addresses."""
    return beside(path, f"{table}.keys")


def unwritable(path: Path, error: OSError) -> KitError:
    what = f"this file cannot be written ({error.strerror or error})"
    return refusal(what, "Choose another place.", Source(display_path(path)))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    # The lock is a file of its own, since each save replaces the state file.
    place = Source(display_path(path))
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(beside(path, "lock"), MAX_WAIT, poll_interval=0.005))
        except Timeout:
            what = f"another program has held this game for over {MAX_WAIT} seconds"
            raise refusal(what, "Stop it, and try again.", place) from None
        except OSError as error:
            raise unwritable(path, error) from None
        yield


class StateFile:
    """One table of the file. The other tables are saved back as they were found.

    `prepare` checks what another program has saved, and gives it ready to be played.
    """

    def __init__(
        self,
        game: Game,
        path: Path,
        tables: list[Saved],
        own: Saved,
        prepare: Callable[[TablePosition], Json],
    ) -> None:
        self._game, self.path, self._content, self._prepare = game, path, b"", prepare
        self._take(tables, own)

    def _take(self, tables: list[Saved], own: Saved) -> None:
        self._tables: dict[int, Json] = {t.written.data["table"]: t.written.data for t in tables}
        self.position = TablePosition(own.game, own.written.data)

    @contextmanager
    def held(self) -> Iterator[TablePosition]:
        """The position as it is on disk, which no other program changes until the block ends."""
        with locked(self.path):
            self.refresh()
            yield self.position

    def refresh(self) -> None:
        """Take in what others have saved. A file that was deleted comes back at the next save."""
        if self.path.exists() and (content := read_bytes(self.path)) != self._content:
            tables = read_saved(self._game, self.path, Report(), allow_play=True)
            own = pick_table(tables, self.position.state["table"])
            state = self._prepare(TablePosition(own.game, own.written.data))
            self._take(tables, own)
            self._content = content
            if state != own.written.data:
                self.save(state)

    def save(self, state: Json) -> None:
        """Call this with the lock held."""
        tables = {**self._tables, state["table"]: state}
        lines = (json.dumps(table, ensure_ascii=False) + "\n" for table in tables.values())
        content = "".join(lines).encode(errors="replace")
        write_file(self.path, content)
        self._tables, self._content = tables, content
        self.position = replace(self.position, state=state)
