"""The pyramid as a rule system. What a roll does not need is imported when it is used."""

from collections.abc import Iterable, Iterator, Mapping

from kitgen.problems import Problem, Report, read_once, refusal, suggest
from kitgen.sources.game_folder import GameFolder
from kitgen.systems.chance import Chance
from kitgen.systems.pyramid.check import check_play, check_start
from kitgen.systems.pyramid.describe import start_lines
from kitgen.systems.pyramid.model import (
    Person,
    PyramidOptions,
    PyramidStart,
    Rider,
    Setting,
    read_person,
    read_setting,
)
from kitgen.systems.pyramid.roll import roll_cast, roll_riders, roll_setting
from kitgen.systems.pyramid.word_lists import WordLists
from kitgen.systems.system import Json, RuleSystem, Session, Simulation


class Pyramid(RuleSystem[PyramidOptions, PyramidStart]):
    options_type = PyramidOptions

    def __init__(self, options: PyramidOptions, folder: GameFolder, report: Report) -> None:
        super().__init__(options, folder, report)
        self._word_lists = WordLists(folder, options.generator)
        choices = ["random", *self._word_lists.setting_names]
        if options.setting not in choices:
            what = f'there is no setting named "{options.setting}"'
            raise refusal(what, suggest(options.setting, choices), options.source("setting"))
        # Read only for a roll, since a saved setup already holds its cast.
        self._folder, self._own_cast = folder, read_once(self._read_own_cast)

    def roll(self, chance: Chance, report: Report) -> PyramidStart:
        name, is_rolled = self.options.setting, self.options.cast in ("blank", "random")
        if name == "random" and is_rolled:
            name = chance.branch("which setting").pick(self._word_lists.setting_names)
        # A group's own cast would not suit a random setting.
        setting = Setting()
        if name != "random":
            setting = roll_setting(chance.branch("setting"), self._word_lists.setting(name, report))
        if is_rolled:
            table, traits = self._word_lists.setting(name, report), self._word_lists.traits(report)
            cast = roll_cast(chance.branch("cast"), table, traits, self.options)
        else:
            own_setting, cast = self._own_cast(self._folder, report)
            setting = own_setting or setting
        riders = roll_riders(chance.branch("riders"), cast, self.options)
        return PyramidStart(setting, cast, tuple(riders))

    def check(self, setup: Json) -> Iterator[Problem]:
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
        from kitgen.systems.pyramid.template_values import rule_values

        return rule_values(self.options)

    def start_values(self, start: PyramidStart) -> Mapping[str, object]:
        from kitgen.systems.pyramid.template_values import start_values

        return start_values(start, self.options)

    def read_whole_folder(self, report: Report) -> None:
        for name in self._word_lists.setting_names:
            with report.attempt():
                self._word_lists.setting(name, report)

    def simulate(self, starts: Iterable[PyramidStart], chance: Chance) -> Simulation:
        from kitgen.systems.pyramid.bots import simulate

        return simulate(starts, self.options, chance)

    def check_play(self, state: Json) -> Iterator[Problem]:
        return check_play(state, self.options)

    def session(self, state: Json) -> Session:
        from kitgen.systems.pyramid.moves import PyramidSession

        chance = Chance(str(state.get("seed")), str(state.get("table")), "play")
        return PyramidSession(self.read(state), state.get("play", {}), self.options, chance)

    def _read_own_cast(
        self, folder: GameFolder, report: Report
    ) -> tuple[Setting | None, tuple[Person, ...]]:
        from kitgen.systems.pyramid.own_cast import read_own_cast

        return read_own_cast(self.options, folder, report)
