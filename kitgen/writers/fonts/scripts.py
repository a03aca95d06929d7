"""What of a text is printed, and whether the fonts and the line breaker can set it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from kitgen.document.tree import Document
from kitgen.problems import Problem, Report, Source
from kitgen.sources.font_ranking import Need
from kitgen.writers.fonts.breaks import UNSPACED, has_dictionaries
from kitgen.writers.fonts.faces import FontFace
from kitgen.writers.fonts.typefaces import Typeface

_SPACES = re.compile(r"[ \t\n\r\f\v\x85\u2028\u2029]+")
_INVISIBLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2061-\u2065\u206a-\u206f\ud800-\udfff\ufeff\ufff9-\ufffc\ufffe\uffff]"
)
_SEVERAL_WORDS = re.compile(f"{UNSPACED}{{16}}")
_MAX_CHARACTERS_LISTED = 4
_LANGUAGE_OF_REGION = {"JP": "Japanese", "KR": "Korean"}  # the others write Chinese
_ALL_IN_NOTO_SANS = frozenset({"Latn", "Grek", "Cyrl"})
# Where the first word of a letter's Unicode name is not the whole of its script's.
_FIRST_OF_TWO = frozenset({"CANADIAN", "MEETEI", "OL", "OLD", "TAI", "LINEAR", "EGYPTIAN"})


def printable(text: str) -> str:
    """Text as it is set: composed, singly spaced, and without control characters."""
    if not text.isprintable() or "  " in text or "\ufffc" in text:
        text = _INVISIBLE.sub("", _SPACES.sub(" ", text))
    return unicodedata.normalize("NFC", text)


def check_script(text: str, typeface: Typeface, report: Report, source: Source | None) -> None:
    """However often a script is missing, the report tells of it once."""
    if typeface.is_western(text):
        return
    report.add(*_no_font(typeface.missing(text), typeface, source))
    if not has_dictionaries() and _SEVERAL_WORDS.search(text):
        what = "lines of Thai, Lao, Khmer or Burmese may break within a word"
        hint = "To find the words, install the extra named thai: pip install icu4py."
        report.add(Problem(what, hint, source, warning=True, topic="review", recurs=True))


def report_fonts(
    faces: Iterable[FontFace],
    boxes: Iterable[tuple[str, Typeface]],
    document: Document,
    report: Report,
) -> None:
    """For a finished file. Its boxes have been told of already, where their line was known."""
    for face in faces:
        if name := face.file.installed_as:
            report.remark(f"Used the installed font {name} for characters that the others lack.")
    if not report.failed:
        for character, typeface in boxes:
            report.add(*_no_font([character], typeface, document.parts[0].source))


def _no_font(missing: list[str], typeface: Typeface, source: Source | None) -> Iterator[Problem]:
    by_script: dict[tuple[str, str], list[str]] = {}
    for character in missing:
        kind = _script_and_cure(character, typeface.need(character))
        by_script.setdefault(kind, []).append(character)
    for (script, cure), characters in by_script.items():
        hint = f"{cure}. HTML, EPUB, text and braille need no font."
        problem = Problem(f"no font has some {script}", hint, recurs=True)
        yield problem.at(source, _listed(characters))


def _listed(characters: list[str]) -> str:
    """With their numbers, since the terminal may have no font for them either."""
    listed = [
        f"{c} U+{ord(c):04X}" if c.isprintable() else f"U+{ord(c):04X}"
        for c in characters[:_MAX_CHARACTERS_LISTED]
    ]
    return ", ".join(listed) + (", …" if characters[_MAX_CHARACTERS_LISTED:] else "")


def _script_and_cure(character: str, need: Need) -> tuple[str, str]:
    if unicodedata.category(character) == "Co":
        return "private-use characters", "Name the icon font that they were typed in with --font"
    script, font = _script_and_font(character, need)
    return script, f"Install {font}, or name a font's file with --font"


def _script_and_font(character: str, need: Need) -> tuple[str, str]:
    if need.region:
        language = _LANGUAGE_OF_REGION.get(need.region, "Chinese")
        return f"{language} characters", f"Noto Sans {need.region}"
    words = unicodedata.name(character, "").split()
    if not (need.script and words):
        return "symbols", "Noto Sans Symbols 2, Noto Sans Math or Noto Color Emoji"
    name = " ".join(words[: 2 if words[0] in _FIRST_OF_TWO else 1]).title()
    font = "Noto Sans" if need.script in _ALL_IN_NOTO_SANS else f"Noto Sans {name}"
    return f"{name} characters", "Noto Serif Tibetan" if need.script == "Tibt" else font
