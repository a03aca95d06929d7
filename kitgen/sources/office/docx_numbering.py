"""The numbering of a Word document (ECMA-376, part 1, 17.9)."""

from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.archive import Archive
from kitgen.sources.office.docx_styles import Styles, is_on, value
from kitgen.sources.office.markup import parts_of, whole_number
from kitgen.sources.office.numbering import MAX_DEPTH, Count, Item, Level

_NUMERALS = {
    **{"lowerLetter": "aa", "upperLetter": "AA", "lowerRoman": "i", "upperRoman": "I"},
    **{"decimalZero": "01", "ordinal": "1st", "cardinalText": "One", "ordinalText": "First"},
    **{"russianLower": "\u0430", "russianUpper": "\u0410", "hebrew1": "א", "hebrew2": "א"},
    **dict.fromkeys(("decimalEnclosedCircle", "decimalEnclosedCircleChinese"), "①"),
    **dict.fromkeys(("chineseCounting", "chineseCountingThousand", "japaneseCounting"), "一"),
    **dict.fromkeys(("taiwaneseCounting", "taiwaneseCountingThousand"), "一"),
    **{"aiueo": "ア", "aiueoFullWidth": "ア", "iroha": "イ", "irohaFullWidth": "イ"},
    **{"ideographTraditional": "甲", "ganada": "가", "chosung": "ㄱ", "bullet": "", "none": ""},
}


@dataclass
class _List:
    levels: dict[int, Level] = field(default_factory=dict)
    depths: dict[str, int] = field(default_factory=dict)  # of the paragraph styles tied to levels
    count: Count = field(default_factory=Count)
    restarts: dict[int, int] = field(default_factory=dict)  # each is used once

    def with_levels(self, xml: Xml) -> "_List":
        own = {whole_number(level.get("ilvl"), 0): level for level in xml.iter("lvl")}
        levels = {depth: _level(level) for depth, level in own.items()}
        depths = {name: depth for depth, level in own.items() if (name := value(level, "pStyle"))}
        return _List(self.levels | levels, self.depths | depths, self.count)


class Numbering:
    """Lists that share a definition share their count, unless one says that it starts anew."""

    def __init__(self, archive: Archive, part: str | None, styles: Styles) -> None:
        self._styles = styles
        found = list(parts_of(archive, part, ("abstractNum", "num")))
        abstracts = {each.get("abstractNumId"): each for each in found if each.tag != "num"}
        numbered = {each.get("numId"): each for each in found if each.tag == "num"}
        definitions = {name: _List().with_levels(each) for name, each in abstracts.items()}
        by_style = {value(each, "styleLink"): name for name, each in abstracts.items()}
        for name, each in abstracts.items():
            if style := value(each, "numStyleLink"):
                own = numbered.get(self._inherited(style, "numId"))
                linked = by_style.get(style) if own is None else value(own, "abstractNumId")
                definitions[name] = definitions.get(linked, definitions[name])
        self._lists: dict[str | None, _List] = {}
        for name, each in numbered.items():
            defined = definitions.get(value(each, "abstractNumId"), _List())
            made = self._lists[name] = defined.with_levels(each)
            for override in each.findall("lvlOverride[startOverride]"):
                depth = whole_number(override.get("ilvl"), 0)
                start = made.restarts[depth] = whole_number(value(override, "startOverride"), 1)
                made.levels[depth] = replace(made.levels.get(depth, Level()), start=start)

    def item(self, properties: Xml | None) -> Item | None:
        """A paragraph's place in a list, which counts it."""
        style = value(properties, "pStyle")
        name = value(properties, "numPr/numId") or self._inherited(style, "numId")
        if name in (None, "0") or not (listed := self._lists.get(name)):
            return None
        names = (each.get("styleId", "") for each in self._styles.lineage(style))
        tied = next((str(listed.depths[name]) for name in names if name in listed.depths), None)
        level = value(properties, "numPr/ilvl") or self._inherited(style, "ilvl") or tied
        depth = min(whole_number(level, 0), MAX_DEPTH)
        return listed.count.next_item(depth, listed.levels, listed.restarts.pop(depth, None))

    def _inherited(self, style: str | None, key: str) -> str | None:
        given = (value(each, f"pPr/numPr/{key}") for each in self._styles.lineage(style))
        return next(filter(None, given), None)


def _level(level: Xml) -> Level:
    form = next(level.iter("numFmt"), level)
    name = form.get("val", "decimal")
    own = form.get("format", "1").partition(",")[0]  # such as "001, 002, 003, ..."
    is_hidden = is_on(value(level, "rPr/vanish"))
    return Level(
        _NUMERALS.get(name, own),
        None if name == "bullet" else "" if is_hidden else value(level, "lvlText") or "",
        whole_number(value(level, "start"), 0),
        is_on(value(level, "isLgl")),
        whole_number(value(level, "lvlRestart"), MAX_DEPTH),
    )
