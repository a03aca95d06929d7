"""Whether a hyphen at the end of a line is part of its word, by the book's own spelling."""

import re
from collections import Counter
from collections.abc import Iterable

from kitgen.sources.pdf.page import SOFT_HYPHEN

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_MIN_PART = 3
_MIN_WORDS, _MAX_BY_CHANCE = 1000, 4  # so few hyphens, at the ends of so many lines, were all typed


class Spelling:
    def __init__(self, lines: Iterable[str]) -> None:
        self._words, self._firsts, is_a_half = Counter[str](), Counter[str](), False
        halves, last = list[str](), ""
        for line in lines:
            words, is_broken = _WORD.findall(line.casefold()), line.endswith((SOFT_HYPHEN, "-"))
            self._words.update(words[is_a_half : len(words) - is_broken])
            halves += [last + words[0]] if is_a_half and words else []
            is_a_half, last = is_broken, words[-1] if words else ""
        is_long = self._words.total() >= _MIN_WORDS
        self._never_breaks = (
            is_long and len(halves) <= _MAX_BY_CHANCE and not any(map(self._words.get, halves))
        )
        for word in [each for each in self._words if "-" in each]:
            self._firsts[word.partition("-")[0]] += 1

    def keeps_hyphen(self, before: str, after: str) -> bool:
        first, second = re.search(r"[^\W_]*$", before), _WORD.match(after)
        if (
            not (first and first[0] and second)
            or second[0][0].isupper() > first[0].isupper()
            or any(map(str.isdigit, first[0][-1] + second[0][0]))
        ):
            return True
        start, end, words = first[0].casefold(), second[0].casefold(), self._words
        if words[start + end] or words[f"{start}-{end}"]:
            return words[f"{start}-{end}"] > words[start + end]
        are_words = min(len(start), len(end)) >= _MIN_PART and words[start] and words[end]
        return bool(
            self._never_breaks
            or self._firsts[start] > 1
            or (are_words and min(len(start), len(end)) > _MIN_PART)
            or "-" in end
        )
