"""What writing systems need: where lines may break, and which ones cannot be set at all."""

import re
import unicodedata

from kitgen.problems import Problem, Report, Source
from kitgen.writers.layout.text.fonts import Typeface

_SPACES = re.compile(r"[ \t\n\r\f\v\x85\u2028\u2029]+")
_INVISIBLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    r"\ud800-\udfff\ufeff\ufff9-\ufffc\ufffe\uffff]"
)

# Chinese and Japanese break between any two characters, but for punctuation and small kana
# (JIS X 4051). Korean breaks at its spaces.
_IDEOGRAPH = r"\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003ffff"
_NEVER_FIRST = (
    r"!%),.:;?\]}\u2019\u201d\u2025\u2026\u3001\u3002\u3005\u3009\u300b\u300d\u300f\u3011\u3015"
    r"\u3017\u301c\u3041\u3043\u3045\u3047\u3049\u3063\u3083\u3085\u3087\u308e\u3099-\u309e"
    r"\u30a1\u30a3\u30a5\u30a7\u30a9\u30c3\u30e3\u30e5\u30e7\u30ee\u30f5\u30f6\u30fb-\u30fe"
    r"\uff01\uff05\uff09\uff0c\uff0e\uff1a\uff1b\uff1f\uff3d\uff5d\uff5e\uff61\uff63\uff64 "
)
_NEVER_LAST = r"(\[{\u2018\u201c\u3008\u300a\u300c\u300e\u3010\u3014\u3016\uff08\uff3b\uff5b\uff62"
_BY_AN_IDEOGRAPH = (
    f"(?<![\\0{_NEVER_LAST}])(?![\\0{_NEVER_FIRST}])(?:(?<=[{_IDEOGRAPH}])|(?=[{_IDEOGRAPH}]))"
)
_DASH_IN_A_WORD = re.compile(r"[-/\u2013\u2014](?<=[^\W\d].)(?=[^\W\d])")
_EASTERN = re.compile(r"[^\0-\u2e7f]")

# Letters that join, reorder or run right to left. One alone needs none of that.
_COMPLEX = (
    r"[\u0590-\u109f\u1780-\u18af\u1900-\u1c4f\ua800-\uabff\ufb1d-\ufdff\ufe70-\ufefc"
    r"\U00010800-\U00011fff\U0001e800-\U0001efff]"
)
_RIGHT_TO_LEFT = (
    r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_COMPLEX_RUN = f"{_COMPLEX}[\u200c\u200d]?{_COMPLEX}|{_RIGHT_TO_LEFT} {_RIGHT_TO_LEFT}"


def printable(text: str) -> str:
    """Text as it is drawn: composed, singly spaced, and without the characters that have no ink."""
    if not text.isprintable() or "  " in text or "\ufffc" in text:
        text = _INVISIBLE.sub("", _SPACES.sub(" ", text))
    return unicodedata.normalize("NFC", text)


def pieces(text: str) -> list[str]:
    """The text, cut wherever a line may end. If one may end after it, the last piece is empty."""
    # NUL marks each place, since printable text has none.
    marked = _DASH_IN_A_WORD.sub(lambda dash: f"{dash[0]}\0", text).replace(" ", " \0")
    if not text.isascii() and _EASTERN.search(text):
        marked = re.sub(_BY_AN_IDEOGRAPH, "\0", marked)
    return marked.split("\0")


def check_script(text: str, typeface: Typeface, report: Report, source: Source | None) -> None:
    if typeface.is_western(text):
        return
    if run := re.search(_COMPLEX_RUN, text):
        script = unicodedata.name(run[0][0], "Unknown").split()[0].title()
        what = f"the {script} script needs shaping or runs right to left, and would print wrongly"
        hint = "kitgen cannot set it in a PDF. Use the html, epub or txt edition."
        report.add(Problem(what, hint, source))
        return
    for character in typeface.missing(text):
        name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        hint = "It is printed as a box, and still heard. Add a TrueType font that has it: --font."
        report.add(Problem(f"no font has {name}", hint, source, warning=True, topic="review"))
