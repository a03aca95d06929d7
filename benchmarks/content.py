"""Made-up decks and books of any size, the same on every run."""

import csv
import random
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from PIL import Image


class Script(NamedTuple):
    syllables: list[str]
    space: str = " "
    stop: str = "."


LATIN = Script([one + vowel for one in ["", *"bdfghklmnprstvw", "th", "st"] for vowel in "aeiou"])
ARABIC = Script(
    [chr(one) + vowel for one in range(0x628, 0x63B) for vowel in ("", *"\u0627\u0648\u064a")]
)
JAPANESE = Script(
    [*map(chr, range(0x3042, 0x3093))] * 20 + [*map(chr, range(0x4E00, 0x5400))], "", "。"
)
_VOCABULARY = 8000  # about that of a real rulebook, so that no cache of words is flattered


class Author:
    """Writes nonsense whose words are as varied as English: a few common, and most rare."""

    def __init__(self, script: Script = LATIN) -> None:
        self._chance, self._script = random.Random(1), script
        self._words = [
            "".join(
                self._chance.choices(script.syllables, k=1 + (rank > 30) + (rank > 400) + rank % 2)
            )
            for rank in range(_VOCABULARY)
        ]
        self._weights = list(accumulate(1 / rank for rank in range(1, _VOCABULARY + 1)))

    def words(self, least: int, most: int) -> list[str]:
        count = self._chance.randint(least, most)
        return self._chance.choices(self._words, cum_weights=self._weights, k=count)

    def title(self) -> str:
        return self._script.space.join(self.words(2, 3)).title()

    def sentence(self, *, marked: bool = False) -> str:
        words = self.words(6, 22 if marked else 12)
        if marked:
            words[3] = self._chance.choice(["**{}**", "*{}*", "{}’s", "{},", *["{}"] * 6]).format(
                words[3]
            )
        return self._script.space.join(words).capitalize() + self._script.stop

    def paragraph(self) -> str:
        return " ".join(self.sentence(marked=True) for _ in range(self._chance.randint(1, 5)))

    def section(self, number: int) -> str:
        level = 2 if number % 40 == 0 else 3 if number % 4 == 1 else 4
        blocks = [f"{'#' * level} {self.title()}", self.paragraph(), self.paragraph()]
        if number % 3 == 0:
            blocks.append("\n".join(f"- {self.sentence(marked=True)}" for _ in range(4)))
        if number % 2 == 0:
            blocks.append(f"> {self.paragraph()}")
        if number % 25 == 0:
            rows = [" | ".join(self.title() for _ in range(4)) for _ in range(8)]
            blocks.append("\n".join([rows[0], "-|-|-|-", *rows[1:]]))
        return "\n\n".join([*blocks, self.paragraph()])


def write_deck(path: Path, cards: int) -> None:
    author = Author()
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Name", "Text", "Cost"])
        for number in range(cards):
            text = " ".join(author.sentence() for _ in range(1 + number % 3))
            writer.writerow([f"{author.title()} {number + 1}", text, number % 9])


def write_art_deck(path: Path, cards: int) -> None:
    """Each card is a JPEG of its own, as noisy as a painting, at 300 dpi with its bleed."""
    chance, rows = random.Random(1), ["Image,Alt"]
    for number in range(cards):
        if not (art := path.with_name(f"art-{number}.jpg")).exists():
            Image.frombytes("RGB", (110, 150), chance.randbytes(49_500)).resize((825, 1125)).save(
                art
            )
        rows.append(f"{art.name},Painting {number}.")
    path.write_text("\n".join(rows), encoding="utf-8")


def write_book(path: Path, length: int, script: Script = LATIN) -> None:
    author, sections, written = Author(script), ["# A Long Book"], 0
    while written < length:
        sections.append(author.section(len(sections) - 1))
        written += len(sections[-1].encode()) + 2
    path.write_text("\n\n".join(sections), encoding="utf-8")
