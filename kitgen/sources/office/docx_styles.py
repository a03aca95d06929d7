"""The styles of a Word document (ECMA-376, part 1, 17.7)."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.archive import Archive
from kitgen.sources.office.markup import Type, lineage, parts_of, whole_number
from kitgen.sources.office.paragraphs import Style

_TAGS = {"b": "strong", "i": "em", "u": "u", "strike": "s", "dstrike": "s", "highlight": "mark"}
_BODY_TEXT = 9  # as an outline level


def value(parent: Xml | None, path: str) -> str | None:
    found = None if parent is None else parent.find(path)
    return None if found is None else found.get("val", "1")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off", "none")


class Styles:
    def __init__(self, archive: Archive, part: str | None) -> None:
        self._styles: dict[str | None, Xml] = {}
        self._defaults: dict[str | None, str | None] = {}  # the style of each type that needs none
        self._default = Type(size=10)
        for each in parts_of(archive, part, ("style", "rPrDefault")):
            if each.tag == "rPrDefault":
                self._default = _styled(self._default, each.find("rPr"))
            else:
                self._styles[each.get("styleId", "")] = each
                if is_on(each.get("default")):
                    self._defaults[each.get("type")] = each.get("styleId", "")
        self.lineage = cache(self._lineage)
        self._named = cache(self._style)
        self._in_character_style = cache(self._character)

    def paragraph(self, properties: Xml | None) -> Style:
        return _outlined(self._named(value(properties, "pStyle")), properties)

    def type(self, inherited: Type, properties: Xml | None) -> Type:
        styled = self._in_character_style(inherited, value(properties, "rStyle"))
        return _styled(styled, properties)

    def hides_cell(self, table_style: str | None, regions: Collection[str]) -> bool:
        """`regions` are those of the table that the cell is in, such as "lastCol"."""
        settings: dict[str | None, str] = {}
        for style in reversed(self.lineage(table_style, "table")):
            for each in style, *style.findall("tblStylePr"):
                if setting := value(each, "rPr/vanish"):
                    settings[None if each is style else each.get("type")] = setting
        return any(is_on(settings.get(region)) for region in (None, *regions))

    def _lineage(self, name: str | None, family: str = "paragraph") -> list[Xml]:
        name = name if name in self._styles else self._defaults.get(family)
        return lineage(self._styles, name, lambda style: value(style, "basedOn"))

    def _style(self, name: str | None) -> Style:
        names = [value(each, "name") or "" for each in self.lineage(name)]
        names = [name] if name and name not in self._styles else names
        style = Style(tuple(map(str.lower, names)), self._default)
        for each in reversed(self.lineage(name)):
            style = replace(style, type=_styled(style.type, each.find("rPr")))
            style = _outlined(style, each.find("pPr"))
        if style.names and (heading := re.fullmatch(r"heading ?([1-9])", style.names[0])):
            return replace(style, heading_level=int(heading[1]))
        return style

    def _character(self, inherited: Type, name: str | None) -> Type:
        """Only a run's own properties show what its paragraph's style hides."""
        kind = inherited
        for style in reversed(self.lineage(name, "character")):
            kind = _styled(kind, style.find("rPr"))
        return kind.hidden(when=inherited.is_hidden)


def _styled(kind: Type, properties: Xml | None) -> Type:
    for each in () if properties is None else properties:
        setting = each.get("val", "1")
        if each.tag in _TAGS:
            kind = kind.switched(_TAGS[each.tag], on=is_on(setting))
        elif each.tag == "vertAlign":
            kind = kind.switched("sup", on=setting == "superscript")
            kind = kind.switched("sub", on=setting == "subscript")
        elif each.tag == "sz":
            kind = replace(kind, size=whole_number(setting, 22) / 2)
        elif each.tag == "vanish":
            kind = replace(kind, is_hidden=is_on(setting))
        elif each.tag == "lang" and "val" in each.attrib:
            kind = replace(kind, language=setting)
        elif each.tag == "rFonts":
            font = each.get("asciiTheme") or each.get("ascii") or each.get("hAnsi")
            kind = replace(kind, font=font or kind.font)
    return kind


def _outlined(style: Style, properties: Xml | None) -> Style:
    if (outline := value(properties, "outlineLvl")) is not None:
        level = whole_number(outline, _BODY_TEXT)
        style = replace(style, heading_level=level + 1 if level < _BODY_TEXT else 0)
    if (starts_page := value(properties, "pageBreakBefore")) is not None:
        style = replace(style, starts_page=is_on(starts_page))
    return style
