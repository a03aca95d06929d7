"""All that a piece is composed with: the game's templates, its values and the medium."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated

import pydantic

from kitgen.document import tree
from kitgen.document.medium import Medium
from kitgen.document.shapes import Picture
from kitgen.document.units import parse_length
from kitgen.pieces.drawings import dice, die, ruler
from kitgen.problems import Report, refusal, suggest
from kitgen.sources.markdown import parse_markdown, slug
from kitgen.sources.specs import Spec, Template
from kitgen.sources.templates import Templates
from kitgen.sources.text import Written

HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_MOST_REPEATS = 20_000
_MOST_FIELD_LINES = 40


class Repeated(Spec):
    """Something that is made once, or once for `each` item of a list."""

    each: Template | None = None
    as_: Annotated[str, pydantic.Field(alias="as")] = "item"
    name: Template | None = None  # tells its fields from those of the others


@dataclass(frozen=True)
class Scope:
    templates: Templates
    medium: Medium
    art: Mapping[str, Picture]
    report: Report
    values: Mapping[str, object]
    path: tuple[str, ...] = ()  # the table, piece and item, which make a field's name unique
    owner: str = ""

    def given(self, **values: object) -> "Scope":
        return replace(self, values={**self.values, **values})

    def text(self, template: Written | None) -> str:
        return self.templates.text(template, self.values) if template else ""

    def blocks(self, template: Written | None) -> tree.Blocks:
        if not template:
            return ()
        functions = {
            "field": self._field,
            "checkbox": self._checkbox,
            "art": self._art,
            "contents": tree.Contents,
            "page_break": tree.PageBreak,
            "ruler": ruler,
            "die": die,
            "dice": dice,
        }
        markdown = self.templates.markdown(template, {**functions, **self.values})
        return parse_markdown(markdown, self.report)

    def items(self, expression: Written) -> list[object]:
        value = self.templates.value(expression, self.values)
        if not isinstance(value, list | tuple) or len(value) > _MOST_REPEATS:
            what = f'"{expression}" is not a list of up to {_MOST_REPEATS:,} items'
            raise refusal(what, "Name a list that the rule system gives.", expression.source)
        return list(value)

    def repeat(self, spec: Repeated) -> Iterator["Scope"]:
        for item in self.items(spec.each) if spec.each else [None]:
            scope = self.given(**{spec.as_: item}) if spec.each else self
            name = scope.text(spec.name)
            yield replace(scope, path=(*self.path, name), owner=name) if name else scope

    def colour(self, template: Written | None) -> str | None:
        colour, colours = self.text(template), self.medium.theme.colours
        if template and colour and colour not in colours and not HEX_COLOUR.fullmatch(colour):
            what = f'"{colour}" is not a colour of the theme'
            raise refusal(what, suggest(colour, colours), template.source)
        return colour or None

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
