"""Starts a new game's folder, from the starter or from a copy of another game."""

import json
import os
import re
import shutil
import unicodedata
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from kitgen.game.load import load_game
from kitgen.game.ruleset import GAME_FILE
from kitgen.problems import Source, refusal
from kitgen.sources.files import display_path
from kitgen.sources.game_folder import GameFolder

SCHEMA = "game.schema.json"
_SCHEMA_LINE = f"# yaml-language-server: $schema={SCHEMA}\n"


def new_game(folder: Path, origin: str | None = None) -> list[str]:
    """Make the folder, whole or not at all, and give the names of its files."""
    source = (
        load_game(origin).folder if origin else Path(str(files("kitgen.templates"))) / "starter"
    )

    def fill(staged: Path) -> None:
        if staged.is_relative_to(source.resolve()):
            place = Source(display_path(folder))
            raise refusal("this is inside the game to be copied", "Name another folder.", place)
        ignore = partial(_left_behind, GameFolder(source))
        shutil.copytree(source, staged, ignore=ignore, copy_function=shutil.copyfile)

    return new_folder(folder, fill, retitle=not origin)


def new_folder(folder: Path, fill: Callable[[Path], None], *, retitle: bool = False) -> list[str]:
    """`fill` makes a folder with a game in it, which is then named and moved into place."""
    place = Source(display_path(folder))
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise refusal("this is already in use", "Name a new or empty folder.", place)
        target = folder.resolve()
        # Not by mkdtemp, whose files Windows would keep private to their owner.
        staged = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            fill(staged)
            _rename(staged / GAME_FILE, target.name, retitle=retitle)
            (staged / SCHEMA).write_bytes(files("kitgen.data").joinpath(SCHEMA).read_bytes())
            target.mkdir(exist_ok=True)
            for entry in list(staged.iterdir()):
                entry.rename(target / entry.name)
        finally:
            shutil.rmtree(staged, ignore_errors=True)
    except OSError as error:
        what = f"the folder cannot be made ({error.strerror or error})"
        raise refusal(what, "Name a place that you may write to.", place) from None
    return sorted(entry.name for entry in target.iterdir())


def _left_behind(game: GameFolder, folder: str, names: list[str]) -> set[str]:
    """What is no part of the game. A link is copied as what it leads to, if that is the game's."""
    left = shutil.ignore_patterns(".*", "__pycache__", "output")(folder, names)
    for path in (Path(folder, name) for name in names if name not in left):
        game.file(path.relative_to(game.path).as_posix())
        if path.is_symlink() and Path(folder).resolve().is_relative_to(path.resolve()):
            what = "this is a link to a folder that holds it"
            raise refusal(what, "Remove the link.", Source(display_path(path)))
    return left


def _rename(path: Path, folder_name: str, *, retitle: bool) -> None:
    """Edit lines, not parsed YAML, so that the comments stay."""
    plain = unicodedata.normalize("NFKD", folder_name).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall(r"[a-z0-9]+", plain))[:64] or "game"
    title = " ".join(re.split(r"[-_\s]+", folder_name)).strip().title() or "Game"
    text = path.read_text(encoding="utf-8-sig").removeprefix(_SCHEMA_LINE)
    text = re.sub(
        r"(?m)^name: *\S+", f"name: {json.dumps(name) if name == 'null' else name}", text, count=1
    )
    if retitle:
        quoted = json.dumps(title, ensure_ascii=False)
        text = re.sub(r"(?m)^title: .*", lambda _: f"title: {quoted}", text, count=1)
    path.write_text(_SCHEMA_LINE + text, encoding="utf-8", newline="\n")
