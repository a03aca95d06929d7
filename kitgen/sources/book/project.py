"""The folder that a book belongs to: a site, a vault or a repository."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath

from kitgen.sources.inputs import sought

_SIGNS = (
    *(".git", ".obsidian", "_config.yml", "_includes", "book.toml", "mkdocs.yml", "mkdocs.yaml"),
    *("docusaurus.config.js", "docusaurus.config.ts", "_config.yaml", "_quarto.yml"),
)
_SITE_FOLDERS = "", "docs", "src", "static", "public", "_includes"
_MAX_FILES_SEARCHED = 50_000


@dataclass(frozen=True)
class Project:
    """`is_certain` unless the folder is merely where the command was run."""

    root: Path
    is_certain: bool = True

    @classmethod
    def around(cls, folder: Path) -> "Project":
        """The nearest folder that a tool has marked, else the working folder, else this one."""
        folder = folder.resolve()
        too_wide = {Path(folder.anchor), Path(os.path.expanduser("~")).resolve()}  # noqa: PTH111 (it never raises)
        above = [each for each in (folder, *folder.parents) if each not in too_wide]
        for each in above:
            if any(os.path.lexists(each / sign) for sign in _SIGNS):
                return cls(each)
        working = Path.cwd().resolve()
        return cls(working, is_certain=False) if working in above else cls(folder)

    def find(self, name: str, folder: Path, *, by_name: bool = False) -> Path | None:
        """A file of the project, named from `folder` or from a site's root.

        With `by_name` it may be anywhere in the project, as in a vault.
        """
        name = name.replace("\\", "/").removeprefix("@site").lstrip("/")
        folder = folder.resolve()
        parents = [each for each in folder.parents if each.is_relative_to(self.root)]
        for base in folder, *parents, *(self.root / each for each in _SITE_FOLDERS):
            if path := self._inside(sought(base / name), self.root if self.is_certain else base):
                return path
        if not by_name or ".." in PurePosixPath(name).parts:
            return None
        alike = self._by_name.get(PurePosixPath(name).name.casefold(), [])
        ending = f"/{name.casefold()}"
        best = sorted(alike, key=lambda path: not path.as_posix().casefold().endswith(ending))
        return self._inside(best[0], self.root) if best else None

    def files(self, folder: Path) -> Iterator[Path]:
        for parent, folders, names in os.walk(folder):
            sought(Path(parent))
            folders[:] = sorted(f for f in folders if f[0] != "." and f != "node_modules")
            yield from (Path(parent, name) for name in sorted(names) if name[0] != ".")

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        paths: dict[str, list[Path]] = {}
        for path in islice(self.files(self.root), _MAX_FILES_SEARCHED):
            paths.setdefault(path.name.casefold(), []).append(path)
        return paths

    def _inside(self, path: Path, bound: Path) -> Path | None:
        """Links are followed first. Hidden files hold settings and secrets, and are no part."""
        try:
            real = path.resolve()
            parts = real.relative_to(self.root).parts
            is_hidden = any(part.startswith(".") and part != ".gitbook" for part in parts)
            return real if real.is_relative_to(bound) and real.is_file() and not is_hidden else None
        except (OSError, RuntimeError, ValueError):  # outside, a loop of links, an impossible name
            return None
