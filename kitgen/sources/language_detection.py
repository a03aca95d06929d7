"""Tells the language of a text whose author did not name one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from kitgen.document.words.languages import primary
from kitgen.problems import Report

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
# Languages that share the script of a commoner one.
_SAME_SCRIPT = {
    "ar": ("ar", "fa", "ps", "sd", "ur"),
    "he": ("he", "yi"),
    "hi": ("hi", "mr", "ne"),
    "ru": ("be", "bg", "kk", "ky", "mk", "mn", "ru", "sr", "tg", "uk"),
}
_NOT_PROSE = re.compile(
    r"https?://\S+|<[^<>\n]{1,200}>|\]\([^()\n]{1,200}\)|\{[{%][^{}]{0,400}[%}]\}"
)
_WORD = re.compile(r"[^\W\d_]{2}\S*")
_MAX_PASSAGES, _MAX_PASSAGE_LENGTH, _MAX_BYTES = 60, 400, 10_000
# Lists of invented names pass for any language, so only phrases are asked about.
_MIN_WORDS, _MIN_LENGTH, _MIN_PROBABILITY = 3, 60, 0.98
_LONG = 1000  # such a text may quote another language, and so be less sure of its own


def chosen_language(passages: Sequence[str], marked: str, hint: str, report: Report) -> str:
    """`marked` is what an editor says, which is often only the language of its menus."""
    told = detected_language(passages)
    if not told or told == primary(marked or "en"):
        language, why = marked or "en", "as the file is marked"
    else:
        language, why = told, "told from the text"
    if primary(language) != "en" or primary(marked or "en") != "en":
        report.remark(f"Language: {language}, {why}. If that is wrong, {hint}.")
    return language


def detected_language(passages: Sequence[str]) -> str | None:
    """None if there is too little to tell by. A passage is a paragraph, a line or a cell."""
    phrases = _sample([each for each in passages if each.count(" ") >= _MIN_WORDS - 1])
    by_words = _by_words(" ".join(p for p in phrases if len(_WORD.findall(p)) >= _MIN_WORDS))
    by_script = _by_script(" ".join(_sample([each for each in passages if each.strip()])))
    if by_script is None:
        return by_words
    is_kin = any(by_script in family and by_words in family for family in _SAME_SCRIPT.values())
    return by_words if is_kin else by_script


def _sample(passages: Sequence[str]) -> list[str]:
    """From all through the text, since it may open with a licence in English."""
    some = dict.fromkeys(passages[:: len(passages) // _MAX_PASSAGES + 1])
    return [_NOT_PROSE.sub(" ", each[:_MAX_PASSAGE_LENGTH]).lower() for each in some]


def _by_words(text: str) -> str | None:
    if len(text) < _MIN_LENGTH:
        return None
    from gcld3 import NNetLanguageIdentifier

    found = NNetLanguageIdentifier(0, _MAX_BYTES).FindLanguage(text)
    is_sure = found.is_reliable if len(text) >= _LONG else found.probability >= _MIN_PROBABILITY
    # Names can look like a transliteration, such as zh-Latn, and placeholder text is Latin.
    if not is_sure or "-" in found.language or found.language == "la":
        return None
    return "he" if found.language == "iw" else str(found.language)


def _by_script(text: str) -> str | None:
    """A guess, if most of the letters are of one script that is not Latin."""
    if text.isascii():
        return None
    letters = Counter(text)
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
