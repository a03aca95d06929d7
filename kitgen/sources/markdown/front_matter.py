"""The YAML or TOML that may open a Markdown file."""

import re

from kitgen.problems import KitError, series
from kitgen.sources.config.yaml_text import parse_yaml
from kitgen.sources.files import Written

_FENCED = re.compile(
    r"\s*---[ \t]*\n((?:#.*\n|\s*\n)*[\w\"' -]+:(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n((?:.*\n)*?)\+\+\+[ \t]*(?:\n|\Z)")
_TIME_OF_DAY = re.compile(r"(?<=^\d{4}-\d\d-\d\d)[T ]\d\d:.*")
_ENTRY = re.compile(r"^([\w -]+):[ \t]*(.*)$", re.MULTILINE)


def split_front_matter(text: Written) -> tuple[dict[str, Written], Written]:
    """The entries that are words, and the rest of the file. Rules round prose are neither."""
    match = _FENCED.match(text) or _TOML.match(text)
    if not match:
        return {}, text
    start = text.source.below(text.count("\n", 0, match.start(1)))
    data = _toml(match[1]) if match.re is _TOML else _yaml(Written(match[1], start))
    if not isinstance(data, dict) or _is_prose(data):
        return {}, text
    entries = {
        key.strip().lower(): Written(words, getattr(key, "source", start))
        for key, value in data.items()
        if (words := _TIME_OF_DAY.sub("", " ".join(_words(value).split())))
    }
    return entries, Written(text[match.end() :], text.source.below(match[0].count("\n")))


def _is_prose(data: dict[str, object]) -> bool:
    """Such as "Goal: be the last one left." between two rules, or nothing but a # line."""
    keys_open_sentences = all(key[:1].isupper() and key.lower() != "title" for key in data)
    return not data or (keys_open_sentences and any(str(v).endswith(".") for v in data.values()))


def _words(value: object) -> str:
    """Authors may be listed, each with a name among other details."""
    if isinstance(value, list):
        return series(filter(None, map(_words, value)))
    if isinstance(value, dict):
        return _words(value.get("name"))
    return "" if value is None else str(value)


def _yaml(text: Written) -> object:
    try:
        return parse_yaml(text)
    except KitError:  # often an unquoted colon in the title
        lines = [line for line in text.splitlines() if line[:1].strip(" -#")]
        entries = _ENTRY.findall(text)
        return {k: v.strip("\"' ") for k, v in entries} if len(entries) * 2 > len(lines) else None


def _toml(text: str) -> object:
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None
