"""Seeded runs of moves, checked against what the state file says of each card."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from support.card_games import write_game

SEATS = "red", "blue", "green"
NAMES = [f"Qz{a}{b}" for a in "abcd" for b in "aeiou"]
PILES = "deck", "discard", "table", "market", "vault", "stash", "hand", *SEATS


@pytest.fixture
def table(sit):
    """No piece prints the cards, so a seat knows a name only by seeing that card."""
    rows = "Name,Copies\n" + "".join(f"{name},{1 + n % 2}\n" for n, name in enumerate(NAMES))
    piles = {
        "market": {"count": 2},
        "vault": {"count": 2, "seen_by": "gm"},
        "stash": {"count": 1, "per": "seat", "seen_by": "owner"},
    }
    draws = {"hand": {"per": "seat", "deck": "cards.csv", "count": 3}}
    write_game(
        {"rules": {"kind": "sheet", "file": "r.md"}},
        {"cards.csv": rows, "r.md": "# Rules\n\nPlay."},
        rules={"seats": list(SEATS), "draws": draws},
        play={"piles": piles},
    )
    return sit("g")


def cards_in(state):
    """Each copy's name, pile, and the seat that laid it face down."""
    names = [name for _, name, *_ in state["play"]["cards"]]
    for key, pile in state["play"]["piles"].items():
        for card in Counter(pile.get("shuffled", {})).elements():
            yield names[int(card)], key, None
        for item in pile.get("laid", ()):
            card, by, is_down = item if isinstance(item, list) else (item, "", False)
            yield names[card], key, by if is_down else None


def in_sight(state, seat):
    visible = "table", "market", "cards/discard", f"hand/{seat}", f"stash/{seat}"
    return {name for name, pile, by in cards_in(state) if pile in visible and by in (None, seat)}


def random_line(random, known):
    card = random.choice(
        [*known, *known, "Qz", "Qza", f"n{random.randint(1, 20)}", "face-down card 1"]
    )
    pile, other, seat = random.choice(PILES), random.choice(PILES), random.choice(SEATS)
    return random.choice(
        [
            *(f"{verb} {card}" for verb in ("play", "discard", "take", "flip", "read")),
            *(f"{verb} {pile}" for verb in ("look", "shuffle", "flip", "discard", "draw from")),
            *(
                "draw",
                "draw 2",
                "deal 1",
                "undo",
                "undo",
                "hand",
                "look",
                "history",
                "next",
                "flip",
            ),
            f"play {card} face down",
            f"play {card} to {pile}",
            f"give {card} to {seat}",
            f"take {card} from {pile}",
            f"deal 1 from {pile} to {other}",
            f"shuffle {pile} into {other}",
            "shuffle discard into deck",
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_every_card_is_in_one_place_and_no_seat_hears_of_one_that_it_has_not_seen(table, seed):
    random, play, start = Random(seed), table.play, table.state
    whole = Counter(name for name, *_ in cards_in(start))
    seen, made = {seat: in_sight(start, seat) for seat in SEATS}, Counter()
    assert whole.total() == 30
    for _ in range(200):
        actor = random.choice([*SEATS, *SEATS, None])
        line = random_line(random, sorted(seen[actor]) if actor else NAMES)
        lead = "" if actor else random.choice(["", "red: ", "blue: "])
        reply, state = play.answer(lead + line, actor), table.state
        made[line.split()[0]] += bool(reply.move)
        assert Counter(name for name, *_ in cards_in(state)) == whole
        for seat in SEATS:
            now = in_sight(state, seat)
            seen[seat] |= now
            panels = play.panels(play.file.position, seat)
            told = repr([play.log(play.file.position, seat), reply.lines if seat == actor else ""])
            assert set(re.findall(r"Qz\w\w", told + repr(panels))) <= seen[seat], line
            assert set(re.findall(r"name='(Qz\w\w)'", repr(panels))) <= now, line
    assert {"draw", "play", "discard", "undo", "shuffle"} <= set(+made)
    while table.state["play"]["history"]:
        table(None, "undo")
    assert sorted(cards_in(table.state)) == sorted(cards_in(start))


def test_an_answer_does_not_depend_on_where_unseen_cards_are(table):
    """Two unseen cards change places, and a seat that names them is answered as before."""
    hidden = [name for name in NAMES if name not in in_sight(table.state, "red")]
    lines = [
        line.format(name)
        for name in (*hidden, *(f"n{n}" for n in range(1, 21) if NAMES[n - 1] in hidden))
        for line in ("read {}", "take {}", "take {} from blue", "take {} from deck", "flip {}x")
    ]
    before = [table.refused("red", line) for line in lines]
    table(None, "blue: discard hand", "shuffle discard into deck", "blue: draw 3")
    assert [table.refused("red", line) for line in lines] == before


def test_the_file_does_not_grow_with_the_cards_for_each_move(run):
    sizes = []
    for count in 40, 400:
        Path("d.csv").write_text("Name\n" + "".join(f"Card {n:03}\n" for n in range(count)))
        options = "play", "d.csv", "--state", f"{count}.json"
        run(*options)
        start = Path(f"{count}.json").stat().st_size
        run(*options, typed="1: draw\n1: discard hand\n" * 20)
        sizes.append(Path(f"{count}.json").stat().st_size - start)
    assert sizes[1] < 1.2 * sizes[0]
