"""Names that are short enough for braille, which is never scaled or cut."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count, filterfalse, product
from string import ascii_lowercase

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_MIN_STEM, _MAX_STEM = 3, 20


def codes(names: Iterable[str], length: int) -> dict[str, str]:
    """A different code for each name, from its own letters where they allow."""
    taken: dict[str, str] = {}
    for name in dict.fromkeys(names):
        words = _WORD.findall(name.lower())
        letters = "".join(filter(str.isalpha, "".join(words)))
        initials = "".join(word[0] for word in words)[:length]
        own = (letters[: length - 1] + letter for letter in letters[length - 1 :])
        others = ("".join(c) for n in count(length) for c in product(ascii_lowercase, repeat=n))
        choices = chain([initials] if len(initials) == length else [], own, others)
        taken[next(code for code in choices if code not in taken)] = name
    return {name: code for code, name in taken.items()}


def title_words(titles: Sequence[str]) -> list[list[str]]:
    """What may stand for each title, the fullest first. None has a number, to be taken for a value.

    Words that all the cards share tell none apart, so blank cards have nothing.
    """
    words = [_WORD.findall(title.lower()) for title in titles]
    uses = Counter(word for each in words for word in set(each))

    def choices(title: str, own: list[str]) -> Iterator[str]:
        telling = [word for word in own if uses[word] < len(titles) or len(titles) == 1]
        if telling:
            word = min(telling, key=lambda word: (len(word) <= _MIN_STEM, uses[word]))
            yield from filterfalse(_has_number, (title.lower(), *_beginnings(word)))

    return list(map(list, map(choices, titles, words)))


def stems(texts: Collection[str]) -> dict[str, list[str]]:
    """Each text, and then those of its words and their beginnings that no other has."""

    def parts(text: str) -> list[str]:
        words = _WORD.findall(text)
        starts = (stem for each in (text, *words) for stem in _beginnings(each))
        return list(dict.fromkeys((text, *(w for w in words if len(w) > _MIN_STEM), *starts)))

    found = {text: parts(text) for text in texts}
    uses = Counter(chain(*found.values()))
    return {
        text: [text] if _has_number(text) else [text, *(s for s in own[1:] if uses[s] == 1)]
        for text, own in found.items()
    }


def _beginnings(text: str) -> list[str]:
    ends = range(min(len(text), _MAX_STEM), min(len(text), _MIN_STEM) - 1, -1)
    return [text[:end] for end in ends if not text[end - 1].isspace()]


def _has_number(text: str) -> bool:
    return any(unicodedata.category(character)[0] == "N" for character in text)
