"""Gathers a table's equipment."""

from functools import cache

from kitgen.document.components import Deck, PlayingBoard, Track
from kitgen.kit.equipment.piles import PileBuilder
from kitgen.kit.equipment.seating import Seating
from kitgen.kit.equipment.tokens import (
    counters_of,
    dice_of,
    ground_of,
    pawn_colours,
    pawns_of,
    scale_of,
)
from kitgen.kit.seat_view import SeatViews
from kitgen.problems import Report, refusal
from kitgen.systems.tabletop.equipment import Equipment
from kitgen.systems.tabletop.spec import PlaySpec


def equipment_of(views: SeatViews) -> Equipment:
    game, system, report = views.game, views.game.system, Report()
    if system.has_moves:
        what = f'the system "{game.spec.system}" has its own moves, so it takes no "play"'
        raise refusal(what, "Remove it.", game.spec.source("play"))
    spec, seating = game.spec.play or PlaySpec(), Seating(views, report)

    @cache
    def setup_for(seat: str | None) -> list[str]:
        return system.describe(views.composer.start_seen_by(seat, views.setup))

    equipment = Equipment(seating.seats, system.referee, game.look.labels, setup_for)
    equipment.colours = pawn_colours(seating.seats, game.look.theme)
    shares = list(system.shares(views.setup.start))
    piles = PileBuilder(equipment, seating, spec, shares)
    for component in {(type(each), each.id): each for each in views[None].components}.values():
        match component:
            case Deck():
                piles.add_deck(component)
            case PlayingBoard():
                equipment.grounds.append(ground_of(component, seating))
            case Track():
                equipment.tracks.append(scale_of(component, seating))
    for share in shares:
        sharing = system.sharing.get(share.draw)
        piles.add_share(share, is_the_seats_alone=bool(sharing and sharing.seen_by is None))
    with report.attempt():
        piles.finish()
    with report.attempt():
        equipment.pawns += pawns_of(spec, equipment.grounds, seating)
    with report.attempt():
        equipment.counters += counters_of(spec, seating)
    with report.attempt():
        equipment.dice |= dice_of(spec)
    report.stop_if_failed()
    return equipment
