"""The styles of an OpenDocument text, and of its lists."""

import re
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.archive import Archive
from kitgen.sources.office.markup import Type, length, lineage, parts_of, real_number, whole_number
from kitgen.sources.office.numbering import MAX_DEPTH, Level
from kitgen.sources.office.paragraphs import Style

_TAGS = {
    "font-weight": "strong",
    "font-style": "em",
    "text-underline-style": "u",
    "text-line-through-style": "s",
}
OUTLINE = "the outline"  # the list style of headings


class Styles:
    def __init__(self, archive: Archive) -> None:
        self._styles: dict[str | None, dict[str | None, Xml]] = {}  # by family and name
        self._fonts: dict[str, str] = {}
        self.lists: dict[str | None, dict[int, Level]] = {}
        wanted = "style", "default-style", "list-style", "outline-style", "font-face"
        for part in "styles.xml", "content.xml":
            for each in parts_of(archive, part, wanted):
                if each.tag == "font-face":
                    self._fonts[each.get("name", "")] = each.get("font-family", "")
                elif each.tag in wanted[:2]:
                    self._styles.setdefault(each.get("family"), {})[each.get("name")] = each
                else:
                    self.lists[each.get("name")] = _levels(each)
                    if each.tag == "outline-style":
                        self.lists[OUTLINE] = self.lists[each.get("name")]
        self.paragraph = cache(self._paragraph)
        self.type = cache(self._type)
        self.properties = cache(self._properties)

    def list_style(self, paragraph_style: str | None) -> str | None:
        """It is "" if the style turns numbers off."""
        given = (each.attrib for each in self._lineage("paragraph", paragraph_style))
        return next((each["list-style-name"] for each in given if "list-style-name" in each), None)

    def has_parent(self, family: str, name: str | None) -> bool:
        return any(each.get("parent-style-name") for each in self._lineage(family, name or ""))

    def _properties(self, family: str, name: str | None) -> dict[str, str]:
        styles = reversed(self._lineage(family, name or ""))
        found = (each for style in styles for each in style.findall(f"{family}-properties"))
        return {key: value for each in found for key, value in each.attrib.items()}

    def _paragraph(self, name: str | None, classes: str = "") -> Style:
        styles = self._lineage("paragraph", name)
        kind = self._type(Type(size=12), None, family="paragraph")
        kind = self._type(kind, name or "", classes, "paragraph")
        names = tuple(each.get("name", "").replace("_20_", " ").lower() for each in styles)
        starts_page = self.properties("paragraph", name).get("break-before") == "page"
        return Style(names, kind, starts_page=starts_page)

    def _type(self, kind: Type, name: str | None, classes: str = "", family: str = "text") -> Type:
        for each in *classes.split(), name:
            for style in reversed(self._lineage(family, each)):
                kind = self._styled(kind, style)
        return kind

    def _lineage(self, family: str, name: str | None) -> list[Xml]:
        """The default style has no name."""
        styles = self._styles.get(family, {})
        return lineage(styles, name, lambda style: style.get("parent-style-name", ""))

    def _styled(self, kind: Type, style: Xml) -> Type:
        given = {k: v for each in style.findall("text-properties") for k, v in each.attrib.items()}
        for key in _TAGS.keys() & given.keys():
            is_on = given[key] not in ("normal", "none") and whole_number(given[key], 700) >= 600
            kind = kind.switched(_TAGS[key], on=is_on)
        if position := given.get("text-position", "").partition(" ")[0]:
            rise = {"super": 1, "sub": -1}.get(position) or real_number(position.rstrip("%"))
            kind = kind.switched("sup", on=rise > 0).switched("sub", on=rise < 0)
        if "language" in given:
            language = f"{given['language']}-{given.get('country', 'none')}"
            kind = replace(kind, language=language.removesuffix("-none"))
        size, font = given.get("font-size", ""), given.get("font-name", "")
        return replace(
            kind,
            size=length(size) or kind.size * whole_number(size.removesuffix("%"), 100) / 100,
            is_hidden=given["display"] != "true" if "display" in given else kind.is_hidden,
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
