"""A draw in words that read well aloud."""

from typing import Any

from kitgen.document.numerals import column_name
from kitgen.problems import counted, series
from kitgen.systems.draws.draw import Draw


def draw_lines(draw: Draw, result: Any) -> list[str]:
    name = draw.name.replace("_", " ").strip()
    title = name[:1].upper() + name[1:]
    shares = {f"{title} for {seat}": result[seat] for seat in draw.seats} or {title: result}
    return [line for heading, share in shares.items() for line in _lines(draw, heading, share)]


def _lines(draw: Draw, heading: str, share: Any) -> list[str]:
    if lengths := draw.lengths:
        last = column_name(lengths[0] - 1)
        columns = "column A" if last == "A" else f"columns A to {last}"
        shape = f"{counted(len(lengths), 'row')}, {columns}"
        if draw.is_hexes:
            shape = f"hexes in {'rows' if lengths[1:] else 'a row'} of {series(lengths)}"
        over = f", over {draw.spec.over.replace('_', ' ')}" if draw.spec.over else ""
        rows = [f"  Row {n}: {_sentence(', '.join(map(_said, r)))}" for n, r in enumerate(share, 1)]
        return [f"{heading}{over}: {shape}.", *rows]
    items = share if draw.spec.count else [share]
    if (draw.spec.table or draw.spec.deck) and len(items) > 1:
        return [f"{heading}:", *(f"  {_sentence(_said(item))}" for item in items)]
    return [f"{heading}: {_sentence(series(map(_said, items)))}"]


def _said(item: object) -> str:
    if isinstance(item, dict):
        (_, first), *rest = item.items()
        others = [f"{key.replace('_', ' ')}: {_said(cell)}" for key, cell in rest if cell != ""]
        return "; ".join([_said(first), *others])
    return "none" if item is None else " ".join(str(item).split()) or "blank"


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
