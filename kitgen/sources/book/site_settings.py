"""The pages that a site's or a vault's settings exclude."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml
from pathspec import GitIgnoreSpec

from kitgen.problems import Report, refusal
from kitgen.sources.book.unpublished import is_unpublished
from kitgen.sources.files import read_text


def patterns_in(folder: Path) -> GitIgnoreSpec:
    patterns: list[str] = []
    for name, read in _SETTINGS.items():
        if (path := folder / name).is_file():
            text = read_text(path, Report())
            try:
                patterns += read(_parsed(text, path.suffix) or {})
                GitIgnoreSpec.from_lines(patterns)
            except (yaml.YAMLError, ValueError, TypeError, AttributeError, RecursionError) as error:
                line = getattr(getattr(error, "problem_mark", None), "line", 0)
                what = "these settings cannot be read, so the pages that they exclude are not known"
                hint = "Correct them, or name the book's files one by one."
                raise refusal(what, hint, text.source.below(line)) from None
    return GitIgnoreSpec.from_lines(patterns)


def _parsed(text: str, suffix: str) -> Any:
    if suffix in (".yml", ".yaml"):
        return yaml.load(text, yaml.BaseLoader)  # which passes over MkDocs' Python tags
    return tomllib.loads(text) if suffix == ".toml" else json.loads(text)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _from_root(pattern: str) -> str:
    return pattern if pattern.startswith("*") else "/" + pattern.removeprefix("./").lstrip("/")


def _jekyll(settings: Any) -> Iterator[str]:
    for entry in _listed(settings.get("exclude")):
        yield from map(_from_root, entry.split(", "))
    for default in _listed(settings.get("defaults")):
        if is_unpublished(default.get("values") or {}):
            yield _from_root((default.get("scope") or {}).get("path") or "*")


def _mkdocs(settings: Any) -> Iterator[str]:
    docs = Path(settings.get("docs_dir", "docs")).as_posix()
    lines = f"{settings.get('exclude_docs', '')}\n{settings.get('draft_docs', '')}".split("\n")
    for plugin in _listed(settings.get("plugins")):
        with suppress(TypeError, KeyError):  # any other plugin
            lines += map(_from_root, _listed(plugin["exclude"]["glob"]))
    for line in filter(None, (re.sub(r"(^|\s)#.*", "", line).strip() for line in lines)):
        sign, pattern = ("!", line[1:]) if line.startswith("!") else ("", line)
        anywhere = "" if "/" in pattern.rstrip("/") else "**/"
        yield f"{sign}{_from_root(f'{docs}/{anywhere}')}{pattern.lstrip('/')}"


def _quarto(settings: Any) -> Iterator[str]:
    rendered = _listed((settings.get("project") or {}).get("render"))
    return (_from_root(each[1:]) for each in rendered if each.startswith("!"))


def _obsidian(settings: Any) -> Iterator[str]:
    excluded = (*_listed(settings.get("userIgnoreFilters")), *_listed(settings.get("excluded")))
    return map(_from_root, (*excluded, *_listed(settings.get("folder"))))


_SETTINGS = {
    **dict.fromkeys(("_config.yml", "_config.yaml", "_config.toml"), _jekyll),
    **dict.fromkeys(("mkdocs.yml", "mkdocs.yaml"), _mkdocs),
    "_quarto.yml": _quarto,
    **{f".obsidian/{name}.json": _obsidian for name in ("app", "publish", "templates")},
}
