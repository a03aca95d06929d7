"""The functions that any game's Markdown may call."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from kitgen.document import tree
from kitgen.document.medium import Medium
from kitgen.document.shapes import Picture
from kitgen.document.units import parse_length
from kitgen.pieces.drawings.dice_and_ruler import dice, die, ruler
from kitgen.pieces.drawings.icons import repeated
from kitgen.problems import refusal, suggest
from kitgen.sources.markdown import slug
from kitgen.sources.markdown.images import NamedImage

_MAX_FIELD_LINES = 40


@dataclass(frozen=True)
class TemplateFunctions:
    """`path` and `owner` tell a field from its like on other cards and tables."""

    pictures: Mapping[str, Picture]
    icons: Mapping[str, tree.Drawing]
    medium: Medium
    path: tuple[str, ...]
    owner: str

    def by_name(self) -> dict[str, object]:
        return {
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

    def _image(self, name: str, description: str = "") -> NamedImage | str:
        """An image file, as large as its place allows."""
        words = " ".join(str(description).split())
        return NamedImage(str(name), words, self.medium.paper.size.height) if name else ""

    def _icon(self, name: str, count: object = None) -> tree.Drawing | str:
        if name not in self.icons:
            raise refusal(f'the game has no icon named "{name}"', suggest(name, self.icons))
        return self.icons[name] if count is None else repeated(self.icons[name], count)

    def _field(
        self, label: str, lines: int = 1, boxed: bool = False, spoken: str = ""
    ) -> tree.Field:
        if not isinstance(lines, int) or not 1 <= lines <= _MAX_FIELD_LINES:
            raise refusal(f"a field cannot have {lines} lines", f"Give 1 to {_MAX_FIELD_LINES}.")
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
        if name not in self.pictures:
            raise refusal(f'the game has no art named "{name}"', suggest(name, self.pictures))
        picture = self.pictures[name]
        return picture.scaled(parse_length(height) / picture.size.height) if height else picture
