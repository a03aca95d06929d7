"""Rule systems: each rolls, checks and describes the setups of one family of games."""

from typing import Any

from kitgen.systems.pyramid import Pyramid
from kitgen.systems.sandpile import Sandpile
from kitgen.systems.system import RuleSystem
from kitgen.systems.tables import Tables

SYSTEMS: dict[str, type[RuleSystem[Any, Any]]] = {
    "sandpile": Sandpile,
    "pyramid": Pyramid,
    "tables": Tables,
}
