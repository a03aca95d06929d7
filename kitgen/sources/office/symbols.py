"""The characters of Symbol, Wingdings and Webdings, which stand in the places of letters."""

import re
import unicodedata
from contextlib import suppress
from functools import cache

_FONTS = {
    name.casefold().replace(" ", ""): name
    for name in ("Symbol", "Webdings", "Wingdings", "Wingdings 2", "Wingdings 3")
}
PRIVATE_PAGE = range(0xF000, 0xF100)  # where Windows puts the characters of such a font
# Unicode has a character for every weight of these fonts' shapes, and few fonts have those.
_RARE = re.compile("[\u2b55-\u2bff\U0001f650-\U0001f67f\U0001f780-\U0001f8ff]")
_COMMON_BY_NAME = (
    ("NORTH WEST.*ARROW", "↖"),
    ("NORTH EAST.*ARROW", "↗"),
    ("SOUTH WEST.*ARROW", "↙"),
    ("SOUTH EAST.*ARROW", "↘"),
    ("LEFT RIGHT.*ARROW|HORIZONTAL TAB|LEFTWARDS.*OVER RIGHTWARDS", "↔"),
    ("UP DOWN.*ARROW|VERTICAL TAB|UPWARDS.*OF DOWNWARDS", "↕"),
    ("UP ARROWHEAD", "⌃"),
    ("ANTICLOCKWISE", "↺"),
    ("CLOCKWISE", "↻"),
    ("LEFT.*(ARROWHEAD|POINTING.*TRIANGLE)", "◀"),
    ("RIGHT(WARDS.*ARROWHEAD|-POINTING.*TRIANGLE)", "▶"),
    ("UP(WARDS.*ARROWHEAD|-POINTING.*TRIANGLE)", "▲"),
    ("DOWN(WARDS.*ARROWHEAD|-POINTING.*TRIANGLE)", "▼"),
    ("ARROW.*LEFT(WARDS)?$|(RETURN|NEWLINE) LEFT", "←"),
    ("ARROW.*RIGHT(WARDS)?$|(RETURN|NEWLINE) RIGHT", "→"),
    ("ARROW.*UP(WARDS)?$", "↑"),
    ("ARROW.*DOWN(WARDS)?$", "↓"),
    ("LEFTWARDS.*ARROW", "←"),
    ("RIGHTWARDS.*ARROW", "→"),
    ("UPWARDS.*ARROW", "↑"),
    ("DOWNWARDS.*ARROW", "↓"),
    (r"LEAF|BUD|QUILT", "❧"),
    (r"\bET\b|AMPERSAND", "&"),
    ("(THREE|FOUR) POINTED.*(STAR|CUSP)|BLACK.*CUSP", "✦"),
    ("FIVE POINTED", "★"),
    ("SIX POINTED", "✶"),
    ("STAR", "✸"),
    ("ASTERISK", "✱"),
    ("GREEK CROSS", "✚"),
    ("SALTIRE", "✖"),
    ("TARGET|INDICATOR|CIRCLE CONTAINING", "◎"),
    ("(WHITE|HEAVY) CIRCLE", "○"),
    ("CIRCLE$", "●"),
    ("SQUARE CONTAINING", "▣"),
    ("WHITE SQUARE", "□"),
    ("SQUARE", "■"),
    ("(DIAMOND|LOZENGE) CONTAINING", "◈"),
    ("DIAMOND|LOZENGE", "◆"),
)
_COMMON = str.maketrans(
    "🕱🗶🗴🗷🗵⮽🗹🗸⚫◼🔾🔿🖉🕭🕮🕿🕾🖂🖃🗀🗁🗎🗏🗐🖮🖰🖳🖴🖫🖬🖎🖏🏱🌢🕆🕇🕈🏶⬝⬩⬪🄋🄌\u3008\u3009⏐⎯🖒🖓🗙🛇⦸🕲🗲",
    "☠✗✗☒☒☒☑✓●■❍❏✎🔔📖☎☏✉✉📁📂📄📄📑⌨🖱💻💽💾💾✍👌⚐💧✝✝✝✿▪◆◆00⟨⟩|—👍👎✕🚫🚫🚫⚡",
) | str.maketrans("⓪⓿🙶🙷⌖⯑🖘🖙🖚🖛🖜🖝🖞🖟🖠🖡🖢🖣🖑⏴⏵⏶⏷⦁⦿⬥⬧✀", "00“”◎?☜☞☚☛☚☛☝☟☝☟☝☟✋◀▶▲▼•◉◆⧫✂")


def in_unicode(text: str, font: str) -> str:
    table = _table(font) if font else None
    return text.translate(table) if table else text


@cache
def _table(font: str) -> dict[int, str]:
    name = _FONTS.get(re.sub(r"[ '\"]|,.*", "", font.casefold()))
    if not name:
        return {}
    from mammoth.docx.dingbats import dingbats

    table = {}
    for code in range(0x20, 0x100):
        if (name, code) in dingbats:
            character = _common(chr(dingbats[name, code]))
            table[code] = table[PRIVATE_PAGE[code]] = character
            with suppress(UnicodeDecodeError):  # as it is typed in Windows
                table[ord(bytes([code]).decode("cp1252"))] = character
    return table


def _common(character: str) -> str:
    character = character.translate(_COMMON)
    if not _RARE.match(character):
        return character
    name = re.sub(r"\w+-(LIGHTED|SHADED|SHADOWED) ", "", unicodedata.name(character, ""))
    return next((like for words, like in _COMMON_BY_NAME if re.search(words, name)), character)
