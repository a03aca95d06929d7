"""Has Tesseract read a page that is only a picture."""

import os
import shutil
import subprocess
from collections import Counter
from functools import cache
from io import BytesIO
from itertools import groupby
from statistics import median

from PIL import Image

from kitgen.problems import refusal
from kitgen.sources.pdf.contents import Glyph, Setting
from kitgen.sources.pdf.page import SCANNED, Box, Omission, Style

HOW_TO_GET = (
    "Install Tesseract, and run this again: apt install tesseract-ocr, brew install tesseract, "
    "or winget install UB-Mannheim.TesseractOCR."
)
DPI = 300
_MIN_WORDS, _MIN_CONFIDENCE, _MAX_SECONDS, _MAX_LANGUAGES = 8, 60, 180, 3
_MAX_WORD, _SURE = 40, 90
_ALIKE = 1.3  # sizes within this of the usual are taken for it


def has_tesseract() -> bool:
    return shutil.which("tesseract") is not None


def _run(*arguments: str, given: bytes = b"") -> str:
    command, single = [shutil.which("tesseract") or "", *arguments], {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command,
            input=given,
            capture_output=True,
            check=True,
            timeout=_MAX_SECONDS,
            env=os.environ | single,
        )
    except (OSError, subprocess.SubprocessError) as error:
        what = "Tesseract could not read a page that has no text"
        raise refusal(what, "Check that `tesseract --list-langs` names a language.") from error
    return done.stdout.decode(errors="replace")


@cache
def _languages() -> str:
    """With many, it is slow and confuses them."""
    names = [name for name in _run("--list-langs").splitlines()[1:] if name not in ("osd", "equ")]
    return os.environ.get("TESSERACT_LANG") or (
        "+".join(names) if 0 < len(names) <= _MAX_LANGUAGES else "eng"
    )


def recognised(image: Image.Image, scale: float, omitted: Counter[Omission]) -> list[Glyph]:
    """Each is a word. There are none if the page seems to be art."""
    image.convert("L").save(file := BytesIO(), "PPM")
    table = _run(
        "stdin",
        "stdout",
        "--dpi",
        str(round(scale * 72)),
        "-l",
        _languages(),
        "tsv",
        given=file.getvalue(),
    )
    rows = [
        row
        for line in table.splitlines()[1:]
        if len(row := line.split("\t")) == 12 and row[11].strip()
    ]
    read = [_without_leader(list(words)) for _, words in groupby(rows, lambda row: row[2:5])]
    # What it doubts stays on the page as ink, and so becomes a picture.
    lines = [each for each in read if each and _is_words(each) and _is_trusted(each)]
    if sum(map(len, lines)) < _MIN_WORDS:
        return []
    omitted[Omission.ILLEGIBLE] += sum(map(len, read)) - sum(map(len, lines))
    usual, glyphs = median(_size(each) for each in lines) / scale, list[Glyph]()
    for words in lines:
        size = _size(words) / scale
        setting = Setting(
            Style(SCANNED, round(usual if 1 / _ALIKE < size / usual < _ALIKE else size)), ""
        )
        boxes = [
            Box(x, y, x + w, y + h)
            for x, y, w, h in ([int(n) / scale for n in row[6:10]] for row in words)
        ]
        baseline = min(box.bottom for box in boxes if box.height > size / 3 or box is boxes[0])
        glyphs += (
            Glyph(row[11], box, baseline, setting, 2) for row, box in zip(words, boxes, strict=True)
        )
    return glyphs


def _without_leader(words: list[list[str]]) -> list[list[str]]:
    """A row of dots is read as doubtful letters and digits, on the end of the word before it."""
    if not any(".." in row[11] for row in words):
        return words
    kept, was_doubted = [], False
    for row in words:
        is_doubted = float(row[10]) < _MIN_CONFIDENCE
        text = row[11].partition("." if is_doubted else "....")[0]
        if text and not (is_doubted and was_doubted):
            kept.append([*row[:11], text])
        was_doubted = is_doubted
    return kept


def _is_trusted(words: list[list[str]]) -> bool:
    sure = sum(len(row[11]) for row in words if float(row[10]) >= _SURE)
    return sure > _MIN_WORDS / 2 or median(float(row[10]) for row in words) >= _MIN_CONFIDENCE


def _is_words(rows: list[list[str]]) -> bool:
    """A pattern in a picture is read as one long word, or as signs."""
    text = "".join(row[11] for row in rows)
    return (
        max(len(row[11]) for row in rows) < _MAX_WORD
        and sum(map(str.isalnum, text)) > len(text) / 2
    )


def _size(words: list[list[str]]) -> float:
    """From each word's height, and whether its letters rise and fall."""

    def of(row: list[str]) -> float:
        rises = any(each.isupper() or each.isdigit() or each in "bdfhiklt" for each in row[11])
        return int(row[9]) / (
            (0.74 if rises else 0.53) + 0.21 * any(each in "gjpqy,;" for each in row[11])
        )

    return median(map(of, words))
