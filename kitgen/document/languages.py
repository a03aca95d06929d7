"""What a language tag says about writing, and the language that a text's script suggests."""

import re
import unicodedata
from collections import Counter

from kitgen.problems import InvalidValueError

_RIGHT_TO_LEFT = frozenset(
    {"ar", "arc", "ckb", "dv", "fa", "he", "iw", "ks", "nqo", "ps", "sd", "syr", "ug", "ur", "yi"}
)
_RIGHT_TO_LEFT_SCRIPTS = frozenset({"adlm", "arab", "aran", "hebr", "nkoo", "rohg", "syrc", "thaa"})
# By the first word of a letter's Unicode name.
_COMMONEST_LANGUAGE = {
    "ARABIC": "ar",
    "ARMENIAN": "hy",
    "BENGALI": "bn",
    "CJK": "zh",
    "CYRILLIC": "ru",
    "DEVANAGARI": "hi",
    "ETHIOPIC": "am",
    "GEORGIAN": "ka",
    "GREEK": "el",
    "GUJARATI": "gu",
    "GURMUKHI": "pa",
    "HANGUL": "ko",
    "HEBREW": "he",
    "HIRAGANA": "ja",
    "KANNADA": "kn",
    "KATAKANA": "ja",
    "KHMER": "km",
    "LAO": "lo",
    "MALAYALAM": "ml",
    "MYANMAR": "my",
    "NKO": "nqo",
    "SINHALA": "si",
    "SYRIAC": "syr",
    "TAMIL": "ta",
    "TELUGU": "te",
    "THAANA": "dv",
    "THAI": "th",
    "TIBETAN": "bo",
}
# Letters that the commonest language of a script lacks, and the language that they point to.
_TELLING_LETTERS = {
    "ar": (("\u0679\u0688\u0691\u06ba\u06d2", "ur"), ("\u067e\u0686\u06a9\u06af\u06cc", "fa")),
    "ru": (("\u045e", "be"), ("\u0456\u0457\u0454", "uk"), ("\u0452\u045b\u0458", "sr")),
}
_TELLING_SHARE = 0.005
_KANA_SHARE = 0.1
_NOT_PROSE = re.compile(r"https?://\S+|<[^<>\n]{1,200}>|\]\([^()\n]{1,200}\)")


def language_tag(tag: str) -> str:
    if not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8})*", tag.strip()):
        raise InvalidValueError(f'"{tag}" is not a language tag', "Write one such as en or pt-BR.")
    return tag.strip().replace("_", "-")


def primary(tag: str) -> str:
    """The language without its script or region: "pt" for "pt-BR"."""
    return tag.partition("-")[0].lower()


def is_right_to_left(tag: str) -> bool:
    language, *rest = tag.lower().split("-")
    if rest and len(rest[0]) == 4 and rest[0].isalpha():
        return rest[0] in _RIGHT_TO_LEFT_SCRIPTS
    return language in _RIGHT_TO_LEFT


def direction(tag: str) -> str:
    return "rtl" if is_right_to_left(tag) else "ltr"


def likely_language(text: str) -> str | None:
    """A guess, if most of the letters are of one script that is not Latin."""
    if text.isascii():
        return None
    letters = Counter(_NOT_PROSE.sub("", text).lower())
    scores = Counter[str | None]()
    for letter, times in letters.items():
        if letter.isalpha():
            script = unicodedata.name(letter, "").partition(" ")[0]
            # A wide character stands for a syllable or a word.
            weight = 2 if unicodedata.east_asian_width(letter) == "W" else 1
            scores[_COMMONEST_LANGUAGE.get(script)] += times * weight
    if scores["ja"] > _KANA_SHARE * scores["zh"]:
        scores["ja"] += scores.pop("zh", 0)
    language, score = max(scores.items(), key=lambda each: each[1], default=(None, 0))
    if language is None or score * 2 <= scores.total():
        return None
    for telling, other in _TELLING_LETTERS.get(language, ()):
        if sum(letters[letter] for letter in telling) > _TELLING_SHARE * score:
            return other
    return language
