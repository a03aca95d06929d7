"""Swell pages and card labels, measured from the files."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
import zxingcpp

import kitgen
from support import dots
from support.braille import in_print, split_pages
from support.card_games import write_game
from support.checkers import program
from support.fonts import saved_bar_font
from support.reading import MM, Pdf

GALLERY = Path(__file__).parents[3] / "docs/gallery"


def build(game, edition, **options):
    program("lou_translate")
    loaded = kitgen.load_game(game)
    return kitgen.build_kit(loaded, "k", seed="oak", paper="a4", formats=[edition], **options)


def dots_on(page):
    """The middle and width of each."""
    small = (c for c in page.curves if c["fill"] and c["width"] < 2 * MM)
    return {
        ((c["x0"] + c["x1"]) / 2 / MM, (c["top"] + c["bottom"]) / 2 / MM): c["width"] / MM
        for c in small
    }


def test_a_raised_board_spells_its_counts_at_true_pitch():
    build("abelian", "swell", strict=True)
    found = dots_on(Pdf("k/boards-swell.pdf").pages[0])
    assert {round(width, 1) for width in found.values()} == {1.2}
    assert dots.within(dots.nearest_gap(found), dots.IN_A_CELL)
    numbers = [g for g in dots.words(found)[1:] if dots.cells(g)[0] == "⠼"]
    said = [dots.cells(group) for group in numbers]
    north = json.loads(Path("k/setup.json").read_text())["boards"]["north"]
    rows = ([*counts, name] for name, counts in enumerate(north, 1))
    assert said == [dots.number(each) for row in rows for each in row]
    assert min(numbers[1])[0] - min(numbers[0])[0] == pytest.approx(35, abs=0.05)


@pytest.mark.parametrize(
    "game", ["abelian", "brain-bugs", GALLERY / "honeymoor", GALLERY / "salt-post"], ids=str
)
def test_only_what_rises_is_black_and_nothing_else_rises_near_a_dot(game):
    build(game, "swell", strict=True)
    for path in Path("k").glob("*-swell.pdf"):
        pdf = Pdf(path)
        assert len(list(Path("k").glob(f"{path.stem}-*.svg"))) == len(pdf.pages)
        page, picture = pdf.pages[0], pdf.images(254)[0]  # ten pixels to a millimetre
        assert all(max(char["non_stroking_color"]) > 0.5 for char in page.chars)
        found = dots_on(page)
        for x, y in found:
            picture.paste(255, tuple(round(10 * n) for n in (x - 0.8, y - 0.8, x + 0.8, y + 0.8)))
        for x, y in found:
            near = picture.crop(tuple(round(10 * n) for n in (x - 2.4, y - 2.4, x + 2.4, y + 2.4)))
            assert near.getextrema()[0] > 40, (path, x, y)
    for path in Path("k").glob("*.svg"):
        root = ElementTree.parse(path).getroot()
        units = float(root.get("viewBox").split()[2])
        assert float(root.get("width").removesuffix("mm")) == units


def test_a_cell_too_small_for_braille_is_told_and_not_scaled():
    sheet = {"cell": "10mm", "cells": "[[100, 200], [300, 400]]"}
    write_game({"p": {"kind": "board", "sheets": [sheet]}})
    told = build("g", "swell").warnings[0]
    assert "braille" in told.what
    assert "mm" in told.cure


def codes_in(path):
    pages = Pdf(path).images(300)
    return [code.text for page in pages for code in zxingcpp.read_barcodes(page, zxingcpp.QRCode)]


def test_every_sticker_holds_its_card_and_every_label_is_its_own():
    build("brain-bugs", "labels", only=["ready-cast", "cast"], braille_table="en-ueb-g1.ctb")
    cast = json.loads(Path("k/setup.json").read_text())["cast"]
    codes = {text.splitlines()[0]: text for text in codes_in("k/ready-cast-labels.pdf")}
    assert codes.keys() == {person["name"] for person in cast}
    key = " ".join(
        in_print(split_pages(Path("k/ready-cast-labels.brf").read_bytes()), "en-ueb-g1.ctb").split()
    )
    for person in cast:
        assert all(
            words in codes[person["name"]] for words in (person["phrase"], *person["traits"])
        )
        assert person["name"] in key
    for name, is_blank in ("ready-cast", False), ("cast", True):
        labels = [cell.text for cell in Pdf(f"k/{name}-labels.pdf").root.all("TD")[::2]]
        assert [label.split()[0] for label in labels] == [f"n{n}" for n in range(1, 16)]
        assert all(label[1:].isdecimal() == is_blank for label in labels)


def test_a_sticker_holds_any_script_and_one_too_long_is_told():
    cards = f"Name,Text\nŁódź,二回動く。\nSaga,{'Long words. ' * 90}\n"
    write_game({"p": {"kind": "deck", "cards": [{"from": "cards.csv"}]}}, {"cards.csv": cards})
    told = "\n".join(map(str, build("g", "labels").warnings))
    assert codes_in("k/p-labels.pdf") == ["Łódź\n二回動く。"]
    assert 'cards.csv:3: warning: "Saga" has too much text' in told


def test_a_short_sticker_is_not_taken_for_kanji_or_a_number():
    names = ["うし", "いす", "ねこ", "007", "AXE"]
    deck = {"kind": "deck", "cards": [{"from": "cards.csv"}]}
    write_game({"p": deck}, {"cards.csv": "\n".join(("Name", *names))}, language="en")
    build("g", "labels", fonts=[saved_bar_font("kana.ttf", "うしいすねこ")])
    assert sorted(codes_in("k/p-labels.pdf")) == sorted(names)


def test_cards_that_no_table_can_write_get_numbers_and_not_character_codes():
    deck = {"kind": "deck", "cards": [{"from": "cards.csv"}]}
    write_game({"p": deck}, {"cards.csv": "Name\nうし\nねこ"}, language="en")
    kit = build("g", "labels", fonts=[saved_bar_font("kana.ttf", "うしねこ")])
    assert "labels are numbers" in str(kit.warnings)
    assert Path("k/p-labels.brf").read_text().split() == ["N#A", "N#B", "#A"]  # and the page's


def test_a_seat_gets_its_own_board_and_an_index_that_explains_it(run):
    program("lou_translate")
    result = run(
        "build",
        "abelian",
        "--seed",
        "oak",
        "--seat",
        "east",
        "--format",
        "swell,labels,3mf,html",
        "--out",
        "k",
    )
    assert result.exit_code == 0, result.stderr
    folder = Path("k/table-1-east")
    heard = Pdf(folder / "boards-swell.pdf").text
    assert "East" in heard
    assert "(print" not in result.stdout
    index = (folder / "index.html").read_text(encoding="utf-8")
    assert all(
        path.name in index for path in folder.glob("*") if path.suffix in (".pdf", ".3mf", ".brf")
    )
