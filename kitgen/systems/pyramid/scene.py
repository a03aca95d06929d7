"""A scene that is being framed: its aim, who is in it, and what fits their dice."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from kitgen.systems.pyramid.dice import MAX_DICE
from kitgen.systems.pyramid.model import Side
from kitgen.systems.pyramid.openings import PLACES

Aim = Literal["jump", "prepare", "sabotage", "swap"]
Stat = Literal["physical", "mental"]
Factor = Literal["trait", "advantage", "hindrance"]
AIMS: tuple[Aim, ...] = get_args(Aim)
STAT_NAMES: tuple[Stat, ...] = get_args(Stat)
FACTORS: dict[Factor, int] = {"trait": 1, "advantage": 1, "hindrance": -1}
AIM_NAMES = {"jump": "Jump", "prepare": "Prepare", "sabotage": "Sabotage", "swap": "Rank change"}
PRIZE_DICE = 2
MAX_BANKED = MAX_DICE // 3  # from each side, so that no pool is too large to roll

_Count = Annotated[int, Meta(ge=0)]


class Presence(Struct, frozen=True):
    """A side's rider in a scene, by its index. With no `stat`, an opponent uses the framer's."""

    rider: _Count
    stat: Stat | None = None
    factors: tuple[Factor, ...] = ()


class Scene(Struct, frozen=True):
    """`cards` are the numbers of those whom it aims at. With none, only the aim is chosen."""

    aim: Aim
    cards: tuple[Annotated[int, Meta(ge=1, le=len(PLACES))], ...] = ()
    present: dict[Side, Presence] = {}
    banked: dict[Side, _Count] = {}
