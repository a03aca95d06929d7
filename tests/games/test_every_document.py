"""What holds for every document of both games, on both papers."""

import os
import re
import subprocess
from pathlib import Path

import pytest

import kitgen
from support.checkers import program
from support.print_shop import assert_printable, type_size
from support.reading import Element

PIECES = [
    *(("abelian", name) for name in ("rulebook", "boards", "setup", "reference")),
    *(
        ("brain-bugs", name)
        for name in ("rulebook", "cast", "ready-cast", "setup", "table", "reference")
    ),
]
GAMES = ["abelian", "brain-bugs"]
RULINGS = {"abelian": 12, "brain-bugs": 16}
each_piece = pytest.mark.parametrize(("game", "name"), PIECES)
each_game = pytest.mark.parametrize("game", GAMES)
each_paper = pytest.mark.parametrize("paper", ["a4", "letter"])


@each_piece
def test_the_reading_order_is_the_one_reviewed(kit_of, game, name, request):
    snapshot = Path(__file__).parent / "snapshots" / f"{game}-{name}.txt"
    heard = "\n".join(kit_of(game)[name].root.outline()) + "\n"
    if request.config.getoption("--update-snapshots") and not os.environ.get("CI"):
        snapshot.write_text(heard, encoding="utf-8")
    assert heard == snapshot.read_text(encoding="utf-8")


@each_game
def test_poppler_hears_the_same_words_in_the_same_order(kit_of, game):
    kit = kit_of(game)
    command = [program("pdfinfo"), "-struct-text", kit.folder / "kit.pdf"]
    result = subprocess.run(command, capture_output=True, check=True, encoding="utf-8")
    poppler = "".join(re.findall(r'^ *"(.*)"$', result.stdout, re.MULTILINE))

    def drawn(element):
        return "".join(
            drawn(kid) if isinstance(kid, Element) else kid if isinstance(kid, str) else ""
            for kid in element.kids
        )

    assert result.stderr == ""
    assert poppler == drawn(kit["kit"].root)


@each_piece
def test_a_listener_hears_the_same_on_either_paper(kit_of, game, name):
    def heard(paper):
        lines = kit_of(game, paper=paper)[name].root.outline()
        return [re.sub(r"(TOCI: .*) \d+$|on (A4|Letter) paper", r"\1", line) for line in lines]

    assert heard("a4") == heard("letter")


@each_piece
@each_paper
def test_pages_suit_a_home_printer(kit_of, game, name, paper):
    assert_printable(kit_of(game, paper=paper)[name])


@each_game
@each_paper
def test_only_the_numbers_of_rulings_are_under_12_points_in_a_rulebook(kit_of, game, paper):
    pdf = kit_of(game, paper=paper)["rulebook"]
    small = [c["text"] for page in pdf.pages for c in page.chars if type_size(c) < 11.99]
    assert "".join(small).replace(" ", "") == "".join(map(str, range(1, RULINGS[game] + 1)))


@each_game
def test_text_has_a_contrast_of_seven_to_one(kit_of, game):
    def luminance(rgb):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    tint = bytes.fromhex(kitgen.load_game(game).look.theme.colours["tint"][1:])
    inks = {c["non_stroking_color"] for page in kit_of(game)["kit"].pages for c in page.chars}
    assert (luminance([c / 255 for c in tint]) + 0.05) / (max(map(luminance, inks)) + 0.05) >= 7


@each_game
def test_figures_say_what_they_show_and_have_a_box_on_their_page(kit_of, game):
    pdf = kit_of(game)["kit"]
    assert pdf.root.all("Figure")
    for figure in pdf.root.all("Figure"):
        assert len(str(figure.raw.Alt).split()) >= 2
        left, bottom, right, top = map(float, figure.raw.A.BBox)
        (page,) = (pdf.pages[index] for index in figure.pages)
        assert 0 < left < right < page.width
        assert 0 < bottom < top < page.height


@each_game
def test_blanks_are_fields_with_their_own_names_and_labels(kit_of, game):
    pdf = kit_of(game)["kit"]
    assert len({str(f.T) for f in pdf.fields}) == len({str(f.TU) for f in pdf.fields})
    assert len({str(f.T) for f in pdf.fields}) == len(pdf.fields) == len(pdf.root.all("Form")) > 0
    assert all(str(f.T).startswith("table-1-") and "~" not in str(f.T) for f in pdf.fields)
    assert "__" not in pdf.text


@each_game
def test_every_table_has_header_cells_and_every_list_says_how_it_is_numbered(kit_of, game):
    root = kit_of(game)["kit"].root
    assert all(table.kids[0].all("TH") for table in root.all("Table"))
    for items in root.all("L"):
        label = "".join(lbl.text for lbl in items.kids[0].kids if lbl.role == "Lbl")
        expected = {"1.": "/Decimal", "•": "/Disc", "": "/None"}[label]
        assert items.raw.A.ListNumbering == expected


@each_game
@each_paper
def test_the_contents_and_bookmarks_lead_to_their_headings(kit_of, game, paper):
    pdf = kit_of(game, paper=paper)["rulebook"]
    pages = {heading.text: min(heading.pages) for heading in pdf.root.all("H2")}
    del pages["Contents"]
    entries = pdf.root.all("TOCI")
    links = [entry.all("Link")[0] for entry in entries]
    assert [e.text for e in entries] == [f"{title} Page {n + 1}" for title, n in pages.items()]
    assert [pdf.page_of(link.kids[-1].Dest) for link in links] == list(pages.values())
    marks = {mark.title: pdf.page_of(mark.destination) for mark in pdf.bookmarks[0].children}
    assert marks == {"Contents": 1, **pages}


@each_game
def test_page_numbers_and_running_feet_are_seen_but_not_heard(kit_of, game):
    pdf = kit_of(game)["rulebook"]
    assert pdf.artifacts(0) == ""  # the cover
    starts = [(pdf.page_of(mark.destination), mark.title) for mark in pdf.bookmarks[0].children]
    for index in range(1, len(pdf.pages)):
        chapter = [title for page, title in starts if page <= index][-1]
        assert pdf.artifacts(index).endswith(f" rulebook · {chapter}{index + 1}")
    assert "rulebook ·" not in pdf.text


@each_game
def test_rulebooks_give_credit_and_own_their_rulings(kit_of, game):
    text = kit_of(game)["rulebook"].text
    credit = {
        "abelian": ["Karaktakus the Toppler of Towers", "continuing-adventures.com", "2016"],
        "brain-bugs": ["Game Chef 2013", "eliashelfer.wordpress.com", "not been playtested"],
    }
    assert all(words in text for words in [*credit[game], "unofficial"])
    numbers = [str(n + 1) for n in range(RULINGS[game])]
    assert re.findall(r"\[Figure: That is our ruling\] (\d+)", text) == numbers
    notes = kit_of(game)["rulebook"].root.all("Note")
    assert [note.kids[0].text.strip(". ") for note in notes] == numbers
    assert text.endswith(" ".join(note.text for note in notes))


@pytest.mark.parametrize(
    ("game", "names", "pages"),
    [
        (
            "abelian",
            ["setup", "boards", "reference", "gm", "blind-players", "rulebook"],
            {"a4": 16, "letter": 17},
        ),
        (
            "brain-bugs",
            [
                "setup",
                "ready-cast",
                "cast",
                "table",
                "reference",
                "gm",
                "blind-players",
                "rulebook",
            ],
            {"a4": 22, "letter": 23},
        ),
    ],
)
@each_paper
def test_the_kit_is_its_pieces_on_one_paper_with_no_page_to_spare(
    kit_of, game, names, pages, paper
):
    kit = kit_of(game, paper=paper)
    assert kit["kit"].text == " ".join(kit[name].text for name in names)
    assert len(kit["kit"].pages) == pages[paper]
    sizes = {tuple(sorted((round(p.width), round(p.height)))) for p in kit["kit"].pages}
    assert sizes == {(595, 842) if paper == "a4" else (612, 792)}


@each_game
@each_paper
def test_the_ruler_is_a_true_50_mm(kit_of, game, paper):
    page = kit_of(game, paper=paper)["setup"].pages[0]
    lengths = [line["width"] / 72 * 25.4 for line in page.lines if line["tag"] == "Figure"]
    assert any(abs(length - 50) < 0.01 for length in lengths)
