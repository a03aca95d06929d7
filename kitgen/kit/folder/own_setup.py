"""The setup of the kit in a folder, for a build that adds to that kit."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from kitgen.game.load import Game
from kitgen.game.setup import SETUP_FILE, Setup, roll_setups, setups_text, table_numbers
from kitgen.game.setup_choice import SetupChoice
from kitgen.kit.folder.manifest import MANIFEST, Manifest
from kitgen.problems import KitError, Problem, Report, Source, refusal, series
from kitgen.sources.config.json_text import parse_objects
from kitgen.sources.config.yaml_text import as_written
from kitgen.sources.files import display_path, read_text
from kitgen.systems.system import Json
from kitgen.writers.output_file import sha256


def written_rules(game: Game) -> dict[str, str]:
    """A mark for each key under `rules:`, by which a later build tells an edit from a `--set`."""
    rules = game.spec.rules or {}
    spelt = {str(key): json.dumps(each, default=str) for key, each in rules.items()}
    return {key: sha256(text.encode())[:8] for key, text in spelt.items()}


class OwnSetup(Struct, frozen=True):
    """What a kit was printed from, with any edits that have since been made under `rules:`."""

    folder: Path
    kit: Manifest
    rules: Json  # the kit's, but for those that have been edited
    rules_in_force: Json | None  # none, if the game no longer takes them
    setups: dict[int, Setup]  # by table: those that are still legal
    is_known: bool
    is_file_changed: bool

    @property
    def are_rules_edited(self) -> bool:
        old, new = self.kit.options.rules, self.rules_in_force or {}
        return self.rules != old and new != old

    def take(self, game: Game, choice: SetupChoice, report: Report) -> tuple[Game, list[Setup]]:
        """The chosen tables, under any `--set`. One that the kit lacks is rolled from its seed."""
        place = Source(display_path(self.folder / SETUP_FILE))
        if not self.is_known and choice.seed is None:
            what = "this is not as it was when the kit was built, so the kit's setup is not known"
            raise refusal(what, "Give a setup with --setup, or build the whole kit.", place)
        if self.rules_in_force is None:
            what, hint = "this kit's rules no longer fit the game", "Build the whole kit again."
            report.add(Problem(what, hint, Source(display_path(self.folder))))
        game = _under(game, self.rules, self.folder, report)
        tables = self.kit.options.tables
        if choice.tables is not None or choice.table is not None:
            tables = table_numbers(choice.tables, choice.table)
        # --set may name a file, such as a cast, that has been edited since.
        is_as_given = self.kit.setup_was_given and game.rules == self.rules_in_force
        stands = is_as_given or not game.overrides
        setups = dict(self.setups) if stands else {}
        missing = [table for table in tables if table not in setups]
        if stands and set(missing) & set(self.kit.options.tables):
            report.remark("The game has changed, so the kit's setup is rolled again from its seed.")
        setups |= {each.table: each for each in roll_setups(game, self.kit.seed, missing, report)}
        return game, [setups[table] for table in tables]

    def holds(self, setups: Sequence[Setup]) -> bool:
        """Whether each is the kit's own, or that of a further table in its room."""
        return all(
            (each.seed, each.rules) == (self.kit.seed, self.rules_in_force)
            and (each.table not in self.kit.options.tables or self._has(each))
            for each in setups
        )

    def _has(self, setup: Setup) -> bool:
        own = self.setups.get(setup.table)
        return own is not None and json.loads(own.to_json()) == json.loads(setup.to_json())

    def told(self, game: Game) -> list[str]:
        """What someone who named no setup should know of this one."""
        unusual = [
            key if isinstance(value, dict | list) else f"{key}={json.dumps(value).strip(chr(34))}"
            for key, value in (self.rules_in_force or {}).items()
            if value != game.rules.get(key)
        ]
        said = [f"Took the kit's own setup{f', with {series(unusual)}' if unusual else ''}."]
        if self.is_file_changed:
            said.append(
                f"Your changes to {SETUP_FILE} are not printed. To print them, give it to --setup."
            )
        return said


def own_setup(game: Game, folder: Path, kit: Manifest) -> OwnSetup:
    now = written_rules(game)
    then = now if kit.written_rules is None else kit.written_rules
    rules = {k: v for k, v in kit.options.rules.items() if now.get(k) == then.get(k)}
    plain = replace(game, overrides=())
    in_file = _in_file(folder / SETUP_FILE, kit)
    printed = in_file or _rolled_again(plain, folder, kit)
    in_force, setups = None, {}
    with suppress(KitError):
        ruled = _under(plain, rules, folder, Report())
        in_force, system = ruled.rules, ruled.system
        for data in printed:
            if all(problem.warning for problem in system.check(data)):
                table = data["table"]
                setups[table] = Setup(game.name, kit.seed, table, in_force, system.read(data))
    is_changed = not in_file and (folder / SETUP_FILE).exists()
    is_known = bool(printed) or not kit.setup_was_given
    return OwnSetup(folder, kit, rules, in_force, setups, is_known, is_changed)


def _under(game: Game, rules: Json, folder: Path, report: Report) -> Game:
    return game.under_rules(as_written(rules, Source(display_path(folder / MANIFEST))), report)


def _in_file(path: Path, kit: Manifest) -> Sequence[Json]:
    """Nothing, if it has been changed in more than its spacing."""
    with suppress(KitError, ValueError):
        tables = [each.data for each in parse_objects(read_text(path, Report()))]
        text = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in tables)
        if sha256(text.encode()) == kit.setup_hash:
            return tables
    return []


def _rolled_again(game: Game, folder: Path, kit: Manifest) -> Sequence[Json]:
    """Nothing, unless its seed still gives the very setup."""
    with suppress(KitError):
        game = _under(game, kit.options.rules, folder, Report())
        setups = roll_setups(game, kit.seed, kit.options.tables, Report())
        if sha256(setups_text(setups)) == kit.setup_hash:
            return [json.loads(each.to_json()) for each in setups]
    return []
