"""Lists that were kept for a program or for their designer, and folders of finished cards."""

import csv
import zipfile
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

import kitgen
from kitgen.pieces.cards.colour_names import colour_of
from kitgen.pieces.cards.column_labels import label_of
from kitgen.pieces.cards.column_roles import ColumnChoices, roles_of
from kitgen.problems import Report
from kitgen.sources.spreadsheet.read import read_spreadsheet
from support.card_games import colours_at, printed, write_game
from support.reading import Pdf

CODED = """card_id,name,text,move_bonus,cargoLimit,single_use,wiki
0,Raft,Carry one.,1,2,TRUE,https://example.invalid/raft
1,Barge,Carry four.,#REF!,4,FALSE,https://example.invalid/barge
"""
ITEMS = """label,image,item-count,item-key
Raft,https://example.invalid/raft.png,3,type-00000000-0000-4000-8000-000000000001
Barge,https://example.invalid/barge.png,2,type-00000000-0000-4000-8000-000000000002
"""
BESIDE = "Name,Text,,,\nRaft,Carry one.,,Share,\nGust,Push.,,Boats,67%\n,,,Events,33%\n"
STACKED = ",Reward,Cost,\nRaft,1 VP,2,\nOar,3 VP,5,\n\nGoals,Turns,Reward,Cost\nCross,4,10 VP,\n"
RED, BLUE, GREEN = (255, 0, 0), (0, 0, 255), (0, 128, 0)


@pytest.fixture
def cards(run):
    """The words of the cards, and what the run said."""

    def make(text, *options, name="a.csv"):
        if text:
            Path(name).write_text(text, encoding="utf-8")
        result = run("cards", name, "--out", "a.txt", *options)
        assert result.exit_code == 0, result.stderr
        return words_in("a.txt"), result.output

    return make


def words_in(file):
    lines = Path(file).read_text(encoding="utf-8-sig").splitlines()[1:]
    return " | ".join(line.lstrip("# ") for line in lines if line.strip("* "))


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if name in hidden:
            sheet.column_dimensions["C"].hidden = True
    book.save("a.xlsx")


def images(folder, size=(50, 70), **colours):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, colour in colours.items():
        Image.new("RGB", size, colour).save(Path(folder, f"{name}.png"))


@pytest.mark.parametrize(
    ("header", "label"),
    [
        ("cargoLimit", "Cargo limit"),
        ("CargoLimit", "Cargo limit"),
        ("MOVE_BONUS", "Move bonus"),
        ("victory-points", "Victory points"),
        ("maxHP", "Max HP"),
        ("Option1", "Option 1"),
        ("énergie", "Énergie"),
        ("Unnamed: 0", ""),
        *((same, same) for same in ("HP", "AoE", "pH", "d6", "Win Rate", "K💰", "-1", "_", "攻撃")),
    ],
)
def test_a_label_is_words(header, label):
    assert label_of(header) == label


def test_what_is_for_a_program_stays_off_the_card_and_is_told(cards):
    words, said = cards(CODED)
    assert sorted(words.split(" | ")) == sorted(
        [
            "Raft",
            "Carry one.",
            "Single use: Yes",
            "Move bonus: 1",
            "Cargo limit: 2",
            "Barge",
            "Carry four.",
            "Single use: No",
            "Cargo limit: 4",
        ]
    )
    assert 'Left off, as ids or web addresses: "card_id" and "wiki".' in said
    assert "a.csv:3: warning: a formula's error was left off its card (#REF!)" in said
    assert "Single use: Oui" in cards(CODED, "--lang", "fr")[0]


@pytest.mark.parametrize("option", ["--show", "--value"])
def test_an_id_is_printed_if_it_is_named(cards, option):
    assert "Card id: 1" in cards(CODED, option, "Card id")[0]


def test_words_under_the_header_of_an_id_or_an_answer_are_kept(cards):
    words, _ = cards("Name,Key,No,Answer\nAir,C,Flee,TRUE\nJig,D,Hide,FALSE\n")
    assert {"Key: D", "No: Hide", "Answer: FALSE"} <= set(words.split(" | "))


def test_an_export_from_a_virtual_table_has_its_copies_and_no_keys(cards):
    words, said = cards(ITEMS)
    assert words == "Raft | 3 copies | Barge | 2 copies"
    assert "a.csv:2: warning: a picture on the web was left off" in said


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "text,value,kind\nA mooring,3,DOCK\nAn oar,1,NONE\nA mast,2,NONE\nA flag,2,NONE",
            '"text"',
        ),
        ("Kind,Text\nLuck,Go back.\nLuck,Go on.\nLuck,Wait.", "none"),
        ("Title,Name\nDr,Ash\nDr,Birch\nDr,Cedar", '"Name"'),
        ("Thing,Effect\nOar,Row.\nOar,Row.\nOar,Row.\nSail,Go.", '"Thing"'),
        ("ID,Text,Option1,Option2\n1,A storm.,Hide,Sail\n2,A calm.,Row,Wait", "none"),
    ],
)
def test_a_title_comes_from_a_column_whose_cells_differ(cards, text, title):
    assert f"Title: {title}." in cards(text)[1]


def test_paired_markup_is_set_and_other_signs_print_as_typed(cards, run):
    text = "Name,Text\nRaft,**Drift**<br/>2*3*4 <player> ____ d**n s**t\n"
    assert cards(text)[0] == "Raft | Drift | 2*3*4 <player> ____ d**n s**t"
    assert "**Drift**<br/>" in cards(text, "--no-markdown")[0]
    run("cards", "a.csv", "--out", "a.html")
    assert "<strong>Drift</strong>" in Path("a.html").read_text(encoding="utf-8")


def test_colours_and_icons_are_known_by_name(run):
    cells = "Dark green", "#F00", "#123456", "multi", "rgb(1,2,3)", ""
    assert list(map(colour_of, cells)) == ["#006400", "#ff0000", "#123456", None, None, None]
    Path("a.csv").write_text("Symbol,Thing,Type,Colour\nanchor,Raft,Boat,navy\nfish,Gust,Wind,red")
    sheet = read_spreadsheet(Path("a.csv"), Report(), None, None)
    roles = roles_of(sheet, ColumnChoices())
    assert (roles.icon, roles.title, roles.colour, roles.values) == (0, 1, 3, (0, 3))


def test_a_table_beside_the_list_is_left_out(cards):
    words, said = cards(BESIDE)
    assert words == "Raft | Carry one. | Gust | Push."
    assert "a.csv:2: warning: what stands beside the list, in columns D to E, was left" in said
    sums = "Name,Text,,Type,Count\nA,Go.,,Boats,9\nB,Go.,,,\nC,Go.,,,\n"
    assert cards(sums)[0] == "A | Go. | B | Go. | C | Go."
    larger = "Name,Text,,,,\nRaft,Go.,,1,2,3\n,,,4,5,6\n,,,7,8,9\n"
    assert cards(larger)[0] == "Raft | Go."


def test_an_empty_column_inside_a_list_costs_nothing(cards):
    words, said = cards("Name,Text,,Speed,Hull\nRaft,Go.,,1,2\nGust,Push.,,,\nFog,Wait.,,,\n")
    assert "Speed: 1 | Hull: 2" in words
    assert "warning" not in said


def test_a_second_header_names_the_cells_under_it(cards):
    words, said = cards(STACKED)
    assert words.endswith("Cross | Reward: 10 VP | Turns: 4")
    assert "a.csv:5: warning: this row repeats the header's names" in said
    assert "Reward: 8" in cards("Name,Reward\nRaft,1\n\nGoals,Reward\nCross,8\n")[0]
    assert "Slash" in cards("Name,Type,Attack\nRaft,Boat,1\n\nSlash,Attack,\n")[0]


@pytest.mark.parametrize("junk", [40, 1000])
@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.ods"])
def test_junk_along_one_row_never_costs_the_deck(cards, name, junk):
    rows = [["Name", "Text"], ["Raft", "Go.", *["x"] * junk], ["Gust", "Push."]]
    Path("a.csv").write_text("\n".join(map(",".join, rows)))
    workbook(Cards=rows)
    cell = '<t:table-cell t:number-columns-repeated="{}"><x:p>{}</x:p></t:table-cell>'.format
    body = ("".join(cell(row.count(c), c) for c in dict.fromkeys(row)) for row in rows)
    space = "urn:oasis:names:tc:opendocument:xmlns"
    with zipfile.ZipFile("a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f'<r xmlns:t="{space}:table:1.0" xmlns:x="{space}:text:1.0"><t:table t:name="Cards">'
            f"{''.join(f'<t:table-row>{row}</t:table-row>' for row in body)}</t:table></r>",
        )
    words, said = cards("", name=name)
    assert words == "Raft | Go. | Gust | Push."
    assert f"{name}:2: warning" in said


def test_sheets_with_one_header_are_one_deck_but_for_a_draft(cards):
    head = ["Name", "Text", "Plot"]
    workbook(
        hidden=["Events"],
        Boats=[head, ["Raft", "Go."]],
        Old=[head, ["Raft", "Drift."]],
        Sums=[["Type", "Share"], ["Boats", 1]],
        Events=[head, ["Gust", "Push.", "secret"]],
    )
    words, said = cards("", name="a.xlsx")
    assert words == "Raft | Go. | Gust | Push."
    assert '"Boats" and "Events" were read. Choose "Old" or "Sums"' in said


def test_a_game_keeps_the_rows_and_copies_that_its_seeds_rest_on(run):
    files = {
        "a.csv": "Name,Reward\nRaft,1\n\nGoals,Reward\nCross,8\n",
        "b.csv": ITEMS,
        "c.csv": CODED,
    }
    faces = [{"from": "a.csv"}, {"from": "b.csv"}]
    faces.append({"from": "c.csv", "where": "card.single_use == 'TRUE'"})
    write_game({"p": {"kind": "deck", "cards": faces}}, files)
    kitgen.build_kit(kitgen.load_game("g"), "k", seed="a", formats=["txt"])
    words = words_in("k/p.txt")
    assert ("Goals" in words, "copies" in words, words.count("Single use")) == (True, False, 1)


def test_a_folder_of_images_is_a_deck(run):
    names = {"card10": "blue", "card2 x2": "red", "card10-back": "white", "Back": "green"}
    images("art", **names)
    result = run("cards", "art", "--layout", "single")
    assert "Fronts: 2. Backs: 1 by their cards' names and Back.png. Copies: 2 of" in result.output
    pdf = Pdf("output/art.pdf")
    faces = [colours_at(pdf, (2, 2), page=n)[0] for n in range(len(pdf.pages))]
    assert faces == [RED, GREEN, RED, GREEN, BLUE, (255, 255, 255)]


def test_an_image_is_heard_by_its_name_and_one_of_another_shape_is_told(cards):
    images("art", (70, 70), **{"01_fall_back": "red", "02 raft (2)": "blue"})
    words, said = cards("", name="art")
    assert ("Fall back" in words, "Raft (2)" in words, "copies" in words) == (True, True, False)
    assert "--size 89x89mm" in said


def test_a_folder_with_no_images_is_refused_with_its_list(run):
    Path("art").mkdir()
    Path("art/deck.csv").write_text(CODED)
    assert "Name deck.csv, which is in it." in run("cards", "art").stderr


def test_a_shop_gets_the_quantities(run):
    Path("a.csv").write_text("Name,Qty,Back\nRaft,3,Boats\nGust,1,\n")
    assert run("cards", "a.csv", "--shop", "tgc").exit_code == 0
    listed = Path("output/a-quantities.csv").read_text(encoding="utf-8-sig").splitlines()
    assert list(csv.reader(listed))[1:] == [
        ["a-card-001-raft.png", "a-card-001-raft-back.png", "3"],
        ["a-card-002-gust.png", "", "1"],
    ]
    assert len(list(Path("output").glob("*.png"))) == 3


@pytest.mark.parametrize(
    ("origin", "text", "options", "kept"),
    [
        ("a.csv", CODED, ["--size", "tarot", "--hide", "4"], "a.csv"),
        ("a.csv", ITEMS, [], "a.csv"),
        ("a.csv", BESIDE, ["--back", "Boats"], "cards.csv"),
        ("a.csv", STACKED, [], "cards.csv"),
        ("a.csv", "Raft,2,**Go** on.\nGust,3,Push.\n", ["--no-header"], "cards.csv"),
        ("data/a.csv", "Name,Art\nRaft,../art/raft.png\nGust,art/gust.png\n", [], "cards.csv"),
        ("a.xlsx", "", [], "a.xlsx"),
        ("art", "", [], "cards.csv"),
    ],
)
def test_a_game_made_from_a_list_builds_the_same_cards(run, origin, text, options, kept):
    images("art", raft="red", gust="blue")
    head = ["Name", "Type", "Art"]
    workbook(A=[head, ["Raft", "Boat", "art/raft.png"]], B=[head, ["Gust", "Wind"]])
    if text:
        Path(origin).parent.mkdir(exist_ok=True)
        Path(origin).write_text(text)
    made = run("new", "games/mine", "--from", origin, *options)
    assert made.exit_code == 0, made.stderr
    assert run("cards", origin, *options, "--layout", "single", "--out", "a.pdf").exit_code == 0
    Path("art").rename("gone")
    built = run("build", "games/mine", "--layout", "single", "--format", "pdf", "--out", "k")
    assert built.exit_code == 0, built.stderr
    alone, game = Pdf("a.pdf"), Pdf("k/cards.pdf")
    assert len(alone.pages) == len(game.pages)
    for page in range(len(alone.pages)):
        assert printed(alone, page, 2).tobytes() == printed(game, page, 2).tobytes()
    assert f'from: "{kept}"' in Path("games/mine/game.yaml").read_text(encoding="utf-8")


def test_a_new_game_spells_out_each_guess(run):
    Path("a.csv").write_text(ITEMS)
    run("new", "mine", "--from", "a.csv")
    lines = {line.strip() for line in Path("mine/game.yaml").read_text().splitlines()}
    assert {'title_column: "label"', 'copies_column: "item-count"', "text_column: none"} <= lines


def test_a_bad_list_makes_no_folder(run):
    Path("a.csv").write_text("Name,Qty\nRaft,many\nGust,2\n")
    assert "a.csv:2" in run("new", "mine", "--from", "a.csv").stderr
    assert not Path("mine").exists()
