"""Setups: rolled from a seed, checked, and written as JSON."""

import json
import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from kitgen.game.ruleset import Ruleset
from kitgen.problems import KitError, Report, Source, refusal
from kitgen.systems.chance import Chance
from kitgen.systems.system import is_whole

SETUP_FILE = "setup.json"
SETUP_FORMAT = 1
MAX_TABLES = 1000

# Short words that are spelt as they sound, and sound unlike each other.
_SEED_WORDS = """
    acorn amber apple badger bamboo basil birch bison cactus camel canoe cobalt comet copper cotton
    dingo dragon eagle elm ember falcon fern fig garlic ginger hazel heron honey igloo ivy jade
    kettle kiwi lemon lotus magnet mango maple melon moss nutmeg oak olive otter panda pebble pepper
    piano plum rabbit radish river robin salmon silver sparrow tiger tulip velvet violet walnut
    willow wolf zebra
""".split()  # noqa: SIM905 (a list of this many strings would fill the screen)


@dataclass(frozen=True)
class Setup:
    """One table's start, which has passed its game's check."""

    game: str
    seed: str
    table: int
    rules: dict[str, Any]
    start: Any

    def to_json(self) -> str:
        """One line of `setup.json`."""
        head = {"format": SETUP_FORMAT, "game": self.game, "seed": self.seed, "table": self.table}
        rules = {"generator": self.rules["generator"], "rules": self.rules}
        return json.dumps(head | rules | _keys(self.start), ensure_ascii=False, default=_keys)


def _keys(part: Any) -> dict[str, object]:
    """Of a dataclass. `asdict` would copy every number of every board."""
    return {each.name: getattr(part, each.name) for each in fields(part)}


def setups_text(setups: Iterable[Setup]) -> bytes:
    return "".join(f"{setup.to_json()}\n" for setup in setups).encode()


def new_seed() -> str:
    """A short seed that can be read aloud."""
    return (
        f"{secrets.choice(_SEED_WORDS)}-{secrets.choice(_SEED_WORDS)}-{secrets.randbelow(90) + 10}"
    )


def table_numbers(tables: int | None, table: int | None) -> list[int]:
    """The tables that `--tables` and `--table` ask for."""
    for option, number in ("--tables", tables), ("--table", table):
        if number is not None and not 1 <= number <= MAX_TABLES:
            hint = f"Give 1 to {MAX_TABLES:,}. For more, build again with another seed."
            raise refusal(f"{number:,} is outside the limit on tables", hint, Source(option))
    if table and tables and table > tables:
        what = f"there is no table {table} among {tables}"
        raise refusal(what, "Leave out --tables to print it anyway.", Source("--table"))
    return [table] if table else list(range(1, (tables or 1) + 1))


def checked_seed(seed: str) -> str:
    if not isinstance(seed, str):
        raise refusal(f"the seed {seed!r} is not text", "Put quotes round it.", Source("--seed"))
    if not seed.strip() or any(unicodedata.category(c) == "Cs" for c in seed):
        what = "the seed is not valid Unicode text" if seed.strip() else "the seed is empty"
        raise refusal(what, "Give any text, or leave it out for a new one.", Source("--seed"))
    # However a keyboard composed an accent, it is the same seed.
    return unicodedata.normalize("NFC", seed)


def roll_setup(game: Ruleset, seed: str, table: int = 1) -> Setup:
    """The setup that a seed gives at a table. It is the same in every release."""
    return roll_setups(game, seed, [table], Report())[0]


def roll_setups(game: Ruleset, seed: str, tables: Iterable[int], report: Report) -> list[Setup]:
    seed, setups = checked_seed(seed), []
    for table in tables:
        if not is_whole(table) or table < 1:
            raise refusal(f"{table!r} is not a table's number", "Give an int from 1 up.")
        start = game.system.roll(Chance(seed, table), report)
        setups.append(Setup(game.name, seed, table, game.rules, start))
        broken = [p for p in game.system.check(json.loads(setups[-1].to_json())) if not p.warning]
        if broken:
            place = Source(f"the setup of seed {seed}, table {table}")
            raise KitError(*(problem.at(place) for problem in broken))
    return setups
