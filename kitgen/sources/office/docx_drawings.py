"""The pictures, text boxes and diagrams of a Word document, in DrawingML and the older VML."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element as Xml

from kitgen.document.geometry.plane import Matrix
from kitgen.document.geometry.units import Size
from kitgen.sources.archive import Archive
from kitgen.sources.elements.element import Element, has_tag
from kitgen.sources.office.diagrams import TEXT_BOX
from kitgen.sources.office.docx_styles import is_on
from kitgen.sources.office.markup import Content, Line, Type, length, parts_of, real_number
from kitgen.sources.office.pictures import Crop, Pictures, View, Wrap, turning
from kitgen.sources.office.positions import Position, drawingml_position, vml_position

_EMUS_PER_POINT, _PER_DEGREE, _WHOLE = 12_700, 60_000, 100_000
_NO_SIZE, _UPRIGHT, _NOWHERE = Size(0, 0), Matrix(), Position()
_READABLE = frozenset({"t", "sym", "blip", "imagedata", "txbxContent", "oMath", "p", "numFmt"})
_RECTANGULAR = re.compile(r"rect|(round|snip)\w*Rect|flowChart(Alternate)?Process")


def chosen(alternatives: Xml) -> Xml:
    """The first branch of an AlternateContent that holds something that can be shown."""
    readable = (b for b in alternatives if any(each.tag in _READABLE for each in b.iter()))
    return next(readable, next(iter(alternatives), Xml("Choice")))


@dataclass(frozen=True)
class _Place:
    """What a drawing, and the groups within it, say of the shapes that they hold."""

    description: str | None = None
    size: Size = _NO_SIZE
    scale: float = 1  # from a group's own units
    turn: Matrix = _UPRIGHT
    wrap: Wrap = "inline"
    outline: str = "rect"
    position: Position = _NOWHERE


@dataclass(frozen=True)
class Drawings:
    archive: Archive
    targets: Mapping[str, str]
    pictures: Pictures
    blocks: Callable[[Iterable[Xml]], Content]

    def read(self, xml: Xml, kind: Type, line: Line) -> None:
        about = next((e for tag in ("docPr", "shape") for e in xml.iter(tag)), xml)
        if not line.admits(kind.hidden(when=_is_hidden(about))):
            return
        words = _description(about)
        start = len(line.after)
        is_shown = self._walk(xml, _Place(words), line)
        boxes = [e for e in line.after[start:] if has_tag(e, "blockquote")]
        if len(boxes) > 1 and not any(each.tag in ("blip", "imagedata") for each in xml.iter()):
            boxes[0].attributes[TEXT_BOX] = words or ""
        if not (is_shown or words == "" or any(r.get("hr") for r in xml.iter("rect"))):
            self.pictures.leave_out_shape(line, words)

    def _walk(self, xml: Xml, place: _Place, line: Line) -> bool:
        """Whether anything in it was read."""
        if any(map(_is_hidden, (xml, *xml.findall("cNvPr"), *xml.findall("nvPicPr/cNvPr")))):
            line.omissions.leave_out()
        elif xml.tag == "AlternateContent":
            return self._walk(chosen(xml), place, line)
        elif xml.tag == "txbxContent":
            given = {TEXT_BOX: "", **place.position.attributes}
            line.after.append(line.element("blockquote", self.blocks(xml), **given))
        elif xml.tag == "textpath" and xml.get("string"):  # WordArt
            line.after.append(line.element("p", [xml.attrib["string"]]))
        elif xml.tag == "relIds":
            line.after.append(self._diagram(self.targets.get(xml.get("dm", "")), line))
        elif xml.tag == "imagedata" and (link := xml.get("id") or xml.get("relid")):
            self._picture(link, _vml_crop(xml), place, line)
        elif (blip := xml.find("blip")) is not None:
            self._picture(blip.get("embed") or blip.get("link", ""), _crop(xml), place, line)
        else:
            if xml.get("style"):
                position = vml_position(xml, _vml_style(xml), place.position, line.number)
                inner = replace(_within_vml(xml, place), position=position)
            else:
                position = drawingml_position(xml, place.position, line.number)
                inner = replace(_within(xml, place), position=position)
            return sum(self._walk(child, inner, line) for child in xml) > 0
        return True

    def _picture(self, link: str, crop: Crop, place: _Place, line: Line) -> None:
        view = View((self.targets.get(link, ""),), crop, place.turn, place.outline)
        self.pictures.place(line, view, place.description, place.size, place.wrap)

    def _diagram(self, part: str | None, line: Line) -> Element:
        """SmartArt gives its words, as a list."""
        points = parts_of(self.archive, part, ("pt",))
        texts = (" ".join("".join(p.itertext()) for p in each.iter("p")) for each in points)
        items = [line.element("li", [text]) for text in texts if text.strip()]
        lost = line.element("left-out", title="the layout of a diagram")
        return line.element("div", [line.element("ul", items), lost])


def _description(about: Xml) -> str | None:
    if any(is_on(each.get("val")) for each in about.iter("decorative")):
        return ""
    return about.get("descr") or about.get("alt") or about.get("title") or None


def _is_hidden(xml: Xml) -> bool:
    return is_on(xml.get("hidden")) or _vml_style(xml).get("visibility") == "hidden"


def _size(extent: Xml, scale: float = 1) -> Size:
    return Size(*(real_number(extent.get(side)) * scale / _EMUS_PER_POINT for side in ("cx", "cy")))


def _within(xml: Xml, place: _Place) -> _Place:
    if (extent := xml.find("extent")) is not None:
        place = replace(place, size=_size(extent))
    if xml.tag == "anchor":
        is_behind = is_on(xml.get("behindDoc")) and xml.find("wrapNone") is not None
        place = replace(place, wrap="behind" if is_behind else "floating")
    if (about := xml.find("nvPicPr/cNvPr")) is not None and (words := _description(about)):
        place = replace(place, description=words) if place.description is None else place
    if (shape := xml.find("spPr/prstGeom")) is not None:
        name = shape.get("prst", "rect")
        place = replace(place, outline="rect" if _RECTANGULAR.fullmatch(name) else name)
    own = next((e for tag in ("spPr", "grpSpPr") for e in xml.findall(f"{tag}/xfrm")), None)
    if own is None:
        return place
    degrees = real_number(own.get("rot")) / _PER_DEGREE
    turn = turning(degrees, flip_across=is_on(own.get("flipH")), flip_down=is_on(own.get("flipV")))
    size = _size(next(own.iter("ext"), own), place.scale)
    if inner := _size(next(own.iter("chExt"), own)).width:
        place = replace(place, scale=size.width / inner)
    return replace(place, turn=place.turn.after(turn), size=size if size.width else place.size)


def _crop(fill: Xml) -> Crop:
    """A picture is cut to its srcRect. What then overhangs the shape that it fills is cut too."""

    def shares(path: str) -> list[float]:
        given = next(iter(fill.findall(path)), fill)
        written = (given.get(side, "") for side in "ltrb")
        return [real_number(w.rstrip("%")) / (100 if "%" in w else _WHOLE) for w in written]

    cuts, insets = shares("srcRect"), shares("stretch/fillRect")

    def cut(side: int) -> float:
        opposite = (side + 2) % 4
        kept, stretched = (1 - each[side] - each[opposite] for each in (cuts, insets))
        return cuts[side] - (min(insets[side], 0) * kept / stretched if stretched > 0 else 0)

    return Crop(cut(0), cut(1), cut(2), cut(3))


def _vml_style(xml: Xml) -> dict[str, str]:
    pairs = (each.partition(":") for each in xml.get("style", "").split(";"))
    return {key.strip(): setting.strip() for key, _, setting in pairs}


def _vml_crop(image: Xml) -> Crop:
    def share(side: str) -> float:
        written = image.get(f"crop{side}", "")
        return real_number(written.rstrip("f%")) / {"f": 65536, "%": 100}.get(written[-1:], 1)

    return Crop(share("left"), share("top"), share("right"), share("bottom"))


def _within_vml(xml: Xml, place: _Place) -> _Place:
    style = _vml_style(xml)
    if style.get("position") == "absolute" and place.wrap == "inline":
        is_behind = style.get("z-index", "").startswith("-") and xml.find("wrap[@type]") is None
        place = replace(place, wrap="behind" if is_behind else "floating")
    angle, flip = style.get("rotation", ""), style.get("flip", "")
    degrees = real_number(angle.removesuffix("fd")) / (65536 if "fd" in angle else 1)
    turn = turning(degrees, flip_across="x" in flip, flip_down="y" in flip)
    size = Size(length(style.get("width")), length(style.get("height")))
    return replace(place, turn=place.turn.after(turn), size=size)
