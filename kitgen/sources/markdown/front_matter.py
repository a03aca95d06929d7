"""The YAML or TOML that may open a Markdown file."""

import json
import re

from kitgen.problems import KitError, Report, series
from kitgen.sources.elements import repairs
from kitgen.sources.files import Written

_FENCED = re.compile(
    r"\s*---[ \t]*\n((?:#.*\n|\s*\n)*[\w\"' -]+:(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n((?:.*\n)*?)\+\+\+[ \t]*(?:\n|\Z)")
# It opens with a key in small letters and has no paragraphs, or else every line is one of YAML's.
_LIKE_SETTINGS = re.compile(r"[a-z_][\w-]*:(?:.+\n|\n(?!\n))*+|(?:(?:[\w-]+:.*|[\s#-].*|)\n)*+")
_PLAIN_ENTRY = re.compile(r"""(?m)^([\w-]+) *[:=] *["']?(\w[^"\n]*?)["']? *$""")
_TIME_OF_DAY = re.compile(r"(?<=^\d{4}-\d\d-\d\d)[T ]\d\d:.*")
# People leave a value unquoted though it holds a colon or opens with a sign, which YAML forbids.
_UNQUOTED = re.compile(r"""(?m)^([\w -]+:[ \t]+)([^\s"'\[{#].*:(?: .*)?|[#@*%`]\S.*)$""")


def split_front_matter(text: Written, report: Report) -> tuple[dict[str, Written], Written]:
    """The entries that are words, and the rest of the file. Rules round prose are neither."""
    match = _FENCED.match(text) or _TOML.match(text)
    if not match:
        return {}, text
    import tomllib  # most files need neither parser

    from kitgen.sources.config.yaml_text import parse_yaml

    start = text.source.below(text.count("\n", 0, match.start(1)))
    quoted = _UNQUOTED.sub(lambda m: m[1] + json.dumps(m[2], ensure_ascii=False), match[1])
    try:
        data = tomllib.loads(match[1]) if match.re is _TOML else parse_yaml(Written(quoted, start))
    except (KitError, ValueError, RecursionError):
        if match.re is _FENCED and not _LIKE_SETTINGS.fullmatch(match[1]):
            return {}, text
        report.add(repairs.BAD_FRONT_MATTER.at(start))
        data = dict(_PLAIN_ENTRY.findall(match[1]))  # one of them may say that the page is private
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
