"""Rule systems: each rolls, checks and describes the setups of one family of games."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kitgen.systems.system import RuleSystem

# By the name that game.yaml gives. A run imports only its own.
SYSTEMS = {
    "sandpile": "kitgen.systems.sandpile.system:Sandpile",
    "pyramid": "kitgen.systems.pyramid.system:Pyramid",
    "tables": "kitgen.systems.draws.system:Draws",
}


def system_named(name: str) -> "type[RuleSystem[Any, Any]]":
    system: type[RuleSystem[Any, Any]] = resolve_name(SYSTEMS[name])
    return system
