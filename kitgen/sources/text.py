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
    """A file's text, with `\\n` for every line end."""
    shown = display_path(path)
    text = _decode(read_bytes(path, named_at), shown, report)
    text = re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff")).removesuffix("\x1a")
    return Written(text, Source(shown, 1))


def _decode(data: bytes, shown: str, report: Report) -> str:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data.count(0) > len(data) // 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        place = Source(shown, data.count(b"\n", 0, error.start) + 1)
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        text = "\0"
    # Some valid UTF-8 beside the fault means mixed encodings, and either reading would garble it.
    if "\0" in text or not data.decode("utf-8", "ignore").isascii():
        raise refusal("the text here is not valid UTF-8", "Save the file as UTF-8 text.", place)
    cure = "If any letter comes out wrong, save it as UTF-8."
    report.add(Problem("the file is not UTF-8, so it was read as Windows-1252", cure, place, True))
    return text
