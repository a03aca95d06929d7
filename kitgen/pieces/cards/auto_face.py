"""The automatic card's front: a title, a window, a ribbon for the type, text and numbers."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.fonts import FIGURES
from kitgen.document.geometry.outlines import outline
from kitgen.document.geometry.plane import centre_of
from kitgen.document.geometry.shapes import Box, Group, Pen
from kitgen.document.geometry.units import Rect
from kitgen.document.medium import MIN_TYPE, Medium
from kitgen.document.ornament import shaped
from kitgen.document.tree import Blocks, Drawing, Panel, Paragraph, Zone
from kitgen.document.words.languages import is_right_to_left
from kitgen.pieces.cards.card_frame import INNER_CORNER, CardFrame
from kitgen.pieces.cards.cell_text import labelled, with_colon
from kitgen.pieces.cards.content import Content, Value, widest_ems
from kitgen.pieces.cards.deck_plan import (
    GAP,
    MAX_TITLE,
    PADDING,
    Plan,
    plan_for,
    statement_size,
    tile_sizes,
)
from kitgen.pieces.cards.dress import InWindow, banded_dress, planned_dress
from kitgen.pieces.cards.framing import framed
from kitgen.pieces.cards.type_looks import TypeLook

_HINT = "Shorten this row's text, hide a column with --hide, or choose a larger card with --size."
_MAX_CROP = 1.12  # a picture that is this near its window's shape fills it
_FEW = 6  # one card in so many may leave its deck's plan
_ICON_OVER_TEXT, _WIDE_FACE = 1.5, 1.1  # ems, and times the likely width
_MAX_BANNER = 100  # characters
_MAX_IN_ONE_COLUMN, _MAX_IN_TWO, _MAX_SHORT_VALUE = 4, 16, 16


class AutoFace:
    """For one deck."""

    def __init__(self, frame: CardFrame, cards: Sequence[Content], medium: Medium) -> None:
        self._frame, self._theme = frame, medium.theme
        self._is_mirrored = is_right_to_left(medium.labels.language)
        self._decoration = cache(partial(planned_dress, frame))
        self._banded = cache(partial(banded_dress, frame))
        self._statement_size = statement_size(
            [card.title for card in cards if _is_all_title(card)],
            frame.between_bands,
            frame.type_size,
        )
        usual = list(filter(self._has_a_plan, cards))
        self._plan = plan_for(usual, frame.inner, frame.type_size) if usual else None
        if self._plan and self._is_mirrored:
            self._plan = self._plan.mirrored(frame.size.width)
        if (plan := self._plan) and _FEW * sum(not plan.of(card) for card in usual) > len(usual):
            self._plan = None  # so that the deck keeps one design

    def _has_a_plan(self, card: Content) -> bool:
        return self._frame.is_dressed and len(card.title) <= MAX_TITLE and not _is_all_title(card)

    def front(self, card: Content) -> Panel:
        frame = self._frame
        if plan := self._plan.of(card) if self._plan and self._has_a_plan(card) else None:
            tiles = tuple(plan.tiles[n] for n in card.values if n in plan.tiles)
            inside: InWindow = "nothing"
            if card.picture:
                inside = "icon" if card.picture.follows_ink else "art"
            shapes = self._decoration(plan, card.look, tiles, inside, bool(card.type))
            zones = list(self._zones(card, plan))
        elif frame.is_dressed and _is_all_title(card):
            shapes, zones = self._banded(card.look), [self._statement(card)]
        else:
            shapes, zones = tuple(frame.border(card.look.colour)), list(self._flowing(card))
        own = tuple(replace(zone, hint=_HINT, source=card.source) for zone in zones)
        return Panel(frame.size, own, shapes, outline=frame.shape, source=card.source)

    def _zones(self, card: Content, plan: Plan) -> Iterator[Zone]:
        """In the order in which they are heard."""
        look = card.look
        size = plan.title_size * self._theme.manner.heading_scale
        title = Zone(plan.title, (card.heading,), size, valign="middle", heading_scale=1)
        align = "left" if plan.cost else "centre"
        yield replace(title, colour=look.colour, ground=look.tint, align=align, continues=True)
        if card.picture and plan.window:
            yield self._picture(card.picture, plan.window, look)
        listed: Blocks = sum((labelled(v.label, v.blocks) for v in plan.loose(card)), ())
        if blocks := (*card.text, *[tree.Divider()] * bool(card.text and listed), *listed):
            room = plan.text
            if not (plan.lines or plan.tiles.keys() & card.values.keys()):
                room = self._frame.to_the_foot(room.inset(-PADDING)).inset(PADDING)
            text = Zone(room, blocks, plan.text_size, colour=look.colour, continues=True)
            is_centred = plan.is_centred and not listed
            yield replace(text, align="centre", valign="middle") if is_centred else text
        for column, value in card.values.items():
            if rect := plan.lines.get(column):
                yield Zone(
                    rect, labelled(value.label, value.blocks), plan.line_size, continues=True
                )
        if card.cost and plan.cost:
            yield self._cost(card.cost, plan.cost, look)
        if card.type and plan.ribbon:
            yield self._type(card.type, plan.ribbon, look)
        for column, value in card.values.items():
            if rect := plan.tiles.get(column):
                yield from self._tile(value, rect, look)

    def _picture(self, art: Drawing, window: Rect, look: TypeLook) -> Zone:
        if art.follows_ink:
            area = _square(window, (min(window.size) - GAP) * 0.76)
            icon = replace(art, picture=framed(art.picture, area.size, "contain"), ems=None)
            return Zone(area, (icon,), align="centre", ink=look.colour)
        area, size = window.inset(0.3), art.picture.size
        stretch = size.width * area.height / size.height / area.width
        if not 1 / _MAX_CROP < stretch < _MAX_CROP:
            whole = art.picture.scaled(min(area.width / size.width, area.height / size.height))
            return Zone(area, (replace(art, picture=whole),), align="centre", valign="middle")
        picture = framed(art.picture, area.size)
        clip = shaped(Rect(0, 0, *area.size), Pen(None), self._theme, INNER_CORNER)
        picture = replace(picture, shapes=(Group(picture.shapes, clip_path=clip),))
        return Zone(area, (replace(art, picture=picture),))

    def _cost(self, cost: Value, disc: Rect, look: TypeLook) -> Zone:
        size = self._frame.type_size * (1.4 if len(cost.text) < 3 else 0.9)
        zone = replace(_centred(disc.inset(1), cost.text, size, "paper"), font=FIGURES)
        plate = outline("circle", disc, Pen(None, look.colour))
        return replace(zone, label=with_colon(cost.label), ground=look.colour, plate=plate)

    def _type(self, kind: Value, band: Rect, look: TypeLook) -> Zone:
        size = max(self._frame.type_size * 0.85, MIN_TYPE)
        width = min(widest_ems(kind.text) * size + band.height, band.width * 0.9)
        rect = Rect(band.x + (band.width - width) / 2, band.y, width, band.height)
        plate = Box(rect, Pen(look.colour, "paper", width=0.6), band.height / 2)
        zone = _centred(rect.inset(1), kind.text, size, look.colour)
        return replace(zone, label=with_colon(kind.label), ground="paper", plate=plate, role="text")

    def _tile(self, number: Value, rect: Rect, look: TypeLook) -> Iterator[Zone]:
        small, large = tile_sizes(self._frame.type_size)
        name = Rect(rect.x, rect.y + 1.5, rect.width, small * 1.25)
        value = Rect(rect.x, name.y + small * 1.1, rect.width, large * 1.25)
        words = (Paragraph((number.label,)),)
        yield Zone(name, words, small, "centre", labels_next=True, role="stat", ground="paper")
        yield replace(_centred(value, number.text, large, look.colour), font=FIGURES)

    def _statement(self, card: Content) -> Zone:
        zone = Zone(
            self._frame.between_bands.inset(PADDING),
            (card.heading,),
            self._statement_size,
            "centre",
            "middle",
        )
        return replace(zone, colour=card.look.colour, heading_scale=1, continues=True)

    def _flowing(self, card: Content) -> Iterator[Zone]:
        """For a small or round card, or one whose words need all of it."""
        frame, room = self._frame, self._frame.inner.inset(GAP * 0.6 * (self._frame.shape == "box"))
        has_banner = frame.shape == "box" and len(card.title) <= _MAX_BANNER
        badge = card.cost if has_banner and frame.is_dressed else None
        values = card.type, None if badge else card.cost, *card.values.values()
        listed = _listed(list(filter(None, values)))
        art: list[tree.Block] = [_across(card.picture, room.width)] if card.picture else []
        if card.picture and card.picture.follows_ink and card.text:
            art = [replace(card.picture, ems=_ICON_OVER_TEXT)]
        divider = [tree.Divider()] * bool(card.text and listed)
        blocks = card.heading, *art, *card.text, *divider, *listed
        zone = Zone(room, blocks, frame.type_size, valign="middle", colour=card.look.colour)
        zone = replace(zone, continues=True)
        side = frame.type_size * 2.4
        if len(card.title) > _MAX_BANNER:
            yield replace(zone, heading_scale=1.2)
        elif not (has_banner and (blocks[1:] or badge)):
            yield replace(zone, align="centre", heading_scale=1.3 if blocks[1:] else 1.9)
        else:
            gap = side if badge else 0
            word = _WIDE_FACE * MIN_TYPE * max(map(widest_ems, card.title.split() or "M"))
            scale = min(max((room.width - gap) / word, 1), 1.25)  # so that no word is broken
            yield replace(zone, heading_scale=scale, banner=card.look.tint, banner_gap=gap)
        if badge:
            left = frame.inner.x + (0 if self._is_mirrored else frame.inner.width - side)
            yield self._cost(badge, Rect(left, frame.inner.y, side, side), card.look)


def _is_all_title(card: Content) -> bool:
    return not (card.text or card.values or card.picture or card.type or card.cost)


def _listed(values: Sequence[Value]) -> Blocks:
    """Many short ones take two columns."""
    lines = [labelled(each.label, each.blocks) for each in values]
    are_short = all(len(each.label + each.text) <= _MAX_SHORT_VALUE for each in values)
    if not (are_short and _MAX_IN_ONE_COLUMN < len(lines) <= _MAX_IN_TWO):
        return sum(lines, ())
    half = (len(lines) + 1) // 2
    return (tree.Columns((sum(lines[:half], ()), sum(lines[half:], ()))),)


def _square(rect: Rect, side: float) -> Rect:
    return Rect(*centre_of(rect), 0, 0).inset(-side / 2)


def _across(art: Drawing, width: float) -> Drawing:
    """It gives way to the text."""
    return replace(art, picture=art.picture.scaled(width / art.picture.size.width), ems=None)


def _centred(rect: Rect, text: str, size: float, ink: str) -> Zone:
    return Zone(rect, _bold(text), size, "centre", "middle", ink=ink, role="stat")


@lru_cache(maxsize=256)  # a deck has few different numbers and types
def _bold(text: str) -> Blocks:
    return (Paragraph((tree.Span("strong", (text,)),)),)
