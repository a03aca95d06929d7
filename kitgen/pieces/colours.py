"""Colours as a layout names them."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Discriminator, Tag

from kitgen.problems import refusal, series, suggest
from kitgen.sources.config.specs import Spec, Template
from kitgen.sources.files import Written

if TYPE_CHECKING:
    from kitgen.pieces.scope import Scope


class ColourBy(Spec):
    """A colour for each value of a column."""

    by: Template
    values: dict[str, Template]
    otherwise: Template | None = None

    def chosen(self, scope: "Scope") -> Written:
        """In a translation, the values may be the original's or its own."""
        value, original = scope.text(self.by), scope.shared.original
        colours = {key.casefold(): colour for key, colour in self.values.items()}
        own = colours.get(value.casefold())
        # A word that both languages have, such as "Gift", means what the original meant by it.
        if original and (own is None or not original.glossary.is_new_word(value)):
            meanings = original.meanings(self.by, value, scope)
            found = {colours[each.casefold()] for each in meanings if each.casefold() in colours}
            if len(found) > 1:
                quoted = series([f'"{each}"' for each in meanings])
                what = f'"{value}" translates {quoted}, which have different colours'
                hint = "Translate them apart, or give that word a colour of its own."
                raise refusal(what, hint, self.source("values"))
            glossary = original.glossary
            if glossary.has_original(value) and not any(map(glossary.is_new_word, colours)):
                own = None  # the values are all the original's
            own, value = next(iter(found), own), meanings[0]
        if own is not None:
            return own
        if not self.otherwise:
            hint = f'{suggest(value, self.values)} Or add "otherwise".'
            raise refusal(f'there is no colour for "{value}"', hint, self.source("values"))
        return self.otherwise


Colour = Annotated[
    Annotated[Template, Tag("colour")] | Annotated[ColourBy, Tag("by column")],
    Discriminator(lambda value: "by column" if isinstance(value, dict) else "colour"),
]
