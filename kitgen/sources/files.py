"""Text files, however an editor saved them."""

import codecs
import re
from itertools import islice
from pathlib import Path
from typing import Self

from kitgen.problems import Problem, Report, Source, refusal, suggest

MAX_FILE_BYTES = 20_000_000

# UTF-32 comes before UTF-16, since its little-endian mark begins with the other's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OLD_ENCODINGS = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "mac_roman"),
    *("cp932", "gb18030", "cp950", "cp949"),
)
_LINE_WITH_HIGH_BYTES = re.compile(rb"(?<![^\r\n])[^\r\n\x80-\xff]*+[\x80-\xff][^\r\n]*+")
_HIGH_WORD = re.compile(rb"[\x80-\xff]{4,}|(?:[\x81-\x9f][\x40-\xfc]){3,}")
_FENCE = re.compile(r"\s*+```\w* *\n")


class Written(str):
    """Text that remembers where it starts."""

    source: Source

    def __new__(cls, text: str, source: Source) -> Self:
        written = super().__new__(cls, text)
        written.source = source
        return written


def display_path(path: Path) -> str:
    """A path as short as it can be said from the current folder."""
    try:
        return str(path.absolute().relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def read_bytes(path: Path, named_at: Source | None = None) -> bytes:
    shown = display_path(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        alike = sorted(p.name for p in path.parent.glob("*") if p.suffix == path.suffix)
        hint = suggest(path.name, alike) if alike else "Check the name and the folder."
        raise refusal(f'there is no file "{shown}"', hint, named_at) from None
    except OSError as error:
        what = f'"{shown}" cannot be read ({error.strerror})'
        raise refusal(what, "Name a file that you may open.", named_at) from None
    if len(data) > MAX_FILE_BYTES:
        what = f"the file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB"
        raise refusal(what, "Split it, or check that it is the right file.", Source(shown))
    return data


def read_text(path: Path, report: Report, named_at: Source | None = None) -> Written:
    return decoded(read_bytes(path, named_at), display_path(path), report)


def decoded(
    data: bytes, shown: str, report: Report, encoding: str | None = None, otherwise: str = ""
) -> Written:
    """A file's text, with `\\n` for every line end. `otherwise` also hints a bad guess."""
    hint = f"save it as UTF-8{otherwise and f', or {otherwise}'}."
    marked = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    chosen = marked or encoding or _unmarked_encoding(data)
    try:
        text = data.decode(chosen)
        text.encode()  # a few codecs can give half a surrogate pair
    except UnicodeDecodeError as error:
        place = Source(shown, data.count(b"\n", 0, error.start) + 1)
        guess = _old_encoding(data) if chosen == "utf-8" and not (encoding or marked) else None
        if not guess:
            what = f"the text here is not valid {chosen.upper()}"
            raise refusal(what, f"Open the file and {hint}", place) from None
        what = f"the file is not UTF-8, so it was read as {guess.replace('cp125', 'Windows-125')}"
        report.add(Problem(what, f"If any letter is wrong, {hint}", place, warning=True))
        text = data.decode(guess)
    except (LookupError, ValueError):
        hint = "Name one such as utf-8, windows-1252 or shift_jis."
        raise refusal(f'"{encoding}" is not a text encoding', hint, Source(shown)) from None
    for line_end in "\r\r\n", "\r\n", "\r":
        text = text.replace(line_end, "\n")
    return Written(text.lstrip("\ufeff").removesuffix("\x1a"), Source(shown, 1))


def unfenced(text: Written) -> Written:
    """Without the Markdown code fence that comes with text copied from a chat or a web page."""
    opening = _FENCE.match(text)
    if not opening or not text.rstrip().endswith("\n```"):
        return text
    return Written(text.rstrip()[opening.end() : -3], text.source.below(opening[0].count("\n")))


def _unmarked_encoding(data: bytes) -> str:
    """UTF-16 shows by its NULs, which fall on every other byte."""
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > max(len(data) // 50, 2 * min(even, odd), 1):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _old_encoding(data: bytes) -> str | None:
    """Windows-1252, unless whole words of high bytes, or bytes that it lacks, show otherwise."""
    if b"\0" in data or _mixes_in_utf_8(data):
        return None
    sample = b"\n".join(line[0] for line in islice(_LINE_WITH_HIGH_BYTES.finditer(data), 500))
    high = len(sample) - len(sample.decode("ascii", "ignore"))
    in_words = sum(map(len, _HIGH_WORD.findall(sample)))
    usable = [name for name in _OLD_ENCODINGS if _decodes(data, name)]
    if "cp1252" in usable and in_words * 3 < high:
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=usable).best()
    return best.encoding if best and best.encoding in usable else None


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _mixes_in_utf_8(data: bytes) -> bool:
    """Valid UTF-8 beside the fault means two encodings, and either reading garbles one."""
    lines = (line[0] for line in islice(_LINE_WITH_HIGH_BYTES.finditer(data), 20_000))
    valid = [_decodes(line, "utf-8") for line in lines]
    return sum(valid) * 5 >= len(valid)
