"""The first panel of a seat's page: whose turn it is, and what this seat may do now."""

from collections.abc import Iterable
from itertools import combinations

from kitgen.problems import counted, series
from kitgen.systems.pyramid import events, scene_dice
from kitgen.systems.pyramid.check import OPENING_RULES
from kitgen.systems.pyramid.dice_controls import dice_controls
from kitgen.systems.pyramid.inventing import cards_to_write, is_finished, setting_gaps, stage
from kitgen.systems.pyramid.model import PARTY_NAMES, Person, Rider, opponent_of
from kitgen.systems.pyramid.position import PyramidPosition, seat_name
from kitgen.systems.pyramid.scene import AIM_NAMES, PRIZE_DICE, Aim, Scene
from kitgen.systems.view import (
    Button,
    Buttons,
    Choice,
    Form,
    Link,
    Options,
    SeatPanel,
    Text,
    Widget,
)

_Lead = tuple[str, list[Widget]]
_AIM_NOTES: dict[Aim, str] = {
    "jump": "Take a host at most one Rank higher",
    "prepare": f"Bank {PRIZE_DICE} dice for later",
    "sabotage": f"Cost the other side {PRIZE_DICE} banked dice",
    "swap": "Swap two people in neighbouring rows",
}
_RIDERS = "A rider is an invader's warrior. It possesses one person, who is its host."


def lead_panel(now: PyramidPosition, seat: str | None) -> SeatPanel:
    stages = {"setting": _setting, "cards": _cards, "opening": _opening, "scenes": _scene}
    if now.ending:
        return SeatPanel(
            "turn", "The game is over", [Text([events.ending_line(now.ending)], "lead")]
        )
    return SeatPanel("turn", *stages[stage(now)](now, seat))


def cue(now: PyramidPosition, seat: str | None) -> str:
    if now.ending or seat is None:
        return ""
    match stage(now):
        case "cards":
            return "It is time to make the cast."
        case "opening" if seat == now.yet_to_open[0]:
            return "It is your turn: take your first hosts."
        case "scenes" if seat == seat_name(now.framer) and not now.scene:
            return "It is your turn: choose an aim for your scene."
        case "scenes" if seat != seat_name(now.framer) and scene_dice.staged(now):
            return "You may add dice before the roll."
    return ""


def people(now: PyramidPosition, chosen: Iterable[Person]) -> Options:
    def label(person: Person) -> str:
        rider = now.rider_in(person)
        return f"{person.name}, Rank {person.rank}{f', host of {rider.owner}' if rider else ''}"

    return [(label(person), str(now.number_of(person))) for person in chosen]


def swaps(now: PyramidPosition) -> Choice:
    pairs = (
        (one, other) for one, other in combinations(now.cast, 2) if abs(one.rank - other.rank) == 1
    )
    return Choice("Who swap Ranks", _pairs(now, pairs))


def _pairs(now: PyramidPosition, pairs: Iterable[tuple[Person, Person]]) -> Options:
    return [
        (
            series(f"{person.name} (Rank {person.rank})" for person in pair),
            " and ".join(map(str, sorted(map(now.number_of, pair)))),
        )
        for pair in pairs
    ]


def _whose(player: object, is_own: bool, task: str) -> str:
    return f"Your turn: {task}" if is_own else f"{player}'s turn"


def _setting(now: PyramidPosition, seat: str | None) -> _Lead:
    advice = (
        "Agree on a place with a plain pecking order. Each side proposes its own advantage, and "
        "the other side's hindrance. Anyone can write them in."
    )
    gaps = f"Still to write: {series(setting_gaps(now.setting))}."
    parts = [Text([advice], "lead"), Text([gaps], "hint")]
    return "Step 1 of 3: make the setting", [*parts, Link("Write the setting", "write-setting")]


def _cards(now: PyramidPosition, seat: str | None) -> _Lead:
    left, own = sum(not is_finished(person) for person in now.cast), cards_to_write(now, seat)
    advice = "Yours are finished."
    if own:
        numbers = f"{'cards' if own[1:] else 'card'} {series(own)}"
        advice = f"You write {numbers}: a name, who this is, three traits, and the stats."
    to_go = f"{counted(left, 'card is', 'cards are')} unfinished."
    parts: list[Widget] = [Text([advice], "lead"), Text([to_go], "hint")]
    parts += [Link(f"Write card {number}", f"card-{number}") for number in own[:1]]
    if seat in (now.yet_to_open[0], None):
        forms = _opening_forms(now, now.yet_to_open[0])
        parts.append(SeatPanel("skip", "Open before the cast is finished", forms, is_folded=True))
    return "Step 2 of 3: make the cast", parts


def _opening(now: PyramidPosition, seat: str | None) -> _Lead:
    player = now.invaders[opener := now.yet_to_open[0]]
    title = _whose(player, seat == opener, "take your first hosts")
    advice = f"Step 3 of 3, the opening. {_RIDERS} {OPENING_RULES[player.riders]}"
    who = "Choose, and tell" if seat == opener else f"{player} chooses, and tells"
    telling = f"{who} the table in a short scene how each host is taken. It needs no roll."
    forms = _opening_forms(now, opener) if seat in (opener, None) else []
    return title, [Text([advice, telling], "lead"), *forms]


def _opening_forms(now: PyramidPosition, seat: str) -> list[Widget]:
    unridden = [person for person in now.cast if not now.rider_in(person)]

    def free(rank: int) -> Options:
        return people(now, (person for person in unridden if person.rank == rank))

    command = f"open {seat}"
    if now.invaders[seat].riders == 1:
        return [
            Form(f"open-{seat}", [command, Choice("Host of Rank 2", free(2))], "Take this host")
        ]
    forms: list[Widget] = []
    if free(3):
        hosts = Choice("Host of Rank 3", free(3)), "and", Choice("Host of Rank 1", free(1))
        forms.append(Form(f"open-{seat}-apart", [command, *hosts], "Take Ranks 3 and 1"))
    if level := _pairs(now, combinations((p for p in unridden if p.rank == 2), 2)):
        both = Choice("Two hosts of Rank 2", level)
        forms.append(Form(f"open-{seat}-level", [command, both], "Take two of Rank 2"))
    return forms


def _scene(now: PyramidPosition, seat: str | None) -> _Lead:
    is_own = seat == seat_name(now.framer)
    hints = [events.round_line(now), _RIDERS] if now.round == 1 else [events.round_line(now)]
    may_lead, round_line = is_own or seat is None, Text(hints, "hint")
    if scene := scene_dice.staged(now):
        return _whose(now.framer, is_own, "gather the dice"), _roll(now, scene, seat, may_lead)
    if not may_lead:
        advice = "Once they say who is at stake, you can add dice."
        return _whose(now.framer, False, ""), [Text([advice], "lead"), round_line]
    if now.scene:
        back = Buttons("stake", [Button("Choose another aim", "scene none")])
        aim = Text([f"{AIM_NAMES[now.scene.aim]}: {_AIM_NOTES[now.scene.aim]}."], "lead")
        parts = [aim, *_stake_forms(now, now.scene.aim), back]
        return _whose(now.framer, is_own, "who is at stake?"), parts
    aims = [
        Button(AIM_NAMES[aim], f"scene {aim}", bool(_stake_forms(now, aim)), note, is_main=True)
        for aim, note in _AIM_NOTES.items()
    ]
    advice = "Say where the scene is, and what you are after."
    if not is_own:
        advice = "They choose an aim on their own phone, or you can do it here."
    parts = [Text([advice], "lead"), Buttons("aims", aims), _passing(now, seat), round_line]
    return _whose(now.framer, is_own, "choose an aim"), parts


def _passing(now: PyramidPosition, seat: str | None) -> Buttons:
    """The Human Host is asked, since the next player's scene may have come under their thumb."""
    whose = "your" if seat else f"{now.framer}'s"
    label = f"End {whose} scene with no roll"
    button = Button(label, "pass", question="" if seat else f"{label}?")
    return Buttons(f"pass-{now.scenes}", [button])  # so that an open question goes with its scene


def _stake_forms(now: PyramidPosition, aim: Aim) -> list[Widget]:
    """None if nobody could be at stake."""
    own = list(dict.fromkeys(now.riders_of(seat_name(now.framer))))
    if aim == "jump":
        return [form for rider in own if (form := _jump_form(now, rider))]
    opponents = opponent_of(now.framer.side)
    targets = [p for p in now.cast if (rider := now.rider_in(p)) and rider.side == opponents]
    able = [r for r in own if r.host or aim != "prepare"]
    if not able or (aim == "sabotage" and not targets):
        return []
    stakes: dict[Aim, list[str | Choice]] = {
        "prepare": [],
        "sabotage": [Choice(f"Which host of the {PARTY_NAMES[opponents]}", people(now, targets))],
        "swap": [swaps(now)],
    }
    riders = [(rider.host or "The rider with no host", now.name_of(rider)) for rider in able]
    by = Choice("Who acts", riders, starts_on_first=len(riders) == 1)
    return [Form(f"stake-{aim}", [f"scene {aim}", *stakes[aim], "by", by], "Frame the scene")]


def _jump_form(now: PyramidPosition, rider: Rider) -> Form | None:
    reach = people(now, (person for person in now.cast if not now.bar_to_jump(rider, person)))
    host, name = now.host_of(rider), now.name_of(rider)
    origin = f"from {host.name}" if host else "with the rider that has no host"
    label = f"New host, {origin}{f' (Rank {host.rank})' if host else ''}"
    pieces = "scene jump", Choice(label, reach), f"by {name}"
    return Form(f"stake-jump-{name}", pieces, f"Jump {origin}") if reach else None


def _roll(now: PyramidPosition, scene: Scene, seat: str | None, may_lead: bool) -> list[Widget]:
    need = scene_dice.need_line(now, scene)
    parts: list[Widget] = [
        Text([scene_dice.aim_line(now, scene), need], "lead"),
        *dice_controls(now, scene, seat),
    ]
    parts.append(Text(scene_dice.dice_lines(now, scene), "hint"))
    if may_lead:
        opponents = PARTY_NAMES[opponent_of(now.framer.side)]
        roll = Button("Roll", "roll", False, "First choose Physical or Mental", is_main=True)
        if not scene_dice.undecided(now, scene):
            dice = scene_dice.pool_words(scene_dice.pool(now, scene))
            roll = Button(f"Roll {dice}", "roll", is_main=True)
        parts += [
            Buttons("roll", [roll], f"Ask if the {opponents} have dice to add, and then roll."),
            Buttons("leave", [Button("Choose another aim", "scene none")]),
            _passing(now, seat),
        ]
    return parts
