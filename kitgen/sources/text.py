"""Text files, however an editor saved them."""

import codecs
import re
from pathlib import Path
from typing import Self

from kitgen.problems import Problem, Report, Source, refusal, suggest

LARGEST_FILE = 20_000_000

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OLD_ENCODINGS = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "mac_roman"),
    *("cp932", "gb18030", "cp950", "cp949"),
)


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


def inside(folder: Path, name: str, named_at: Source | None) -> Path:
    """A file that a game names, which must lie in the game's folder."""
    path = folder / name.strip().replace("\\", "/")
    if "\0" in name or not path.resolve().is_relative_to(folder.resolve()):
        what = f'"{name}" is outside the game\'s folder'
        raise refusal(what, "Move the file into the folder, and name it from there.", named_at)
    return path


def read_bytes(path: Path, named_at: Source | None = None) -> bytes:
    shown = display_path(path)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        alike = sorted(p.name for p in path.parent.glob("*") if p.suffix == path.suffix)
        cure = suggest(path.name, alike) if alike else "Check the name and the folder."
        raise refusal(f'there is no file "{shown}"', cure, named_at) from None
    except OSError as error:
        what = f'"{shown}" cannot be read ({error.strerror})'
        raise refusal(what, "Name a file that you may open.", named_at) from None
    if len(data) > LARGEST_FILE:
        what = f"the file is larger than the limit of {LARGEST_FILE // 10**6} MB"
        raise refusal(what, "Split it, or check that it is the right file.", Source(shown))
    return data


def read_text(path: Path, report: Report, named_at: Source | None = None) -> Written:
    return decoded(read_bytes(path, named_at), display_path(path), report)


def decoded(
    data: bytes, shown: str, report: Report, encoding: str | None = None, otherwise: str = ""
) -> Written:
    """A file's text, with `\\n` for every line end. `otherwise` also cures a bad guess."""
    cure = f"save it as UTF-8{otherwise and f', or {otherwise}'}."
    chosen = encoding or _evident_encoding(data)
    try:
        text = data.decode(chosen)
    except UnicodeDecodeError as error:
        place = Source(shown, data.count(b"\n", 0, error.start) + 1)
        guess = _old_encoding(data) if chosen == "utf-8" and not encoding else None
        if not guess:
            what = f"the text here is not valid {chosen.upper()}"
            raise refusal(what, f"Open the file and {cure}", place) from None
        what = f"the file is not UTF-8, so it was read as {guess.replace('cp125', 'Windows-125')}"
        report.add(Problem(what, f"If any letter is wrong, {cure}", place, warning=True))
        text = data.decode(guess)
    except (LookupError, ValueError):
        cure = "Name one such as utf-8, windows-1252 or shift_jis."
        raise refusal(f'"{encoding}" is not a text encoding', cure, Source(shown)) from None
    text = re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff")).removesuffix("\x1a")
    return Written(text, Source(shown, 1))


def _evident_encoding(data: bytes) -> str:
    for mark, name in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return name
    if data.count(0) > len(data) // 4:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return "utf-8"


def _old_encoding(data: bytes) -> str | None:
    """Windows-1252, unless whole words of high bytes show another script."""
    if b"\0" in data:
        return None
    if re.search(rb"[\x80-\xff]{4}", data) or re.search(rb"[\x81\x8d\x8f\x90\x9d]", data):
        from charset_normalizer import from_bytes

        best = from_bytes(data, cp_isolation=list(_OLD_ENCODINGS)).best()
        return best.encoding if best and not _mixes_in_utf_8(data) else None
    return None if _mixes_in_utf_8(data) else "cp1252"


def _mixes_in_utf_8(data: bytes) -> bool:
    """Much valid UTF-8 beside the fault means two encodings, and either reading garbles one."""
    valid = sum(not character.isascii() for character in data.decode("utf-8", "ignore"))
    return valid * 2 >= data.decode("utf-8", "replace").count("\ufffd")
