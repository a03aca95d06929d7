"""The YAML that may open a Markdown file."""

import re

from kitgen.problems import KitError
from kitgen.sources.text import Written
from kitgen.sources.yaml_text import parse_yaml

_FENCED = re.compile(
    r"\s*---[ \t]*\n((?:#.*\n|\s*\n)*[\w\"' -]+:(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_ENTRY = re.compile(r"^([\w -]+):[ \t]*(.*)$", re.MULTILINE)


def split_front_matter(text: Written) -> tuple[dict[str, str], Written]:
    """The entries that are plain text, and the rest of the file. Rules round prose are neither."""
    match = _FENCED.match(text)
    if not match:
        return {}, text
    try:
        data = parse_yaml(Written(match[1], text.source))
    except KitError:  # often an unquoted colon in the title
        lines = [line for line in match[1].splitlines() if line.strip()]
        entries = _ENTRY.findall(match[1])
        data = {k: v.strip("\"' ") for k, v in entries} if len(entries) * 2 > len(lines) else None
    if not isinstance(data, dict):
        return {}, text
    plain = {k.strip().lower(): " ".join(v.split()) for k, v in data.items() if isinstance(v, str)}
    return plain, Written(text[match.end() :], text.source.below(match[0].count("\n")))
