"""The room that a table's columns need, and how they share what there is."""

from collections.abc import Sequence

from msgspec import Struct


class Needs(Struct, frozen=True):
    """Each column's width for its longest word, and for its longest line unbroken."""

    least: list[float]
    most: list[float]
    numbers: frozenset[int] = frozenset()  # the columns that hold only figures, and stay narrow

    def scaled(self, factor: float) -> "Needs":
        return Needs(
            [w * factor for w in self.least], [w * factor for w in self.most], self.numbers
        )

    def widths(self, columns: Sequence[int], room: float) -> list[float]:
        """Every column gets its longest word if it can, and what is left goes by need."""
        least, most = [self.least[n] for n in columns], [self.most[n] for n in columns]
        if sum(most) <= room:
            growing = [n for n in columns if n not in self.numbers] or columns
            extra = (room - sum(most)) / len(growing)
            return [self.most[n] + (extra if n in growing else 0) for n in columns]
        if sum(least) >= room:
            return [width * room / sum(least) for width in least]
        # Short columns stay unbroken: wrapping them saves little and reads badly.
        short = room / len(most) * 0.8
        generous = [high if high <= short else low for low, high in zip(least, most, strict=True)]
        if sum(generous) < room:
            least = generous
        share = (room - sum(least)) / (sum(most) - sum(least))
        return [low + (high - low) * share for low, high in zip(least, most, strict=True)]
