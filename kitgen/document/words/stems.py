"""Words as a search compares them. The script of a web page is given the same tables."""

import re
import unicodedata
from functools import lru_cache

# Both patterns mean the same to Python and to JavaScript.
ENDING = re.compile(
    r"(?<=[a-z]{3})(?:"
    r"(?:(?<=([bdgmnpt]))\1)?(?:ings?|(?<!e)ed)"  # running, stopped
    r"|(?<![aeou])(?:y|ying|ies|ied)"  # carry, but not play
    r"|(?<=[a-z]{4})e?(?:ment|ence|ance)s?"
    r"|es?|(?<![su])s"
    r")$"
)
UNSPACED = "[\u0e00-\u0eff\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff]"  # slow to compile
_FORMS = (
    "death dead dying died dies, win won winner, lose lost loser, draw drew drawn, take took taken,"
    "buy bought, pay paid, spend spent, choose chose chosen, throw threw thrown, hide hid hidden,"
    "steal stole stolen, hold held, tie tied, use used using, go goes going"
)
IRREGULAR = {form: row.split()[0] for row in _FORMS.split(",") for form in row.split()}
_ASKING = (
    "a about am an and another any are as at be by can could did do does for from get happen has "
    "have how i if in is it long many may me mean much must my myself of on or our should that the "
    "there this to we what when where which who why will with work you your"
)


def plain_words(text: str) -> list[str]:
    """Without capitals, accents or punctuation. "Can't" is one word, and "l'eau" is two."""
    letters = re.sub(
        r"['’]s\b|['’](?=(?:t|d|m|ll|re|ve)\b)", "", unicodedata.normalize("NFKD", text).lower()
    )
    return letters.translate({ord(each): _plain(each) for each in set(letters)}).split()


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return ENDING.sub("", IRREGULAR.get(word, word), count=1)


def stems(text: str) -> list[str]:
    return list(map(stem, plain_words(text)))


@lru_cache(maxsize=5_000)
def _plain(letter: str) -> str:
    kind = unicodedata.category(letter)
    if kind[0] == "M" or kind == "Cf":
        return ""
    return " " if kind[0] in "PZC" or kind == "Sm" else letter.replace("ß", "ss")


FILLERS = frozenset(stems(_ASKING))  # they make a question, and are not what it is about
