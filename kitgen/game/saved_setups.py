"""Reads saved setups, which may have been edited by hand, and checks them."""

import json
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from kitgen.game.load import Game
from kitgen.game.setup import SETUP_FORMAT, Setup
from kitgen.problems import Problem, Report, Source, refusal, series
from kitgen.sources.config.json_text import JsonObject, parse_objects
from kitgen.sources.config.yaml_text import as_written
from kitgen.sources.files import display_path, read_text
from kitgen.systems.system import is_whole, quoted

PLAY_FORMAT = 1
_NEEDED_FOR_RULES = {"format", "game", "rules", "play"}  # keys without which none can be checked


class Saved(Struct, frozen=True):
    """One table's setup as it was found, with the game under that setup's own rules."""

    game: Game
    written: JsonObject

    @property
    def setup(self) -> Setup:
        data, game = self.written.data, self.game
        return Setup(game.name, data["seed"], data["table"], game.rules, game.system.read(data))


def read_saved(game: Game, path: Path, report: Report, *, allow_play: bool = False) -> list[Saved]:
    """Every setup in a file. If any breaks the rules, the error holds all that was found."""
    objects = parse_objects(read_text(path, report))
    if not objects:
        hint = "Save one with kitgen setup --json."
        raise refusal("there is no setup in this file", hint, Source(display_path(path)))
    saved: list[Saved] = []
    games: dict[str, Game] = {}
    for written in objects:
        problems = list(_check_envelope(written.data, game, [s.written for s in saved], allow_play))
        with report.attempt():
            if _NEEDED_FOR_RULES.isdisjoint(problem.path[0] for problem in problems):
                data = written.data
                rules = {"generator": data.get("generator", 1), **data.get("rules", {})}
                if (key := json.dumps(rules)) not in games:
                    stored = as_written(rules, written.source(["rules"]))
                    games[key] = game.under_rules(stored, report)
                system = games[key].system
                problems += system.check_play(data) if "play" in data else system.check(data)
                saved.append(Saved(games[key], written))
        for problem in problems:
            report.add(problem.at(written.source(problem.path)))
    report.stop_if_failed()
    if differing := [key for key, own in saved[0].game.rules.items() if own != game.rules.get(key)]:
        report.remark(f"The setup brings its own {series(differing)}, in place of the game's.")
    if len(games) == 1 and not allow_play:
        for index, problem in saved[0].game.system.check_together([s.written.data for s in saved]):
            if not problem.warning:  # whoever saved them has been told of chance repeats
                report.add(problem.at(saved[index].written.source(problem.path)))
        report.stop_if_failed()
    return saved


def pick_table(saved: list[Saved], table: int) -> Saved:
    for one in saved:
        if one.written.data["table"] == table:
            return one
    numbers = [one.written.data["table"] for one in saved]
    held = series(numbers, "or") if len(numbers) < 9 else f"{min(numbers)} to {max(numbers)}"
    place = Source(saved[0].written.source().file)
    raise refusal(f"there is no table {table} in this file", f"Choose {held}.", place)


def _check_envelope(
    data: dict[str, object], game: Game, earlier: list[JsonObject], allow_play: bool
) -> Iterator[Problem]:
    version, table, play = data.get("format"), data.get("table"), data.get("play")
    if not is_whole(version) or version != SETUP_FORMAT:
        newer = is_whole(version) and version > SETUP_FORMAT
        hint = "Upgrade kitgen." if newer else f'Write "format": {SETUP_FORMAT}.'
        yield Problem(f"this is not a setup in format {SETUP_FORMAT}", hint, path=("format",))
        return
    if "seat" in data:
        what, hint = "this is one seat's copy of a setup", "Use the setup.json in the GM's folder."
        yield Problem(what, hint, path=("format",))
        return
    if data.get("game") != game.name:
        what = f"this setup is for {quoted(data.get('game'))}, and not {game.name}"
        yield Problem(what, 'Name that game, or change "game".', path=("game",))
    if not isinstance(data.get("seed"), str):
        yield Problem("the seed is not text", 'Write, say, "seed": "oak".', path=("seed",))
    if not is_whole(table) or table < 1:
        yield Problem(
            f"{quoted(table)} is not a table's number", "Give 1 or more.", path=("table",)
        )
    elif any(other.data.get("table") == table for other in earlier):
        yield Problem(f"table {table} is given twice", "Renumber one of them.", path=("table",))
    rules, generator = data.get("rules", {}), data.get("generator", 1)
    if not isinstance(rules, dict):
        yield Problem(
            "the rules are not a mapping", "Write {} for the usual rules.", path=("rules",)
        )
    elif not is_whole(generator) or generator != rules.get("generator", generator):
        what = f"generator {quoted(generator)} is not the one in the rules"
        yield Problem(what, "Give both the number that kitgen wrote.", path=("generator",))
    if "play" in data and not allow_play:
        what = "this is a game in progress, and not a start"
        yield Problem(what, "Use the setup.json that it began from.", path=("play",))
    elif "play" in data and not (isinstance(play, dict) and play.get("format") == PLAY_FORMAT):
        what = f"this game in progress is not in format {PLAY_FORMAT}"
        yield Problem(what, "Upgrade kitgen, if a later one saved it.", path=("play",))
