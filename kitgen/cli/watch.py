"""Waits for the files of a game to be saved."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from kitgen.problems import Source, refusal, to_install

_QUIET_MILLISECONDS = 150


def saves(watched: Sequence[Path], ignored: Sequence[Path]) -> Iterator[None]:
    """Yields once when watching has begun, and then after each save."""
    if find_spec("watchfiles") is None:
        hint = to_install("watchfiles")
        raise refusal("watching needs the extra named watch", hint, Source("--watch"))
    from watchfiles import Change, DefaultFilter, watch

    usual = DefaultFilter()

    def matters(change: Change, name: str) -> bool:
        path = Path(name).resolve()
        is_output = any(
            path.is_relative_to(out.resolve()) or out.resolve().is_relative_to(path)
            for out in ignored
        )
        is_watched = any(path.is_relative_to(each.resolve()) for each in watched)
        is_hidden = path.name.startswith(".")
        return is_watched and not is_output and not is_hidden and usual(change, name)

    # Editors save by replacing a file, which only a watch on its folder sees.
    folders = {path if path.is_dir() else path.resolve().parent for path in watched}
    while True:
        begun_on = _identities(folders)
        changes = watch(
            *folders,
            watch_filter=matters,
            step=_QUIET_MILLISECONDS,
            rust_timeout=_QUIET_MILLISECONDS,
            yield_on_timeout=True,
        )
        next(changes)  # so that a save during the first build is not missed
        yield
        for changed in changes:
            if _identities(folders) not in (begun_on, None):
                break  # a folder was replaced, and the watch is still on the old one
            if changed:
                yield
        else:
            return


def _identities(folders: Iterable[Path]) -> list[int] | None:
    try:
        return [folder.stat().st_ino for folder in folders]
    except OSError:
        return None
