"""The styles and the numbering of a Word document (ECMA-376, part 1, 17.7 and 17.9)."""

import re
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.archive import Archive
from kitgen.sources.book.office.markup import Type, parts_of, whole_number
from kitgen.sources.book.office.numbering import Count, Level
from kitgen.sources.book.office.paragraphs import Style

_TAGS = {"b": "strong", "i": "em", "u": "u", "strike": "s", "dstrike": "s", "highlight": "mark"}
_NUMERALS = {
    **{"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"},
    **{"bullet": "", "none": ""},
}
_NUMBER_KEYS = "numId", "ilvl"
_MAX_ANCESTORS = 20
_BODY_TEXT = 9  # as an outline level


def value(parent: Xml | None, path: str) -> str | None:
    found = None if parent is None else parent.find(path)
    return None if found is None else found.get("val", "1")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off", "none")


class Styles:
    def __init__(self, archive: Archive, parts: dict[str, str]) -> None:
        self._styles: dict[str | None, Xml] = {}
        self._default = Type(size=10)
        for each in parts_of(archive, parts.get("styles"), ("style", "rPrDefault")):
            if each.tag == "rPrDefault":
                self._default = self._directly(self._default, each.find("rPr"))
            else:
                self._styles[each.get("styleId")] = each
                if each.get("type") == "paragraph" and is_on(each.get("default")):
                    self._styles[None] = each
        self._lists: dict[str | None, tuple[dict[int, Level], Count]] = {}
        self._restarts: dict[str | None, list[int]] = {}
        self._read_numbering(archive, parts.get("numbering"))
        self._lineage = cache(self._ancestors)
        self._named = cache(self._style)

    def paragraph(self, properties: Xml | None) -> Style:
        return _outlined(self._named(value(properties, "pStyle")), properties)

    def type(self, inherited: Type, properties: Xml | None) -> Type:
        if name := value(properties, "rStyle"):
            for style in reversed(self._lineage(name)):
                inherited = self._directly(inherited, style.find("rPr"))
        return self._directly(inherited, properties)

    def item(self, properties: Xml | None) -> tuple[int, str] | None:
        """The depth and marker of a paragraph in a list, which counts it."""
        inherited = (style.find("pPr") for style in self._lineage(value(properties, "pStyle")))
        given = [n for p in (properties, *inherited) if p is not None for n in p.findall("numPr")]
        name, level = (next(filter(None, (value(n, k) for n in given)), None) for k in _NUMBER_KEYS)
        if name not in self._lists:
            return None
        (levels, count), depth = self._lists[name], min(whole_number(level, 0), 8)
        for restarted in self._restarts.pop(name, ()):
            count.numbers.pop(restarted, None)
        return depth, count.next_marker(depth, levels)

    def _ancestors(self, name: str | None) -> list[Xml]:
        lineage: list[Xml] = []
        while name in self._styles and len(lineage) < _MAX_ANCESTORS:
            lineage.append(self._styles[name])
            name = value(lineage[-1], "basedOn") or ""
        return lineage

    def _style(self, name: str | None) -> Style:
        lineage = self._lineage(name)
        names = tuple((value(each, "name") or "").lower() for each in lineage)
        style = Style(names or tuple(filter(None, [name and name.lower()])), self._default)
        for each in reversed(lineage):
            style = replace(style, type=self._directly(style.type, each.find("rPr")))
            style = _outlined(style, each.find("pPr"))
        if style.names and (heading := re.fullmatch(r"heading ?([1-9])", style.names[0])):
            return replace(style, heading_level=int(heading[1]))
        return style

    def _directly(self, kind: Type, properties: Xml | None) -> Type:
        for each in () if properties is None else properties:
            setting = each.get("val", "1")
            if each.tag in _TAGS:
                kind = replace(kind, tags=kind.switched(_TAGS[each.tag], on=is_on(setting)))
            elif each.tag == "vertAlign" and setting != "baseline":
                kind = replace(kind, tags=kind.switched(setting[:3], on=True))
            elif each.tag == "sz":
                kind = replace(kind, size=whole_number(setting, 22) / 2)
            elif each.tag == "vanish":
                kind = replace(kind, is_hidden=is_on(setting))
            elif each.tag == "lang" and "val" in each.attrib:
                kind = replace(kind, language=setting)
        return kind

    def _read_numbering(self, archive: Archive, part: str | None) -> None:
        """Lists that share a definition share their count, unless one says that it starts anew."""
        definitions: dict[str | None, tuple[dict[int, Level], Count]] = {}
        for each in parts_of(archive, part, ("abstractNum", "num")):
            own = {whole_number(level.get("ilvl"), 0): _level(level) for level in each.iter("lvl")}
            if each.tag == "abstractNum":
                definitions[each.get("abstractNumId")] = own, Count()
                continue
            levels, count = definitions.get(value(each, "abstractNumId"), ({}, Count()))
            levels = levels | own
            for override in each.findall("lvlOverride[startOverride]"):
                depth = whole_number(override.get("ilvl"), 0)
                start = whole_number(value(override, "startOverride"), 1)
                levels[depth] = replace(levels.get(depth, Level()), start=start)
                self._restarts.setdefault(each.get("numId"), []).append(depth)
            self._lists[each.get("numId")] = levels, count


def _level(level: Xml) -> Level:
    numerals = _NUMERALS.get(value(level, "numFmt") or "", "1")
    return Level(numerals, value(level, "lvlText") or "", whole_number(value(level, "start"), 1))


def _outlined(style: Style, properties: Xml | None) -> Style:
    if (outline := value(properties, "outlineLvl")) is not None:
        level = whole_number(outline, _BODY_TEXT)
        style = replace(style, heading_level=level + 1 if level < _BODY_TEXT else 0)
    if (starts_page := value(properties, "pageBreakBefore")) is not None:
        style = replace(style, starts_page=is_on(starts_page))
    return style
