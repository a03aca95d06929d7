"""All that a piece is composed with: the game's templates, its values and the medium."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

import pydantic

from kitgen.document import tree
from kitgen.document.medium import Medium
from kitgen.document.shapes import Picture
from kitgen.document.units import parse_length
from kitgen.pieces.colours import HEX_COLOUR, ColourBy
from kitgen.pieces.drawings.dice_and_ruler import dice, die, ruler
from kitgen.problems import Report, refusal, suggest
from kitgen.sources.config.specs import Expression, Spec, Template
from kitgen.sources.files import Written, inside
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.markdown import parse_markdown, slug
from kitgen.sources.markdown.images import described_image
from kitgen.sources.markdown.repairs import Repairs
from kitgen.sources.spreadsheet.read import Spreadsheet, read_spreadsheet
from kitgen.sources.templates.render import Templates

_MOST_REPEATS = 20_000
_MOST_FIELD_LINES = 40


class Repeated(Spec):
    """Something that is made once, or once for `each` item of a list."""

    each: Expression | None = None
    as_: Annotated[str, pydantic.Field(alias="as")] = "item"
    name: Template | None = None  # tells its fields from those of the others
    seat: Template | None = None  # whose it is, so that one seat can be printed alone


@dataclass
class SeatChoice:
    """The one seat whose pieces are wanted, if any, and the seats that have been met."""

    wanted: str | None = None
    met: dict[str, None] = field(default_factory=dict)

    def takes(self, seat: str) -> bool:
        seat = slug(seat)
        if seat:
            self.met[seat] = None
        return not seat or self.wanted is None or seat == slug(self.wanted)


@dataclass(frozen=True)
class Scope:
    templates: Templates
    medium: Medium
    art: Mapping[str, Picture]
    icons: Mapping[str, tree.Drawing]
    printing: Callable[[tree.Printing], tree.Printing]  # lays the command line over a deck's own
    seat: SeatChoice
    repairs: Repairs
    report: Report
    values: Mapping[str, object]
    path: tuple[str, ...] = ()  # the table, piece and item, which make a field's name unique
    owner: str = ""
    # Much of the text is the same for every table and seat, and is read only once.
    parsed: dict[object, tree.Blocks] = field(default_factory=dict)

    @property
    def images(self) -> ImageFolder:
        return self.templates.images

    def given(self, **values: object) -> "Scope":
        return replace(self, values={**self.values, **values})

    def text(self, template: Written | None) -> str:
        return self.templates.text(template, self.values) if template else ""

    def blocks(self, *templates: Written | None) -> tree.Blocks:
        if not any(templates):
            return ()
        functions = {
            "field": self._field,
            "checkbox": self._checkbox,
            "art": self._art,
            "icon": self._icon,
            "image": self._image,
            "contents": tree.Contents,
            "page_break": tree.PageBreak,
            "ruler": ruler,
            "die": die,
            "dice": dice,
        }
        values = {**functions, **self.values}
        files = [self.templates.markdown(template, values) for template in templates if template]
        if any(file.embedded for file in files):
            return parse_markdown(files, self.report, self.medium.words, self.repairs)
        key = tuple((file.text, file.sources[0]) for file in files)
        if key not in self.parsed:
            self.parsed[key] = parse_markdown(files, self.report, self.medium.words, self.repairs)
        return self.parsed[key]

    def items(self, expression: Written) -> list[object]:
        value = self.templates.value(expression, self.values)
        if not isinstance(value, list | tuple) or len(value) > _MOST_REPEATS:
            what = f'"{expression}" is not a list of up to {_MOST_REPEATS:,} items'
            raise refusal(
                what,
                "Write one as [a, b] or range(10), or name one of the setup's.",
                expression.source,
            )
        return list(value)

    def repeat(self, spec: Repeated) -> Iterator["Scope"]:
        for item in self.items(spec.each) if spec.each else [None]:
            scope = self.given(**{spec.as_: item}) if spec.each else self
            if self.seat.takes(scope.text(spec.seat)):
                yield scope.named(scope.text(spec.name))

    def named(self, name: str) -> "Scope":
        return replace(self, path=(*self.path, name), owner=name) if name else self

    def spreadsheet(self, name: Written, sheet: str | None, encoding: str | None) -> Spreadsheet:
        path = inside(self.templates.folder, self.text(name), name.source)
        return read_spreadsheet(
            path, self.report, name.source, sheet=sheet, encoding=encoding, header=True
        )

    def colour(self, written: Written | ColourBy | None) -> str | None:
        if isinstance(written, ColourBy):
            value = self.text(written.by)
            by_value = {key.casefold(): colour for key, colour in written.values.items()}
            if value.casefold() not in by_value and not written.otherwise:
                cure = f'{suggest(value, written.values)} Or add "otherwise".'
                raise refusal(f'there is no colour for "{value}"', cure, written.source("values"))
            written = by_value.get(value.casefold(), written.otherwise)
        colour, colours = self.text(written), self.medium.theme.colours
        if written and colour and colour not in colours and not HEX_COLOUR.fullmatch(colour):
            what = f'"{colour}" is not a colour of the theme'
            raise refusal(what, suggest(colour, colours), written.source)
        return colour or None

    def _image(self, name: str, description: str = "") -> tree.Drawing | str:
        """An image file, as large as its place allows."""
        here, words = self.templates.calling_line(), " ".join(str(description).split())
        drawing = (
            described_image(str(name), words, self.images, here, self.repairs) if name else None
        )
        if drawing is None:
            return f"[{self.medium.words.picture}: {words}]" if name and words else ""
        picture = drawing.picture.scaled(self.medium.paper.size.height / drawing.picture.size.width)
        return tree.Drawing(picture, drawing.description)

    def _icon(self, name: str) -> tree.Drawing:
        if name not in self.icons:
            raise ValueError(f'the game has no icon named "{name}". {suggest(name, self.icons)}')
        return self.icons[name]

    def _field(
        self, label: str, lines: int = 1, boxed: bool = False, spoken: str = ""
    ) -> tree.Field:
        if not isinstance(lines, int) or not 1 <= lines <= _MOST_FIELD_LINES:
            raise ValueError(f"a field cannot have {lines} lines. Give 1 to {_MOST_FIELD_LINES}.")
        spoken = str(spoken or label)
        return tree.Field(
            name=slug(" ".join((*self.path, spoken))),
            label=str(label),
            spoken=f"{self.owner}: {spoken}" if self.owner else spoken,
            lines=lines,
            style="box" if boxed else "line",
        )

    def _checkbox(self, label: str, spoken: str = "") -> tree.Field:
        return replace(self._field(label, spoken=spoken), style="checkbox")

    def _art(self, name: str, height: str | None = None) -> Picture:
        if name not in self.art:
            raise ValueError(f'the game has no art named "{name}". {suggest(name, self.art)}')
        picture = self.art[name]
        return picture.scaled(parse_length(height) / picture.size.height) if height else picture
