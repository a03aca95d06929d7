"""All that a piece is composed with: what its whole build shares, and the values in force."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated

import pydantic
from msgspec import structs

from kitgen.document import tree
from kitgen.document.components import Card
from kitgen.document.geometry.contrast import HEX_COLOUR
from kitgen.document.geometry.shapes import Picture
from kitgen.document.icons import in_text
from kitgen.document.medium import Medium, Paper
from kitgen.document.words.labels import filled
from kitgen.document.words.names import slug
from kitgen.pieces.audience import Audience, Handout
from kitgen.pieces.colours import ColourBy
from kitgen.pieces.drawings.icons import repeated
from kitgen.pieces.drawings.icons_in_text import icon_in_braces
from kitgen.pieces.field_names import with_fields_named
from kitgen.pieces.original import Original
from kitgen.pieces.template_functions import OF_ONE_SCOPE, TemplateFunctions
from kitgen.problems import Report, Source, refusal, suggest
from kitgen.sources.config.specs import Expression, Spec, Template
from kitgen.sources.files import Written
from kitgen.sources.icons.lookup import icon_for
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.markdown.read import Markdown, parse_markdown
from kitgen.sources.spreadsheet.read import Spreadsheet, read_spreadsheets
from kitgen.sources.templates.printed import Use, unwatched
from kitgen.sources.templates.render import ICON_IN_BRACES, Templates

_MAX_REPEATS = 20_000
_FIELD_HOLDERS = tree.Field, tree.Blank, tree.Paragraph  # of what functions give
_Dealt = list[tuple[Card, Handout]]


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
    printing: Callable[[tree.Printing], tree.Printing]  # lays the command line over a deck's own
    report: Report
    game_title: str = ""
    seats: Sequence[str] = ()
    decks: Mapping[str, Callable[["Scope"], Iterable[Card]]] = field(default_factory=dict)
    original: Original | None = None  # of a translation
    dealt: dict[tuple[str, ...], _Dealt | None] = field(default_factory=dict)
    _parsed: dict[object, tree.Blocks] = field(default_factory=dict)

    def parse(self, files: list[Markdown]) -> tree.Blocks:
        """Much of the text is the same for every table and seat, and is read only once."""
        if any(not isinstance(each, Picture) for file in files for each in file.embedded or ()):
            return parse_markdown(files, self.report, self.medium.labels)
        key = tuple((f.text, f.sources[0], f.breaks, *(f.embedded or ())) for f in files)
        if key not in self._parsed:
            self._parsed[key] = parse_markdown(files, self.report, self.medium.labels)
        return self._parsed[key]


@dataclass(frozen=True)
class Scope:
    shared: Composition
    values: Mapping[str, object]
    audience: Audience
    handout: Handout = field(default_factory=Handout)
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

    def handed_to(
        self, seat: Written | None, source: Source | None, key: Hashable = None, about: str = ""
    ) -> "Scope | None":
        """For a piece or an item, which may name its seat. None if it is not for the reader."""
        self.audience.current = None
        name = self.shared.templates.text(seat, self.values) if seat else ""
        if handout := self.audience.hand_out(Handout(name, source, key, about), self.handout):
            values = {**self.values, **self.audience.seed_for(handout.seat)}
            return replace(self, values=values, handout=handout)
        return None

    def text(self, template: Written | None) -> str:
        self.audience.current = self.handout
        return self.shared.templates.text(template, self.values) if template else ""

    def blocks(self, *templates: Written | None, breaks: bool = False) -> tree.Blocks:
        if not any(templates):
            return ()
        key = *templates, *(each.source for each in templates if each), breaks
        make = partial(self._rendered, templates, breaks)
        values = {**OF_ONE_SCOPE, **self.values}
        blocks, has_fields = self.shared.templates.memo.result(key, values, make)
        self.audience.current = self.handout
        return with_fields_named(blocks, self.named_field) if has_fields else blocks

    def _rendered(
        self, templates: Iterable[Written | None], breaks: bool
    ) -> tuple[tree.Blocks, bool]:
        """With whether the blocks may hold fields."""
        shared = self.shared
        values = {**TemplateFunctions(self).by_name(), **self.values}
        values[ICON_IN_BRACES] = self._icon_in_braces
        self.audience.current = rendering = Handout()
        files = [shared.templates.markdown(t, values, breaks) for t in templates if t]
        blocks = shared.parse(files)
        self.handout.printed.update(rendering.still_in(blocks, "\n".join(f.text for f in files)))
        embedded = (each for file in files for each in file.embedded or ())
        return blocks, any(isinstance(each, _FIELD_HOLDERS) for each in embedded)

    def deck(self, name: str) -> _Dealt:
        """Another piece's cards, as they are at this table, each with what it prints."""
        shared, table = self.shared, self.path[:1] if "table" in self.values else ()
        if name not in shared.decks:
            raise refusal(f'there is no deck named "{name}"', suggest(name, shared.decks))
        if (key := (*table, name)) not in shared.dealt:
            shared.dealt[key] = None
            aside = Scope(shared, {**self.values, **self.audience.seed}, self.audience, path=key)
            try:
                with self.audience.aside():
                    made = shared.decks[name](aside)
                    cards = [(card, self.audience.handouts[-1]) for card in made]
            finally:
                del shared.dealt[key]
            shared.dealt[key] = cards
        if (dealt := shared.dealt[key]) is None:
            raise refusal("a card cannot show a card of its own deck", "Name another deck.")
        return dealt

    def items(self, expression: Written) -> list[object]:
        self.audience.current = Handout(printed=self.handout.used)
        value = self.shared.templates.value(expression, self.values)
        self.audience.current = self.handout  # for a board, which prints them itself
        if not isinstance(value, list | tuple) or len(value) > _MAX_REPEATS:
            what = f'"{expression}" is not a list of up to {_MAX_REPEATS:,} items'
            hint = "Write one as [a, b] or range(10), or name one of the setup's."
            raise refusal(what, hint, expression.source)
        return list(value)

    def holds(self, condition: Written) -> bool:
        """A cell that is blank, or says 0, no or false, does not."""
        self.audience.current = trial = Handout()
        value = self.shared.templates.value(condition, self.values)
        is_met = bool(value) and str(value).strip().lower() not in ("", "0", "no", "false")
        self.handout.used.update(each._replace(use=Use.COMPARED) for each in trial.printed)
        return is_met

    def undecided(self) -> "Scope":
        """For choosing items, before it is known whose they are."""
        return replace(self, handout=Handout())

    def repeat(self, spec: Repeated, *, labelled: bool = False) -> Iterator[tuple[int, "Scope"]]:
        """Those that are for the reader, each with its number among all.

        If they must be `labelled`, one with no name is known by its seat, or else by its number.
        """
        choosing = self.undecided()
        items = choosing.items(spec.each) if spec.each else [None]
        source = spec.source()
        for number, item in enumerate(items, 1):
            scope = self.given(**{spec.as_: item}) if spec.each else self
            key = (self.path, spec.each.source, spec.each, number) if spec.each else None
            seat = self._seat_in(item)
            if own := scope.handed_to(spec.seat, source, key, slug(seat)):
                own.handout.used.update(choosing.handout.used)
                name = own.text(spec.name)
                if labelled and spec.each and not name:
                    part_of = self.medium.labels.part_of
                    name = seat or filled(part_of, number=number, count=len(items))
                yield number, own.named(name)

    def _seat_in(self, item: object) -> str:
        """Alone, or first of a pair. One that was drawn is a value like any other."""
        name = item[0] if isinstance(item, list | tuple) and item else item
        is_seat = isinstance(name, str) and unwatched(name) is name and name in self.shared.seats
        return str(name) if is_seat else ""

    def component_id(self, *steps: object) -> str:
        piece = self.path[1:] if "table" in self.values else self.path
        return slug(" ".join(map(str, (*piece, *steps))))

    def named_field(self, field: tree.Field) -> tree.Field:
        """Told from its like on other cards and tables."""
        name = slug(" ".join((*self.path, field.spoken)))
        spoken = f"{self.owner}: {field.spoken}" if self.owner else field.spoken
        return structs.replace(field, name=name, spoken=spoken)

    def picture(self, template: Written | None) -> Picture | None:
        """Some of the game's art, or else an image file, or else an icon."""
        if not template or not (name := self.text(template)):
            return None
        if icon := self.icon_as_picture(name, template.source):
            return icon.picture
        return self.shared.art.get(name) or self.images.picture(name, template.source)

    def icon_as_picture(self, name: str, named_at: Source | None) -> tree.Drawing | None:
        """None, if it is the name of some art or of a file."""
        shared = self.shared
        return icon_for(name, shared.art, shared.templates.folder, shared.medium.icons, named_at)

    def icon(self, name: str, count: object = None) -> tree.Drawing | str:
        icon = in_text(self.shared.medium.icons.named(str(name), None))
        return icon if count is None else repeated(icon, count)

    def _icon_in_braces(self, name: str) -> tree.Drawing | None:
        icon = icon_in_braces(name, self.shared.medium.icons, None)
        return in_text(icon) if icon else None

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
            written = written.chosen(self)
        colour, colours = self.text(written), self.medium.theme.colours
        if written and colour and colour not in colours and not HEX_COLOUR.fullmatch(colour):
            what = f'"{colour}" is not a colour of the theme'
            raise refusal(what, suggest(colour, colours), written.source)
        return colour or None
