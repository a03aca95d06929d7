"""The pictures, formulas, text boxes and shapes of an OpenDocument text."""

import math
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element as Xml

from kitgen.document.geometry.units import Size
from kitgen.sources.archive import Archive
from kitgen.sources.elements.element import names
from kitgen.sources.office.diagrams import TEXT_BOX
from kitgen.sources.office.markup import Content, Line, Type, length, parts_of, real_number
from kitgen.sources.office.mathml import read_mathml
from kitgen.sources.office.odt_styles import Styles
from kitgen.sources.office.pictures import Crop, Pictures, View, Wrap, turning
from kitgen.sources.office.positions import odt_position

SHAPES = names(
    """frame custom-shape rect ellipse circle g polygon regular-polygon polyline path line
    connector caption measure"""
)
_LINES = "line", "connector"
_ROTATION = re.compile(r"rotate ?\(([^)]*)\)")


@dataclass(frozen=True)
class Frames:
    archive: Archive
    styles: Styles
    pictures: Pictures
    blocks: Callable[[Iterable[Xml]], Content]

    def read(self, xml: Xml, kind: Type, line: Line) -> None:
        given = self.styles.properties("graphic", xml.get("style-name"))
        if xml.get("display") in ("none", "screen") or given.get("print-content") == "false":
            kind = kind.hidden()
        if (formula := self._formula(xml)) is not None:
            line.add_formula(kind, formula)
            return
        if not line.admits(kind):
            return
        words = xml.findtext("desc") or xml.findtext("title") or None
        if files := tuple(posixpath.normpath(e.get("href", "")) for e in xml.findall("image")):
            size = Size(length(xml.get("width")), length(xml.get("height")))
            words = "" if "true" in (xml.get("decorative"), given.get("decorative")) else words
            is_writers = self.styles.has_parent("graphic", xml.get("style-name"))
            view = _view(files, xml, given, is_writers=is_writers)
            self.pictures.place(line, view, words, size, _wrap(xml, given))
            line.after += self.blocks(xml.findall("image/*"))
        elif held := self.blocks(xml):
            is_figure = xml.tag == "g" or next(xml.iter("image"), None) is not None
            box = line.element("div" if is_figure else "blockquote", held)
            labels = [each for each in box.within() if TEXT_BOX in each.attributes]
            if not is_figure:
                box.attributes |= {TEXT_BOX: "", **odt_position(xml, line.number).attributes}
            elif labels:
                labels[0].attributes[TEXT_BOX] = words or ""
            line.after.append(box)
        elif xml.find("text-box") is None and xml.tag not in _LINES:
            self.pictures.leave_out_shape(line, words)

    def _formula(self, frame: Xml) -> str | None:
        for each in frame.findall("object"):
            part = posixpath.normpath(f"{each.get('href')}/content.xml")
            for formula in *each.iter("math"), *parts_of(self.archive, part, ("math",)):
                return read_mathml(formula).text.strip()
        return None


def _view(
    files: tuple[str, ...], frame: Xml, given: Mapping[str, str], *, is_writers: bool
) -> View:
    mirror = given.get("mirror", "").split()
    across, down = "horizontal" in mirror or "horizontal-on-odd" in mirror, "vertical" in mirror
    sides = re.findall(r"[^\s,()]+", given.get("clip", ""))[1:]
    top, right, bottom, left = map(length, sides) if len(sides) == 4 else (0, 0, 0, 0)
    # Writer's own frames name the sides as they are once mirrored, and Draw's do not.
    if across and is_writers:
        left, right = right, left
    if down and is_writers:
        top, bottom = bottom, top
    rotation = _ROTATION.search(frame.get("transform", ""))
    degrees = round(-math.degrees(real_number(rotation[1])), 2) if rotation else 0
    turn = turning(degrees, flip_across=across, flip_down=down)
    return View(files, Crop(left, top, right, bottom, "point"), turn)


def _wrap(frame: Xml, given: Mapping[str, str]) -> Wrap:
    if frame.get("anchor-type", given.get("anchor-type", "as-char")) == "as-char":
        return "inline"
    is_behind = given.get("wrap") == "run-through" and given.get("run-through") == "background"
    return "behind" if is_behind else "floating"
