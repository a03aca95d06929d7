"""Names that are short enough for braille, which is never scaled or cut."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, product
from string import ascii_lowercase

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_MIN_STEM = 3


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


def card_labels(titles: Sequence[str]) -> list[list[str]]:
    """Each card's possible labels, the fullest first. Its number makes every one unique.

    Words that all the cards share tell none apart, so blank cards have their number alone.
    """
    words = [_WORD.findall(title.lower()) for title in titles]
    uses = Counter(word for each in words for word in set(each))

    def choices(number: int, title: str, own: list[str]) -> Iterator[str]:
        telling = [word for word in own if uses[word] < len(titles) or len(titles) == 1]
        if telling:
            word = min(telling, key=lambda word: (len(word) <= _MIN_STEM, uses[word]))
            yield f"{number} {title.lower()}"
            ends = range(min(len(word), 20), min(len(word), _MIN_STEM) - 1, -1)
            yield from (f"{number} {word[:end]}" for end in ends)
        yield str(number)

    return [list(choices(n, *each)) for n, each in enumerate(zip(titles, words, strict=True), 1)]
