"""PDFs that are drawn here as publishers' tools draw them, with no tags."""

import re
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from kitgen.problems import Report
from kitgen.sources.book.read import read_manuscript
from kitgen.sources.pdf import ocr
from support.checkers import program

FILLER = [
    "Each sailor takes a boat and three crates of fish",
    "from the harbour before the first tide of the day",
    "has turned, and keeps them until the wind drops.",
]


class Book:
    """Its measures run down from the top of the page."""

    def __init__(self, folder):
        self.path = folder / "a.pdf"
        self.canvas = Canvas(str(self.path), (600, 800))

    def text(self, x, y, *lines, font="Helvetica", size=10):
        self.canvas.setFont(font, size)
        for n, line in enumerate(lines):
            self.canvas.drawString(x, 800 - y - n * size * 1.25, line)

    def heading(self, x, y, words, size=16):
        self.text(x, y, words, font="Helvetica-Bold", size=size)

    def disc(self, x, y, radius):
        self.canvas.circle(x, 800 - y, radius, stroke=0, fill=1)

    def turn(self):
        self.canvas.showPage()

    def read(self):
        self.canvas.save()
        self.report = Report()
        return read_manuscript([self.path], self.report, breaks=False).chapters[0].parsed.root


@pytest.fixture
def book(tmp_path_factory):
    """Outside the test's own folder, where every PDF must be PDF/UA."""
    return Book(tmp_path_factory.mktemp("source"))


def texts(root, *tags):
    return [" ".join(each.text.split()) for each in root.find(*tags) if each.text.strip()]


def test_columns_are_read_in_turn_and_a_sentence_stays_whole_across_them_and_the_page(book):
    book.text(
        320,
        130,
        "thing at all, and the round ends when a ship has",
        "sailed past the light-",
        "house. Whoever holds the most crates of fish and",
    )
    book.heading(40, 90, "The Voyage of the Herring Fleet and Its Long Way Home", 20)
    book.text(40, 130, *FILLER, "A sailor by the lighthouse may pass, or may do no-")
    book.turn()
    book.text(40, 130, "the fewest leaks is the winner. Nothing else counts.")
    root = book.read()
    assert texts(root, "h1", "p") == [
        "The Voyage of the Herring Fleet and Its Long Way Home",
        " ".join(FILLER) + " A sailor by the lighthouse may pass, or may do nothing at all, and "
        "the round ends when a ship has sailed past the lighthouse. Whoever holds the most crates "
        "of fish and the fewest leaks is the winner. Nothing else counts.",
    ]
    assert [mark.get("name") for mark in root.find("p")[0].find("page-mark")] == ["2"]


def test_furniture_goes_with_a_reason_and_pages_keep_their_numbers(book):
    for number, word in enumerate(("Boats", "Nets", "Tides", "Storms"), 7):
        book.text(40, 30, "The Herring Fleet", size=8)
        book.text(540, 780, str(number), size=8)
        book.heading(40, 150, word)
        book.heading(41, 151, word)
        book.text(40, 180, *FILLER, "For tides, see page 9.")
        book.canvas.rotate(40)
        book.text(300, 700, "PROOF COPY", size=40)
        book.turn()
    root = book.read()
    assert texts(root, "h1") == ["Boats", "Nets", "Tides", "Storms"]
    assert not re.search("Herring|PROOF", root.text)
    assert [mark.get("id") for mark in root.find("page-mark")] == [
        f"page-{n}" for n in range(7, 11)
    ]
    assert {(link.text, link.get("href")) for link in root.find("a")} == {("page 9", "#page-9")}
    (told,) = book.report.remarks
    assert told.startswith(
        f"Kept {len(' '.join(texts(root, 'h1', 'p')).split())} words from 4 pages."
    )
    assert "16 in running heads and page numbers" in told and "8 in watermarks" in told


def test_numbered_headings_at_the_top_of_each_page_are_no_running_heads(book):
    for tier in 1, 2, 3, 4:
        book.heading(40, 50, f"Tier {tier + 4}", 12)
        book.text(40, 100, *FILLER[tier % 3 :], "It ends.")
        book.text(540, 780, str(tier), size=8)
        book.turn()
    assert texts(book.read(), "h1") == ["Tier 5", "Tier 6", "Tier 7", "Tier 8"]


def test_a_heading_that_happens_to_open_two_pages_stays(book):
    for page in range(6):
        if page in (2, 3):
            book.heading(40, 50, "Actions", 11)
        book.text(40, 68 if page in (2, 3) else 50, f"{'ABCDEF'[page]} boat sails with the tide.")
        book.text(40, 130, *FILLER)
        book.turn()
    assert book.read().text.count("Actions") == 2


def test_lists_tables_emphasis_and_links(book):
    book.heading(40, 100, "Setting up")
    book.text(40, 125, "1.  Take a boat.")
    for y, words in (140, "A red one."), (155, "A blue one."):
        book.disc(62, y - 3, 1.6)
        book.text(70, y, words)
    book.text(40, 170, "2.  Take a net.")
    for y, row in (210, ("Boat", "Speed")), (226, ("Skiff", "3")), (242, ("Barge", "1")):
        for x, cell in zip((40, 140), row, strict=True):
            book.text(x, y, cell)
    book.text(40, 290, "You may")
    book.text(83, 290, "never", font="Helvetica-Bold")
    book.text(113, 290, "sail twice. Ask us.")
    book.canvas.linkURL("https://example.org/", (160, 505, 200, 520))
    root = book.read()
    (listed,) = root.within("ol")
    assert texts(listed.within()[0], "li")[1:] == ["A red one.", "A blue one."]
    assert [texts(row, "th", "td") for row in root.find("tr")] == [
        ["Boat", "Speed"],
        ["Skiff", "3"],
        ["Barge", "1"],
    ]
    assert (texts(root, "th"), texts(root, "strong")) == (["Boat", "Speed"], ["never"])
    assert [(a.text.strip(), a.get("href")) for a in root.find("a")] == [
        ("Ask us.", "https://example.org/")
    ]


def test_a_stat_block_has_one_heading_and_its_close_cells_are_a_table(book):
    book.text(40, 100, *FILLER, *FILLER)
    book.heading(40, 200, "Kraken", 15)
    book.text(40, 220, "Armour", font="Times-Bold")
    book.text(78, 220, "17 (thick hide)", font="Times-Roman")
    for n, name in enumerate(("STR", "DEX", "CON")):
        book.text(45 + 38 * n, 240, name, font="Times-Bold")
    for n in range(3):
        book.text(40 + 38 * n, 254, f"1{n} (+{n})", font="Times-Roman")
    book.text(40, 280, *FILLER)
    root = book.read()
    assert texts(root, "h1", "h2", "h3") == ["Kraken"]
    assert texts(root, "th", "td") == ["STR", "DEX", "CON", "10 (+0)", "11 (+1)", "12 (+2)"]


def test_ink_is_announced_its_label_is_no_heading_and_like_icons_are_one(book, run):
    book.heading(40, 100, "Trading")
    for y, is_round in (130, True), (160, False), (190, True):
        book.text(40, y, "Pay two")
        book.disc(84, y - 3.5, 4.5) if is_round else book.canvas.rect(80, 799 - y, 9, 4, fill=1)
        book.text(93, y, "to the bank, and take a crate from the harbour.")
    book.canvas.rect(78, 639, 3, 9, fill=1)
    for n in range(40):
        book.disc(100 + n % 8 * 18, 260 + n // 8 * 18, 7)
    book.heading(140, 362, "The Harbour", 12)
    book.text(40, 440, *FILLER)
    book.read()
    said = run("rulebook", book.path, "--out", "a.txt", "--lang", "en").stderr
    text = " ".join(Path("a.txt").read_text(encoding="utf-8").split())
    assert re.findall(r"Pay two \W?(icon \d)", text) == ["icon 1", "icon 2", "icon 1"]
    assert "Not described, from page 1 of the original Words in the picture: The Harbour" in text
    assert "2 kinds of icon" in said and "a picture has no description" in said
    assert "says nothing about it" not in said


def test_covered_words_are_not_read_out(book):
    book.text(40, 100, *FILLER)
    book.text(40, 200, "The butler did it.")
    book.canvas.rect(35, 590, 200, 25, fill=1)
    root = book.read()
    assert "butler" not in root.text
    assert "4 that are covered" in book.report.remarks[0]


def test_a_tagged_book_comes_back_as_it_was(run):
    body = " ".join(FILLER)
    Path("r.md").write_text(
        f"# Fleet\n\n{body}\n\n## Boats\n\n- One boat.\n- Two boats.\n\n### Skiffs\n\n{body}\n"
    )
    run("rulebook", "r.md", "--out", "a.pdf")
    root = read_manuscript([Path("a.pdf")], Report(), breaks=False).chapters[0].parsed.root
    assert [(h.tag, h.text) for h in root.find("h1", "h2", "h3")] == [
        ("h1", "Fleet"),
        ("h2", "Boats"),
        ("h3", "Skiffs"),
    ]
    assert texts(root, "li") == ["One boat.", "Two boats."]
    assert texts(root, "p").count(body) == 2


@pytest.fixture
def scan(book):
    book.heading(40, 100, "Setting up", 22)
    book.text(40, 140, *FILLER, size=13)
    book.canvas.save()
    image = pypdfium2.PdfDocument(book.path.read_bytes())[0].render(scale=3).to_pil()
    canvas = Canvas(str(path := book.path.with_name("scan.pdf")), (600, 800))
    canvas.drawImage(ImageReader(image.convert("L")), 0, 0, 600, 800)
    canvas.save()
    return path


def test_a_scan_is_read_by_tesseract_and_the_book_says_so(scan, run):
    program("tesseract")
    assert run("rulebook", scan, "--out", "a.txt").exit_code == 0
    text = " ".join(Path("a.txt").read_text(encoding="utf-8").split())
    assert " ".join(FILLER) in text
    assert "A machine read page 1 from its picture" in text


def test_without_tesseract_a_scan_is_refused_with_how_to_get_it(scan, run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert re.search(
        "scan.pdf: this PDF is a scan.*apt install tesseract-ocr", run("rulebook", scan).stderr
    )


def test_a_locked_or_damaged_file_is_refused(book, run):
    book.text(40, 100, *FILLER)
    book.canvas.save()
    with pikepdf.open(book.path) as pdf:
        pdf.save(
            locked := book.path.with_name("locked.pdf"),
            encryption=pikepdf.Encryption(user="x", owner="x"),
        )
    (cut := book.path.with_name("cut.pdf")).write_bytes(book.path.read_bytes()[:300])
    assert "locked.pdf: this PDF needs a password" in run("rulebook", locked).stderr
    assert "cut.pdf: this PDF is damaged" in run("rulebook", cut).stderr


def test_the_source_is_never_written_over(book, run):
    book.text(40, 100, *FILLER)
    book.canvas.save()
    before = book.path.read_bytes()
    assert run("rulebook", book.path, "--out", book.path).exit_code == 1
    assert book.path.read_bytes() == before


def test_a_friend_names_an_icon_once_in_markdown(book, run):
    book.heading(40, 100, "Trading")
    for y in 130, 160:
        book.text(40, y, "Pay two")
        book.disc(84, y - 3.5, 4.5)
        book.text(93, y, "to the bank, and take a crate from the harbour.")
    book.canvas.save()
    run("rulebook", book.path, "--out", "rules.md", "--lang", "en")
    written = Path("rules.md").read_text(encoding="utf-8")
    assert written.count("icon 1") == 1
    Path("rules.md").write_text(written.replace("icon 1", "coin"), encoding="utf-8")
    assert run("rulebook", "rules.md", "--out", "a.txt", "--strict").exit_code == 0
    assert len(re.findall(r"Pay two \W?coin", Path("a.txt").read_text(encoding="utf-8"))) == 2


def test_like_lines_stay_in_their_own_lists_on_their_own_pages(book):
    for name in "Calm", "Squall", "Gale":
        book.heading(40, 50, name, 11)
        book.text(40, 63, "Captain/Mate")
        book.text(40, 76, *(f"r/b {name} {each}" for each in ("cook", "bosun", "lookout")))
        book.turn()
    assert re.findall("Calm|Squall|Gale|Captain", book.read().text) == [
        word for name in ("Calm", "Squall", "Gale") for word in (name, "Captain", *[name] * 3)
    ]


def test_numbers_keep_their_meaning_and_a_tables_are_no_page_numbers(book):
    for first in 3, 5, 7:
        book.text(40, 150, *FILLER)
        book.text(40, 200, "For 8\xad9 players, there are 10")
        book.text(165, 196, "15", size=6)
        book.text(175, 200, "ways to start.")
        for x, cell in enumerate(("Miner", "red", "slow", "armed", str(first))):
            book.text(40 + 90 * x, 770, cell if cell.isdigit() else f"{cell}{'abcdefgh'[first]}")
        book.turn()
    root = book.read()
    assert [mark.get("name") for mark in root.find("page-mark")] == ["1", "2", "3"]
    assert root.text.count("8-9 players") == 3
    assert texts(root, "sup") == ["15"] * 3
    assert "Left out" not in book.report.remarks[0]


def test_a_table_that_runs_on_to_the_next_page_has_its_header_again(book):
    book.text(40, 150, *FILLER)
    for x, name in (40, "Boat"), (140, "Speed"):
        book.text(x, 600, name, font="Helvetica-Bold")
    for y, row in (615, ("Skiff", "3")), (630, ("Barge", "6")), (150, ("Yawl", "4")), (165, "K5"):
        if y == 150:
            book.turn()
        for x, cell in zip((40, 140), row, strict=True):
            book.text(x, y, cell)
    assert [texts(table, "th") for table in book.read().find("table")] == [["Boat", "Speed"]] * 2


def test_each_heading_stays_with_its_column_under_a_centred_title(book):
    book.heading(200, 60, "All About the Fleet", 26)
    for x, name in (40, "Boats"), (320, "Nets"):
        book.heading(x, 90, name, 12)
        book.text(x, 104, *FILLER)
    order = [text.split()[0] for text in texts(book.read(), "h1", "h2", "p")]
    assert order == ["All", "Boats", "Each", "Nets", "Each"]


def test_steps_around_a_picture_are_read_by_their_numbers(book):
    book.heading(250, 60, "Set up", 30)
    for n, x, y in (4, 40, 500), (1, 40, 200), (3, 380, 480), (2, 80, 110):
        book.heading(x + 50, y - 18, str(n), 24)
        book.text(x, y, f"Put boat {n} in the harbour.")
    root = book.read()
    assert texts(root, "h1") == ["Set up"]
    assert len(root.find("ol")) == 1
    assert texts(root, "li") == [f"Put boat {n} in the harbour." for n in (1, 2, 3, 4)]


def test_a_clear_overlay_and_a_watermark_hide_no_rule(book):
    book.text(150, 300, *FILLER)
    book.canvas.beginForm("veil")
    book.canvas.rect(0, 0, 600, 800, stroke=0, fill=1)
    book.canvas.endForm()
    book.canvas.setFillAlpha(0.05)
    book.canvas.doForm("veil")
    book.canvas.rotate(30)
    book.text(300, 500, "CONFIDENTIAL", size=60)
    assert " ".join(FILLER) in " ".join(texts(book.read(), "p"))


def test_a_step_stays_below_the_two_columns_of_the_step_before(book):
    book.text(40, 100, "2.  Each sailor takes:")
    book.text(60, 115, "- A boat.", "- A net.")
    book.text(250, 115, "- A hook.", "- A flag.")
    book.text(40, 160, "3.  Each sailor puts:")
    book.text(
        60, 178, "- The boat in the harbour, with its bow to the sea and its net on the deck."
    )
    assert re.findall("takes|flag|puts|harbour", book.read().text) == [
        "takes",
        "flag",
        "puts",
        "harbour",
    ]


def test_icons_of_two_colours_are_two_and_a_clipped_one_is_no_gap(book):
    for y, colour in (130, "blue"), (160, "green"), (190, "black"):
        book.text(40, y, "Pay two (")
        book.text(98, y, ") to the bank, and take a crate from the harbour.")
        book.canvas.saveState()
        book.canvas.setFillColor(colour)
        if colour == "black":
            (clip := book.canvas.beginPath()).rect(87, 800 - y, 7, 7)
            book.canvas.clipPath(clip, stroke=0)
        book.disc(90, y - 3.5, 60 if colour == "black" else 4.5)
        book.canvas.restoreState()
    assert [each.get("number") for each in book.read().find("img")] == ["1", "2", "3"]


def test_a_web_page_saved_in_a_pdfs_place_is_refused(run):
    Path("a.book.pdf").write_text("<!doctype html><title>Log in</title><p>Please log in.")
    said = run("rulebook", "a.book.pdf", "--out", "a.txt").stderr
    Path("a.book.pdf").unlink()
    assert "a.book.pdf: this is named as a PDF, but is not one. Download it again" in said


def test_writing_the_markdown_again_keeps_a_friends_edits(book, run):
    book.text(40, 100, *FILLER)
    book.canvas.save()
    for _ in range(2):
        assert "kept as" not in run("rulebook", book.path, "--out", "rules.md").output
    for edit, name in ("Mended.", "rules.old.md"), ("Again.", "rules.old-2.md"):
        Path("rules.md").write_text(edit)
        Path("rules.md").chmod(0o600)
        assert f"kept as {name}" in run("rulebook", book.path, "--out", "rules.md").output
        assert Path(name).read_text() == edit
        assert Path(name).stat().st_mode == Path("rules.md").stat().st_mode
    assert FILLER[0] in Path("rules.md").read_text()


def test_a_picture_that_nobody_described_still_fails_a_strict_build(book, run):
    book.heading(40, 100, "Trading")
    book.text(40, 130, *FILLER)
    for n in range(40):
        book.disc(100 + n % 8 * 18, 260 + n // 8 * 18, 7)
    book.canvas.save()
    run("rulebook", book.path, "--out", "rules.md")
    strict = run("rulebook", "rules.md", "--out", "a.txt", "--strict")
    assert strict.exit_code == 1 and "Not described, from page 1" in strict.stderr


def test_a_rule_is_found_by_its_page_and_says_which_that_is(book, run):
    for name in "Boats", "Nets", "Tides":
        book.heading(40, 150, name)
        book.text(40, 175, *FILLER, f"That is all about {name.lower()}.")
        book.turn()
    book.canvas.save()
    said = run("rule", book.path, "page", "2").stdout
    assert said.startswith("Nets (original page 2)\n")
    assert re.findall(r"all about (\w+)", said) == ["nets"]
    assert run("rule", book.path, "page", "40").exit_code == 1
    assert run("rule", book.path, "tides").stdout.startswith("Tides (original page 3)\n")


def test_what_a_clipping_path_cuts_off_is_neither_read_nor_taken_for_a_bullet(book):
    book.text(60, 100, *FILLER)
    book.canvas.saveState()
    window = book.canvas.beginPath()
    window.rect(400, 600, 100, 100)
    book.canvas.clipPath(window, stroke=0)
    book.text(410, 150, "Herring")
    book.text(62, 101, "herring card.indd 1", size=9)
    book.disc(54, 109, 2)
    book.canvas.restoreState()
    root = book.read()
    assert texts(root, "p", "li") == [" ".join(FILLER), "Herring"]


def test_words_on_a_tilted_card_do_not_part_a_rule_from_its_end(book):
    book.text(40, 100, "Deal each sailor these:")
    book.text(40, 160, "Three crates each, if there are two sailors.")
    book.canvas.translate(60, 660)
    book.canvas.rotate(8)
    book.canvas.drawString(0, 0, "HERRING x2")
    assert texts(book.read(), "p") == [
        "Deal each sailor these:",
        "Three crates each, if there are two sailors.",
        "HERRING x2",
    ]


def test_a_heading_at_the_top_of_the_second_column_does_not_head_the_first(book):
    book.text(40, 104, *FILLER)
    book.heading(320, 90, "Credits")
    book.text(320, 108, "Drawn by the harbour master, who thanks", "the whole fleet.")
    assert texts(book.read(), "h1", "p")[:2] == [" ".join(FILLER), "Credits"]


def test_a_step_is_not_glued_to_a_note_that_has_no_stop(book):
    book.text(40, 100, "1. Hire a hand")
    book.text(52, 112.5, "Note: there is no hiring in round 1")
    book.text(40, 125, "2. Cast the nets", "3. Sail home")
    assert texts(book.read(), "li")[1:] == ["Cast the nets", "Sail home"]


def test_a_bold_table_has_no_header_and_keeps_its_minus_signs(book, run):
    book.text(40, 60, *FILLER)
    rows = [
        ("Leak", "\u2013 5 points"),
        ("Torn net", "\u2013 2 points"),
        ("Gull", "\u2013 1 point"),
    ]
    for n, row in enumerate(rows):
        for x, cell in zip((40, 200), row, strict=True):
            book.text(x, 130 + 14 * n, cell, font="Helvetica-Bold")
    book.canvas.save()
    assert run("rulebook", book.path, "--out", "a.txt").exit_code == 0
    text = Path("a.txt").read_text(encoding="utf-8")
    assert text.count("Leak") == 1 and all(cell in text for _, cell in rows)


def test_a_heading_that_ends_a_page_before_a_picture_is_still_one(book):
    for n, word in enumerate(("Boats", "Nets", "Tides")):
        book.heading(40, 100 + 100 * n, word, 13)
        book.text(40, 120 + 100 * n, *FILLER)
    book.heading(40, 700, "Storms", 13)
    book.turn()
    book.text(300, 400, "North")
    assert texts(book.read(), "h1") == ["Boats", "Nets", "Tides", "Storms"]


def test_a_space_that_pads_a_ligature_does_not_split_its_word(book):
    text = book.canvas.beginText(40, 700)
    text.setFont("Helvetica", 10)
    text.textOut("Deal the first ")
    text.textOut("fl ")
    text.moveCursor(book.canvas.stringWidth("Deal the first fl", "Helvetica", 10), 0)
    text.textOut("eet to the sailor on your left.")
    book.canvas.drawText(text)
    assert texts(book.read(), "p") == ["Deal the first fleet to the sailor on your left."]


def test_a_sign_that_the_file_cannot_read_is_an_icon_and_no_punctuation(book):
    book.text(40, 100, "Each sailor in the storm loses 1")
    book.text(183, 100, "#", font="Courier")
    book.text(192, 100, "and then sails on!")
    book.canvas.save()
    with pikepdf.open(book.path, allow_overwriting_input=True) as pdf:
        font = next(f for f in pdf.pages[0].Resources.Font.values() if f.BaseFont == "/Courier")
        heart = pdf.make_stream(b"900 0 0 0 800 800 d1 0 0 m 800 0 l 400 800 l f")
        font.Subtype, font.CharProcs = pikepdf.Name.Type3, {"/g7": heart}
        font.Encoding = {"/Differences": [35, pikepdf.Name("/g7")]}
        font.FirstChar, font.LastChar, font.Widths = 35, 35, [900]
        font.FontBBox, font.FontMatrix = [0, 0, 800, 800], [0.001, 0, 0, 0.001, 0, 0]
        pdf.save()
    root = read_manuscript([book.path], Report(), breaks=False).chapters[0].parsed.root
    assert "#" not in root.text and root.text.strip().endswith("sails on!")
    assert [each.get("key") for each in root.find("img")] == ["icon_number"]


def test_labels_that_are_set_alike_stay_with_their_picture(book):
    for x in range(60, 300, 14):
        for y in range(60, 200, 14):
            book.disc(x, y, 4)
    for x, colour in (60, "Red"), (260, "Blue"):
        book.heading(x, 48, colour, 12)
    book.heading(60, 218, "Green", 12)
    book.text(60, 234, *FILLER)
    root = book.read()
    assert not texts(root, "h1")
    assert "Red; Blue; Green" in root.text


def test_counts_stay_with_the_names_of_their_components(book):
    book.text(40, 60, *FILLER)
    for x, count, name in (40, "5", "Boats"), (200, "5", "Nets"), (360, "9", "Crates"):
        book.heading(x, 210, count, 26)
        book.text(x + 20, 200, name, "of oak")
    assert re.findall(r"\d \w+", book.read().text) == ["5 Boats", "5 Nets", "9 Crates"]


def test_a_chapter_s_banner_is_a_heading_again_after_another_chapter(book):
    for n, banner in enumerate(("Sailing", "Sailing", "Storms", "Sailing", "Sailing")):
        book.heading(200, 50, banner, 20)
        book.text(40, 100 + n * 20, *FILLER)
        book.turn()
    assert texts(book.read(), "h1") == ["Sailing", "Storms", "Sailing"]


def test_the_tiny_print_of_a_pictured_card_waits_for_the_end_of_the_page(book):
    book.text(40, 100, *FILLER)
    book.text(40, 150, "Herring. Gain two crates when the tide turns.", size=3)
    book.text(40, 180, "Then pass the turn.")
    assert texts(book.read(), "p")[1] == "Then pass the turn."


def test_a_long_book_that_breaks_no_words_keeps_a_hyphen_at_a_line_s_end(book):
    for _ in range(3):
        book.text(40, 150, *FILLER * 12)
        book.turn()
    book.text(40, 150, "The harbour master likes a sailor to be a well-", "rounded hand.")
    assert "well-rounded" in book.read().text


def test_a_scanned_line_with_a_row_of_dots_keeps_its_words():
    read = [("Wild.", 5), ("0...", 5), ("eee", 27), ("50", 96), ("Points", 96)]
    kept = ocr._without_leader([[*"0" * 10, str(sureness), word] for word, sureness in read])
    assert [row[11] for row in kept] == ["Wild", "50", "Points"] and ocr._is_trusted(kept)
