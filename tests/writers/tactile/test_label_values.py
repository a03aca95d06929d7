"""The numbers and values on braille labels, read back from the embossed file."""

import re
from pathlib import Path

import pytest

from kitgen.writers.braille.languages import TABLES
from kitgen.writers.braille.louis import translate
from kitgen.writers.braille.translation import BRAILLE_ASCII
from support.braille import in_print, split_pages
from support.checkers import program
from support.reading import Pdf

CARDS = """Name,Type,Cost,Charm,Need,Dice
Gather,Spell,3,2,1,2d6
Axe 2,Weapon heavy,10,-1,,
Hex,Weapon light,0,,,1234567890
"""
UEB = "en-ueb-g2.ctb"
USUAL = UEB, "fr-bfu-comp6.utb", "ru-litbrl.ctb"


@pytest.fixture
def emboss(run):
    def make(*values, cards=CARDS, table=UEB, more=()):
        program("lou_translate")
        Path("c.csv").write_text(cards, encoding="utf-8")
        options = [word for value in values for word in ("--value", value)]
        fixed = "--format", "labels", "--out", "c", "--lang", "en", "--braille-table", table
        result = run("cards", "c.csv", *fixed, *options, *more)
        assert result.exit_code == 0, result.stderr
        [file] = Path().rglob("*-labels.brf")
        return split_pages(file.read_bytes()), result.stderr

    return make


def strips(page):
    """Without the title and the footer, which are centred."""
    text = "\n".join(line for line in page[:-1] if not line.startswith(" "))
    return [each.splitlines() for each in re.split(r"\n{2,}", text.strip())]


def read(label):
    return in_print([[*label, ""]]).splitlines()


def test_labels_carry_the_chosen_values_and_the_key_explains_them(emboss):
    pages, told = emboss("cost", "charm", "type", "need", "dice")
    assert list(map(read, strips(pages[0]))) == [
        ["n1 gather", "c3 h2", "t spell", "e1", "d2d6"],
        ["n2 axe", "c10", "h -1", "t heavy"],
        ["n3 hex", "c0", "t light"],
    ]
    assert max(len(line) for label in strips(pages[0]) for line in label) <= 9
    assert re.search(r'c.csv:4: warning.*no room for the value "Dice"', told)
    for key in in_print(pages[1:]), Pdf(next(Path().rglob("*-labels.pdf"))).text:
        assert re.findall(r"\b(\w): (Cost|Charm|Type|Need|Dice|The card)", key) == [
            *[("n", "The card"), ("c", "Cost"), ("h", "Charm")],
            *[("t", "Type"), ("e", "Need"), ("d", "Dice")],
        ]


def test_with_none_chosen_the_only_number_is_the_cards_own(emboss):
    pages, _ = emboss()
    assert list(map(read, strips(pages[0]))) == [["n1 gather"], ["n2 axe"], ["n3 hex"]]


def test_a_reprinted_label_is_as_it_was(emboss):
    pages, _ = emboss("charm", "cost", more=["--card", "Hex"])
    assert list(map(read, strips(pages[0]))) == [["n3 hex", "o0"]]


def test_no_label_is_split_between_pages(emboss):
    rows = "".join(f"Axe,Spell,{n},Red\n" for n in range(4))
    cards = "Name,Type,Cost,Hue,Qty\n" + rows.replace("\n", ",2\n")
    pages, _ = emboss("cost", "type", "hue", cards=cards)
    assert [len(label) for page in pages[:2] for label in strips(page)] == [4] * 8


@pytest.mark.parametrize(
    "table",
    [
        table if table in USUAL else pytest.param(table, marks=pytest.mark.slow)
        for table in sorted(set(TABLES.values()))
    ],
)
def test_the_cards_number_feels_like_no_value(emboss, table):
    """Each value is 1, as the card's number is. The Russian letter is a Latin n's cell."""
    name = "Навык" if table.startswith(("ru", "uk", "bel", "bg")) else "Nerve"
    cards = f"Name,Need,{name},Cost\nAxe,1,1,1\n"
    pages, _ = emboss("need", name, "cost", cards=cards, table=table)
    [label] = strips(pages[0])
    words = [label[0].split()[0], *" ".join(label[1:]).split()]
    assert len(set(in_print([[*words, words[0][1:].lstrip("N"), ""]], table).splitlines())) == 5
    cells = ["".join(chr(0x2800 + BRAILLE_ASCII.index(cell)) for cell in word) for word in words]
    one, marked = translate(["1", "n1"], table).values()
    assert cells[0] == marked and all(word.endswith(one) for word in cells)
    letters = [word.removesuffix(one)[-1] for word in cells]
    assert letters[0] == "⠝" and len(set(letters)) == 4
    assert max(map(len, label)) <= 9
