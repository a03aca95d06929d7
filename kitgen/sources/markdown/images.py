"""The images and task-list boxes in Markdown, as drawings."""

import re
from collections.abc import Iterator

from kitgen.document import tree
from kitgen.document.labels import Labels
from kitgen.document.shapes import Box, Pen, Picture, line
from kitgen.document.units import INCH, MM, Rect, Size
from kitgen.problems import KitError, Source
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.markdown.elements import Element
from kitgen.sources.markdown.repairs import Repair, Repairs

_POINTS = {"px": 0.75, "pt": 1, "in": INCH, "mm": MM, "cm": 10 * MM, "%": 1.64 * MM}  # of a line
_MEASURE = re.compile(rf"([0-9]+(?:\.[0-9]*)?) ?({'|'.join(_POINTS)})?")
_WEAK = re.compile(
    r"(an? )?(image|img|picture|photo|figure|graphic|icon|alt( text)?|untitled|screenshot)[ _-]?\d*"
    r"|\S+\.(png|jpe?g|gif|svg|webp|bmp)",
    re.IGNORECASE,
)
_BOX = Box(Rect(0.5, 0.5, 9, 9), Pen(width=0.9), 1.2)
_TICK = line((2.4, 5.2), (4.3, 7.4), (7.8, 2.6), pen=Pen(width=1.3))


def task_box(*, checked: bool, words: Labels) -> tree.Drawing:
    picture = Picture(Size(10, 10), (_BOX, _TICK) if checked else (_BOX,))
    return tree.Drawing(picture, words.checked if checked else words.unchecked, ems=0.85)


def described_image(
    address: str,
    description: str | tree.Decoration,
    images: ImageFolder,
    source: Source,
    repairs: Repairs,
) -> tree.Drawing | None:
    """None if it cannot be shown. A description is never made up."""
    try:
        picture = images.picture(address, source)
    except KitError as error:
        repairs.note(Repair.MISSING_IMAGE, source, error.problems[0].what)
        return None
    if not description:
        repairs.note(Repair.NO_DESCRIPTION, source)
    elif isinstance(description, str) and _WEAK.fullmatch(description):
        repairs.note(Repair.WEAK_DESCRIPTION, source, f'"{description}"')
    return tree.Drawing(picture, description or tree.DECORATION, source=source)


def read_image(
    image: Element, images: ImageFolder, source: Source, repairs: Repairs, words: Labels
) -> Iterator[tree.Inline]:
    attributes = image.attributes
    description = " ".join((attributes.get("alt") or attributes.get("title", "")).split())
    # In HTML, an empty alt is how an author says that an image is decoration.
    meant = tree.DECORATION if image.raw and "alt" in attributes else ""
    drawing = described_image(
        attributes.get("src", ""), description or meant, images, source, repairs
    )
    if drawing is None:
        yield from [f"[{words.picture}: {description}]"] * bool(description)
        return
    picture = drawing.picture
    for name, side in ("height", picture.size.height), ("width", picture.size.width):
        if given := _MEASURE.fullmatch(attributes.get(name, "").strip()):
            points = float(given[1]) * _POINTS[given[2] or "px"]
            picture = drawing.picture.scaled(min(max(points, 1), 10**5) / side)
    yield tree.Drawing(picture, drawing.description, source=source)
