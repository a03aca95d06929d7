"""The pictures of one Markdown file, as files in a folder beside it."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from urllib.parse import quote

from kitgen.document.geometry.shapes import Picture, Raster
from kitgen.document.geometry.units import Rect
from kitgen.document.medium import Medium
from kitgen.document.tree import Drawing
from kitgen.writers.html.markup import element, number
from kitgen.writers.html.palette import Palette
from kitgen.writers.html.pictures import NAMESPACES, lone_raster
from kitgen.writers.html.svg import SvgWriter
from kitgen.writers.markdown.escaping import label, quoted
from kitgen.writers.output_file import sha256


class PictureFolder:
    """A file is named for its content, so that it keeps its name when the book changes."""

    def __init__(self, prefix: str, drawings: Iterable[Drawing], medium: Medium) -> None:
        self._prefix, self._palette = prefix, Palette(medium.theme)
        self._names: dict[Picture, str] = {}
        self._references: dict[tuple[str, str], str] = {}
        self._counts = Counter[str]()
        self._contents: dict[str, bytes] = {}
        self.files: dict[str, bytes] = {}
        self._uses = Counter(map(self._identity, drawings))

    def show(self, drawing: Drawing, *, among_words: bool = False) -> str:
        """Among words, a picture with no size is read as one of their height."""
        size = "" if among_words and drawing.ems == 1 else _size(drawing)
        file, description = identity = self._identity(drawing)
        self.files[self._prefix + file] = self._contents[file]
        if not drawing.ems and self._uses[identity] < 2:
            return f"![{label(description)}]({self._address(file)}){size}"
        if identity not in self._references:
            kind = "icon" if drawing.ems else "picture"
            self._counts[kind] += 1
            self._references[identity] = f"{kind}-{self._counts[kind]}"
        return f"![][{self._references[identity]}]{size}"

    def definitions(self) -> str:
        """Of those that recur, each with the one description of all its uses."""
        return "\n".join(
            f"[{name}]: {self._address(file)} {quoted(description)}"
            for (file, description), name in self._references.items()
        )

    def _address(self, file: str) -> str:
        return quote(self._prefix + file)

    def _identity(self, drawing: Drawing) -> tuple[str, str]:
        if (file := self._names.get(drawing.picture)) is None:
            content, extension = self._file(drawing.picture)
            file = self._names[drawing.picture] = f"{sha256(content)[:10]}.{extension}"
            self._contents[file] = content
        return file, drawing.description if isinstance(drawing.description, str) else ""

    def _file(self, picture: Picture) -> tuple[bytes, str]:
        if raster := lone_raster(picture.shapes, Rect(0, 0, *picture.size)):
            return raster.data, "png" if raster.media_type == "image/png" else "jpg"
        width, height = map(number, picture.size)
        svg = element(
            "svg",
            SvgWriter(self._palette, False, _embedded).trace(picture.shapes),
            **NAMESPACES,
            width=f"{width}pt",
            height=f"{height}pt",
            viewBox=f"0 0 {width} {height}",
            font_family="sans-serif",
            stroke_linejoin="round",
        )
        return svg.encode(), "svg"


def _size(drawing: Drawing) -> str:
    if not drawing.ems:
        return f"{{width={max(round(drawing.picture.size.width), 1)}pt}}"
    height = f"{number(drawing.ems)}em"
    return f'{{height="{height}"}}' if "." in height else f"{{height={height}}}"


def _embedded(raster: Raster) -> str:
    return f"data:{raster.media_type};base64,{b64encode(raster.data).decode()}"
