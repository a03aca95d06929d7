"""Runs liblouis's `lou_translate`, which has no maintained Python binding."""

import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator

from kitgen.problems import KitError, refusal

BLANK_CELL = "\u2800"

# This is unicode.dis and a few cells more. Without them, 3.24 leaves some Ukrainian and Belarusian
# letters in print.
_DISPLAY = "ru-unicode.dis"
_CELLS_AS_TYPED = "braille-patterns.cti"  # which not every table includes
# lou_translate silently cuts a line at 2,048 bytes in and 2,048 cells out.
_MAX_PIECE_LENGTH = 200
_MAX_CELLS = 2040
# Before liblouis 3.29, UEB joins numbers that a space separates: "2 6-sided" reads as 26-sided.
_BETWEEN_NUMBERS = re.compile(r"(?<=\d )(?=\d)")
_INSTALL = (
    "On Debian or Ubuntu, run: sudo apt install liblouis-bin. "
    "On macOS, run: brew install liblouis. "
    "On Windows, unpack a release from https://liblouis.io/downloads/, add its bin folder to PATH, "
    "and set LOUIS_TABLEPATH to its tables folder."
)


def translate(texts: Iterable[str], table: str) -> dict[str, str]:
    """Each line of text in Unicode braille, from one process."""
    pieces = {
        text: [piece for run in _BETWEEN_NUMBERS.split(text) for piece in _pieces(run)]
        for text in texts
    }
    lines = list(dict.fromkeys(piece for each in pieces.values() for piece in each))
    braille = dict(zip(lines, _run(lines, table), strict=True)) if lines else {}
    return {text: "".join(braille[piece] for piece in each) for text, each in pieces.items()}


def _pieces(text: str) -> Iterator[str]:
    """Cut after a space where there is one, so that contractions are as in the whole."""
    start = 0
    while len(text) - start > _MAX_PIECE_LENGTH:
        end = text.rfind(" ", start, start + _MAX_PIECE_LENGTH) + 1 or start + _MAX_PIECE_LENGTH
        yield text[start:end]
        start = end
    if text:
        yield text[start:]


def _run(lines: list[str], table: str) -> list[str]:
    program = shutil.which("lou_translate")
    if program is None:
        raise refusal("braille needs liblouis, and its lou_translate was not found", _INSTALL)
    # A backslash starts an escape, and a bad escape empties the whole line.
    typed = "".join(f"{line}\n" for line in lines).replace("\\", "\\\\").encode()
    command = [program, "--forward", f"{_DISPLAY},{table},{_CELLS_AS_TYPED}"]
    try:
        done = subprocess.run(command, input=typed, capture_output=True, check=False)
    except OSError as error:
        raise refusal(f"lou_translate could not be run ({error.strerror})", _INSTALL) from None
    braille = done.stdout.decode(errors="replace").replace("\r\n", "\n").split("\n")[:-1]
    # It exits with 0 even when it has no table, so the lines are what tell.
    if done.returncode or len(braille) != len(lines) or max(map(len, braille)) > _MAX_CELLS:
        raise _failure(table, done.stderr.decode(errors="replace"))
    return braille


def _failure(table: str, complaint: str) -> KitError:
    if f"resolve table '{_DISPLAY}'" in complaint:
        return refusal("liblouis cannot find its tables", _INSTALL)
    hint = (
        "Name one of the files in its tables folder, such as en-ueb-g2.ctb for contracted UEB "
        "or en-ueb-g1.ctb for uncontracted."
    )
    if "resolve table" in complaint:
        return refusal(f'liblouis has no braille table "{table}"', hint)
    reason = complaint.strip().partition("\n")[0].rstrip(".") or "it gave no reason"
    return refusal(f'liblouis could not translate with the table "{table}" ({reason})', hint)
