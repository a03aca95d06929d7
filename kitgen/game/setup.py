"""Setups: rolled from a seed, checked, and written as JSON."""

import json
import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, fields
from hashlib import sha256
from typing import Any

from kitgen.game.ruleset import Ruleset
from kitgen.problems import KitError, Report, Source, refusal
from kitgen.systems.chance import Chance
from kitgen.systems.system import is_whole

SETUP_FILE = "setup.json"
SETUP_FORMAT = 1
MAX_TABLES = 1000
MAX_NEW_SEED = 55  # characters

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

    @property
    def code(self) -> str:
        """Stands for the seed on players' pieces. Its 20 bits tell tables apart, and no more."""
        digits = f"{Chance('code', self.seed, self.table).below(10**6):06}"
        return f"#{digits[:3]}-{digits[3:]}"

    def known_as(self, *, hiding_seed: bool) -> str:
        """A secret has few values, and each could be tried against a digest of the start alone."""
        start = json.dumps(self.start, sort_keys=True, default=_keys)
        name, digested = (self.code, self.seed + start) if hiding_seed else (self.seed, start)
        return f"{name} {sha256(digested.encode()).hexdigest()[:8]}"

    def seats_copy(self, seat: str, seen: Any) -> bytes:
        """`setup.json` with only what a seat has seen. The rules, too, may give a secret away."""
        head = {"format": SETUP_FORMAT, "game": self.game, "table": self.table, "seat": seat}
        known = head | {"code": self.known_as(hiding_seed=True)} | _keys(seen)
        return f"{json.dumps(known, ensure_ascii=False)}\n".encode()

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


def new_seed(*, guards_a_secret: bool = False) -> str:
    """One that can be read aloud. A secret needs one that cannot be guessed: that has 69 bits."""
    if not guards_a_secret:
        return f"{_word()}-{_word()}-{secrets.randbelow(90) + 10}"
    return "-".join([*(f"{_word()}-{secrets.randbelow(900) + 100}" for _ in range(4)), _word()])


def _word() -> str:
    return secrets.choice(_SEED_WORDS)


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
    seed, setups, saved = checked_seed(seed), [], []
    for table in tables:
        if not is_whole(table) or table < 1:
            raise refusal(f"{table!r} is not a table's number", "Give an int from 1 up.")
        start = game.system.roll_table(seed, table, report)
        setups.append(Setup(game.name, seed, table, game.rules, start))
        saved.append(json.loads(setups[-1].to_json()))
        if broken := [p for p in game.system.check(saved[-1]) if not p.warning]:
            place = Source(f"the setup of seed {seed}, table {table}")
            raise KitError(*(problem.at(place) for problem in broken))
    report.add(*(problem for _, problem in game.system.check_together(saved)))
    return setups
