"""A game kept in a file, and played a line at a time."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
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
from kitgen.play.state_file import StateFile, TablePosition, keys_path, locked
from kitgen.problems import KitError, Report, Source, refusal, suggest
from kitgen.sources.files import display_path, read_bytes
from kitgen.systems.session import NotYoursError, Session
from kitgen.systems.system import Json
from kitgen.systems.view import Button, Buttons, News, SeatPanel, Text
from kitgen.writers.output_file import write_file

QUIT = ("quit", "exit")
_HISTORY_SHOWN = 10
_MOVES_SHOWN = 5


@dataclass(frozen=True)
class Reply:
    """`move` is the number of the move that was made, if any."""

    lines: Sequence[str]
    outcome: Literal["done", "refused", "not yours", "stale"] = "done"
    move: int | None = None


class Play:
    """One table of a state file. Other tables in the file are saved back as they were."""

    def __init__(self, game: Game, path: Path, opening: Opening) -> None:
        self._views: tuple[object, SeatViews] | None = None
        with locked(path):
            self._open(game, path, opening)

    def _open(self, game: Game, path: Path, opening: Opening) -> None:
        report, place = Report(), Source(display_path(path))
        is_new = not path.exists()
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
        if is_a_kits and not (is_new or "play" in found):
            remarks.append(f"The kit's own setup is kept as {_kept_copy(path).name}.")
        self.warnings = report.warnings
        verb = "Resuming" if "play" in found else "Starting"
        table = f"{verb} {game.title}, table {state['table']}, seed {state['seed']}."
        self.greeting = " ".join(filter(None, (table, *remarks)))
        if is_new:  # so that the last game's players are not let in
            keys_path(path, state["table"]).unlink(missing_ok=True)
        if is_new or state != found:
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

    def panels(self, position: TablePosition, seat: str | None) -> list[SeatPanel]:
        """What a seat sees: the panel that leads its turn, the news, and the rest."""
        lead, *others = self.session(position, seat).view()
        may_undo = record.may_undo(position.state, seat)
        last = record.in_words(record.history(position.state)[-1]) if may_undo else ""
        undo = Buttons("undo", [Button("Undo the last move", "undo", may_undo, last)])
        counted = enumerate(self.log(position, seat), record.first_number(position.state))
        latest = [f"{number}. {said.news}" for number, said in counted][: -_MOVES_SHOWN - 1 : -1]
        moves = SeatPanel("moves", "Latest moves", [Text(latest or ["None yet."])], is_folded=True)
        return [lead, SeatPanel("latest", "News", [News(), undo, moves]), *others]

    def answer(self, line: str, seat: str | None = None) -> Reply:
        """Carry out a command of a seat, or of the referee. An illegal one changes nothing."""
        with self.file.held() as position:
            reply = self.act(line, seat)
            if reply.move and line.split()[0].lower() == "undo":  # a prompt hears what was typed
                move = record.history(position.state)[-1].get("move")
                return replace(reply, lines=[f"Took back: {move}."])
            return reply

    def act(self, line: str, seat: str | None, *, is_stale: bool = False) -> Reply:
        """Call this with the file held. A line that `is_stale` may ask, but not move."""
        name, *words = line.split()
        position = self.file.position
        session = self.session(position, seat)
        match name.lower():
            case "undo":
                return self._too_late(seat) if is_stale else self._undo(position, seat)
            case "history":
                return _history(
                    self.log(position, seat), record.first_number(position.state), words
                )
            case "help" | "?":
                return Reply([*help_lines(session), "quit: stop. Every move is saved."])
        return self._move(session, [name, *words], seat, is_stale=is_stale)

    def _too_late(self, seat: str | None) -> Reply:
        latest = [f"Latest: {said.news}" for said in self.log(self.file.position, seat)[-1:]]
        return Reply(
            ["That press did nothing, since the game had just moved on.", *latest], "stale"
        )

    def _move(
        self, session: Session, words: list[str], seat: str | None, *, is_stale: bool
    ) -> Reply:
        commands = {command.name: command for command in session.commands()}
        if words[0].lower() not in commands:
            hint = suggest(words[0], [*commands, "history", "undo", "help", "quit"])
            return Reply([f'"{words[0]}" is not a command. {hint}'], "refused")
        before = _as_json(session.state())
        try:
            event = commands[words[0].lower()].run(words[1:])
        except KitError as error:
            if is_stale:
                return self._too_late(seat)
            reason = str(error)
            outcome: Any = "not yours" if isinstance(error, NotYoursError) else "refused"
            return Reply([f"{reason[0].upper()}{reason[1:]} Nothing has changed."], outcome)
        setup, play = after = _as_json(session.state())
        if after == before:
            return Reply(event.lines)
        if is_stale:
            return self._too_late(seat)
        state = self.file.position.state
        changed = {key: before[0][key] for key in setup if setup[key] != before[0][key]}
        step = {"move": " ".join(words), "seat": seat, "setup": changed, "play": before[1]}
        step |= {"said": event.brief, "seen_by": event.seen_by, "reveals": event.reveals}
        steps = [*record.history(state), step][-record.MAX_UNDOS :]
        log = record.log_with(state, event.brief, event.seen_by, self._title(seat))
        return Reply(event.lines, move=self._save(state, setup, play, steps, log))

    def _title(self, seat: str | None) -> str:
        return self.file.position.game.system.all_seats()[seat].title

    def _undo(self, position: TablePosition, seat: str | None) -> Reply:
        state = position.state
        if not record.history(state):
            return Reply(["There is nothing to undo."], "refused")
        *earlier, step = record.history(state)
        if not _is_restorable(position, step):
            damaged = "The file's record of that move is damaged, so it cannot be undone."
            return Reply([damaged], "refused")
        if not record.may_undo(state, seat):
            why = "A roll stands" if seat == step.get("seat") else "The last move was not yours"
            return Reply([f"{why}. The {self._title(None)} can undo it."], "not yours")
        said = f"{self._title(seat)} takes back this move: {record.in_words(step)}"
        log = record.log_with(state, said, step.get("seen_by"), self._title(seat))
        return Reply([said], move=self._save(state, step["setup"], step["play"], earlier, log))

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
