"""A draw in words that read well aloud."""

from typing import Any

from kitgen.document.words.numerals import column_name
from kitgen.problems import counted, series
from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.stock import HIDDEN, Stock


def draw_lines(draw: Draw, result: Any) -> list[str]:
    """In a seat's copy of a setup, some shares may be missing."""
    name = draw.name.replace("_", " ").strip()
    title = name[:1].upper() + name[1:]
    shares = {f"{title} for {s}": result[s] for s in result} if draw.seats else {title: result}
    return [line for heading, share in shares.items() for line in _lines(draw, heading, share)]


def _lines(draw: Draw, heading: str, share: Any) -> list[str]:
    def said(item: object) -> str:
        if isinstance(item, dict) and (draw.spec.deck or draw.lengths):  # the rest is on request
            return _said(item[draw.stock.title])
        return row_words(item, draw.stock) if isinstance(item, dict) else _said(item)

    if lengths := draw.lengths:
        last = column_name(lengths[0] - 1)
        columns = "column A" if last == "A" else f"columns A to {last}"
        shape = f"{counted(len(lengths), 'row')}, {columns}"
        if draw.is_hexes:
            shape = f"hexes in {'rows' if lengths[1:] else 'a row'} of {series(lengths)}"
        over = f", over {draw.spec.over.replace('_', ' ')}" if draw.spec.over else ""
        rows = [f"  Row {n}: {_sentence(', '.join(map(said, r)))}" for n, r in enumerate(share, 1)]
        return [f"{heading}{over}: {shape}.", *rows]
    items = share if draw.spec.count else [share]
    if draw.spec.table and len(items) > 1:
        return [f"{heading}:", *(f"  {_sentence(said(item))}" for item in items)]
    return [f"{heading}: {_sentence(series(map(said, items)))}"]


def row_words(row: dict[str, Any], stock: Stock) -> str:
    told = (key for key in stock.told if row[key] not in ("", HIDDEN))
    return "; ".join(
        [_said(row[stock.title]), *(f"{k.replace('_', ' ')}: {_said(row[k])}" for k in told)]
    )


def _said(item: object) -> str:
    return "none" if item is None else " ".join(str(item).split()) or "blank"


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
