"""Cells that a program wrote or reads, and a player has no use for."""

import re
from collections.abc import Sequence

from kitgen.pieces.cards.column_labels import label_of
from kitgen.sources.spreadsheet.column_names import role_of

WEB_ADDRESS = re.compile(r"(https?://|www\.)\S+", re.IGNORECASE)
FORMULA_ERROR = re.compile(
    r"#(N/[AD]|NV|DIV/0!|NAME\?|NOM\?|¿NOMBRE\?|Err:\d+"
    r"|¡?(REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR|VALOR|VALORE|RIF)!)|Err:\d{3}"
)
# As spreadsheets save them in the main European languages.
TRUTHS = {
    **dict.fromkeys(("true", "vrai", "wahr", "verdadero", "vero", "verdadeiro", "waar"), True),
    **dict.fromkeys(("false", "faux", "falsch", "falso", "onwaar"), False),
    **{"prawda": True, "fałsz": False, "истина": True, "ложь": False},
}
_UUID = re.compile(r"\S*[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\S*", re.IGNORECASE)
_SURE_IDS = "id", "uid", "uuid", "guid", "slug"


def are_ids(header: str, cells: Sequence[str]) -> bool:
    """A "Key" may be C major and a "No" an answer, so the cells must look the part too."""
    if not cells or any(" " in cell for cell in cells):
        return False
    last = re.split(r"[\s-]", label_of(header).casefold())[-1]
    if last in _SURE_IDS or all(map(_UUID.fullmatch, cells)):
        return True
    is_named = role_of(header) == "id" or header.casefold() == "card #" or last == "key"
    are_codes = all(re.search(r"[\d_]|\w[-.]\w", cell) for cell in cells)
    return is_named and are_codes and len(set(cells)) == len(cells)


def are_web_addresses(cells: Sequence[str]) -> bool:
    return 2 * sum(1 for cell in cells if WEB_ADDRESS.fullmatch(cell)) > len(cells)


def are_truths(cells: Sequence[str]) -> bool:
    return bool(cells) and all(cell.casefold() in TRUTHS for cell in cells)
