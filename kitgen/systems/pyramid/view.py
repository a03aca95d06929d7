"""What a seat sees of the pyramid, and the forms with which it writes and corrects."""

from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.describe import person_line, rider_lines, setting_lines
from kitgen.systems.pyramid.events import faces_line
from kitgen.systems.pyramid.inventing import (
    CARD_LABELS,
    SETTING_LABELS,
    card_texts,
    cards_to_write,
    is_finished,
    is_named,
    setting_texts,
)
from kitgen.systems.pyramid.lead import lead_panel, people, swaps
from kitgen.systems.pyramid.model import PARTY_NAMES, SIDES, STATS, Person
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
    Link,
    Marker,
    Score,
    Scores,
    SeatPanel,
    Text,
    Tiers,
    Tile,
    Widget,
)

_MAX_DICE_OFFERED = 20  # of one size
_COUNTS_ON = {"bugs": "1 or 2", "humans": "3 or 4", "cyber": "5 and up, or a d4's 4"}


def seat_view(now: PyramidPosition, seat: str | None) -> list[SeatPanel]:
    may_write = now.is_blank and (seat is None or not now.scenes)
    cards = [_card(now, person, seat, may_write) for person in now.cast]
    written = [
        SeatPanel("setting", "The setting", _setting(now, may_write)),
        SeatPanel("cards", "The cards", cards),
    ]
    played = [
        SeatPanel("standing", "How things stand", _standing(now, seat)),
        SeatPanel("pyramid", "The pyramid", _pyramid(now, seat)),
    ]
    if now.last_roll:
        played.insert(0, SeatPanel("roll", "The last roll", _last_roll(now, seat)))
    return [lead_panel(now, seat), *(written + played if now.yet_to_open else played + written)]


def _last_roll(now: PyramidPosition, seat: str | None) -> list[Widget]:
    """Each party's successes are in the colour of its dice, and so are their key."""
    faces = [DieFace(die.sides, die.face, die.counts_for) for die in now.last_roll]
    key = [
        Score(f"For the {PARTY_NAMES[party]} ({_COUNTS_ON[party]})", count, party)
        for party, count in dice.successes(now.last_roll).items()
    ]
    parts: list[Widget] = [Dice(faces_line(now.last_roll), faces), Scores(key)]
    parts.append(Text([now.last_result]))
    if seat is None:
        parts.append(
            Text(["Undo does not reroll: the same dice show the same faces again."], "hint")
        )
    return parts


def _standing(now: PyramidPosition, seat: str | None) -> list[Widget]:
    scores = [Score("Countdown", now.countdown, "humans", now.options.countdown)]
    scores += [Score(f"{PARTY_NAMES[s]}' banked dice", now.banked[s], s) for s in SIDES]
    scores += [Score(f"{PARTY_NAMES[s]}' Ranks", sum(now.ranks_held(s)), s) for s in SIDES]
    if seat is not None:
        return [Scores(scores)]
    ask = "End the game now? The higher sum of Ranks wins."
    end = Buttons("end", [Button("Call time", "end", now.ending is None, question=ask)])
    corrections: list[Widget] = [_counts(now), _any_roll()]
    return [Scores(scores), end, SeatPanel("correct", "Correct these", corrections, is_folded=True)]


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
    parts: list[Widget] = [Tiers(rows), Text(rider_lines(riders, now.cast), "hint")]
    if seat is None:
        parts.append(SeatPanel("rearrange", "Correct the pyramid", _any_move(now), is_folded=True))
    return parts


def _counts(now: PyramidPosition) -> Buttons:
    buttons = [
        Button(
            f"{PARTY_NAMES[side]} {verb}", f"bank {side} {change:+}", now.banked[side] >= -change
        )
        for side in SIDES
        for verb, change in (("gain a die", 1), ("lose a die", -1))
    ]
    ask = "End the game now? At 0, the humans win." if now.countdown == 1 else ""
    down = Button("Countdown down", "countdown -1", now.countdown > 0, question=ask)
    up = Button("Countdown up", "countdown +1", now.countdown < now.options.countdown)
    return Buttons("counts", [*buttons, down, up])


def _any_roll() -> Form:
    def dice_of(size: int) -> Choice:
        counts = [(str(count), f"{count}d{size}") for count in range(_MAX_DICE_OFFERED + 1)]
        return Choice(f"d{size}s", counts, starts_on_first=True)

    return Form("any-roll", ["roll", *map(dice_of, dice.DIE_OF.values())], "Roll these instead")


def _any_move(now: PyramidPosition) -> list[Widget]:
    everyone = people(now, now.cast)
    opened = dict.fromkeys(r for r in now.riders if seat_name(r) not in now.yet_to_open)
    riders = [(f"{r.owner} in {r.host or 'no host'}", now.name_of(r)) for r in opened]
    jump = "move", Choice("Rider", riders), "to", Choice("New host", everyone)
    swap = "swap", swaps(now)
    return [Form("jump", jump, "Move the rider"), Form("swap", swap, "Swap their Ranks")]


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


def _next_card(now: PyramidPosition, number: int, seat: str | None) -> list[Widget]:
    if not now.yet_to_open:
        return []
    if not (own := cards_to_write(now, seat)):
        return [Text(["Your cards are finished. The top of the page says what comes next."])]
    others = [each for each in own if each != number]
    return [Link(f"Next: card {each}", f"card-{each}") for each in others[:1]]


def _card(now: PyramidPosition, person: Person, seat: str | None, may_write: bool) -> SeatPanel:
    number = now.number_of(person)
    parts: list[Widget] = [Text([person_line(person, now.cast)])]
    if may_write:
        stats = [(str(stat), str(stat)) for stat in STATS]
        numbers = {each.name: str(now.number_of(each)) for each in now.cast}
        texts, options = card_texts(person), {"physical": stats, "mental": stats}
        for key, rank in ("superior", person.rank + 1), ("rival", person.rank):
            tied = (p for p in now.cast if p.name == texts[key] or (p.rank == rank and p != person))
            options[key] = [(each.name, numbers[each.name]) for each in tied]
            texts[key] = numbers.get(texts[key], "")
        inputs = [
            Input(CARD_LABELS[key], key, text, options.get(key, ()))
            for key, text in texts.items()
            if options.get(key) != []
        ]
        form = Form(f"card-{number}", [f"card {number}", *inputs], f"Save card {number}")
        parts = [form, *_next_card(now, number, seat), *parts] if is_named(person) else [form]
        parts.insert(0, Text([f"Physical and Mental add up to {STATS[0] + STATS[-1]}."], "hint"))
    name = f"Card {number}: {person.name}" if may_write and is_named(person) else person.name
    title = f"{name}, Rank {person.rank}{'' if is_finished(person) else ', unfinished'}"
    return SeatPanel(f"card-{number}", title, parts, is_folded=True)
