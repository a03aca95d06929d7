"""All that a piece is composed with: what its whole build shares, and the values in force."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

import pydantic

from kitgen.document import tree
from kitgen.document.contrast import HEX_COLOUR
from kitgen.document.medium import Medium, Paper
from kitgen.document.shapes import Picture
from kitgen.pieces.colours import ColourBy
from kitgen.pieces.template_functions import TemplateFunctions
from kitgen.problems import Report, refusal, suggest
from kitgen.sources.config.specs import Expression, Spec, Template
from kitgen.sources.files import Written
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.markdown import Markdown, parse_markdown, slug
from kitgen.sources.spreadsheet.read import Spreadsheet, read_spreadsheets
from kitgen.sources.templates.render import Templates

_MAX_REPEATS = 20_000


class Repeated(Spec):
    """Something that is made once, or once for `each` item of a list."""

    each: Expression | None = None
    as_: Annotated[str, pydantic.Field(alias="as")] = "item"
    name: Template | None = None  # tells its fields from those of the others
    seat: Template | None = None  # whose it is, so that one seat can be printed alone


@dataclass
class Composition:
    """What every piece of one build shares, and what is learnt as they are composed."""

    templates: Templates
    medium: Medium
    art: Mapping[str, Picture]
    icons: Mapping[str, tree.Drawing]
    printing: Callable[[tree.Printing], tree.Printing]  # lays the command line over a deck's own
    seat: str | None  # the only one whose pieces are wanted
    report: Report
    game_title: str = ""
    decks: Mapping[str, Callable[["Scope"], Iterable[tree.Panel]]] = field(default_factory=dict)
    dealt: dict[tuple[str, ...], list[tree.Panel] | None] = field(default_factory=dict)
    seats_met: dict[str, None] = field(default_factory=dict)
    _parsed: dict[object, tree.Blocks] = field(default_factory=dict)

    def takes_seat(self, seat: str) -> bool:
        if seat := slug(seat):
            self.seats_met[seat] = None
        return not seat or self.seat is None or seat == slug(self.seat)

    def parse(self, files: list[Markdown]) -> tree.Blocks:
        """Much of the text is the same for every table and seat, and is read only once."""
        if any(file.embedded for file in files):
            return parse_markdown(files, self.report, self.medium.labels)
        key = tuple((file.text, file.sources[0]) for file in files)
        if key not in self._parsed:
            self._parsed[key] = parse_markdown(files, self.report, self.medium.labels)
        return self._parsed[key]


@dataclass(frozen=True)
class Scope:
    shared: Composition
    values: Mapping[str, object]
    path: tuple[str, ...] = ()  # the table, piece and item, which make a field's name unique
    owner: str = ""
    paper: Paper | None = None  # the piece's own

    @property
    def medium(self) -> Medium:
        return self.shared.medium.on(self.paper)

    @property
    def report(self) -> Report:
        return self.shared.report

    @property
    def images(self) -> ImageFolder:
        return self.shared.templates.images

    def given(self, **values: object) -> "Scope":
        return replace(self, values={**self.values, **values})

    def named(self, name: str) -> "Scope":
        return replace(self, path=(*self.path, name), owner=name) if name else self

    def text(self, template: Written | None) -> str:
        return self.shared.templates.text(template, self.values) if template else ""

    def blocks(self, *templates: Written | None) -> tree.Blocks:
        if not any(templates):
            return ()
        shared = self.shared
        functions = TemplateFunctions(
            shared.art, shared.icons, self.medium, self.path, self.owner, self._cards
        )
        values = {**functions.by_name(), **self.values}
        return shared.parse([shared.templates.markdown(each, values) for each in templates if each])

    def deck(self, name: str) -> list[tree.Panel]:
        """Another piece's cards, as they are at this table."""
        shared, table = self.shared, self.path[:1] if "table" in self.values else ()
        if name not in shared.decks:
            raise refusal(f'there is no deck named "{name}"', suggest(name, shared.decks))
        if (key := (*table, name)) not in shared.dealt:
            shared.dealt[key] = None
            try:
                cards = list(shared.decks[name](replace(self, path=key, owner="", paper=None)))
            finally:
                del shared.dealt[key]
            shared.dealt[key] = cards
        if (dealt := shared.dealt[key]) is None:
            raise refusal("a card cannot show a card of its own deck", "Name another deck.")
        return dealt

    def _cards(self, deck: str) -> list[tree.Panel]:
        return [
            card for name in ([deck] if deck else self.shared.decks) for card in self.deck(name)
        ]

    def items(self, expression: Written) -> list[object]:
        value = self.shared.templates.value(expression, self.values)
        if not isinstance(value, list | tuple) or len(value) > _MAX_REPEATS:
            what = f'"{expression}" is not a list of up to {_MAX_REPEATS:,} items'
            hint = "Write one as [a, b] or range(10), or name one of the setup's."
            raise refusal(what, hint, expression.source)
        return list(value)

    def holds(self, condition: Written) -> bool:
        """A cell that is blank, or says 0, no or false, does not."""
        value = self.shared.templates.value(condition, self.values)
        return bool(value) and str(value).strip().lower() not in ("", "0", "no", "false")

    def repeat(self, spec: Repeated) -> Iterator["Scope"]:
        for item in self.items(spec.each) if spec.each else [None]:
            scope = self.given(**{spec.as_: item}) if spec.each else self
            if scope.is_wanted(spec):
                yield scope.named(scope.text(spec.name))

    def is_wanted(self, spec: Repeated) -> bool:
        return self.shared.takes_seat(self.text(spec.seat))

    def spreadsheets(
        self, name: Written, sheet: str | Sequence[str] | None, encoding: str | None
    ) -> list[Spreadsheet]:
        folder = self.shared.templates.folder
        path, encoding = folder.file(self.text(name), name.source), encoding or folder.encoding
        return read_spreadsheets(
            path, self.report, name.source, sheet=sheet, encoding=encoding, header=True
        )

    def colour(self, written: Written | ColourBy | None) -> str | None:
        if isinstance(written, ColourBy):
            value = self.text(written.by)
            by_value = {key.casefold(): colour for key, colour in written.values.items()}
            if value.casefold() not in by_value and not written.otherwise:
                hint = f'{suggest(value, written.values)} Or add "otherwise".'
                raise refusal(f'there is no colour for "{value}"', hint, written.source("values"))
            written = by_value.get(value.casefold(), written.otherwise)
        colour, colours = self.text(written), self.medium.theme.colours
        if written and colour and colour not in colours and not HEX_COLOUR.fullmatch(colour):
            what = f'"{colour}" is not a colour of the theme'
            raise refusal(what, suggest(colour, colours), written.source)
        return colour or None
