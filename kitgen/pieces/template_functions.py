"""The functions that any game's Markdown may call."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.shapes import Picture
from kitgen.document.geometry.units import MM, parse_length
from kitgen.document.words.labels import filled
from kitgen.pieces.cards.names import cards_named, is_named
from kitgen.pieces.drawings.dice_and_ruler import dice, die, ruler
from kitgen.problems import refusal, suggest
from kitgen.sources.elements.images import NamedImage
from kitgen.sources.templates.memo import VARIES
from kitgen.sources.templates.numerals import as_number
from kitgen.sources.templates.printed import unwatched

if TYPE_CHECKING:
    from kitgen.pieces.scope import Scope

_MAX_FIELD_LINES = 40
_MAX_BOXES = 100
# All other functions give the same anywhere in a build, for the same arguments.
OF_ONE_SCOPE = dict.fromkeys(("show_card", "image"), VARIES)


@dataclass(frozen=True)
class TemplateFunctions:
    scope: "Scope"

    def by_name(self) -> dict[str, object]:
        return {
            "field": self._field,
            "checkbox": self._checkbox,
            "boxes": self._boxes,
            "show_card": self._show_card,
            "art": self._art,
            "icon": self.scope.icon,
            "image": self._image,
            "contents": tree.TableOfContents,
            "page_break": tree.PageBreak,
            "ruler": ruler,
            "die": die,
            "dice": dice,
        }

    def _image(self, name: str, description: str = "") -> NamedImage | str:
        """An image file, as large as its place allows."""
        words = " ".join(str(description).split())
        return NamedImage(str(name), words, self.scope.medium.paper.size.height) if name else ""

    def _field(
        self,
        label: str = "",
        lines: int = 1,
        boxed: bool = False,
        spoken: str = "",
        width: str | None = None,
    ) -> tree.Field | tree.Blank:
        """With no label, it stands within its line."""
        if not isinstance(lines, int) or not 1 <= lines <= _MAX_FIELD_LINES:
            raise refusal(f"a field cannot have {lines} lines", f"Give 1 to {_MAX_FIELD_LINES}.")
        field = self._unnamed_field(label, spoken)
        if not str(label):
            field = replace(field, lines=lines, style="box" if boxed or lines == 1 else "line")
            return tree.Blank((field,), parse_length(width or 0) or None)
        if width:
            hint = 'Write the label as text, and then field(spoken="Name", width="30mm").'
            raise refusal("a field with a label fills its line", hint)
        return replace(field, lines=lines, style="box" if boxed else "line")

    def _checkbox(self, label: str = "", spoken: str = "") -> tree.Field | tree.Blank:
        box = replace(self._unnamed_field(label, spoken), style="checkbox")
        return box if str(label) else tree.Blank((box,))

    def _boxes(self, label: str = "", count: int = 1, spoken: str = "") -> tree.Node:
        if not isinstance(count := as_number(count), int) or not 1 <= count <= _MAX_BOXES:
            raise refusal(f"a row cannot have {count} boxes", f"Give 1 to {_MAX_BOXES}.")
        name = self._unnamed_field(label, spoken).label if not spoken else str(spoken)
        part_of = self.scope.medium.labels.part_of
        places = (filled(part_of, number=n + 1, count=count) for n in range(count))
        boxes = (self._unnamed_field("", f"{name}, {place}") for place in places)
        row = tree.Blank(tuple(replace(box, style="checkbox") for box in boxes))
        return tree.Paragraph((tree.Span("strong", (str(label),)), " ", row)) if label else row

    def _unnamed_field(self, label: str, spoken: str) -> tree.Field:
        if not (spoken := str(spoken or label)).strip():
            raise refusal("a field has no name to be heard by", 'Give it a label, or spoken="...".')
        return tree.Field("", str(label) or spoken, spoken)

    def _show_card(self, *names: str, deck: str = "") -> tree.Tiles:
        """The fronts of some cards, side by side."""
        decks = [str(deck)] if str(deck) else self.scope.shared.decks
        dealt = [pair for each in decks for pair in self.scope.deck(each)]
        shown = [self._card_named(name, decks) for name in names]
        for card, handout in dealt:
            if any(card.panel is each for each in shown):
                self.scope.handout.used.update(handout.printed, handout.used)
        if len({card.size for card in shown}) != 1:
            raise refusal("these are not cards of one size", 'Name some: show_card("Fireball").')
        fronts = tuple(replace(card, copies=1, back=None) for card in shown)
        return tree.Tiles(fronts, 4 * MM, "centre")

    def _card_named(self, name: str, decks: Iterable[str]) -> tree.Panel:
        """In a translation, a name is the original's if it can be, unless it was drawn."""
        original = self.scope.shared.original
        cards = [card.panel for deck in decks for card, _ in self.scope.deck(deck)]
        is_drawn = unwatched(name) is not name
        if original and not (is_drawn and any(is_named(card, str(name)) for card in cards)):
            for deck in decks:
                if card := original.card_named(str(name), deck, self.scope):
                    return card
        return cards_named(str(name), cards)[0]

    def _art(self, name: str, height: str | None = None) -> Picture:
        if name not in (art := self.scope.shared.art):
            raise refusal(f'the game has no art named "{name}"', suggest(name, art))
        picture = art[name]
        return picture.scaled(parse_length(height) / picture.size.height) if height else picture
