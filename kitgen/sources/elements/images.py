"""The images and task-list boxes in Markdown, as drawings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.shapes import Box, Pen, Picture, line
from kitgen.document.geometry.units import INCH, MM, Rect, Size
from kitgen.document.words.labels import Labels
from kitgen.problems import KitError, Report, Source
from kitgen.sources.elements import repairs
from kitgen.sources.elements.element import Element
from kitgen.sources.files import without_folders
from kitgen.sources.images.folder import ImageFolder

_POINTS = {"px": 0.75, "pt": 1, "in": INCH, "mm": MM, "cm": 10 * MM, "%": 1.64 * MM}  # of a line
_MEASURE = re.compile(rf"([0-9]+(?:\.[0-9]*)?) ?({'|'.join(_POINTS)})?")
_EMS = re.compile(r"([0-9]*\.?[0-9]+) ?r?em")
_WEAK = re.compile(
    r"(an? )?(image|img|picture|photo|figure|graphic|icon|alt( text)?|untitled|screenshot)[ _-]?\d*"
    r"|\S+\.(png|jpe?g|gif|svg|webp|bmp)",
    re.IGNORECASE,
)
_BOX = Box(Rect(0.5, 0.5, 9, 9), Pen(width=0.9), 1.2)
_TICK = line((2.4, 5.2), (4.3, 7.4), (7.8, 2.6), pen=Pen(width=1.3))


def task_box(*, checked: bool, labels: Labels) -> tree.Drawing:
    picture = Picture(Size(10, 10), (_BOX, _TICK) if checked else (_BOX,))
    return tree.Drawing(picture, labels.checked if checked else labels.unchecked, ems=0.85)


def described_image(
    address: str,
    description: str | tree.Decoration,
    images: ImageFolder,
    source: Source,
    report: Report,
    *,
    is_checked: bool = False,
) -> tree.Drawing | None:
    """None if it cannot be shown. A description is never made up."""
    try:
        picture = images.picture(address, source)
    except KitError as error:
        report.add(repairs.MISSING_IMAGE.at(source, error.problems[0].what))
        return None
    if not is_checked:
        description = checked_description(description, source, report)
    return tree.Drawing(picture, description, source=source)


def checked_description(
    description: str | tree.Decoration, source: Source | None, report: Report
) -> str | tree.Decoration:
    if isinstance(description, str):  # Word once gave each picture its path for a description
        description = without_folders(description).strip()
    if not description:
        report.add(repairs.NO_DESCRIPTION.at(source))
    elif isinstance(description, str) and _WEAK.fullmatch(description):
        report.add(repairs.WEAK_DESCRIPTION.at(source, f'"{description}"'))
    return description or tree.DECORATION


@dataclass(frozen=True)
class NamedImage:
    """An image file that Markdown or a template asks for, read at the line where it is shown."""

    address: str
    description: str | tree.Decoration
    width: float | None = None
    height: float | None = None
    ems: float | None = None
    is_checked: bool = False  # the reader that gave the description has warned of it

    def read(
        self, images: ImageFolder, source: Source, report: Report, labels: Labels
    ) -> Iterator[tree.Inline]:
        drawing = described_image(
            self.address, self.description, images, source, report, is_checked=self.is_checked
        )
        if drawing is None:
            if self.description and isinstance(self.description, str):
                yield f"[{labels.picture}: {without_folders(self.description)}]"
            return
        picture = drawing.picture
        if self.width:
            picture = picture.scaled(self.width / picture.size.width)
        elif self.height:
            picture = picture.scaled(self.height / picture.size.height)
        yield replace(drawing, picture=picture, ems=self.ems)


def named_image(image: Element) -> NamedImage:
    def measure(name: str) -> float | None:
        given = _MEASURE.fullmatch(image.get(name).strip())
        return min(max(float(given[1]) * _POINTS[given[2] or "px"], 1), 10**5) if given else None

    description = " ".join((image.get("alt") or image.get("title")).split())
    # In HTML, an empty alt is how an author says that an image is decoration.
    meant = tree.DECORATION if "alt" in image.attributes else ""
    in_ems = _EMS.fullmatch(image.get("height") or image.get("width"))
    ems = min(max(float(in_ems[1]), 0.5), 20) if in_ems else None
    width, height = measure("width"), measure("height")
    is_numbered = image.get("key") == "icon_number"
    return NamedImage(image.get("src"), description or meant, width, height, ems, is_numbered)
