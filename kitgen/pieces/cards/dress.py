"""The shapes behind an automatic card's words, made once for all the cards that share them."""

from typing import Literal

from kitgen.document.geometry.plane import centre_of
from kitgen.document.geometry.shapes import Box, Pen, Shape, circle, line
from kitgen.document.geometry.units import Rect
from kitgen.document.ornament import Trim, emblem_of, patterned, placed, recoloured, shaped
from kitgen.pieces.cards.card_frame import INNER_CORNER, CardFrame
from kitgen.pieces.cards.deck_plan import GAP, Plan
from kitgen.pieces.cards.type_looks import TypeLook, ribbon

InWindow = Literal["art", "icon", "nothing"]


def planned_dress(
    frame: CardFrame,
    plan: Plan,
    look: TypeLook,
    tiles: tuple[Rect, ...],
    in_window: InWindow,
    has_type: bool,
) -> tuple[Shape, ...]:
    theme, edge = frame.theme, Pen(look.colour, "paper", 0.6)
    box = frame.to_the_foot(plan.box) if plan.box and not tiles else plan.box
    boxes = filter(None, (plan.window, box, *tiles))
    unused = dict.fromkeys(each for each in plan.tiles.values() if tiles and each not in tiles)
    trim: list[Shape] = [shaped(rect, edge, theme, INNER_CORNER) for rect in boxes]
    trim += (shaped(rect, Pen(look.pale, width=0.5), theme, INNER_CORNER) for rect in unused)
    if plan.window and in_window != "art":
        trim += _backdrop(frame, plan.window, look, is_empty=in_window == "nothing")
    if plan.lines and plan.text.height > 2 * plan.line_size:
        left, y = plan.text.x, plan.text.y + plan.text.height + GAP / 2
        trim.append(line((left, y), (left + plan.text.width, y), pen=Pen(look.pale, width=0.6)))
    ribbons = [ribbon(look, plan.ribbon, theme)] if plan.ribbon and has_type else []
    return *frame.border(look.colour, look.tint), Trim(tuple(trim), colour=look.pale), *ribbons


def _backdrop(frame: CardFrame, window: Rect, look: TypeLook, *, is_empty: bool) -> list[Shape]:
    theme, area = frame.theme, window.inset(0.3)
    clip = shaped(area, Pen(None), theme, INNER_CORNER)
    radius = min(window.size) / 2 - GAP * 0.6
    disc = circle(centre_of(window), radius, Pen(look.pale, "paper"))
    shapes: list[Shape] = [patterned(clip, area, frame.type_size * 2, look.pale, theme), disc]
    if is_empty:
        own = {"accent": look.colour, "tint": look.tint}
        own |= {} if look.colour == "accent" else {"trim": look.pale}
        shapes.append(placed(recoloured(emblem_of(theme), own), disc.rect.inset(radius * 0.1)))
    return shapes


def banded_dress(frame: CardFrame, look: TypeLook) -> tuple[Shape, ...]:
    """For a card that has only a title."""
    area = shaped(frame.inner, Pen(look.colour, width=0.6), frame.theme, INNER_CORNER)
    pattern = patterned(area, frame.inner, frame.type_size * 2, look.pale, frame.theme)
    middle = Box(frame.between_bands, Pen(look.colour, "paper", 0.6))
    return *frame.border(look.colour), Trim((pattern, area, middle), colour=look.pale)
