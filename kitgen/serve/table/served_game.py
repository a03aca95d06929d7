"""A game made ready to serve: its state file, its seats with their addresses, and its socket."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from kitgen.game.load import Game
from kitgen.play.opening import Opening
from kitgen.play.saved_game import Play
from kitgen.play.state_file import beside, unwritable
from kitgen.problems import Problem, Source, refusal
from kitgen.serve.guard import Rate
from kitgen.serve.listener import Listener, listen
from kitgen.serve.table.keys import KeyFile
from kitgen.sources.files import display_path
from kitgen.systems.session import Seat


@dataclass(frozen=True, eq=False)
class SeatLink:
    """A seat as it is served. `player` is None for the referee."""

    seat: Seat
    player: str | None
    key: str
    address: str
    rate: Rate = field(default_factory=Rate)


class ServedGame:
    """The referee's link is the last."""

    def __init__(self, play: Play, keys: KeyFile, listener: Listener, claim: BaseFileLock) -> None:
        self.play, self.listener, self._keys = play, listener, keys
        self._port, self._origin = listener.port, listener.origin  # which a closed socket forgets
        self._claim = claim  # held for as long as the table is
        self.links: Sequence[SeatLink] = ()
        self.follow()

    def follow(self, revoked: str = "") -> None:
        """Give addresses to the seats of whatever game the file now holds."""
        position = self.play.file.position
        seats = position.game.system.all_seats()
        names = (seat.name for seat in seats.values())
        keys = self._keys.keys(position.state, names, self._port, revoked).values()
        known = {link.key: link for link in self.links}
        self.links = [
            known.get(key) or SeatLink(seat, player, key, f"{self._origin}/{key}/")
            for (player, seat), key in zip(seats.items(), keys, strict=True)
        ]

    @property
    def warnings(self) -> list[Problem]:
        play, earlier = self.play, self._keys.port
        warnings = [*play.warnings, *play.views(play.file.position).faults()]
        if earlier not in (None, self._port):
            what = f"this game was served on port {earlier}, so every seat's address has changed"
            warnings.append(Problem(what, "Hand out the new ones.", warning=True))
        return warnings


def open_table(
    game: Game, path: Path, opening: Opening, port: int | None, *, lan: Sequence[str]
) -> ServedGame:
    play = Play(game, path, opening)
    table = play.file.position.state["table"]
    claim, keys = _claim(path, table), KeyFile(path, table)
    return ServedGame(play, keys, listen(port, lan=lan, earlier=keys.port), claim)


def _claim(path: Path, table: int) -> BaseFileLock:
    """A second server would move the first one's addresses."""
    lock = FileLock(beside(path, f"{table}.served"), 0)
    try:
        lock.acquire()
    except Timeout:
        what, hint = "this game is being served already", "Use that server, or stop it first."
        raise refusal(what, hint, Source(display_path(path))) from None
    except OSError as error:
        raise unwritable(path, error) from None
    return lock
