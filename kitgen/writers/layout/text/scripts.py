"""What of a text is printed, and whether the fonts and the line breaker can set it."""

import re
import unicodedata
from collections.abc import Iterable

from kitgen.document.languages import primary
from kitgen.document.shapes import Group, Lettering, Shape
from kitgen.problems import Problem, Report, Source
from kitgen.writers.layout.text.breaks import UNSPACED, has_dictionaries
from kitgen.writers.layout.text.shaping import script_of
from kitgen.writers.layout.text.typefaces import Typeface

_SPACES = re.compile(r"[ \t\n\r\f\v\x85\u2028\u2029]+")
_INVISIBLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2061-\u2065\u206a-\u206f\ud800-\udfff\ufeff\ufff9-\ufffc\ufffe\uffff]"
)
_SEVERAL_WORDS = re.compile(f"{UNSPACED}{{16}}")
_EAST_ASIAN = frozenset({"Hani", "Hira", "Kana", "Hang", "Bopo"})
_EAST_ASIAN_PUNCTUATION = re.compile("[\u3000-\u30ff\uff00-\uffef]")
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
    examples: dict[tuple[str, str], str] = {}
    for character in typeface.missing(text):
        examples.setdefault(_script_and_font(character, typeface.language), character)
    for (script, font), character in examples.items():
        hint = f"They are printed as boxes, and still heard. Get {font}, and add it with --font."
        name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        warning = Problem(
            f"no font has some {script}", hint, warning=True, topic="review", recurs=True
        )
        report.add(warning.at(source, name))
    if not has_dictionaries() and _SEVERAL_WORDS.search(text):
        what = "lines of Thai, Lao, Khmer or Burmese may break within a word"
        hint = "To find the words, install the extra named thai: pip install icu4py."
        report.add(Problem(what, hint, source, warning=True, topic="review", recurs=True))


def check_lettering(
    shapes: Iterable[Shape], typeface: Typeface, report: Report, source: Source | None
) -> None:
    for shape in shapes:
        if isinstance(shape, Lettering):
            check_script(printable(shape.text), typeface, report, source)
        elif isinstance(shape, Group):
            check_lettering(shape.shapes, typeface, report, source)


def _script_and_font(character: str, language: str) -> tuple[str, str]:
    script, words = script_of(character), unicodedata.name(character, "").split()
    if script in _EAST_ASIAN or _EAST_ASIAN_PUNCTUATION.match(character):
        return _east_asian(language)
    if unicodedata.category(character) == "Co":
        return "private-use characters", "the icon font that they were typed in"
    if not (script and words):
        return "symbols", "a font that has them, such as Noto Sans Symbols 2 or Noto Sans Math"
    name = " ".join(words[: 2 if words[0] in _FIRST_OF_TWO else 1]).title()
    font = "Noto Sans" if script in _ALL_IN_NOTO_SANS else f"Noto Sans {name}"
    return f"{name} characters", "Noto Serif Tibetan" if script == "Tibt" else font


def _east_asian(language: str) -> tuple[str, str]:
    match primary(language):
        case "ja":
            return "Japanese characters", "Noto Sans JP"
        case "ko":
            return "Korean characters", "Noto Sans KR"
        case "zh":
            is_traditional = re.search("-(hant|tw|hk|mo)", language.lower())
            return "Chinese characters", "Noto Sans TC" if is_traditional else "Noto Sans SC"
    return "Chinese, Japanese or Korean characters", "Noto Sans CJK"
