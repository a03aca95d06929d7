"""What print shops ask of a card's image."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from kitgen.document.tree import Document
from kitgen.pieces.cards.cut import CARD_SIZES
from kitgen.problems import Problem, Source, refusal, series, suggest

SHOP_DPI = 300


class Shop(Struct, frozen=True):
    """`margin` is both its bleed and its safe margin. `sizes` are those known to be right."""

    title: str
    margin: str
    sizes: tuple[str, ...]
    aliases: tuple[str, ...]

    @property
    def printing(self) -> dict[str, str]:
        return {"layout": "single", "bleed": self.margin, "safe_margin": self.margin}

    def doubts(self, documents: Iterable[Document]) -> Iterator[Problem]:
        known = [CARD_SIZES[name] for name in self.sizes]
        for size in {card.size for document in documents for card in document.cards}:
            if not any(size.holds(each) and each.holds(size) for each in known):
                what = f"kitgen does not know whether {self.title} prints cards of {size}"
                hint = f"Compare with its template, or use {series(self.sizes, 'or')}."
                yield Problem(what, hint, Source("--shop"), warning=True)


SHOPS = {
    "thegamecrafter": Shop(
        "The Game Crafter",
        "0.125in",
        ("poker", "bridge", "mini", "tarot", "square"),
        ("gamecrafter", "tgc"),
    ),
    "makeplayingcards": Shop("MakePlayingCards", "0.12in", ("poker",), ("mpc",)),
}


def shop_named(typed: str) -> Shop:
    letters = re.sub("[^a-z]", "", typed.lower())
    for name, shop in SHOPS.items():
        if letters in (name, *shop.aliases):
            return shop
    raise refusal(f'"{typed}" is not a shop', suggest(letters, SHOPS), Source("--shop"))
