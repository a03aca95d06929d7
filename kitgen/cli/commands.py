"""The table of commands. Each is built only when it is run or listed."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup

from kitgen.cli.groups import with_groups
from kitgen.cli.help import GroupedHelp
from kitgen.cli.terminal import reporting

# Each is a module here, with a function of the same name.
_NAMES = (
    "games build serve play setup check odds simulate new preview rulebook rule cards "
    "themes calibrate schema"
)


class _Commands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        if name not in _NAMES.split():
            raise KeyError(name)
        return _command(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES.split())

    def __len__(self) -> int:
        return len(_NAMES.split())


class LazyCommands(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        settings["commands"] = _Commands()
        super().__init__(**settings)


@cache
def _command(name: str) -> Any:
    alone = typer.Typer(rich_markup_mode=None, add_completion=False)
    function = resolve_name(f"kitgen.cli.{name}:{name}")
    alone.command(cls=GroupedHelp)(with_groups(reporting(function)))
    return typer.main.get_command(alone)
