"""Gives a position its session: that of its rule system, or else the one for any game."""

from contextlib import suppress
from pathlib import Path
from random import Random

from kitgen.game.saved_setups import PLAY_FORMAT
from kitgen.game.setup import Setup, roll_setup
from kitgen.kit.equipment.build import equipment_of
from kitgen.kit.seat_view import SeatViews
from kitgen.play.state_file import TablePosition
from kitgen.problems import KitError, Source
from kitgen.sources.files import display_path
from kitgen.systems.session import Session
from kitgen.systems.system import Json
from kitgen.systems.tabletop.equipment import Equipment, among
from kitgen.systems.tabletop.layout import check_position, laid_out
from kitgen.systems.tabletop.session import TabletopSession


class Tables:
    """What is composed for a game lasts until another program puts another in the file."""

    def __init__(self, path: Path, random: Random) -> None:
        self._path, self._random = path, random
        self._views: tuple[object, SeatViews] | None = None
        self._equipment: tuple[SeatViews, Equipment] | None = None

    def views(self, position: TablePosition) -> SeatViews:
        game, state = position.game, position.state
        key = game.system.options, state["seed"], state.get("draws")
        if not self._views or self._views[0] != key:
            self._views = key, SeatViews(game, _setup_of(position))
        return self._views[1]

    def _equipment_for(self, position: TablePosition) -> Equipment:
        views = self.views(position)
        if not self._equipment or self._equipment[0] is not views:
            self._equipment = views, equipment_of(views)
        return self._equipment[1]

    def session(self, position: TablePosition, seat: str | None) -> Session:
        if position.game.system.has_moves:
            return position.game.system.session(position.state, seat)
        play = position.state.get("play", {})
        return TabletopSession(self._equipment_for(position), play, seat, self._random)

    def prepared(self, position: TablePosition) -> Json:
        """Its state, with any deck that is not yet on the table shuffled and dealt."""
        state, play = position.state, position.state.get("play", {})
        if position.game.system.has_moves:
            return state
        equipment, place = self._equipment_for(position), Source(display_path(self._path))
        if problems := [each.at(place) for each in check_position(equipment, play)]:
            raise KitError(*problems)
        laid = laid_out(equipment, play, self._random)
        return state if laid == play else {**state, "play": {"format": PLAY_FORMAT, **laid}}

    def is_sound(self, position: TablePosition) -> bool:
        problems = list(position.game.system.check_play(position.state))
        if not position.game.system.has_moves:
            problems += check_position(self._equipment_for(position), position.state["play"])
        return all(problem.warning for problem in problems)

    def hears_every_mark(self, position: TablePosition, seat: str | None) -> bool:
        """Whether it may hear a move whose record does not say who may."""
        tracks = () if position.game.system.has_moves else self._equipment_for(position).tracks
        return all(among(seat, track.seen_by) for track in tracks)


def _setup_of(position: TablePosition) -> Setup:
    """Moves change a start, so it is rolled again, unless a file that it needs has gone."""
    game, state = position.game, position.state
    start = None if game.system.has_moves else game.system.read(state)
    with suppress(KitError):
        start = start or roll_setup(game, state["seed"], state["table"]).start
    return Setup(game.name, state["seed"], state["table"], game.rules, start)
