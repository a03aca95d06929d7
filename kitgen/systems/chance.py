"""Seeded chance that is the same on every machine and in every release.

Stored seeds depend on every line here. `random` is avoided because its methods may change.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A stream of draws: SHA-256, in counter mode, of a seed and some labels."""

    def __init__(self, *labels: str | int) -> None:
        self._labels = labels
        self._key = json.dumps(labels).encode("ascii")
        self._blocks = 0
        self._pool = 0
        self._pool_bits = 0

    def branch(self, label: str | int) -> "Chance":
        """A stream of its own, which draws from this one do not disturb."""
        return Chance(*self._labels, label)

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
        number = self._pool & ((1 << count) - 1)
        self._pool >>= count
        self._pool_bits -= count
        return number
