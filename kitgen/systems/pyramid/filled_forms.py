"""A cast and a setting that were typed into the kit's own blank cards and sheet."""

import re
from collections.abc import Mapping

from kitgen.problems import Source, refusal, series
from kitgen.systems.pyramid.inventing import SETTING_LABELS, setting_from
from kitgen.systems.pyramid.model import Setting
from kitgen.systems.pyramid.openings import PLACES

_CARD_FIELD = re.compile(r"table-([0-9]+)-.*\bcard-([0-9]{1,2})-(.+)")
_CARD_PARTS = ("name", "phrase", "trait", "answers-to", "rival", "physical", "mental")
_SETTING_FIELDS = (
    *("place", "description", "aspect-1", "aspect-2", "aspect-3"),
    *(f"{s}-{k}" for s in ("brain-bugs", "cyber-minds") for k in ("advantage", "hindrance")),
)


def filled_cards(fields: Mapping[str, str], file: Source) -> list[list[tuple[str, object]]]:
    """What is written on each card, from the top Rank down. Nothing, if every card is blank."""
    tables: dict[str, list[list[tuple[str, object]]]] = {}
    for name, text in sorted(fields.items()):
        match = _CARD_FIELD.fullmatch(name)
        if not match or not 1 <= int(match[2]) <= len(PLACES):
            continue
        if part := next((part for part in _CARD_PARTS if match[3].startswith(part)), None):
            cards = tables.setdefault(match[1], [[("rank", rank)] for rank in PLACES])
            cards[int(match[2]) - 1].append((part.replace("-", " "), text))
    if len(tables) > 1:
        what = f"cards are filled in for tables {series(sorted(tables, key=int))}"
        raise refusal(what, "Give a file that holds one table's cast.", file)
    return next(iter(tables.values()), [])


def filled_setting(fields: Mapping[str, str]) -> Setting | None:
    found = {re.sub(r"^table-[0-9]+-table-", "", name): text for name, text in fields.items()}
    texts = [" ".join(found.get(name, "").split()) for name in _SETTING_FIELDS]
    return setting_from(dict(zip(SETTING_LABELS, texts, strict=True))) if any(texts) else None
