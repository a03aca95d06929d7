"""Seeded chance that is the same on every machine and in every release.

Stored seeds depend on every line here. Of `random`, only the one method is used whose results
Python promises to keep.
"""

import hashlib
import json
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
_WORK_OF_A_BLOCK = 300  # with what is done with its draws


class Chance:
    """A stream of draws: SHA-256, in counter mode, of a seed and some labels."""

    def __init__(self, *labels: str | int) -> None:
        self._labels = labels
        self._key = json.dumps(labels).encode("ascii")
        self._blocks = 0
        self._pool = 0
        self._pool_bits = 0
        self._meter = [0]  # shared with its branches

    def branch(self, label: str | int) -> "Chance":
        """A stream of its own, which draws from this one do not disturb."""
        branch = Chance(*self._labels, label)
        branch._meter = self._meter
        return branch

    @property
    def spent(self) -> int:
        """The work done with it and its branches. Unlike time, it is the same on every machine."""
        return self._meter[0]

    def spend(self, work: int) -> None:
        """One unit is about the work of filling one cell."""
        self._meter[0] += work

    def fractions(self) -> Callable[[], float]:
        """A quicker stream, from 0 up to 1, for when there are millions to draw."""
        return Random(self._bits(256)).random

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound` - 1, each equally likely."""
        if bound < 1:
            raise ValueError("there is nothing to draw from")
        width = (bound - 1).bit_length()
        while (number := self._bits(width)) >= bound:
            pass
        return number

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, weights: Sequence[int]) -> int:
        """An index, as likely as its weight."""
        ticket = self.below(sum(weights))
        index = 0
        while ticket >= weights[index]:
            ticket -= weights[index]
            index += 1
        return index

    def deal(self, items: Sequence[T], count: int) -> list[T]:
        """`count` of the items, without replacement."""
        deck = list(items)
        return [deck.pop(self.below(len(deck))) for _ in range(count)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.deal(items, len(items))

    def _bits(self, count: int) -> int:
        while self._pool_bits < count:
            block = hashlib.sha256(self._key + self._blocks.to_bytes(8, "big")).digest()
            self._pool |= int.from_bytes(block, "big") << self._pool_bits
            self._pool_bits += 256
            self._blocks += 1
            self._meter[0] += _WORK_OF_A_BLOCK
        number = self._pool & ((1 << count) - 1)
        self._pool >>= count
        self._pool_bits -= count
        return number
