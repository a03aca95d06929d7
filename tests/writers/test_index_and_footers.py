"""A book's index, and the chapter in its footers."""

import re
from pathlib import Path

import html5lib
from PIL import Image

import kitgen
from support.braille import in_print, split_pages
from support.card_games import write_game
from support.harbour import RULES, write_rules
from support.reading import Pdf

BOOK = RULES.partition("### Écueils")[0]


def test_the_index_gives_the_page_of_each_heading_and_term(book):
    pdf, _ = book(BOOK, "--index", "--paper", "a5")
    pages = [page.extract_text() for page in pdf.pages]
    lines = (each.text.partition(": ") for each in pdf.root.all("P")[-10:])
    entries = {term: re.findall(r"\d+", rest) for term, _, rest in lines}
    assert ", ".join(entries) == (
        "ballast, Cargo, The end, Moving, Repairs, Sailing, Smuggling, Storms, Trading, Winning"
    )

    def page_with(words):
        return next(str(number) for number, text in enumerate(pages, 1) if words in text)

    assert entries["Smuggling"] == [page_with("Hide one")] != ["1"]
    assert entries["Repairs"] == [page_with("Pay 2 coins"), page_with("A broken crate")]


def test_a_games_index_links_to_each_place_and_is_not_searched(run):
    write_game({"rules": {"kind": "rulebook", "file": "rules.md", "index": True}})
    write_rules("g/rules.md")
    kitgen.build_kit(kitgen.load_game("g"), "k", only=["rules"], formats=["html"], strict=True)
    page = html5lib.parse(Path("k/rules.html").read_text("utf-8"), namespaceHTMLElements=False)
    entries = {p.text: p for p in page.iterfind(".//div[@class='columns']//p")}
    assert [link.text for link in entries["Repairs: "]] == ["Sailing", "Trading"]
    (link,) = entries["Smuggling: "]
    place = page.find(f".//*[@id='{link.get('href')[1:]}']/..")
    assert "".join(place.itertext()) == "Smuggling. Hide one under the deck."
    assert "Index" not in run("rule", "g", "smuggling", "--passages", 9).stdout


def test_a_long_index_has_a_heading_for_each_letter_but_no_stat_blocks_labels(run):
    beasts = (f"## {a}{b}x\n\n**Speed:** 3" for a in "ABCDEFG" for b in "aeiouy")
    Path("b.md").write_text("\n\n".join(("# Beasts", *beasts)))
    run("rulebook", "b.md", "--index", "--out", "b.txt")
    index = Path("b.txt").read_text("utf-8").rpartition("Index")[2]
    assert re.findall(r"(?m)^#+ (.*)", index) == list("ABCDEFG")
    assert "Speed" not in index


CLUTTERED = """# Ferry

## ![oar](i.png) Rowing

**Note:** Take **exactly two oars** **from the rack**, and see **www.example.org**.

**Phase 2.** Roll **d8+10**, **d4s**, or **Spend 3 Coins** on **the Raft** or **![icon 1](i.png)**.

### Example No. 1

Row.

### 12

Row.

### Tier ![icon 2](i.png) Solo

Row.

### The last boat to land loses.

Row.

### • Docking

Row.

### Docking (continued)

Row.
"""


def test_the_index_has_only_names_and_each_place_once(run):
    Image.new("RGB", (9, 9)).save("i.png")
    Path("b.md").write_text(CLUTTERED, encoding="utf-8")
    run("rulebook", "b.md", "--index", "--out", "b.txt")
    index = Path("b.txt").read_text("utf-8").rpartition("Index")[2]
    assert list(filter(None, index.splitlines())) == [
        f"{term}: Rowing" for term in ("Docking", "Phase 2", "the Raft", "Rowing")
    ]


def test_the_index_gives_a_page_once(book):
    pdf, _ = book("# Ferry\n\n## Rafts\n\n**Cost:** 1\n\n## Boats\n\n**Cost:** 2", "--index")
    assert pdf.root.all("P")[-2].text == "Cost: 1"


def test_a_footer_names_the_chapter_that_its_page_ends_in(book):
    pdf, _ = book(BOOK, "--paper", "a5")
    footers = [re.search("Harbour · (.*?) ?\\d", page.extract_text())[1] for page in pdf.pages]
    assert footers[1 :: len(footers) - 2] == ["Trading", "The end"]


def test_a_braille_footer_names_the_chapter_after_the_first_page(run):
    Path("b.md").write_text(
        BOOK.replace("The end", "The end of the long voyage home at last, " * 2)
    )
    assert run("rulebook", "b.md", "--out", "b.brf").exit_code == 0
    pages = split_pages(Path("b.brf").read_bytes())
    footers = [in_print([[page[-1][:-4], ""]]).strip() for page in pages]
    assert (footers[0], footers[2]) == ("Harbour", "Trading")
    assert footers[-1].startswith("The end of the long")
    assert {len(page[-1]) for page in pages} == {40}


def test_a_footer_has_a_title_and_never_a_key():
    pieces = {
        "rules": {"kind": "rulebook", "file": "rules.md"},
        "gm-aid": {"kind": "sheet", "file": "rules.md"},
    }
    write_game(pieces)
    Path("g/rules.md").write_text("# How to sail\n\nRow.")
    game = kitgen.load_game("g")
    kitgen.build_kit(game, "k", formats=["pdf"])
    assert Pdf("k/rules.pdf").artifacts(0).startswith(f"{game.title}: How to sail")
    assert Pdf("k/gm-aid.pdf").artifacts(0).startswith(f"{game.title}: GM aid")
