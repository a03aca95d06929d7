from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from support.print_shop import assert_printable, type_size
from support.reading import MM, Pdf

SAMPLES = Path(__file__).parents[3] / "shared/samples/decks"
CLEAN = 'Name,Text,Cost,Qty\nCafé,"Draw, then\nrest.",007,2\nHalf,Go.,1/2,\nNone,Gone.,1,0\n'


@pytest.fixture
def deck(run):
    def make(text, *options, encoding="utf-8"):
        Path("deck.csv").write_bytes(text.encode(encoding))
        out = f"deck-{len(list(Path().glob('*.pdf')))}.pdf"
        result = run("cards", "deck.csv", "--out", out, *options)
        assert result.exit_code == 0, result.stderr
        return Pdf(out)

    return make


def numbered(count):
    return "Name,Back\n" + "".join(f"F{n}x,B{n}x\n" for n in range(count))


def frames(page):
    """Each card's drawn frame, in the order drawn, as its middle and size in points."""
    borders = [c for c in page.curves if c["stroke"] and c["linewidth"] == 1.2]
    assert borders
    return [((c["x0"] + c["x1"]) / 2, (c["top"] + c["bottom"]) / 2) for c in borders]


def test_each_card_is_one_section_heard_once_with_its_copies(deck):
    pdf = deck(CLEAN)
    assert [card.text for card in pdf.root.all("Sect")] == [
        *("Café 2 copies Draw, then rest. Cost: 007", "Half Go. Cost: 1/2")
    ]
    assert (pdf.printed(0).count("Café"), pdf.artifacts(0).count("Café")) == (2, 1)
    assert_printable(pdf)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-16"),
        (CLEAN.replace("\n", "\r\n"), "cp1252"),
        ("sep=;\n" + CLEAN.replace(",", ";").replace("Draw;", "Draw,"), "utf-8-sig"),
        (CLEAN.replace("Qty", " @COUNT " + "," * 1000).replace("\nHalf", "\n\n,,\nHalf"), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_deck(deck, text, encoding):
    assert deck(text, encoding=encoding).content == deck(CLEAN).content


def test_a_workbook_gives_the_same_deck(deck, run):
    book = openpyxl.Workbook()
    for row in (
        ["Name", "Text", "Cost", "Qty"],
        ["Café", "Draw, then\nrest.", "007", 2.0],
        ["Half", "Go.", "1/2"],
    ):
        book.active.append(row)
    book.save("deck.xlsx")
    assert run("cards", "deck.xlsx").stderr == ""
    assert Pdf("output/deck.pdf").content == deck(CLEAN).content


@pytest.mark.skipif(not SAMPLES.exists(), reason="the sample files are absent")
@pytest.mark.parametrize(
    ("name", "cards"),
    [("cardmaker-sample.csv", 18), ("gratticartes.csv", None), ("squib-sample.xlsx", 3)],
)
def test_published_decks_print(run, name, cards):
    assert run("cards", SAMPLES / name, "--out", "deck.pdf").exit_code == 0
    pdf = Pdf("deck.pdf")
    assert sum(len(frames(page)) for page in pdf.pages) == (cards or len(pdf.root.all("Sect")))
    assert_printable(pdf)


def test_a_cell_stays_text(deck):
    nasty = "**a** <b>x</b> {{ 7*7 }} ) Tj \\ &amp; [l](#x)"
    pdf = deck(f"Title,Text\n{nasty},{nasty}\n", "--no-markdown")
    assert pdf.root.all("Sect")[0].text == f"{nasty} {nasty}"


def test_an_image_is_found_by_a_windows_path_and_gives_way_to_text(deck):
    Path("art").mkdir()
    Image.new("RGB", (900, 900), "#dddddd").save("art/owl.png")
    pdf = deck(
        f"Title,Art,Alt,Text\nOwl,art\\owl.png,An owl,Hoot.\n"
        f"Long,art/owl.png,An owl,{'word ' * 70}\n"
    )
    heights = [float(f.raw.A.BBox[3] - f.raw.A.BBox[1]) for f in pdf.root.all("Figure")]
    assert heights[0] > heights[1] > 15 * MM
    assert min(map(type_size, pdf.pages[0].chars)) >= 9


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Qty\na,1\nb,-1\nc,2.5\n", 'deck.csv:3: Qty is "-1"'),
        ("Name,Qty\na,1\nb,-1\nc,2.5\n", 'deck.csv:4: Qty is "2.5"'),
        ("Name,Count\na,100234\nb,900235\n", "asks for 1,000,469 cards, and the limit is 20,000"),
        ("Name,Text\n", "no cards to print"),
    ],
    ids=range(4),
)
def test_what_cannot_be_printed_names_its_row(run, text, message):
    Path("deck.csv").write_text(text)
    result = run("cards", "deck.csv")
    assert (result.exit_code, Path("output").exists()) == (1, False)
    assert message in result.stderr


@pytest.mark.parametrize(
    ("size", "width", "height"),
    [
        *(
            ("poker", 63.5, 88.9),
            ("bridge", 57.15, 88.9),
            ("mini", 44.45, 63.5),
            ("tarot", 69.85, 120.65),
        ),
        *(("square", 63.5, 63.5), ("A6", 105, 148), ("index", 127, 76.2), ("2.2x3in", 55.88, 76.2)),
    ],
)
def test_cards_are_true_to_size(deck, size, width, height):
    cut = next(r for r in deck(CLEAN, "--size", size).pages[0].rects if r["stroke"])
    assert (cut["width"] / MM, cut["height"] / MM) == pytest.approx((width, height), abs=0.01)


def test_bleed_and_gutter_part_the_cards_and_marks_show_the_trim(deck):
    page = deck(numbered(2), "--bleed", "3mm", "--gutter", "2mm", "--backs", "none").pages[0]
    (left, _), (right, _) = frames(page)
    assert (right - left) / MM == pytest.approx(63.5 + 2 * 3 + 2, abs=0.01)
    cuts = {round(line["x0"], 1) for line in page.lines if line["width"] == 0}
    assert cuts == {round(middle + side, 1) for middle in (left, right) for side in (-90, 90)}


def test_an_exact_fit_keeps_its_last_column(deck):
    pdf = deck(numbered(9), "--size", "66x92mm", "--backs", "none")
    assert [len(frames(page)) for page in pdf.pages] == [9]


@pytest.mark.parametrize("count", [1, 8, 9, 10, 19])
@pytest.mark.parametrize("edge", ["long-edge", "short-edge"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_back_lies_behind_its_own_front(deck, paper, edge, count):
    pdf = deck(numbered(count), "--paper", paper, "--backs", edge)
    assert len(pdf.pages) == 2 * -(-count // (9 if paper == "a4" else 8))
    for front, back in zip(pdf.pages[::2], pdf.pages[1::2], strict=True):
        over_the_side = (front.width < front.height) == (edge == "long-edge")
        behind = [
            (front.width - x, y) if over_the_side else (x, front.height - y)
            for x, y in frames(front)
        ]
        assert [pytest.approx(place, abs=0.1 * MM) for place in behind] == frames(back)
        assert {char["matrix"][0] > 0 for char in back.chars} == {over_the_side}
    assert [card.text for card in pdf.root.all("Sect")] == [
        f"F{n}x Back B{n}x" for n in range(count)
    ]


def test_an_offset_moves_the_backs_alone_and_a_shared_back_is_heard_once(deck):
    plain, moved = (
        deck(CLEAN, "--back", "Mine", *more) for more in ([], ["--offset", "1mm,-0.5mm"])
    )
    assert frames(plain.pages[0]) == frames(moved.pages[0])
    (x, y), (moved_x, moved_y) = frames(plain.pages[1])[0], frames(moved.pages[1])[0]
    assert ((moved_x - x) / MM, (moved_y - y) / MM) == pytest.approx((1, -0.5), abs=0.01)
    assert (plain.text.count("Mine"), plain.printed(1).count("Mine")) == (1, 3)


def test_fold_over_puts_each_back_beside_its_front(deck):
    (page,) = deck(numbered(2), "--backs", "fold", "--bleed", "2mm").pages
    front, back = frames(page)[:2]
    assert (back[0] - front[0], back[1]) == pytest.approx((180, front[1]), abs=0.01)


def test_a_print_shop_gets_a_face_to_a_page_with_its_boxes(deck):
    pdf = deck(CLEAN, "--layout", "single", "--bleed", "3mm", "--back", "Mine")
    assert len(pdf.pages) == 6
    for page in pdf.file.pages:
        assert [float(n) / MM for n in page.TrimBox] == pytest.approx([3, 3, 66.5, 91.9], abs=0.01)
        assert [float(n) / MM for n in page.BleedBox] == pytest.approx([0, 0, 69.5, 94.9], abs=0.01)


def test_the_calibration_marks_that_meet_give_the_offset_to_correct(run):
    """Printing with a known error of -1 mm and 0.5 mm must read as 1 and -0.5."""
    run("calibrate", "--offset=-1mm,0.5mm", "--out", "c.pdf")
    front, back = Pdf("c.pdf").pages

    def meeting(along_front, along_back):
        gaps = [abs(a - b) for a, b in zip(sorted(along_front), sorted(along_back), strict=True)]
        return (gaps.index(min(gaps)) - 6) / 2

    across = [[line["x0"] for line in page.lines if not line["width"]] for page in (front, back)]
    down = [[line["top"] for line in page.lines if not line["height"]] for page in (front, back)]
    assert (meeting([front.width - x for x in across[0]], across[1]), meeting(*down)) == (1, -0.5)


def test_png_gives_pages_and_each_card_even_of_the_same_name(run):
    Path("deck.csv").write_text("Name,Text\n../Twin,a\n../Twin,b\n")
    assert run("cards", "deck.csv", "--out", "out/d.png", "--dpi", 100).exit_code == 0
    images = {path.name: Image.open(path).copy() for path in Path("out").glob("[!.]*")}
    assert sorted(images) == ["d-card-001-twin.png", "d-card-002-twin.png", "d-page-1.png"]
    assert images["d-card-001-twin.png"].size == (250, 350)
    assert images["d-card-001-twin.png"].tobytes() != images["d-card-002-twin.png"].tobytes()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Count,Qty\nA,1,2\n", 'taken from "Qty", and not from "Count"'),
        ("Name,Count\nA,20\nB,21\n", "counts up like an ID and makes 41 cards"),
    ],
)
def test_a_doubtful_column_of_copies_is_named(run, text, said):
    Path("deck.csv").write_text(text)
    assert said in run("cards", "deck.csv").stderr


def test_single_cards_are_not_said_to_be_on_paper(run):
    Path("deck.csv").write_text("Name,# of copies\nA,3\n")
    assert "3 pages at the size of a card" in run("cards", "deck.csv", "--layout", "single").stdout


def test_a_deck_named_kit_has_its_cards_as_images(run):
    Path("d.csv").write_text("Name,Text\nElf,Quick.\nOrc,Strong.\n")
    assert run("cards", "d.csv", "--out", "kit.png", "--dpi", "30").exit_code == 0
    images = sorted(path.name for path in Path().glob("*.png"))
    assert images == ["kit-card-001-elf.png", "kit-card-002-orc.png", "kit-page-1.png"]
