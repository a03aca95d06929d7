"""A game made ready to serve: its state file, its seats with their addresses, and its socket."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from kitgen.game.load import Game
from kitgen.play.opening import Opening
from kitgen.play.saved_game import Play
from kitgen.play.state_file import beside
from kitgen.problems import Problem, Source, refusal
from kitgen.serve.guard import Rate
from kitgen.serve.listener import Listener, listen
from kitgen.serve.table.keys import KeyFile
from kitgen.sources.files import display_path
from kitgen.systems.session import Seat


@dataclass(frozen=True)
class SeatLink:
    """A seat as it is served. `player` is None for the referee."""

    seat: Seat
    player: str | None
    key: str
    address: str
    rate: Rate = field(default_factory=Rate)


@dataclass(frozen=True)
class ServedGame:
    """The referee's link is the last."""

    play: Play
    links: Sequence[SeatLink]
    listener: Listener
    warnings: Sequence[Problem]
    claim: BaseFileLock  # held for as long as the table is


def open_table(
    game: Game, path: Path, opening: Opening, port: int | None, *, lan: bool
) -> ServedGame:
    play = Play(game, path, opening)
    position = play.file.position
    claim = _claim(path, position.state["table"])
    keys = KeyFile(path, position.state, is_new=play.is_new)
    listener = listen(port, lan=lan, earlier=keys.port)
    warnings = [*play.warnings, *play.views(position).faults()]
    if not port and keys.port not in (None, listener.port):
        what = f"port {keys.port} is in use, so every seat's address has changed"
        warnings.append(Problem(what, "Hand out the new ones.", warning=True))
    seats = position.game.system.all_seats()
    keys.save([seat.name for seat in seats.values()], listener.port)
    links = [
        SeatLink(seat, player, key, f"{listener.origin}/{key}/")
        for (player, seat), key in zip(seats.items(), keys.keys.values(), strict=True)
    ]
    return ServedGame(play, links, listener, warnings, claim)


def _claim(path: Path, table: int) -> BaseFileLock:
    """A second server would move the first one's addresses."""
    lock = FileLock(beside(path, f"{table}.served"), 0)
    try:
        lock.acquire()
    except Timeout:
        what, hint = "this game is being served already", "Use that server, or stop it first."
        raise refusal(what, hint, Source(display_path(path))) from None
    return lock
