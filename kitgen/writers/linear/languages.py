"""Marks the words of a line that are in another language, with Unicode's language tags."""

import re
from collections.abc import Iterator

OPEN = "\U000e0001"
CLOSE = "\U000e0001\U000e007f"
_TAG_LETTERS = 0xE0000
_MARKED = re.compile(f"{OPEN}([\U000e0021-\U000e007e]+)([^{OPEN}]*){CLOSE}")


def marked(text: str, language: str) -> str:
    words = text.strip()
    if not (words and language):
        return text
    tag = "".join(chr(_TAG_LETTERS + ord(letter)) for letter in language)
    return text.replace(words, f"{OPEN}{tag}{words}{CLOSE}", 1)


def runs(line: str) -> Iterator[tuple[str, str]]:
    """Each stretch of the line, after its language, which is empty if it is the document's."""
    first, *rest = _MARKED.split(line)
    yield "", first
    for tag, words, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield "".join(chr(ord(letter) - _TAG_LETTERS) for letter in tag), words
        yield "", after
