"""A folded table is heard with one entry to a row, and is folded again to fit its page."""

import re
from pathlib import Path

import html5lib
import pytest

import kitgen
from support.card_games import build, deck, mm
from support.reading import Pdf


def table(text):
    """Rows end at a slash. A first row that is blank is no header."""
    first, *rows = [f"|{row}|" for row in text.split("/")]
    return "\n".join([first, "|-" * (first.count("|") - 1) + "|", *rows])


def tables_read(run, markdown):
    Path("a.md").write_text(f"# T\n\n{markdown}\n", encoding="utf-8")
    run("rulebook", "a.md", "--out", "a.html")
    page = html5lib.parse(Path("a.html").read_bytes(), namespaceHTMLElements=False)
    return [
        "/".join("|".join("".join(c.itertext()) for c in row) for row in each.iter("tr"))
        for each in page.iter("table")
    ]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("|||/1|a|3|c/2|b|4|d", ["1|a/2|b/3|c/4|d"]),
        ("1|a|3|c/2|b|4|d", ["1|a/2|b/3|c/4|d"]),
        ("|||/1|a|2|b/3|c|4|d", ["1|a/2|b/3|c/4|d"]),
        ("|||/**1.**|a|**3.**|c/**2.**|b||", ["1.|a/2.|b/3.|c"]),
        ("||||/01-50|a||76-99|c/51\u201375|b||00|d", ["01-50|a/51\u201375|b/76-99|c/00|d"]),
        ("|||/15|a|21|c/16|b|22|d", ["15|a/16|b/21|c/22|d"]),
        ("|||||/1|a|x|3|c|z/2|b|y|4|d|w", ["1|a|x/2|b|y/3|c|z/4|d|w"]),
        ("d4|Hair|d4|Hair/1|a|3|c/2|b|4|d", ["d4|Hair/1|a/2|b/3|c/4|d"]),
        ("|||/**d4**|**Hair**||/1|a|3|c/2|b|4|d", ["d4|Hair/1|a/2|b/3|c/4|d"]),
        ("Level|XP|Level|XP/1|0|3|90/2|30|4|270", ["Level|XP/1|0/2|30/3|90/4|270"]),
        ("Item|Use|Item|Use/Rope|x|Axe|z/Map|y||", ["Item|Use/Rope|x/Map|y/Axe|z"]),
        ("|||/Bed|5|Lens|10 gp/Book|50|Lock|25", ["Bed|5/Book|50/Lens|10 gp/Lock|25"]),
        ("|||/Axe|5|Bed|10/Cup|50|Die|25", ["Axe|5/Bed|10/Cup|50/Die|25"]),
        ("d2|Sky|d3|Sea/1|a|1|x/2|b|2|y/||3|z", ["d2|Sky/1|a/2|b", "d3|Sea/1|x/2|y/3|z"]),
        ("|||/1|a|1|x/2|b|2|y", ["1|a/2|b", "1|x/2|y"]),
        ("1|2|3/a|b|c/4|5|6/d|e|f", ["1|a/2|b/3|c/4|d/5|e/6|f"]),
    ],
)
def test_a_folded_table_has_one_entry_to_a_row(run, written, read):
    assert tables_read(run, table(written)) == read


@pytest.mark.parametrize(
    "written",
    [
        "Level|Feat|XP|Title/1|a|3|c/2|b|4|d",
        "Home|Score|Away|Score/Ants|1|Bees|2/Cats|3|Dogs|4",
        "Player|Score|Player|Score/|||/|||",
        "1-3|4-5|6|7/a|b|c|d",
        "|||/1|Novice|100|Bronze/2|Adept|101|Silver/3|Sage|900|Gold",
        "|||/1|2|3|4/5|6|7|8/9|10|11|12",
        "|||/Elf|Bow|Orc|Axe/Imp|Fork|Ent|Log",
        "|||/Ann|3|HP|9/Bob|4|HP|8/Cy|5|HP|7",
    ],
)
def test_a_row_that_belongs_together_stays_whole(run, written):
    assert tables_read(run, table(written)) == [written.removeprefix("|||/")]


@pytest.mark.parametrize(
    ("titles", "read"),
    [
        ("<th colspan=4>Names", ["Names/d|N/1|a/2|b/3|x/4|y"]),
        ("<th colspan=2>Elf<th colspan=2>Orc", ["Elf/d|N/1|a/2|b", "Orc/d|N/1|x/2|y"]),
    ],
)
def test_a_title_above_stays_with_what_it_names(run, titles, read):
    n = 3 if len(read) == 1 else 1
    body = f"<tr><td>1<td>a<td>{n}<td>x<tr><td>2<td>b<td>{n + 1}<td>y"
    markup = f"<table><tr>{titles}<tr><th>d<th>N<th>d<th>N{body}</table>"
    assert tables_read(run, markup) == read


def printed_rows(pdf):
    return [line.split() for page in pdf.pages for line in page.extract_text().split("\n")]


@pytest.mark.parametrize(
    ("options", "folds"),
    [
        (("--paper", "a3"), 3),
        (("--paper", "a4"), 3),
        (("--paper", "a5"), 2),
        (("--paper", "a5", "--columns", 2), 2),
        (("--paper", "a4", "--large-print", 18), 2),
    ],
)
def test_each_roll_is_printed_beside_its_own_entry_and_heard_in_order(book, options, folds):
    rows = ("|".join(f"{n}|Masques{n}" for n in range(row, 101, 25)) for row in range(1, 26))
    pdf, _ = book("# T\n\n" + table("/".join(["|".join(["d100|Spell"] * 4), *rows])), *options)
    lines = [line for line in printed_rows(pdf) if line[1:] and line[1].startswith("Masq")]
    pairs = [pair for line in lines for pair in zip(line[::2], line[1::2], strict=True)]
    assert sorted(pairs) == sorted((str(n), f"Masques{n}") for n in range(1, 101))
    assert max(map(len, lines)) == 2 * folds
    heard = [[cell.text for cell in row.all("TH") + row.all("TD")] for row in pdf.root.all("TR")]
    assert heard == [["d100", "Spell"], *([str(n), f"Masques{n}"] for n in range(1, 101))]


@pytest.mark.parametrize("header", ["|" * 7, "Arm|Cost|Coat|Cost|Tool|Cost|Food|Cost"])
def test_a_wide_table_that_a_cut_would_garble_is_listed(book, header):
    rows = ["|".join(f"Extraordinarily{row}{n}" for n in range(8)) for row in "ab"]
    pdf, _ = book("# T\n\n" + table("/".join([header, *rows])), "--paper", "a5")
    found = re.findall(r"Extraordinarily(\w+)", pdf.pages[0].extract_text())
    assert found == [f"{row}{n}" for row in "ab" for n in range(8)]


def test_a_wide_table_repeats_the_names_of_its_rows_in_each_band(book):
    rows = ["|".join([row, *(f"Extraordinarily{row}{n}" for n in range(7))]) for row in "ab"]
    pdf, _ = book("# T\n\n" + table("/".join(["|".join("ABCDEFGH"), *rows])), "--paper", "a5")
    lines = [line for line in printed_rows(pdf) if "Extra" in line[-1]]
    assert len(lines) > 2
    assert all(word[-2] == name for name, *words in lines for word in words)


BINGO = table("B|I|N|G|O/" + "/".join(["|".join(["Thunderstorm"] * 5)] * 2))


def test_a_table_on_a_card_shrinks_and_stays_whole():
    zone = {"at": mm(3, 20, 89, 100), "min_size": 6, "text": BINGO}
    pdf, _ = build(deck(zone, size="95x130mm"))
    assert printed_rows(pdf)[:3] == [list("BINGO"), *[["Thunderstorm"] * 5] * 2]


def test_a_table_that_is_too_wide_for_its_card_is_refused():
    with pytest.raises(kitgen.KitError, match=r"game.yaml:\d+: this table is [\d.]+ mm too wide"):
        build(deck({"at": mm(3, 20, 50, 60), "text": BINGO}))
    assert not Path("k").exists()


@pytest.mark.parametrize("edition", ["txt", "html", "pdf"])
def test_a_second_top_heading_leaves_the_chapters_in_the_contents(run, edition):
    chapters = "".join(f"## {name}\n\n{'Some words. ' * 120}\n\n" for name in ("Aa", "Bb", "Cc"))
    Path("a.md").write_text(f"# Game\n\nHello.\n\n{chapters}# Summary\n\nRoll low.")
    run("rulebook", "a.md", "--out", f"a.{edition}")
    if edition == "pdf":
        listed = " ".join(entry.text for entry in Pdf("a.pdf").root.all("TOCI"))
    else:
        listed = (
            Path(f"a.{edition}").read_text(encoding="utf-8").split("Hello.")[1].split("Some")[0]
        )
    names = re.findall(r"\b(?:Game|Aa|Bb|Cc|Summary)\b", listed)
    assert names[:4] == ["Aa", "Bb", "Cc", "Summary"]
