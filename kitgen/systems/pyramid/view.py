"""What a seat sees of the pyramid, and the forms with which it moves."""

from collections.abc import Iterable

from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.describe import person_line, rider_lines, setting_lines
from kitgen.systems.pyramid.events import faces_line, round_line
from kitgen.systems.pyramid.inventing import (
    CARD_LABELS,
    SETTING_LABELS,
    card_texts,
    is_finished,
    is_named,
    setting_texts,
)
from kitgen.systems.pyramid.model import PARTY_NAMES, SIDES, STATS, Person, Side
from kitgen.systems.pyramid.openings import RANKS
from kitgen.systems.pyramid.position import PyramidPosition, seat_name
from kitgen.systems.view import (
    Button,
    Buttons,
    Choice,
    Dice,
    DieFace,
    Form,
    Input,
    Marker,
    Score,
    Scores,
    SeatPanel,
    Text,
    Tiers,
    Tile,
    Widget,
)

_MAX_DICE_OFFERED = 10  # of one size, besides those in the bank


def seat_view(now: PyramidPosition, seat: str | None) -> list[SeatPanel]:
    may_write = now.is_blank and (seat is None or not now.scenes)
    sides = (now.invaders[seat].side,) if seat else SIDES
    standing = SeatPanel("standing", "How things stand", _standing(now))
    pyramid = SeatPanel("pyramid", "The pyramid", _pyramid(now, seat))
    roll = SeatPanel("roll", "The roll", _roll(now, sides))
    moves = SeatPanel("moves", "Riders and Ranks", _moves(now, seat, sides))
    setting = SeatPanel("setting", "The setting", _setting(now, may_write))
    cards = SeatPanel("cards", "The cards", [_card(now, p, may_write) for p in now.cast])
    if now.is_blank:
        return [standing, pyramid, setting, cards, moves, roll]
    return [standing, pyramid, roll, moves, setting, cards]


def _standing(now: PyramidPosition) -> list[Widget]:
    scores = [Score("Countdown", now.countdown, "humans", now.options.countdown)]
    scores += [Score(f"{PARTY_NAMES[s]}' banked dice", now.banked[s], s) for s in SIDES]
    scores += [Score(f"{PARTY_NAMES[s]}' Ranks", sum(now.ranks_held(s)), s) for s in SIDES]
    return [Text([round_line(now)], "lead"), Scores(scores)]


def _pyramid(now: PyramidPosition, seat: str | None) -> list[Widget]:
    def tile(person: Person) -> Tile:
        command, is_empty = f"show {now.number_of(person)}", not is_named(person)
        if not (rider := now.rider_in(person)):
            return Tile(person.name, person.name, command, is_empty=is_empty)
        short = f"{rider.side[0].upper()}{rider.player}"
        marker = Marker(short, rider.side, "round" if rider.side == "bugs" else "square")
        spoken = f"{person.name}, ridden by {rider.owner}"
        return Tile(person.name, spoken, command, marker, is_empty)

    rows = [(f"Rank {rank}", [tile(p) for p in now.cast if p.rank == rank]) for rank in RANKS]
    riders = [rider for rider in now.riders if seat in (None, seat_name(rider))]
    return [Tiers(rows), Text(rider_lines(riders, now.cast), "hint")]


def _roll(now: PyramidPosition, sides: Iterable[Side]) -> list[Widget]:
    def counts(size: int, most: int) -> list[tuple[str, str]]:
        return [(str(count), f"{count}d{size}") for count in range(most + 1)]

    def pool(party: dice.Party, owner: str) -> Choice:
        banked = 0 if party == "humans" else now.banked[party]
        size, most = dice.DIE_OF[party], min(_MAX_DICE_OFFERED + banked, dice.MAX_DICE)
        return Choice(f"{owner} d{size}s", counts(size, most))

    pools = [pool("bugs", "Bug"), pool("humans", "Human"), pool("cyber", "Cyber")]
    banked = [
        Choice(f"Of the d{size}s, banked", counts(size, min(now.banked[side], dice.MAX_DICE)))
        for side in sides
        for size in [dice.DIE_OF[side]]
    ]
    faces = [DieFace(die.sides, die.face, die.counts_for) for die in now.last_roll]
    return [
        Form("roll", ["roll", *pools, "bank", *banked], "Roll"),
        Dice(f"The last roll. {faces_line(now.last_roll)}", faces),
        Buttons([Button("End the scene with no roll", "pass")]),
    ]


def _people(now: PyramidPosition, ranks: Iterable[int] = RANKS) -> list[tuple[str, str]]:
    return [
        (f"{p.name}, Rank {p.rank}", str(now.number_of(p))) for p in now.cast if p.rank in ranks
    ]


def _moves(now: PyramidPosition, seat: str | None, sides: Iterable[Side]) -> list[Widget]:
    parts: list[Widget] = [_opening(now, each) for each in now.yet_to_open if seat in (None, each)]
    numbers: dict[str | None, str] = {p.name: str(now.number_of(p)) for p in now.cast}
    riders = [
        (f"{r.owner} in {r.host or 'no host'}", numbers.get(r.host, seat_name(r)))
        for r in now.riders
        if seat in (None, seat_name(r)) and seat_name(r) not in now.yet_to_open
    ]
    people = _people(now)
    if riders:
        jump = "move", Choice("Rider", riders), "to", Choice("New host", people)
        parts.append(Form("jump", jump, "Jump"))
    swap = "swap", Choice("Person", people), "and", Choice("Changes Rank with", people)
    parts.append(Form("swap", swap, "Swap Ranks"))
    buttons = [
        Button(f"{PARTY_NAMES[side]} {verb} {count}", f"bank {side} {sign}{count}", count > 0)
        for side in sides
        for verb, sign, count in (("bank", "+", 2), ("lose", "-", min(now.banked[side], 2)))
    ]
    if seat is None:
        buttons += [
            Button("Countdown down", "countdown -1", now.countdown > 0),
            Button("Countdown up", "countdown +1", now.countdown < now.options.countdown),
            Button("Call time", "end", now.ending is None),
        ]
    return [*parts, Buttons(buttons)]


def _opening(now: PyramidPosition, seat: str) -> Form:
    player = now.invaders[seat]
    hosts: list[str | Choice] = [Choice(f"Host for {player}", _people(now, [2]))]
    if player.riders > 1:
        first = Choice(f"First host for {player}", _people(now, [3, 2]))
        second = Choice(f"Second host for {player}", _people(now, [1]) + _people(now, [2]))
        hosts = [first, "and", second]
    return Form(f"open-{seat}", [f"open {seat}", *hosts], f"Open for {player}")


def _setting(now: PyramidPosition, may_write: bool) -> list[Widget]:
    parts: list[Widget] = [Text(setting_lines(now.setting) or ["Nothing is written yet."])]
    if may_write:
        inputs = [
            Input(SETTING_LABELS[key], key, text, is_long=key == "description")
            for key, text in setting_texts(now.setting).items()
        ]
        form = Form("setting", ["setting", *inputs], "Save the setting")
        parts.append(SeatPanel("write-setting", "Write the setting", [form], is_folded=True))
    return parts


def _card(now: PyramidPosition, person: Person, may_write: bool) -> SeatPanel:
    number = now.number_of(person)
    parts: list[Widget] = [Text([person_line(person)])]
    if may_write:
        stats = list(map(str, STATS))
        options = {
            "physical": stats,
            "mental": stats,
            "superior": [p.name for p in now.cast if p.rank == person.rank + 1],
            "rival": [p.name for p in now.cast if p.rank == person.rank and p != person],
        }
        inputs = [
            Input(CARD_LABELS[key], key, text, options.get(key, ()))
            for key, text in card_texts(person).items()
            if options.get(key) != []
        ]
        parts = [Form(f"card-{number}", [f"card {number}", *inputs], f"Save card {number}")]
    title = f"{person.name}, Rank {person.rank}{'' if is_finished(person) else ', unfinished'}"
    return SeatPanel(f"card-{number}", title, parts, is_folded=True)
