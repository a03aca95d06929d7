"""A game kept in a file, and played a line at a time."""

import json
from pathlib import Path
from typing import Any

from kitgen.game.load import Game
from kitgen.game.saved_setups import PLAY_FORMAT, Saved, pick_table, read_saved
from kitgen.game.setup import SETUP_FILE, roll_setup
from kitgen.kit.manifest import MANIFEST
from kitgen.problems import KitError, Problem, Report, Source, refusal, suggest
from kitgen.sources.config.json_text import parse_objects
from kitgen.sources.files import Written, display_path
from kitgen.systems.system import Json
from kitgen.writers.output_file import write_file

QUIT = ("quit", "exit")
_MAX_UNDOS = 100


class Play:
    """One table of a state file. Other tables in the file are saved back as they were."""

    def __init__(
        self, game: Game, path: Path, *, setup: Path | None, seed: str | None, table: int | None
    ) -> None:
        report, self._path = Report(), path
        resuming = path.exists()
        if resuming and (setup or seed):
            hint = "Leave out --setup and --seed to go on with it, or name a new file."
            raise refusal("this game has begun already", hint, Source(display_path(path)))
        origin = path if resuming else setup or Path("output", game.name, SETUP_FILE)
        if seed is not None:
            line = Written(roll_setup(game, seed, table or 1).to_json(), Source("--seed"))
            saved = [Saved(game, parse_objects(line)[0])]
        elif origin.exists() or setup:
            saved = read_saved(game, origin, report, allow_play=True)
        else:
            hint = "Copy a kit's setup.json to it, or start it with --setup FILE or --seed TEXT."
            raise refusal("there is no such file", hint, Source(display_path(path)))
        if table is None and len(saved) > 1:
            what = f"there are {len(saved)} tables in this file"
            raise refusal(what, "Choose one with --table.", Source(display_path(origin)))
        own = saved[0] if table is None else pick_table(saved, table)
        self._tables = [one.written.data for one in saved if resuming or one is own]
        self._state, self._system = own.written.data, own.game.system
        self._system.session(self._state)  # so that a game with no moves is refused at once
        if resuming and path.name == SETUP_FILE and path.with_name(MANIFEST).exists():
            what = "this is a kit's own setup, and every move will change it"
            hint = "To keep it, quit, and give it to --setup with a new file for --state."
            report.add(Problem(what, hint, Source(display_path(path)), warning=True))
        self.warnings = report.warnings
        verb = "Resuming" if "play" in self._state else "Starting"
        self.greeting = (
            f"{verb} {game.title}, table {self._state['table']}, seed {self._state['seed']}. "
            "Type help for the commands."
        )
        if game.overrides or not resuming:
            self._save(self._state | {"rules": own.game.rules} if game.overrides else self._state)

    def answer(self, line: str) -> list[str]:
        """Carry out one command. An illegal one is explained, and changes nothing."""
        name, *words = line.split()
        session = self._system.session(self._state)
        commands = {command.example.split()[0]: command for command in session.commands()}
        if name.lower() == "undo":
            return [self._undo()]
        if name.lower() in ("help", "?"):
            lines = [f"{command.example}: {command.purpose}." for command in commands.values()]
            return [*lines, "undo: take back the last move.", "quit: stop. Every move is saved."]
        if name.lower() not in commands:
            hint = suggest(name, [*commands, "undo", "help", "quit"])
            return [f'"{name}" is not a command. {hint}']
        before = _as_json(session.state())
        try:
            answer = commands[name.lower()].run(words)
        except KitError as error:
            reason = str(error)
            return [f"{reason[0].upper()}{reason[1:]} Nothing has changed."]
        setup, play = after = _as_json(session.state())
        if after != before:
            changed = {key: before[0][key] for key in setup if setup[key] != before[0][key]}
            step = {"move": " ".join(line.split()), "setup": changed, "play": before[1]}
            self._save_position(setup, play, [*self._history(), step][-_MAX_UNDOS:])
        return answer

    def _history(self) -> list[Any]:
        history = self._state.get("play", {}).get("history")
        return history if isinstance(history, list) else []

    def _undo(self) -> str:
        if not self._history():
            return "There is nothing to undo."
        *earlier, step = self._history()
        parts = [step.get(key) for key in ("setup", "play")] if isinstance(step, dict) else [None]
        if not all(isinstance(part, dict) for part in parts) or any(
            not problem.warning
            for problem in self._system.check_play(
                self._state | step["setup"] | {"play": step["play"]}
            )
        ):
            return "The file's record of that move is damaged, so it cannot be undone."
        self._save_position(step["setup"], step["play"], earlier)
        return f"Took back: {step.get('move')}."

    def _save_position(self, setup: Json, play: Json, history: list[Any]) -> None:
        play = {"format": PLAY_FORMAT, **play, "history": history}
        self._save({**self._state, **setup, "play": play})

    def _save(self, state: dict[str, Any]) -> None:
        tables = [state if table is self._state else table for table in self._tables]
        lines = (json.dumps(table, ensure_ascii=False) + "\n" for table in tables)
        write_file(self._path, "".join(lines).encode(errors="replace"))
        self._tables, self._state = tables, state


def _as_json(value: object) -> Any:
    return json.loads(json.dumps(value))
