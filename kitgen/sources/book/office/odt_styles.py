"""The styles of an OpenDocument text, and of its lists."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element as Xml

from kitgen.document.numerals import NUMERALS
from kitgen.document.units import parse_length
from kitgen.problems import InvalidValueError
from kitgen.sources.archive import Archive
from kitgen.sources.book.office.markup import Type, parts_of, whole_number
from kitgen.sources.book.office.numbering import Level
from kitgen.sources.book.office.paragraphs import Style

_TAGS = {
    "font-weight": "strong",
    "font-style": "em",
    "text-underline-style": "u",
    "text-line-through-style": "s",
}
_MAX_ANCESTORS = 20
OUTLINE = "the outline"  # the list style of headings


def length(text: str | None) -> float:
    try:
        return parse_length(text)
    except InvalidValueError:
        return 0


class Styles:
    def __init__(self, archive: Archive) -> None:
        self._styles: dict[tuple[str | None, str | None], Xml] = {}
        self.lists: dict[str | None, dict[int, Level]] = {}
        wanted = "style", "default-style", "list-style", "outline-style"
        for part in "styles.xml", "content.xml":
            for each in parts_of(archive, part, wanted):
                if each.tag in wanted[:2]:
                    self._styles[each.get("family"), each.get("name")] = each
                else:
                    name = OUTLINE if each.tag == "outline-style" else each.get("name")
                    self.lists[name] = dict(map(_level, each))
        self.paragraph = cache(self._paragraph)
        self.type = cache(self._type)

    def _paragraph(self, name: str | None) -> Style:
        lineage = self._lineage("paragraph", name)
        kind, starts_page = Type(size=12), False
        for each in *self._lineage("paragraph", None), *reversed(lineage):
            kind = _dressed(kind, each)
            for properties in each.findall("paragraph-properties[@break-before]"):
                starts_page = properties.get("break-before") == "page"
        names = tuple(each.get("name", "").replace("_20_", " ").lower() for each in lineage)
        return Style(names, kind, starts_page=starts_page)

    def _type(self, inherited: Type, name: str) -> Type:
        for each in reversed(self._lineage("text", name)):
            inherited = _dressed(inherited, each)
        return inherited

    def _lineage(self, family: str, name: str | None) -> list[Xml]:
        lineage: list[Xml] = []
        while (family, name) in self._styles and len(lineage) < _MAX_ANCESTORS:
            lineage.append(self._styles[family, name])
            name = lineage[-1].get("parent-style-name", "")
        return lineage


def _dressed(kind: Type, style: Xml) -> Type:
    given = {k: v for each in style.findall("text-properties") for k, v in each.attrib.items()}
    for key in _TAGS.keys() & given.keys():
        is_on = given[key] not in ("normal", "none") and whole_number(given[key], 700) >= 600
        kind = replace(kind, tags=kind.switched(_TAGS[key], on=is_on))
    if (position := given.get("text-position", "0"))[:1] != "0":
        tag = "sub" if position.startswith(("sub", "-")) else "sup"
        kind = replace(kind, tags=kind.switched(tag, on=True))
    size = given.get("font-size", "")
    return replace(
        kind,
        size=length(size) or kind.size * whole_number(size.removesuffix("%"), 100) / 100,
        is_hidden=given.get("display") == "none",
        language=_language(given) if "language" in given else kind.language,
    )


def _level(level: Xml) -> tuple[int, Level]:
    number, form = min(whole_number(level.get("level"), 1), 9), level.get("num-format", "")
    first = max(number - whole_number(level.get("display-levels"), 1) + 1, 1)
    numbers = ".".join(f"%{each}" for each in range(first, number + 1))
    pattern = level.get("num-prefix", "") + numbers + level.get("num-suffix", "")
    numerals = form if form in ("", *NUMERALS) else "1"
    return number - 1, Level(numerals, pattern, whole_number(level.get("start-value"), 1))


def _language(given: Mapping[str, str]) -> str:
    country = given.get("country", "none")
    return given["language"] if country == "none" else f"{given['language']}-{country}"
