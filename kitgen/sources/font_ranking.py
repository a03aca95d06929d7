"""Which of the fonts that have a character suits it best."""

import re
from typing import Literal, NamedTuple

import uharfbuzz as hb

from kitgen.document.words.languages import primary

# The same Han character is drawn differently in each of these.
Region = Literal["SC", "TC", "HK", "JP", "KR", ""]
_REGION_OF_SCRIPT: dict[str, Region] = {"Hira": "JP", "Kana": "JP", "Hang": "KR", "Bopo": "TC"}
_REGION_IN_NAME = {
    "SC": re.compile(r"\b(SC|CN|GB)\b|YaHei|SimSun|SimHei|DengXian|WenQuanYi"),
    "TC": re.compile(r"\b(TC|TW)\b|JhengHei|MingLiU"),
    "HK": re.compile(r"\b(HK|HC|MO)\b|HKSCS"),
    "JP": re.compile(r"\bJP?\b|Hiragino(?!.* (GB|CNS))|Yu Gothic|Meiryo|^IPA|^Source Han \w+$"),
    "KR": re.compile(r"\bKR?\b|Malgun|Nanum|Apple SD"),
}
# OpenType, OS/2 table, ulCodePageRange1
_CODE_PAGE_BIT = {"JP": 17, "SC": 18, "KR": 19, "TC": 20, "HK": 20}
# Plain faces for text, which sit well beside Atkinson Hyperlegible: Linux's, macOS's, Windows's.
_TEXT_FAMILIES = re.compile(
    "Noto Sans|Source Han Sans"
    "|PingFang|Hiragino Sans|Heiti|Apple SD Gothic|Kohinoor|Thonburi|.* Sangam MN"
    "|Microsoft (YaHei|JhengHei)|Yu Gothic|Meiryo|Malgun|Nirmala|Leelawadee|Segoe UI|Ebrima|Gadugi"
)
_SANS = re.compile(r"Sans|Gothic|Hei\b")
_SPECIAL = re.compile(r"\b(Mono|UI|Display|Condensed|Looped)\b")
# Where a script's tag in OpenType is not its ISO 15924 code in lower case.
_LAYOUT_TAGS = {"Deva": "dev2", "Beng": "bng2", "Gujr": "gjr2", "Guru": "gur2", "Knda": "knd2"}
_LAYOUT_TAGS |= {"Mlym": "mlm2", "Orya": "ory2", "Taml": "tml2", "Telu": "tel2", "Mymr": "mym2"}
_LAYOUT_TAGS |= {"Laoo": "lao ", "Nkoo": "nko "}
# Their letters join, stack or change places, so a font with no rules for that misspells them.
_SHAPED = frozenset(_LAYOUT_TAGS) - {"Laoo"} | {"Arab", "Syrc", "Mong", "Khmr", "Sinh", "Tibt"}


class Need(NamedTuple):
    script: str  # its code in ISO 15924, or nothing for one that many scripts share
    region: Region = ""


def region_of(script: str, language: str) -> Region:
    """For East Asian text. The language decides, or else the script."""
    subtags = set(language.lower().split("-"))
    match primary(language):
        case "ja":
            return "JP"
        case "ko":
            return "KR"
        case "zh" | "yue" | "cmn" | "lzh" if "hans" not in subtags:
            if subtags & {"hk", "mo", "yue"}:
                return "HK"
            return "TC" if subtags & {"hant", "tw", "lzh"} else "SC"
    return _REGION_OF_SCRIPT.get(script, "SC")


def can_shape(face: hb.Face, script: str) -> bool:
    return script not in _SHAPED or _has_rules_for(face, script)


def rank(family: str, face: hb.Face, need: Need) -> tuple[int | str, ...]:
    """Lower is better."""
    return (
        family.startswith("Unifont"),  # it has nearly everything, drawn in coarse pixels
        _regional_distance(family, face, need.region) if need.region else 0,
        0 if _TEXT_FAMILIES.match(family) else 1,
        bool(_SPECIAL.search(family)),
        not (need.region or _has_rules_for(face, need.script)),
        not _SANS.search(family),
        # A font for another script may hold a few of this one's characters, such as its digits.
        len(family) if _TEXT_FAMILIES.match(family) else -face.glyph_count,
        family,
    )


def _has_rules_for(face: hb.Face, script: str) -> bool:
    tags = {script.lower(), _LAYOUT_TAGS.get(script)}
    is_apples = not {"morx", "mort"}.isdisjoint(face.table_tags)
    try:
        return is_apples or not tags.isdisjoint(face.get_table_script_tags("GSUB"))
    except UnicodeDecodeError:
        return False


def _regional_distance(family: str, face: hb.Face, region: str) -> int:
    """A name says more than the code pages, since a font for one region often claims them all."""
    named = {each for each, pattern in _REGION_IN_NAME.items() if pattern.search(family)}
    code_pages = int.from_bytes(face.reference_table("OS/2").data[78:82])
    if region in named:
        return 0
    if region in ("TC", "HK") and named & {"TC", "HK"}:
        return 1
    if code_pages >> _CODE_PAGE_BIT[region] & 1:
        return 3 if named else 2
    return 4
