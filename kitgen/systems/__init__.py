"""Rule systems: each rolls, checks and describes the setups of one family of games."""

from importlib import import_module
from typing import Any

from kitgen.systems.system import RuleSystem

# Each name is a package here, with the class that it exports. A run imports only its own.
SYSTEMS = {"sandpile": "Sandpile", "pyramid": "Pyramid", "tables": "Tables"}


def system_named(name: str) -> type[RuleSystem[Any, Any]]:
    package = import_module(f"{__name__}.{name}")
    system: type[RuleSystem[Any, Any]] = getattr(package, SYSTEMS[name])
    return system
