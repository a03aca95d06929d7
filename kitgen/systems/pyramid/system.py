"""The pyramid as a rule system. What a roll does not need is imported when it is used."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict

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
from kitgen.systems.session import Seat, Session
from kitgen.systems.system import Invention, Json, RuleSystem, Simulation


class Pyramid(RuleSystem[PyramidOptions, PyramidStart]):
    options_type = PyramidOptions
    has_moves = moves_follow_on = True
    referee = Seat("host", "Human Host")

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

    def seats(self) -> list[Seat]:
        from kitgen.systems.pyramid.position import seat_name

        return [Seat(seat_name(each), str(each), each.side) for each in self.options.invaders]

    def begin(self, state: Json, invention: Invention, report: Report) -> Json:
        from kitgen.systems.pyramid.blank_start import blank_start

        if invention.is_blank:
            setup, play = blank_start(self.options, invention.files, self._folder, report).to_json()
            return {**state, **setup, "play": play}
        cast = self.options.cast
        if cast in ("blank", "random", state.get("rules", {}).get("cast", cast)):
            return state
        # --set names a cast, and the setup was rolled with another.
        return {**state, **asdict(self.roll(Chance(state["seed"], state["table"]), report))}

    def is_invented(self, state: Json) -> bool:
        return state.get("play", {}).get("blank") is True

    def session(self, state: Json, seat: str | None = None) -> Session:
        from kitgen.systems.pyramid.moves import PyramidSession
        from kitgen.systems.pyramid.position import PyramidPosition

        chance = Chance(str(state.get("seed")), str(state.get("table")), "play")
        position = PyramidPosition(self.read(state), state.get("play", {}), self.options)
        return PyramidSession(position, chance, seat)

    def _read_own_cast(
        self, folder: GameFolder, report: Report
    ) -> tuple[Setting | None, tuple[Person, ...]]:
        from kitgen.systems.pyramid.own_cast import read_own_cast

        return read_own_cast(self.options, folder, report)
