"""A game kept in a file, and played a line at a time."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from kitgen.document.components import Track
from kitgen.document.words.names import EVERYONE, slug
from kitgen.game.load import Game
from kitgen.game.saved_setups import PLAY_FORMAT
from kitgen.game.setup import SETUP_FILE, Setup, roll_setup
from kitgen.kit.folder.file_names import numbered
from kitgen.kit.folder.manifest import MANIFEST
from kitgen.kit.seat_view import SeatViews
from kitgen.play import record
from kitgen.play.marks import Marks
from kitgen.play.opening import Opening
from kitgen.play.state_file import StateFile, TablePosition, locked
from kitgen.problems import KitError, Report, Source, refusal, suggest
from kitgen.sources.files import display_path, read_bytes
from kitgen.systems.session import NotYoursError, Session
from kitgen.systems.system import Json
from kitgen.systems.view import Button, Buttons, SeatPanel, Text
from kitgen.writers.output_file import write_file

QUIT = ("quit", "exit")
_HISTORY_SHOWN = 10
_MOVES_SHOWN = 5


@dataclass(frozen=True)
class Reply:
    """`move` is the number of the move that was made, if any."""

    lines: Sequence[str]
    outcome: Literal["done", "refused", "not yours"] = "done"
    move: int | None = None


class Play:
    """One table of a state file. Other tables in the file are saved back as they were."""

    def __init__(self, game: Game, path: Path, opening: Opening) -> None:
        self._views: tuple[object, SeatViews] | None = None
        with locked(path):
            self.is_new = not path.exists()
            self._open(game, path, opening)

    def _open(self, game: Game, path: Path, opening: Opening) -> None:
        report, place = Report(), Source(display_path(path))
        tables, own = opening.tables(game, path, report)
        self.file = StateFile(game, path, tables, own)
        found, system = own.written.data, own.game.system
        state: Json = found
        if "play" not in found:
            state = _as_json(system.begin(found, opening.invention, report))
        elif opening.invention.is_blank and not system.is_invented(found):
            raise refusal("this game has begun already, and not blank", "Name a new file.", place)
        if "play" in state:
            state = {**state, "play": {"format": PLAY_FORMAT, **state["play"]}}
        if game.overrides:
            state = {**state, "rules": own.game.rules}
        # A game that cannot be played is refused here, before anything is saved.
        remarks = self.session(TablePosition(own.game, state), None).remarks()
        is_a_kits = path.name == SETUP_FILE and path.with_name(MANIFEST).exists()
        if is_a_kits and not (self.is_new or "play" in found):
            remarks.append(f"The kit's own setup is kept as {_kept_copy(path).name}.")
        self.warnings = report.warnings
        verb = "Resuming" if "play" in found else "Starting"
        table = f"{verb} {game.title}, table {state['table']}, seed {state['seed']}."
        self.greeting = " ".join(filter(None, (table, *remarks)))
        if self.is_new or state != found:
            self.file.save(state)

    def views(self, position: TablePosition) -> SeatViews:
        """They last until another program puts another game in the file."""
        game, state = position.game, position.state
        key = game.rules, state["seed"], state.get("draws")
        if not self._views or self._views[0] != key:
            self._views = key, SeatViews(game, _setup_of(position))
        return self._views[1]

    def session(self, position: TablePosition, seat: str | None) -> Session:
        if position.game.system.has_moves:
            return position.game.system.session(position.state, seat)
        return Marks(position.game, self.views(position)[seat], position.state.get("play", {}))

    def log(self, position: TablePosition, seat: str | None) -> list[record.Said]:
        """The moves that a seat may hear of."""
        if seat is None or position.game.system.has_moves:
            return record.log(position.state)
        allowed: list[str | None] = [EVERYONE, slug(seat)]
        tracks = (each for each in self.views(position)[None].components if isinstance(each, Track))
        if all(track.seat in allowed for track in tracks):
            allowed.append(None)
        return [said for said in record.log(position.state) if said.seat in allowed]

    def panels(self, seat: str | None) -> list[SeatPanel]:
        """What a seat sees now, with the latest moves among it."""
        position = self.file.position
        panels = self.session(position, seat).view()
        latest = [said.sentence for said in reversed(self.log(position, seat)[-_MOVES_SHOWN:])]
        undo = Button("Undo the last move", "undo", may_undo(position.state, seat))
        parts = Buttons([undo]), Text(latest or ["None yet."])
        return [*panels[:3], SeatPanel("latest", "Latest moves", parts), *panels[3:]]

    def answer(self, line: str, seat: str | None = None) -> Reply:
        """Carry out a command of a seat, or of the referee. An illegal one changes nothing."""
        name, *words = line.split()
        with self.file.held() as position:
            session = self.session(position, seat)
            match name.lower():
                case "undo":
                    return self._undo(position, seat)
                case "history":
                    first = next((said.number for said in record.log(position.state)), 1)
                    return _history(self.log(position, seat), first, words)
                case "help" | "?":
                    return Reply([*help_lines(session), "quit: stop. Every move is saved."])
            return self._move(position.state, session, [name, *words], seat)

    def _move(self, state: Json, session: Session, words: list[str], seat: str | None) -> Reply:
        commands = {command.name: command for command in session.commands()}
        if words[0].lower() not in commands:
            hint = suggest(words[0], [*commands, "history", "undo", "help", "quit"])
            return Reply([f'"{words[0]}" is not a command. {hint}'], "refused")
        before = _as_json(session.state())
        try:
            event = commands[words[0].lower()].run(words[1:])
        except KitError as error:
            reason = str(error)
            outcome: Any = "not yours" if isinstance(error, NotYoursError) else "refused"
            return Reply([f"{reason[0].upper()}{reason[1:]} Nothing has changed."], outcome)
        setup, play = after = _as_json(session.state())
        if after == before:
            return Reply(event.lines)
        changed = {key: before[0][key] for key in setup if setup[key] != before[0][key]}
        step = {"move": " ".join(words), "seat": seat, "setup": changed, "play": before[1]}
        step["said"] = event.brief
        if not self.file.position.game.system.has_moves:
            step["seen_by"] = event.seen_by
        steps = [*record.history(state), step][-record.MAX_UNDOS :]
        log = record.log_with(state, event.brief, step.get("seen_by"))
        return Reply(event.lines, move=self._save(state, setup, play, steps, log))

    def _undo(self, position: TablePosition, seat: str | None) -> Reply:
        state = position.state
        if not record.history(state):
            return Reply(["There is nothing to undo."], "refused")
        *earlier, step = record.history(state)
        if not _is_restorable(position, step):
            damaged = "The file's record of that move is damaged, so it cannot be undone."
            return Reply([damaged], "refused")
        if not may_undo(state, seat):
            referee = position.game.system.referee.title
            return Reply([f"The last move was not yours. The {referee} can undo it."], "not yours")
        said = f"Taken back: {step.get('said', step.get('move'))}"
        log = record.log_with(state, said, step.get("seen_by"))
        number = self._save(state, step["setup"], step["play"], earlier, log)
        return Reply([said if seat else f"Took back: {step.get('move')}."], move=number)

    def _save(self, state: Json, setup: Json, play: Json, steps: list[Any], log: list[Any]) -> int:
        play = {"format": PLAY_FORMAT, **play, "history": steps, "log": log}
        self.file.save({**state, **setup, "play": play})
        return int(log[-1][0])


def _setup_of(position: TablePosition) -> Setup:
    """Moves change a start, so it is rolled again, unless a file that it needs has gone."""
    game, state = position.game, position.state
    start = None if game.system.has_moves else game.system.read(state)
    with suppress(KitError):
        start = start or roll_setup(game, state["seed"], state["table"]).start
    return Setup(game.name, state["seed"], state["table"], game.rules, start)


def _is_restorable(position: TablePosition, step: Any) -> bool:
    match step:
        case {"setup": dict(setup), "play": dict(play)}:
            problems = position.game.system.check_play({**position.state, **setup, "play": play})
            return all(problem.warning for problem in problems)
    return False


def _kept_copy(path: Path) -> Path:
    content = read_bytes(path)
    copies = (path.with_name(f"{name}.json") for name in numbered("setup.start"))
    copy = next(each for each in copies if not each.exists() or read_bytes(each) == content)
    write_file(copy, content)
    return copy


def may_undo(state: Json, seat: str | None) -> bool:
    """A seat takes back only a move of its own, and only until someone else moves."""
    steps = record.history(state)
    return bool(steps) and isinstance(steps[-1], dict) and seat in (None, steps[-1].get("seat"))


def help_lines(session: Session) -> list[str]:
    return [
        *(f"{command.example}: {command.purpose}." for command in session.commands()),
        f"history: hear the last {_HISTORY_SHOWN} moves, or give a number.",
        "undo: take back the last move.",
    ]


def _history(log: list[record.Said], first: int, words: list[str]) -> Reply:
    typed = "".join(words) or str(_HISTORY_SHOWN)
    if not (typed.isascii() and typed.isdecimal() and len(typed) < 9 and int(typed)):
        return Reply(["Give a number of moves, as in: history 20."], "refused")
    # Counted afresh, since a gap would tell a seat of a move that it did not hear.
    lines = [f"{number}. {said.sentence}" for number, said in enumerate(log, first)]
    return Reply(lines[-int(typed) :] or ["No move has been made."])


def _as_json(value: object) -> Any:
    return json.loads(json.dumps(value))
