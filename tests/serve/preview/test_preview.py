"""`kitgen preview`, as a designer edits."""

import io
import json
import re
import shutil
from contextlib import chdir, contextmanager
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from kitgen.kit.job.options import OutputOptions
from kitgen.kit.standalone.deck import CardOptions
from kitgen.serve.preview.composition import reader_for
from kitgen.serve.preview.renderings import Preview
from support.card_games import CARDS, TITLE, deck, mm, svg, write_game
from support.served import events, get, requested, running

ROOT = Path(__file__).parents[3]
ART = svg('<rect width="100" height="100" fill="teal"/>').encode()
FONT = (ROOT / "data/fonts/AtkinsonHyperlegibleNext-Regular.ttf").read_bytes()


@contextmanager
def previewing(named):
    with running("preview", named, "--port", 0, "--json") as process:
        yield json.loads(process.stdout.readline())["address"]


def test_a_save_changes_one_card_and_a_fault_keeps_its_last_picture(phone):
    write_game({"p": deck(TITLE, {"at": mm(5, 20, 50, 10), "text": "{{ card.flavour }}"})})
    with previewing("g") as address:
        tab = phone(address)
        axe, hex_card = (tab.page.locator("article").nth(n) for n in range(2))
        expect(axe).to_contain_text("It is sharp.")
        assert tab.violations() == []
        first, other = (card.locator("img").get_attribute("src") for card in (axe, hex_card))

        Path("g/cards.csv").write_text(CARDS.replace("sharp", "blunt"))
        expect(axe).to_contain_text("It is blunt.")
        second = axe.locator("img").get_attribute("src")
        assert (second != first, hex_card.locator("img").get_attribute("src")) == (True, other)

        Path("g/cards.csv").write_text(CARDS.replace("sharp", "very " * 99))
        expect(axe).to_contain_text("cards.csv:2")
        expect(axe.locator("img")).to_have_attribute("src", second)
        expect(hex_card).not_to_contain_text("cards.csv")

        Path("g/game.yaml").write_text("pieces: [")
        expect(tab.page.locator("#problems")).to_contain_text("game.yaml:")
        expect(axe.locator("img")).to_have_attribute("src", second)
    assert [path.name for path in Path().iterdir()] == ["g"]


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", "Name,Text\nElf,<b>Quick.\n"), ("a.md", "# Elf\n\n\\<b>Quick.")]
)
def test_a_lone_file_is_shown_and_only_at_its_address(name, text):
    Path(name).write_text(text)
    with previewing(name) as address:
        page = get(address)[1]
        assert "&lt;b&gt;Quick." in page
        with requested(address + re.search(r'src="(pictures/[^"]+)', page)[1]) as response:
            assert Image.open(io.BytesIO(response.read())).convert("L").getextrema()[0] < 99
        assert get(address[:-2] + "x/")[0] == 404
        assert get(address, {"Host": "other.example"})[0] == 403


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def game(more):
    return "format: 1\nname: g\ntitle: G\n" + more


DECK = "pieces: {p: {kind: deck, cards: [{from: %s}]}}\n"
PICTURED = "Name,Image,Alt\nElf,%s,An elf.\n"
slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("named", "files", "late"),
    [
        ("a.csv", {"a.csv": PICTURED % "Art/new/e.svg", "art/x": ""}, {"art/new/e.svg": ART}),
        (
            "b/a.md",
            {"b/a.md": "# A\n\n![[two]]\n", "b/.obsidian/x": "", "b/c/d/x": ""},
            {"b/c/d/two.md": "Two."},
        ),
        *(
            pytest.param(*each, marks=slow)
            for each in (
                ("a.md", {"a.md": "# A\n\n![An elf.](art/e.svg)", "art/x": ""}, {"art/e.svg": ART}),
                (
                    "a.md",
                    {"a.md": "# A\n\n{{#include c/two.md}}\n", "c/x": ""},
                    {"c/two.md": "Two."},
                ),
                (
                    "b",
                    {"b/SUMMARY.md": "- [A](a.md)\n- [B](c/b.md)", "b/a.md": "# A", "b/c/x": ""},
                    {"b/c/b.md": "# B"},
                ),
                (
                    "g",
                    {"g/game.yaml": game(DECK % "l/m/a.csv"), "g/l/x": ""},
                    {"g/l/m/a.csv": CARDS},
                ),
                (
                    "g",
                    {
                        "g/game.yaml": game(DECK % "a.csv"),
                        "g/a.csv": PICTURED % "art/e.svg",
                        "g/art/x": "",
                    },
                    {"g/art/e.svg": ART},
                ),
                (
                    "g",
                    {
                        "g/game.yaml": game(DECK % "a.csv" + "theme: {fonts: {body: f/a.ttf}}"),
                        "g/a.csv": CARDS,
                        "g/f/x": "",
                    },
                    {"g/f/a.ttf": FONT},
                ),
            )
        ),
    ],
)
def test_a_file_that_is_named_before_it_is_there_is_seen_to_come(named, files, late):
    write(files)
    with previewing(named) as address, requested(address + "events") as stream:
        views = events(stream, "view")
        assert next(views)["verdict"] == "1 problem"
        write(late)
        view = next(views)
        assert (view["verdict"], "<img" in view["html"]) == ("No problems", True)


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.mark.parametrize(
    ("file", "old", "new", "words", "cards"),
    [
        ("cards.csv", "Any light will", "Any light, will", "more cells than the", ["Moon Moth"]),
        ("cards.csv", "art/heron.svg", "art/egret.svg", "no file", ["Reed Heron"]),
        ("game.yaml", "card.kind }}**", "card.kin }}**", "not a known name", ["Moon Moth"]),
        (
            "game.yaml",
            "  flame: {picture",
            "  fire: {picture",
            "no icon",
            ["Lantern Court: Rules", "Moon Moth"],
        ),
    ],
)
def test_one_mistake_is_one_problem_which_names_its_card(
    lantern_court, file, old, new, words, cards
):
    shutil.copytree(ROOT / "docs/gallery/lantern-court", "g")
    edit(f"g/{file}", old, new)
    (fault,) = lantern_court.renewed(reader("g")).faults
    assert words in fault.messages[0].problem.what
    assert [place.title for place in fault.places] == cards


def reader(named):
    return reader_for(str(named), "a", CardOptions(), OutputOptions())


@pytest.fixture(scope="module")
def lantern_court(tmp_path_factory):
    """As it was before the mistake."""
    folder = tmp_path_factory.mktemp("before")
    shutil.copytree(ROOT / "docs/gallery/lantern-court", folder / "g")
    with chdir(folder):
        return Preview().renewed(reader("g"))


def test_separate_mistakes_stay_apart_and_one_zone_is_one_problem():
    write({"a.csv": PICTURED % "a.png" + "Orc,b.png,An orc.\nImp,,Small, red\nOx,,Big, slow\n"})
    faults = Preview().renewed(reader("a.csv")).faults
    assert [[place.title for place in each.places] for each in faults] == [
        ["Imp"],
        ["Ox"],
        ["Elf"],
        ["Orc"],
    ]
    rows = "".join(f"C{n},{'word ' * (20 + 9 * n)}\n" for n in range(5))
    zone = {"at": mm(5, 20, 50, 10), "text": "{{ card.text }}"}
    write_game({"p": deck(TITLE, zone)}, {"cards.csv": "Title,Text\n" + rows})
    (fault,) = Preview().renewed(reader("g")).faults
    assert len(fault.messages) == len(fault.places) == 5


def test_a_bold_face_that_is_added_changes_the_pictures():
    write({"g/game.yaml": game(DECK % "a.csv" + "theme: {fonts: {body: A-Regular.ttf}}")})
    write({"g/a.csv": CARDS, "g/A-Regular.ttf": FONT})
    before = Preview().renewed(reader("g"))
    shutil.copy(ROOT / "data/fonts/AtkinsonHyperlegibleNext-Bold.ttf", "g/A-Bold.ttf")
    assert len(before.by_key.keys() | before.renewed(reader("g")).by_key.keys()) == 4


SIZES = pytest.mark.parametrize("width", [360, 1280])
LIST = "Name,Text,Copies\nAxe,It is sharp.,3\nÉpée,Thin and sharp.,1\nHex,A curse.,2\n"


@SIZES
def test_search_and_enlargement_work_by_keyboard_and_outlast_saves_and_a_restart(width, phone):
    write({"a.csv": LIST})
    with previewing("a.csv") as address:
        tab = phone(address)
        tab.show(width)
        page, keys, dialog = tab.page, tab.page.keyboard, tab.page.get_by_role("dialog")
        shown = page.locator("article:visible .caption")
        expect(shown).to_have_text(["Axe3 copies", "Épée1 copy", "Hex2 copies"])
        expect(page.locator("#view")).to_contain_text("3 cards, 6 with copies")
        keys.press("Tab")
        keys.type("epee")
        expect(page.get_by_role("status")).to_have_text("Found 1 of 3 cards.")
        page.get_by_role("searchbox", name="Search").fill("SHARP")
        for key in "Tab", "Enter", "ArrowRight", "ArrowRight":
            keys.press(key)
        expect(dialog).to_have_accessible_name("Épée")
        expect(dialog.locator("img")).to_have_js_property("naturalWidth", 1300)
        box = dialog.locator("img").bounding_box()
        assert (box["width"] > 300, box["y"] + box["height"] <= 800) == (True, True)
        assert tab.violations() == []

        write({"a.csv": LIST.replace("Axe", "Bow,Long.,1\nAxe").replace("Thin", "Slim")})
        expect(dialog).to_contain_text("Slim and sharp.")
        expect(dialog.get_by_role("log")).to_have_text("Updated. No problems.")
        edit("a.csv", "Épée", "Foil")
        expect(dialog).to_have_accessible_name("Foil")
        keys.press("Escape")
        expect(page.get_by_role("button", name="Enlarge Foil")).to_be_focused()
        expect(shown).to_have_text(["Axe3 copies", "Foil1 copy"])

    write({"a.csv": "Name,Text\nFoil,Sharp.\nHex,A sharp word.\nBow,Long.\nAxe,Sharp.\n"})
    with previewing("a.csv") as again, previewing(ROOT / "docs/tide-pool/crabs.csv") as other:
        assert (again, other.split("/")[3] in again) == (address, False)
        expect(page.get_by_role("status")).to_have_text("Found 3 of 4 cards.")
        expect(page.get_by_role("button", name="Enlarge Foil")).to_be_focused()
        assert tab.sideways_scroll() == 0
    assert [path.name for path in Path().iterdir()] == ["a.csv"]


@SIZES
def test_a_long_list_of_problems_covers_no_card_and_leads_to_each(width, phone):
    rows = "".join(f"C{n},Words.,{n}.png,A thing.\n" for n in range(30))
    write({"a.csv": "Name,Text,Image,Alt\n" + rows})
    with previewing("a.csv") as address:
        tab = phone(address)
        tab.show(width)
        page = tab.page
        for summary in page.locator("#problems summary").all():
            summary.click()
        assert page.inner_text("body").count('"29.png"') == 1
        assert (tab.violations(), tab.sideways_scroll()) == ([], 0)
        side, view = (page.locator(name).bounding_box() for name in ("#side", "#view"))
        assert side["height"] < 800
        assert side["y"] + side["height"] <= view["y"] or side["x"] + side["width"] <= view["x"]
        page.get_by_role("searchbox").fill("no such words")
        page.get_by_role("link", name="C29").first.press("Enter")
        card = page.get_by_role("article", name="C29")
        expect(card).to_be_focused()
        expect(card).to_be_in_viewport(ratio=0.9)
        card.get_by_role("link", name="Problem 1, at a.csv:31").click()
        expect(page.locator("#problem-1")).to_be_focused()


def test_an_enlarged_card_says_what_is_wrong_and_that_its_picture_is_old(phone):
    write_game({"p": deck(TITLE, {"at": mm(5, 20, 50, 10), "text": "{{ card.flavour }}"})})
    with previewing("g") as address:
        tab = phone(address)
        tab.page.get_by_role("button", name="Enlarge Axe").click()
        problems = tab.page.get_by_role("dialog").get_by_role("group", name="Problems")
        whole = Path("g/game.yaml").read_text()
        for name, text in (
            ("cards.csv", CARDS.replace("sharp", "very " * 99)),
            ("game.yaml", "a: ["),
        ):
            write({f"g/{name}": text})
            expect(problems).to_contain_text(f"{name}:")
            listed = tab.page.locator("#problems p").first.text_content().removeprefix("1. ")
            expect(problems.locator("p")).to_contain_text(["last good picture", listed])
            expect(problems).to_be_in_viewport(ratio=1)
        assert tab.violations() == []
        write({"g/cards.csv": CARDS, "g/game.yaml": whole})
        expect(problems).to_be_hidden()


def test_cards_stand_two_abreast_on_a_laptop_and_are_found_by_their_pictures_files(phone):
    rows = "Orc,art/tusk.png,An orc.\nImp,art/lost.png,An imp.\n"
    write({"a.csv": PICTURED % "art/bow.svg" + rows, "art/bow.svg": ART})
    Image.new("RGB", (900, 900), "teal").save("art/tusk.png")
    with previewing("a.csv") as address:
        tab = phone(address)
        tab.show(1100)
        page = tab.page
        first, second, _ = (card.bounding_box() for card in page.locator("article").all())
        assert (first["y"], page.get_by_role("navigation").count()) == (second["y"], 0)
        for words, name in ("bow.svg", "Elf"), ("tusk", "Orc"), ("lost.png", "Imp"):
            page.get_by_role("searchbox").fill(words)
            expect(page.locator("article:visible h3")).to_have_text([name])


def test_a_listener_searches_enlarges_and_hears_of_a_save(orca):
    write({"a.csv": LIST})
    with previewing("a.csv") as address:
        orca.open(address, "chromium")
        assert "Search cards and pages" in orca.press("ctrl+Home", "Tab")
        assert "Found 2 of 3 cards." in orca.type("sharp") + orca.wait_for("Found 2")
        assert "Enlarge Axe" in orca.press("Tab")
        assert re.search("Axe.*Close", orca.press("Return"))
        assert "Épée" in orca.press("shift+Tab", "shift+Tab", "Return")
        edit("a.csv", "Thin", "Slim")
        assert "Updated. No problems." in orca.wait_for("Updated")
        assert "Enlarge Épée" in orca.press("Escape") + orca.wait_for("Enlarge")
