"""The styles of an OpenDocument text, and of its lists."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.archive import Archive
from kitgen.sources.office.markup import Type, length, parts_of, real_number, whole_number
from kitgen.sources.office.numbering import MAX_DEPTH, Level
from kitgen.sources.office.paragraphs import MAX_ANCESTORS, Style

_TAGS = {
    "font-weight": "strong",
    "font-style": "em",
    "text-underline-style": "u",
    "text-line-through-style": "s",
}
OUTLINE = "the outline"  # the list style of headings


class Styles:
    def __init__(self, archive: Archive) -> None:
        self._styles: dict[tuple[str | None, str | None], Xml] = {}
        self._fonts: dict[str, str] = {}
        self.lists: dict[str | None, dict[int, Level]] = {}
        wanted = "style", "default-style", "list-style", "outline-style", "font-face"
        for part in "styles.xml", "content.xml":
            for each in parts_of(archive, part, wanted):
                if each.tag == "font-face":
                    self._fonts[each.get("name", "")] = each.get("font-family", "")
                elif each.tag in wanted[:2]:
                    self._styles[each.get("family"), each.get("name")] = each
                else:
                    self.lists[each.get("name")] = _levels(each)
                    if each.tag == "outline-style":
                        self.lists[OUTLINE] = self.lists[each.get("name")]
        self.paragraph = cache(self._paragraph)
        self.type = cache(self._type)
        self.properties = cache(self._properties)

    def list_style(self, paragraph_style: str | None) -> str | None:
        """It is "" if the style turns numbers off."""
        names = (
            each.get("list-style-name") for each in self._lineage("paragraph", paragraph_style)
        )
        return next((name for name in names if name is not None), None)

    def has_parent(self, family: str, name: str | None) -> bool:
        return any(each.get("parent-style-name") for each in self._lineage(family, name or ""))

    def _properties(self, family: str, name: str | None) -> dict[str, str]:
        styles = reversed(self._lineage(family, name or ""))
        found = (each for style in styles for each in style.findall(f"{family}-properties"))
        return {key: value for each in found for key, value in each.attrib.items()}

    def _paragraph(self, name: str | None, classes: str = "") -> Style:
        lineage = self._lineage("paragraph", name)
        kind = self._type(Type(size=12), None, family="paragraph")
        kind = self._type(kind, name or "", classes, "paragraph")
        names = tuple(each.get("name", "").replace("_20_", " ").lower() for each in lineage)
        starts_page = self.properties("paragraph", name).get("break-before") == "page"
        return Style(names, kind, starts_page=starts_page)

    def _type(self, kind: Type, name: str | None, classes: str = "", family: str = "text") -> Type:
        for each in *classes.split(), name:
            for style in reversed(self._lineage(family, each)):
                kind = self._styled(kind, style)
        return kind

    def _lineage(self, family: str, name: str | None) -> list[Xml]:
        """A style, and then those that it is based on. The default style has no name."""
        found: dict[str | None, Xml] = {}
        while (family, name) in self._styles and name not in found and len(found) < MAX_ANCESTORS:
            found[name] = self._styles[family, name]
            name = found[name].get("parent-style-name", "")
        return list(found.values())

    def _styled(self, kind: Type, style: Xml) -> Type:
        given = {k: v for each in style.findall("text-properties") for k, v in each.attrib.items()}
        for key in _TAGS.keys() & given.keys():
            is_on = given[key] not in ("normal", "none") and whole_number(given[key], 700) >= 600
            kind = replace(kind, tags=kind.switched(_TAGS[key], on=is_on))
        if position := given.get("text-position", "").partition(" ")[0]:
            rise = {"super": 1, "sub": -1}.get(position) or real_number(position.rstrip("%"))
            tags = {"sup" if rise > 0 else "sub"} if rise else set()
            kind = replace(kind, tags=kind.tags - {"sub", "sup"} | tags)
        size, font = given.get("font-size", ""), given.get("font-name", "")
        return replace(
            kind,
            size=length(size) or kind.size * whole_number(size.removesuffix("%"), 100) / 100,
            is_hidden=given["display"] != "true" if "display" in given else kind.is_hidden,
            language=_language(given) if "language" in given else kind.language,
            font=self._fonts.get(font) or font or given.get("font-family", kind.font),
        )


def _levels(style: Xml) -> dict[int, Level]:
    written = {min(whole_number(each.get("level"), 1) - 1, MAX_DEPTH): each for each in style}
    numbered = {depth for depth, each in written.items() if each.get("num-format")}
    return {depth: _level(each, depth, numbered) for depth, each in written.items()}


def _level(level: Xml, depth: int, numbered: set[int]) -> Level:
    if level.tag.endswith(("bullet", "image")):
        return Level()
    first = depth - whole_number(level.get("display-levels"), 1) + 1
    numbers = ".".join(f"%{at + 1}" for at in sorted(numbered) if first <= at <= depth)
    pattern = level.get("num-prefix", "") + numbers + level.get("num-suffix", "")
    if whole := level.get("num-list-format"):  # LibreOffice's own, such as "%1%-%2%)"
        pattern = re.sub(r"(%\d+)%", r"\1", whole)
    numerals = level.get("num-format", "").partition(",")[0]  # such as "01, 02, 03, ..."
    if numerals in ("a", "A") and level.get("num-letter-sync") == "true":
        numerals *= 2
    start = whole_number(level.get("start-value"), 1)
    return Level(numerals, pattern, start, is_legal=level.get("is-legal") == "true")


def _language(given: Mapping[str, str]) -> str:
    country = given.get("country", "none")
    return given["language"] if country == "none" else f"{given['language']}-{country}"
