"""The pyramid as a rule system."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from kitgen.engine.chance import Chance
from kitgen.problems import Report, refusal, suggest
from kitgen.systems.pyramid import values
from kitgen.systems.pyramid.check import check_start
from kitgen.systems.pyramid.model import (
    Person,
    Prospects,
    PyramidOptions,
    PyramidStart,
    Rider,
    Setting,
)
from kitgen.systems.pyramid.roll import roll_cast, roll_riders, roll_setting
from kitgen.systems.pyramid.tables import Tables
from kitgen.systems.pyramid.words import start_lines
from kitgen.systems.system import Finding, Json, RuleSystem


class Pyramid(RuleSystem[PyramidOptions, PyramidStart]):
    options_type = PyramidOptions

    def __init__(self, options: PyramidOptions, folder: Path, report: Report) -> None:
        super().__init__(options, folder, report)
        self._tables = Tables(folder, options.generator, report)
        choices = ["random", *self._tables.setting_names]
        if options.setting not in choices:
            what = f'there is no setting named "{options.setting}"'
            raise refusal(what, suggest(options.setting, choices), options.source("setting"))
        if options.cast not in ("blank", "random"):
            cure = suggest(options.cast, ("blank", "random"))
            raise refusal(f'cast cannot be "{options.cast}"', cure, options.source("cast"))

    def roll(self, chance: Chance) -> PyramidStart:
        name = self.options.setting
        if name == "random":
            name = chance.branch("which setting").pick(self._tables.setting_names)
        table = self._tables.setting(name)
        setting = roll_setting(chance.branch("setting"), table)
        cast = roll_cast(chance.branch("cast"), table, self._tables.traits(), self.options)
        riders = roll_riders(chance.branch("riders"), cast, self.options)
        return PyramidStart(setting, cast, tuple(riders))

    def check(self, setup: Json) -> Iterator[Finding]:
        return check_start(setup, self.options)

    def read(self, setup: Json) -> PyramidStart:
        return PyramidStart(
            read_setting(setup["setting"]),
            tuple(map(read_person, setup["cast"])),
            tuple(Rider(r["side"], r["player"], r.get("host")) for r in setup["riders"]),
        )

    def describe(self, start: PyramidStart) -> list[str]:
        return start_lines(start)

    def rule_values(self) -> Mapping[str, object]:
        return values.rule_values(self.options)

    def start_values(self, start: PyramidStart) -> Mapping[str, object]:
        return values.start_values(start, self.options)


def read_setting(setting: Json) -> Setting:
    bugs, cyber = (
        Prospects(side["advantage"], side["hindrance"])
        for side in (setting["bugs"], setting["cyber"])
    )
    return Setting(setting["name"], setting["description"], tuple(setting["aspects"]), bugs, cyber)


def read_person(card: Json) -> Person:
    return Person(
        card["name"],
        card["phrase"],
        tuple(card["traits"]),
        card["rank"],
        card["physical"],
        card["mental"],
        card.get("superior"),
        card.get("rival"),
    )
