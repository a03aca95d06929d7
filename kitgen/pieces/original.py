"""The game behind a translation, whose values and names its colours and `show_card` go by."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from kitgen.document.tree import Panel
from kitgen.pieces.cards.names import is_named
from kitgen.pieces.glossary import Glossary
from kitgen.problems import KitError
from kitgen.sources.files import Written

if TYPE_CHECKING:
    from kitgen.pieces.scope import Scope

_Pairs = list[tuple[Panel, Panel]]  # each card of the original, and its translation


@dataclass
class Original:
    glossary: Glossary
    read: Callable[[], "Scope"]  # the untranslated game's, which few games need
    _pairs: dict[tuple[str, ...], _Pairs] = field(default_factory=dict)

    def meanings(self, template: Written, text: str, scope: "Scope") -> list[str]:
        """What a template that gives `text` gives in the original.

        Its rows tell exactly. A word that has been taken out of its row may have several meanings.
        """
        named = {name: value for name, value in scope.values.items() if name in template}
        restored = {name: self.glossary.restored(value) for name, value in named.items()}
        exact = text
        with suppress(KitError):  # such as a look-up by a translated word
            exact = scope.given(**restored).text(template)
        if exact != text:
            return [exact]
        meanings = self.glossary.meanings(text)
        return meanings if meanings and text not in meanings else [text]

    def card_named(self, name: str, deck: str, scope: "Scope") -> Panel | None:
        """The translation of the card that has this name in the original."""
        key = (*scope.path[:1], deck) if "table" in scope.values else (deck,)
        if key not in self._pairs:
            self._pairs[key] = self._paired(deck, scope)
        return next((new for old, new in self._pairs[key] if is_named(old, name)), None)

    @cached_property
    def _game_scope(self) -> "Scope":
        return self.read()

    def _paired(self, deck: str, scope: "Scope") -> _Pairs:
        translated = [card for card, _ in scope.deck(deck)]
        values = {name: self.glossary.restored(value) for name, value in scope.values.items()}
        try:
            game = self._game_scope
            values |= {name: game.values[name] for name in ("game", "words")}
            originals = [c for c, _ in replace(scope, shared=game.shared, values=values).deck(deck)]
        except KitError:  # the original's faults are told when it is built
            return []
        by_id = {card.id: card.panel for card in reversed(translated)}
        if len(originals) == len(translated) and not any(card.id in by_id for card in originals):
            return [(old.panel, new.panel) for old, new in zip(originals, translated, strict=True)]
        return [(card.panel, by_id[card.id]) for card in originals if card.id in by_id]
