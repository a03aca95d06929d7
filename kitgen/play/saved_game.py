"""A game kept in a file, and played a line at a time."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, Literal

from kitgen.game.load import Game
from kitgen.game.saved_setups import PLAY_FORMAT
from kitgen.game.setup import SETUP_FILE
from kitgen.kit.folder.file_names import numbered
from kitgen.kit.folder.manifest import MANIFEST
from kitgen.kit.rule_search import look_up, what_to_ask
from kitgen.kit.seat_view import SeatViews
from kitgen.play import record, undo
from kitgen.play.opening import Opening
from kitgen.play.state_file import StateFile, TablePosition, keys_path, locked
from kitgen.play.tables import Tables
from kitgen.problems import KitError, Source, refusal
from kitgen.sources.files import display_path, read_bytes
from kitgen.systems.session import NotYoursError, Session
from kitgen.systems.system import Json
from kitgen.systems.view import Button, Buttons, News, SeatPanel, Text
from kitgen.writers.linear.search import Topic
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

    def __init__(
        self, game: Game, path: Path, opening: Opening, random: Random | None = None
    ) -> None:
        self._tables = Tables(path, random or SystemRandom())
        self._log: tuple[TablePosition | None, list[record.Said]] = None, []
        with locked(path):
            self._open(game, path, opening)

    def _open(self, game: Game, path: Path, opening: Opening) -> None:
        report, place = game.new_report(), Source(display_path(path))
        is_new = not path.exists()
        tables, own = opening.tables(game, path, report)
        self.file = StateFile(game, path, tables, own, self._tables.prepared)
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
        state = self._tables.prepared(TablePosition(own.game, state))
        remarks = self.session(TablePosition(own.game, state), None).remarks()
        is_a_kits = path.name == SETUP_FILE and path.with_name(MANIFEST).exists()
        if is_a_kits and not (is_new or "play" in found):
            remarks.append(f"The kit's own setup is kept as {_kept_copy(path).name}.")
        self.warnings = report.warnings
        verb = "Resuming" if "play" in found else "Starting"
        table = f"{verb} {game.title}, table {state['table']}, seed {state['seed']}."
        if state.get("draws") == {}:  # the seed decides nothing
            table = f"{verb} {game.title}."
        self.greeting = " ".join(filter(None, (table, *remarks)))
        if is_new:  # so that the last game's players are not let in
            keys_path(path, state["table"]).unlink(missing_ok=True)
        if is_new or state != found:
            self.file.save(state)

    def views(self, position: TablePosition) -> SeatViews:
        return self._tables.views(position)

    def session(self, position: TablePosition, seat: str | None) -> Session:
        return self._tables.session(position, seat)

    def log(self, position: TablePosition, seat: str | None) -> list[record.Said]:
        """The moves that a seat may hear of, as it hears them."""
        if self._log[0] is not position:  # which every seat asks for after each move
            self._log = position, record.log(position.state)
        hears_all = self._tables.hears_every_mark(position, seat)
        known = (said for said in self._log[1] if said.by or hears_all)
        return list(filter(None, (said.heard_by(seat) for said in known)))

    def panels(self, position: TablePosition, seat: str | None) -> list[SeatPanel]:
        """What a seat sees: the panel that leads its turn, the news, and the rest."""
        lead, *others = self.session(position, seat).view()
        step = _step_to_undo(position, seat)
        last = step and record.in_words(step).heard_by(seat)
        note = last.sentence if last else ""
        if not step and undo.last_of(position.state, seat) is not None:
            note = f"Only the {self._title(None)} can undo yours now"
        button = Button("Undo the last move", "undo", bool(step), note)
        counted = enumerate(self.log(position, seat), record.first_number(self._log[1]))
        latest = [f"{n}. {said.news}" for n, said in list(counted)[: -_MOVES_SHOWN - 1 : -1]]
        moves = SeatPanel("moves", "Latest moves", [Text(latest or ["None yet."])], is_folded=True)
        return [
            lead,
            SeatPanel("latest", "News", [News(), Buttons("undo", [button]), moves]),
            *others,
        ]

    def answer(self, line: str, seat: str | None = None) -> Reply:
        """Carry out a command of a seat, or of the referee. An illegal one changes nothing."""
        with self.file.held() as position:
            reply = self.act(line, seat)
            if reply.move and line.split()[0].lower() == "undo":  # a prompt hears what was typed
                move = (_step_to_undo(position, seat) or {}).get("move")
                return replace(reply, lines=[f"Took back: {move}."])
            return reply

    def act(self, line: str, seat: str | None, *, is_stale: bool = False) -> Reply:
        """Call this with the file held. A line that `is_stale` may ask, but not move."""
        position = self.file.position
        session = self.session(position, seat)
        try:
            name, *words = session.addressed(line).split()
            match name.lower():
                case "undo":
                    return self._too_late(seat) if is_stale else self._undo(position, seat)
                case "history":
                    said = record.log(position.state) if seat is None else self.log(position, seat)
                    return _history(said, record.first_number(record.log(position.state)), words)
                case "rule" | "rules":
                    return _rule(" ".join(words), self.views(position).rules(seat))
                case "help" | "?":
                    return Reply([*help_lines(session), "quit: stop. Every move is saved."])
            commands = {command.name: command for command in session.commands()}
            if name.lower() not in commands:
                hint = _hint_for(name, [*commands, "rule", "history", "undo", "help", "quit"])
                return Reply([f'"{name}" is not a command. {hint}'], "refused")
            before = session.snapshot()
            event = commands[name.lower()].run(words)
        except KitError as error:
            return self._too_late(seat) if is_stale else _refused(error)
        if (after := session.snapshot()) == before and not event.reveals:
            return Reply(event.lines)
        if is_stale:
            return self._too_late(seat)
        step: dict[str, Any] = {
            "move": " ".join(line.split()),
            "seat": seat,
            "said": event.brief,
            "told": event.told,
        }
        step |= {"reveals": event.reveals, "changes": _as_json([*undo.changes(before, after)])}
        steps = [*record.history(position.state), step][-record.MAX_UNDOS :]
        log = record.log_with(position.state, event.brief, self._title(seat), event.told)
        return Reply(event.lines, move=self._save(after, steps, log))

    def _too_late(self, seat: str | None) -> Reply:
        latest = [f"Latest: {said.news}" for said in self.log(self.file.position, seat)[-1:]]
        return Reply(
            ["That press did nothing, since the game had just moved on.", *latest], "stale"
        )

    def _title(self, seat: str | None) -> str:
        return self.file.position.game.system.all_seats()[seat].title

    def _undo(self, position: TablePosition, seat: str | None) -> Reply:
        state, steps = position.state, list(record.history(position.state))
        if not (steps and self.log(position, seat)):
            return Reply(["There is nothing to undo."], "refused")
        if why := _obstacle(position, seat):
            return Reply([f"{why}. The {self._title(None)} can undo it."], "not yours")
        step = steps.pop(undo.last_of(state, seat) or 0)
        if not (before := self._before(position, step)):
            damaged = "The file's record of that move is damaged, so it cannot be undone."
            return Reply([damaged], "refused")
        opening, said = f"{self._title(seat)} takes back this move: ", record.in_words(step)
        told = said.told and {hearer: opening + own for hearer, own in said.told.items()}
        if "said" not in step:
            seats = (each.name for each in position.game.system.seats())
            told = {
                s: opening + said.sentence
                for s in seats
                if self._tables.hears_every_mark(position, s)
            }
        log = record.log_with(state, opening + said.sentence, self._title(seat), told)
        heard = said.heard_by(seat) or said
        return Reply([opening + heard.sentence], move=self._save(before, steps, log))

    def _before(self, position: TablePosition, step: Any) -> Json | None:
        """The state without a move, if the record of it is sound."""
        now, before = self.session(position, None).snapshot(), None
        match step:
            case {"changes": made}:
                before = undo.reverted(now, made)
            case {"setup": dict(setup), "play": dict(play)}:
                kept = {} if position.game.system.has_moves else now["play"]  # it had marks alone
                before = {"setup": setup, "play": kept | play}
        if before and all(isinstance(before.get(key), dict) for key in now):
            state = {**position.state, **before["setup"], "play": before["play"]}
            if self._tables.is_sound(replace(position, state=state)):
                return before
        return None

    def _save(self, whole: Json, steps: list[Any], log: list[Any]) -> int:
        play = {"format": PLAY_FORMAT, **whole["play"], "history": steps, "log": log}
        self.file.save({**self.file.position.state, **whole["setup"], "play": play})
        return int(log[-1][0])


def _obstacle(position: TablePosition, seat: str | None) -> str:
    return undo.obstacle(position.state, seat, in_order=position.game.system.moves_follow_on)


def _step_to_undo(position: TablePosition, seat: str | None) -> Json | None:
    index = None if _obstacle(position, seat) else undo.last_of(position.state, seat)
    step = None if index is None else record.history(position.state)[index]
    return step if isinstance(step, dict) else None


def _hint_for(name: str, commands: Sequence[str]) -> str:
    """A wild guess could be a move that nobody wants."""
    guess = get_close_matches(name.lower(), commands, 1, 0.7)
    return f'Did you mean "{guess[0]}"?' if guess else "For the commands, give: help"


def _refused(error: KitError) -> Reply:
    reason = str(error)
    outcome: Any = "not yours" if isinstance(error, NotYoursError) else "refused"
    return Reply([f"{reason[0].upper()}{reason[1:]} Nothing has changed."], outcome)


def _rule(typed: str, topics: Sequence[Topic]) -> Reply:
    if not topics:
        return Reply(["This game has no rulebook here."], "refused")
    if lines := look_up(typed, topics):
        return Reply(lines)
    missing = [f'The rules say nothing of "{typed}".'] if typed else []
    return Reply([*missing, what_to_ask(topics)], "refused" if typed else "done")


def _kept_copy(path: Path) -> Path:
    content = read_bytes(path)
    copies = (path.with_name(f"{name}.json") for name in numbered("setup.start"))
    copy = next(each for each in copies if not each.exists() or read_bytes(each) == content)
    write_file(copy, content)
    return copy


def help_lines(session: Session) -> list[str]:
    return [
        *(f"{command.example}: {command.purpose}." for command in session.commands()),
        "rule WORDS: hear the passage of the rules that is about them.",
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
