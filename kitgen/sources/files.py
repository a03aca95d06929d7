"""Text files, however an editor saved them."""

import re
from importlib.resources import files
from pathlib import Path, PureWindowsPath
from typing import Self

from kitgen.problems import KitError, Problem, Report, Source, refusal, suggest
from kitgen.sources.inputs import note_input

DATA_FOLDER = Path(str(files("kitgen.data")))
MAX_FILE_BYTES = 20_000_000
_RESAVE = "save it as UTF-8"
_NOT_ASCII = re.compile(r"\w{0,12}[^\0-\x7f]\w{0,12}")
_FENCE = re.compile(r"\s*+```\w* *\n")


class Written(str):
    """Text that remembers where it starts."""

    source: Source

    def __new__(cls, text: str, source: Source) -> Self:
        written = super().__new__(cls, text)
        written.source = source
        return written


_DISK_PATH = re.compile(r"(?i)(?:file:|[a-z]:[\\/]|(?:~|\.\.|…[^\\/]*)?[\\/]\S).*[\\/].+")


def display_path(path: Path) -> str:
    """A path as short as it can be said from the current folder."""
    try:
        return str(path.absolute().relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def without_folders(text: str) -> str:
    """If it is a path on someone's disk, its file's name alone. Other text is as it was."""
    return PureWindowsPath(text).name if _DISK_PATH.fullmatch(text) else text


def title_from(path: Path) -> str:
    words = re.sub(r"[_\-\s]+", " ", path.stem).strip() or path.name
    return words[:1].upper() + words[1:]


def read_bytes(path: Path, named_at: Source | None = None, limit: int = MAX_FILE_BYTES) -> bytes:
    shown = display_path(path)
    note_input(path)
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        alike = sorted(p.name for p in path.parent.glob("*") if p.suffix == path.suffix)
        hint = suggest(path.name, alike) if alike else "Check the name and the folder."
        raise refusal(f'there is no file "{shown}"', hint, named_at) from None
    except OSError as error:
        what = f'"{shown}" cannot be read ({error.strerror})'
        raise refusal(what, "Name a file that you may open.", named_at) from None
    if len(data) > limit:
        what = f"the file is larger than the limit of {limit // 10**6} MB"
        raise refusal(what, "Split it, or check that it is the right file.", Source(shown))
    return data


def past_limit(limit: int, things: str, place: Source) -> KitError:
    what = f"there are more than the limit of {limit:,} {things}"
    return refusal(what, "Delete what is not needed, or split the file.", place)


def read_text(path: Path, report: Report, named_at: Source | None = None) -> Written:
    known = "utf-8" if path.is_relative_to(DATA_FOLDER) else None  # kitgen's own files
    return decoded(read_bytes(path, named_at), display_path(path), report, known)


def decoded(
    data: bytes, shown: str, report: Report, encoding: str | None = None, hint: str = _RESAVE
) -> Written:
    """A file's text, with `\\n` for every line end. `hint` says what to do about a bad guess."""
    chosen = encoding or _detected_encoding(data)
    try:
        text = data.decode(chosen)
        text.encode()  # a few codecs can give half a surrogate pair
    except UnicodeDecodeError as error:
        place = Source(shown, data.count(b"\n", 0, error.start) + 1)
        what = f"the text here is not valid {chosen.upper()}"
        raise refusal(what, f"Open the file and {hint}.", place) from None
    except (LookupError, ValueError):
        hint = "Name one such as utf-8, windows-1252 or shift_jis."
        raise refusal(f'"{encoding}" is not a text encoding', hint, Source(shown)) from None
    text = re.sub(r"\r\r?\n|\r", "\n", text).lstrip("\ufeff").removesuffix("\x1a")
    if not (encoding or chosen.lower().startswith("utf")) and (word := _NOT_ASCII.search(text)):
        what = f'the file is not UTF-8, so it was read as {chosen}, which gives "{word[0]}"'
        place = Source(shown, text.count("\n", 0, word.start()) + 1)
        report.add(Problem(what, f"If any letter is wrong, {hint}.", place, warning=True))
    return Written(text, Source(shown, 1))


def _detected_encoding(data: bytes) -> str:
    from chardet import EncodingEra, detect

    found = detect(data, encoding_era=EncodingEra.MODERN_WEB, max_bytes=MAX_FILE_BYTES)
    return found["encoding"] or "utf-8"  # it names none for text with control characters


def unfenced(text: Written) -> Written:
    """Without the Markdown code fence that comes with text copied from a chat or a web page."""
    opening = _FENCE.match(text)
    if not opening or not text.rstrip().endswith("\n```"):
        return text
    return Written(text.rstrip()[opening.end() : -3], text.source.below(opening[0].count("\n")))
