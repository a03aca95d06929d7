"""Players' own words in a command, such as: name="Bo Li" physical=2."""

import json
import re
import unicodedata
from collections.abc import Collection

from kitgen.problems import refusal, suggest

MAX_NAME = 60
MAX_TEXT = 500
_PAIR = re.compile(r' ?([\w-]+)=("(?:[^"\\]|\\.)*+"|[^ "]*+)')


def has_pairs(line: str) -> bool:
    return bool(_PAIR.match(line))


def read_pairs(line: str, keys: Collection[str]) -> dict[str, str]:
    pairs, at = {}, 0
    while at < len(line):
        if not (match := _PAIR.match(line, at)):
            raise refusal('write each part as key="some words"', "")
        key, text, at = match[1].lower(), match[2], match.end()
        if key not in keys:
            raise refusal(f'there is no part named "{key}"', suggest(key, keys))
        try:
            pairs[key] = checked_text(json.loads(text) if text.startswith('"') else text)
        except ValueError:
            raise refusal("a backslash in quotes must be doubled", "") from None
    return pairs


def checked_text(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(text) > MAX_TEXT:
        raise refusal(f"a text has {MAX_TEXT} characters at most", "Shorten it.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise refusal("that text holds a character that cannot be shown", "Type it again.")
    return text
