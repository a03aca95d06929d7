"""What Orca says of a kit's pages, in Chromium and in Firefox."""

import re
from pathlib import Path

import pytest

import kitgen

GALLERY = Path(__file__).parents[3] / "docs/gallery"


def page(game, name, *overrides):
    loaded = kitgen.load_game(game, overrides)
    kit = kitgen.build_kit(loaded, "k", seed="oak", only=[name], formats=["html"], strict=True)
    return str(kit.folder / f"{name}.html")


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_a_board_says_each_cell_by_name_and_a_drawing_only_its_description(orca, browser):
    orca.open(page("abelian", "boards", "players=1"), browser)
    said = orca.press("ctrl+Home", "t", "alt+shift+Down", "alt+shift+Right", "alt+shift+Down")
    assert re.search(r"A2: 1.*B2: 1.*B3: 1", said.replace(" | ", " "))
    assert "panel" not in said
    orca.open(page("abelian", "setup", "players=1"), browser)
    said = orca.press("ctrl+Home") + orca.say_all()
    assert "gives every cell. | image | Lay out the table" in said
    assert "Row 1, inside | row header | 2, 2, 2, 1, 2, 1, 1" in said


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_a_table_that_is_shown_row_by_row_is_still_heard_as_a_table(orca, browser):
    path = Path(page("brain-bugs", "rulebook"))
    narrow = "<style>.scrolls { max-width: 10rem; }</style></head>"
    path.write_text(path.read_text("utf-8").replace("</head>", narrow), "utf-8")
    orca.open(path, browser)
    assert "table with 5 rows 5 columns" in orca.press("ctrl+End", "shift+t")
    orca.press("alt+shift+Down", "alt+shift+Right")
    said = orca.press("alt+shift+Right")
    assert said.count("Bugs") == 1, said
    assert re.search(r"Bugs.*\b2\b", said)
    assert re.search(r"d6.*\b2\b", orca.press("alt+shift+Down"))


def test_the_gallery_makes_sense(orca):
    heard = {
        ("lantern-court", "cards"): "Old Owl | heading level 2 | 2 copies | A horned owl stares",
        ("honeymoor", "moor"): "A1 | : pond. Next to: B1 east, B2 south-east, A2 south-west.",
        ("salt-post", "chart"): "Gannet | : 1. Routes: Kelp End, east, road; Little Skerry, south",
    }
    for (game, name), words in heard.items():
        orca.open(page(GALLERY / game, name), "chromium")
        assert words in orca.press("ctrl+Home") + orca.say_all()


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_earlier_text_is_brought_over_and_cleared_by_ear(orca, browser):
    orca.open(page("brain-bugs", "cast"), browser)
    orca.press("ctrl+Home", "e", "Insert+a")
    orca.type("Ann")
    game = kitgen.load_game("brain-bugs")
    kitgen.build_kit(game, "k", seed="elm", only=["cast"], formats=["html"])
    orca.press("F5")
    orca.wait_for("Finished loading")
    said = orca.press("ctrl+Home", "b", *["Tab"] * 5)
    assert re.search("earlier version.*Bring over: Seed oak, Table 1", said)
    said = orca.press("Return", "shift+Tab", "Return") + orca.wait_for("Brought over")
    assert re.search("Seed oak.*empty fields: 1.*Cancel.*Brought over. Fields filled here: 1", said)
    said = orca.press("shift+Tab", "shift+Tab", "Return", "Escape") + orca.wait_for("Nothing was")
    assert re.search("Clear all that was entered in.*blank cast.*Nothing was changed", said)
