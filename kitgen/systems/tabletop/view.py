"""What a seat sees of the table."""

from collections.abc import Iterator
from itertools import islice

from kitgen.document.words.names import slug
from kitgen.systems.tabletop.board_moves import BoardMoves
from kitgen.systems.tabletop.card_panels import deck_panels, draw_buttons, hand_parts, pile_panels
from kitgen.systems.tabletop.card_words import capital
from kitgen.systems.tabletop.equipment import Counter, Ground, Pawn, among, words_on
from kitgen.systems.tabletop.number_moves import NumberMoves
from kitgen.systems.tabletop.sitter import Sitter
from kitgen.systems.view import (
    CHOSEN,
    Button,
    Buttons,
    Form,
    Marker,
    SeatPanel,
    SpaceButton,
    Spaces,
    Text,
    TrackButtons,
    Widget,
    Words,
)

_USUAL_DICE = "d6", "2d6", "d4", "d8", "d10", "d12", "d20"
_MAX_SPACES_SHOWN = 900
_MAX_BOARDS_SHOWN = 24  # the rest are in the documents, and answer to typed commands


def seat_view(sitter: Sitter) -> list[SeatPanel]:
    has_cards, boards, numbers = bool(sitter.now.kinds), BoardMoves(sitter), NumberMoves(sitter)
    panels = [_lead(sitter)]
    if has_cards and sitter.seat:
        panels.append(SeatPanel("hand", "Your hand", hand_parts(sitter)))
    grounds = (each for each in sitter.equipment.grounds if among(sitter.seat, each.seen_by))
    panels += (_board(sitter, boards, ground) for ground in islice(grounds, _MAX_BOARDS_SHOWN))
    if has_cards:
        panels += pile_panels(sitter)
    if own := [each for each in numbers.counters if each.seat in (sitter.seat, "")]:
        panels.append(SeatPanel("counters", "Counters", [_counter(sitter, each) for each in own]))
    panels += _tracks(sitter, numbers)
    panels += _seats(sitter, numbers)
    panels += deck_panels(sitter)
    return [*panels, _dice(sitter), _asking(sitter)]


def _lead(sitter: Sitter) -> SeatPanel:
    turn, equipment = sitter.now.turn, sitter.equipment
    if turn is None:
        return SeatPanel(
            "turn", "No seats", [Text(["To give it seats, start kitgen with --players."])]
        )
    is_own = turn == sitter.seat
    buttons = draw_buttons(sitter) if sitter.seat else []
    buttons += [Button(f"Roll {name}", f"roll {name}") for name in list(equipment.dice)[:2]]
    buttons.append(
        Button("End my turn" if is_own else "Pass the turn on", "next", is_own or not sitter.seat)
    )
    advice = "Make any move that the rules allow. The table does not check them."
    if not sitter.seat:
        advice = "You can make any seat's move below."
    title = "Your turn" if is_own else f"{equipment.title_of(turn)}'s turn"
    return SeatPanel("turn", title, [Text([advice], "hint"), Buttons("turn", buttons)])


def _board(sitter: Sitter, boards: BoardMoves, ground: Ground) -> SeatPanel:
    own = [pawn for pawn in boards.own_pawns() if pawn.ground == ground]
    pawn = own[0].id if len(own) == 1 else CHOSEN
    parts: list[Widget] = []
    if len(ground.board.spaces) <= _MAX_SPACES_SHOWN:
        spaces = [
            SpaceButton(
                boards.space_words(ground, space),
                f"move {pawn} to {space.name}" if own else f"look {ground.id} {space.name}",
                [_marker(sitter, each) for each in boards.on(ground, space)],
                words_on(ground.board, space),
            )
            for space in ground.board.spaces
        ]
        choices = [(_pawn_label(sitter, each), each.id) for each in own]
        parts.append(Spaces(ground.title, ground.picture, spaces, choices if own[1:] else ()))
    if pawns := [each for each in boards.pawns if each.ground == ground]:
        how = ["Choose a pawn, then press a space." if own[1:] else "Press a space to move there."]
        parts = [
            Text(how if own and parts else ["Type a command, such as: move to A1."], "hint"),
            *parts,
        ]
        parts += (
            Text([boards.places_line(pawns)]),
            Buttons("where", [Button("What is near?", "where")]),
        )
    return SeatPanel(f"board-{ground.id}", ground.title, parts)


def _pawn_label(sitter: Sitter, pawn: Pawn) -> str:
    name = pawn.name if pawn.seat == sitter.seat else pawn.title
    return f"{capital(name)}, {sitter.now.space_of(pawn) or 'off the board'}"


def _marker(sitter: Sitter, pawn: Pawn) -> Marker:
    """The initial of its seat, with any number that the seat or the pawn has."""
    number = pawn.name.rpartition(" ")[2] if pawn.name[-1].isdecimal() else ""
    if not pawn.seat:
        return Marker(pawn.name[0].upper() + number, "pawn-black", "square")
    title = sitter.equipment.title_of(pawn.seat)
    initial = title[0] + (last if (last := title.split()[-1]).isdecimal() and last != title else "")
    short = "·".join(filter(None, (initial, number)))  # so that it is not taken for a space's name
    return Marker(short, sitter.equipment.colours[pawn.seat], "round")


def _counter(sitter: Sitter, counter: Counter) -> Buttons:
    command = f"{slug(counter.name)} {counter.seat}".strip()
    buttons = [
        Button(f"{step:+}".replace("-", "\N{MINUS SIGN}"), f"{command} {step:+}")
        for step in (-1, 1, 2, 5)
    ]
    name = capital(counter.name if counter.seat in (sitter.seat, "") else counter.title)
    return Buttons(counter.id, buttons, f"{name}: {sitter.now.value(counter)}", is_tight=True)


def _tracks(sitter: Sitter, numbers: NumberMoves) -> Iterator[SeatPanel]:
    for track in numbers.tracks:
        spaces = [Button(space, f"mark {track.id} #{n}") for n, space in enumerate(track.spaces, 1)]
        part = TrackButtons(track.title, spaces, sitter.now.mark(track))
        yield SeatPanel(f"track-{track.id}", track.title, [part])


def _seats(sitter: Sitter, numbers: NumberMoves) -> Iterator[SeatPanel]:
    """The referee has each seat's buttons, folded away since others may see that screen."""
    now, lines = sitter.now, {name: numbers.seat_line(name) for name in sitter.equipment.seats}
    if not sitter.is_referee:
        yield SeatPanel("everyone", "Everyone", [Text(list(lines.values()))])
        return
    for name, seat in sitter.equipment.seats.items():
        own = Sitter(now, name, is_referee=True)
        parts: list[Widget] = []
        if now.kinds:
            give = Form(
                f"give-{name}",
                ["give", Words("A card's name, or its label's number"), f"to {name}"],
                f"Put it in {seat.title}'s hand",
            )
            parts += Buttons("draw", draw_buttons(own)), *hand_parts(own), give
        parts += (_counter(sitter, each) for each in numbers.counters if each.seat == name)
        fold = SeatPanel(f"moves-{name}", f"Move for {seat.title}", parts, is_folded=True)
        yield SeatPanel(f"seat-{name}", lines[name], [fold])


def _dice(sitter: Sitter) -> SeatPanel:
    buttons = [Button(name, f"roll {name}") for name in sitter.equipment.dice or _USUAL_DICE]
    others = Form("roll", ["roll", Words("Other dice, such as 3d8+1")], "Roll")
    return SeatPanel("dice", "Dice", [Buttons("dice", buttons, "Roll", is_tight=True), others])


def _asking(sitter: Sitter) -> SeatPanel:
    parts: list[Widget] = [
        Form("rule", ["rule", Words("A rule, by some of its words")], "Find the rule")
    ]
    if sitter.equipment.cards:
        card = Words("A card, by its name or its label's number")
        parts.insert(0, Form("read", ["read", card], "Read the card"))
    setup = Text(sitter.equipment.setup_for(sitter.seat))
    return SeatPanel(
        "look-up", "Look up", [*parts, SeatPanel("setup", "The setup", [setup], is_folded=True)]
    )
