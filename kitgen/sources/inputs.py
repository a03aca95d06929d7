"""The files that a command has read, so that it writes over none, and those it has looked for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING

from kitgen.problems import Source, refusal

if TYPE_CHECKING:
    from kitgen.document.geometry.shapes import Picture

_read: ContextVar[set[Path] | None] = ContextVar("read", default=None)
_sought: ContextVar[set[Path] | None] = ContextVar("sought", default=None)
_pictures: ContextVar[list[tuple[str, Picture]] | None] = ContextVar("pictures", default=None)


@contextmanager
def noting_inputs() -> Iterator[set[Path]]:
    token = _read.set(read := set[Path]())
    try:
        yield read
    finally:
        _read.reset(token)


def note_input(path: Path) -> None:
    if (read := _read.get()) is not None:
        read.add(path.absolute())


@contextmanager
def noting_sought() -> Iterator[set[Path]]:
    token = _sought.set(paths := set[Path]())
    try:
        yield paths
    finally:
        _sought.reset(token)


def sought(path: Path) -> Path:
    """Notes a file or folder that may not be there yet, so that a preview sees it come."""
    if (paths := _sought.get()) is not None:
        paths.add(path.absolute())
    return path


@contextmanager
def noting_pictures() -> Iterator[list[tuple[str, Picture]]]:
    pictures: list[tuple[str, Picture]] = []
    token = _pictures.set(pictures)
    try:
        yield pictures
    finally:
        _pictures.reset(token)


def note_picture(name: str, picture: Picture) -> Picture:
    """So that a preview can search by its name."""
    if (pictures := _pictures.get()) is not None:
        pictures.append((name, picture))
    return picture


def inputs_among(paths: Iterable[Path]) -> list[Path]:
    read = {_identity(path) for path in _read.get() or ()} - {None}
    return [path for path in paths if _identity(path) in read]


def refuse_inputs(targets: Iterable[Path]) -> None:
    if read := inputs_among(targets):
        what = f'writing "{read[0]}" would overwrite what is being read'
        raise refusal(what, "Name another file or folder.", Source("--out"))


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for one file under any name, whatever its links and capitals."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
