import json
import re

import pytest

import kitgen
from support.reading import MM, Pdf

RANKS = [5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1]


def setup_of(kit):
    return json.loads((kit.folder / "setup.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("paper", "across", "down"), [("a4", 3, 3), ("letter", 4, 2)])
def test_cut_marks_frame_poker_cards(kit_of, paper, across, down):
    pdf = kit_of("brain-bugs", paper=paper)["cast"]
    page = pdf.pages[0]
    marks = [line for line in page.lines if 1.9 * MM < line["width"] + line["height"] < 4.1 * MM]
    xs = sorted({round(mark["x0"], 2) for mark in marks if mark["width"] == 0})
    ys = sorted({round(mark["top"], 2) for mark in marks if mark["height"] == 0})
    assert [x - xs[0] for x in xs] == pytest.approx([180 * n for n in range(across + 1)], abs=0.02)
    assert [y - ys[0] for y in ys] == pytest.approx([252 * n for n in range(down + 1)], abs=0.02)
    assert {mark["tag"] for mark in marks} == {"Artifact"}
    assert (len(pdf.pages), page.width > page.height) == (2, paper == "letter")


def test_blank_cards_are_heard_whole_and_in_order_with_room_to_write(kit_of):
    cards = kit_of("brain-bugs")["cast"].root.all("Sect")
    labels = ["Name", "Phrase that says who this is", "Trait 1", "Trait 2", "Trait 3"]
    labels += ["Answers to", "Rival", "Physical", "Mental", "Rank now"]
    for number, (card, rank) in enumerate(zip(cards, RANKS, strict=True), 1):
        assert card.kids[0].text == f"Card {number}: starts at Rank {rank}"
        widgets = [form.kids[0] for form in card.all("Form")]
        assert [str(w.TU) for w in widgets] == [f"Card {number}: {label}" for label in labels]
        assert all(float(w.Rect[3] - w.Rect[1]) > 6.9 * MM for w in widgets)


def test_ready_cards_are_the_cast_in_setup_json(kit_of):
    kit = kit_of("brain-bugs")
    for card, person in zip(kit["ready-cast"].root.all("Sect"), setup_of(kit)["cast"], strict=True):
        assert card.kids[0].text == person["name"]
        for words in person["phrase"], *person["traits"], person["superior"], person["rival"]:
            assert (words or "") in card.text
        stats = "Starts at Rank {rank} Physical {physical} Mental {mental}".format(**person)
        assert stats in card.text


def test_the_pyramid_is_heard_from_the_top_rank_down(kit_of):
    kit = kit_of("brain-bugs")
    rows = [s for s in kit["setup"].root.all("Sect") if s.kids[0].text.startswith("Rank ")]
    assert [row.kids[0].text for row in rows] == [f"Rank {n}" for n in (5, 4, 3, 2, 1)]
    assert [len(row.all("LI")) for row in rows] == [1, 2, 3, 4, 5]
    heard = [item.text for row in rows for item in row.all("LI")]
    assert heard == [
        f"{p['name']} {p['phrase']}" + (f" Answers to {p['superior']}" if p["superior"] else "")
        for p in setup_of(kit)["cast"]
    ]


def test_the_table_sheets_hold_the_countdown_labels_and_markers(kit_of):
    track, *banks, labels, bugs, cyber = kit_of("brain-bugs")["table"].root.all("L")
    assert [bank.text for bank in banks] == [
        " ".join("6 Start" if n == 6 else str(n) for n in range(21))
    ] * 2
    assert [space.text.split()[0] for space in track.kids] == [str(n) for n in range(20, -1, -1)]
    assert [label.kids[0].kids[0].text for label in labels.kids] == [
        f"Rank {n}" for n in range(5, 0, -1)
    ]
    assert [m.text for m in bugs.kids] == [f"[Figure: Round marker.] Bug {n}" for n in (1, 1, 2, 2)]
    assert [m.text for m in cyber.kids][-1] == "[Figure: Square marker.] Cyber 2"


def test_a_bank_that_starts_past_20_has_two_starting_spaces(kit_of):
    _, bank, *_ = kit_of("brain-bugs", "starting_dice=13", only=("table",))["table"].root.all("L")
    assert [space.text for space in bank.kids if "Start" in space.text] == ["6 Start", "20 Start"]


def test_only_spaces_with_captions_stand_out_on_the_tracks(kit_of):
    page = kit_of("brain-bugs")["table"].pages[0]
    tinted = [curve for curve in page.curves if curve["fill"] and curve["width"] > 20 * MM]
    boxes = [(each["x0"], each["top"], each["x1"], each["bottom"]) for each in tinted]
    said = [page.crop(box).extract_text().split() for box in boxes]
    assert said == [["20", "Start"], ["0", "Found", "out"], ["6", "Start"], ["6", "Start"]]


def test_the_kit_holds_the_cast_that_its_setup_sheet_describes(kit_of):
    kit = kit_of("brain-bugs")
    for person in setup_of(kit)["cast"]:
        assert person["name"] in kit["setup"].text
        assert ", ".join(person["traits"]) in kit["kit"].text


def test_the_rulebook_explains_the_countdown_before_it_uses_it(kit_of):
    text = kit_of("brain-bugs")["rulebook"].text.partition("The game grows from three premises")[2]
    assert text.index("Awareness Countdown runs from 20 down to 0") < text.index("countdown")


def test_the_filled_in_card_has_each_blank_of_a_real_one(kit_of):
    kit = kit_of("brain-bugs")
    described = [str(figure.raw.Alt) for figure in kit["rulebook"].root.all("Figure")]
    (example,) = (alt for alt in described if alt.startswith("A filled-in card"))
    blank = kit["cast"].root.all("Sect")[6]
    labels = [str(form.kids[0].TU).split(": ")[1].split(" that")[0] for form in blank.all("Form")]
    assert blank.kids[0].text in example
    assert re.findall(r"\. ([\w ]+): ", example) == ["Card 7", *labels]


def test_each_role_has_a_card_with_the_table_of_faces(kit_of):
    cards = kit_of("brain-bugs")["reference"].root.kids[0].kids[2:]
    roles = ["Brain Bug 1", "Brain Bug 2", "Cyber Mind 1", "Cyber Mind 2", "Human Host"]
    assert [card.kids[0].text for card in cards] == roles
    for card in cards:
        assert [row.text for row in card.all("Table")[-1].kids[1:]] == [
            "<d4> | 1 or 2 | 3 | 4",
            "<d6> | 1 or 2 | 3 or 4 | 5 or 6",
            "<d8> | 1 or 2 | 3 or 4 | 5 to 8",
        ]
    assert "<3d4 + 3d6 + 3d8> | 33% | 17% | 33% | 18%" in cards[-1].text


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_any_rolled_cast_fits_its_cards_and_two_setup_pages(paper, tmp_path):
    game = kitgen.load_game("brain-bugs")
    for seed in range(8):
        kit = kitgen.build_kit(
            game, tmp_path, seed=str(seed), paper=paper, only=["setup", "ready-cast"], strict=True
        )
        assert len(Pdf(kit.folder / "setup.pdf").file.pages) == 2


# An option, and for each document some words that it brings and some that it takes away.
OPTIONS = {
    "players=3": {
        "rulebook": ("each of you has made five", "The fifth is"),
        "reference": ("Cyber Mind 1", "Cyber Mind 2"),
        "table": ("3 Start 4", "Bug 2"),
        "setup": ("token on 3 on each side", "Brain Bug 2"),
    },
    "riders=1": {
        "rulebook": ("each invader one rider", "Ranks 3 and 1"),
        "reference": ("Open with one host of Rank 2", "Ranks 3 and 1"),
        "table": (
            "Bug 1 [Figure: Round marker.] Bug 2 Cyber",
            "Bug 1 [Figure: Round marker.] Bug 1",
        ),
        "setup": ("<Player> | <Host>", "Second host"),
    },
    "riders.cyber=1": {
        "rulebook": ("each Cyber Mind player has one", "each invader two riders"),
        "reference": ("Cyber Mind 1 Open with one host", "Cyber Mind 1 Open with hosts"),
    },
    "stats=by-side": {"rulebook": ("Brain Bugs set every card’s Physical", "splits 6 points")},
    "stats=pool": {"rulebook": ("1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5 and 5", "whoever makes a card")},
    "ties=host": {
        "rulebook": ("The Human Host wins any tie", "nobody wins"),
        "reference": ("<3d4 + 3d6 + 3d8> | 33% | 35% | 33%", "nobody wins"),
    },
    "awareness_loss=per-success": {
        "rulebook": ("so the countdown falls by 2", "falls by 1."),
        "reference": ("by 1 for each human success", "falls by 1."),
        "table": ("by 1 for each human success", "falls by 1."),
    },
    "countdown=12": {
        "rulebook": ("runs from 12 down to 0", "from 20 down"),
        "table": ("12 Start 11 10", "14 13"),
        "setup": ("token on 12", "token on 20"),
    },
    "starting_dice=0": {
        "rulebook": ("It starts empty", "which makes 6"),
        "setup": ("token on 0 on each side", "token on 6"),
        "table": ("banked dice 0 Start 1", "6 Start"),
    },
    "cast=random": {
        "rulebook": ("comes with its setting and cast filled in", "Invent your own setting"),
        "kit": ("Starts at Rank 5 Physical", "Card 1: starts at Rank 5"),
    },
    "setting=monastery": {"setup": ("A ready setting", "Barracks")},
}


@pytest.mark.slow
@pytest.mark.parametrize("option", OPTIONS)
def test_an_option_changes_every_piece_that_speaks_of_it(kit_of, option):
    for name, (brought, removed) in OPTIONS[option].items():
        usual, changed = kit_of("brain-bugs")[name].text, kit_of("brain-bugs", option)[name].text
        assert (removed in usual, removed in changed, brought in changed) == (True, False, True), (
            name
        )
