"""What `kitgen cards` makes of the columns of a list, and of lists that are not tidy."""

from pathlib import Path

import pytest
from PIL import Image

from support.card_games import colours_at
from support.reading import Pdf

WORKING = """ID,Label,Blurb,Amount,Notes
7,Toll,Pay the ferryman a coin or two.,4,fix me
9,Fog,Nobody moves until it has lifted.,3,
"""


@pytest.fixture
def deck(run):
    def make(text, *options, name="a.csv"):
        Path(name).write_text(text, encoding="utf-8")
        result = run("cards", name, "--out", "a.pdf", *options)
        assert result.exit_code == 0, result.stderr
        return Pdf("a.pdf"), result.output

    return make


def titles(pdf):
    return [heading.text for heading in pdf.root.all("H2")]


def test_columns_are_chosen_hidden_and_told(deck):
    assert '--copies-column "Amount"' in deck(WORKING)[1]
    options = "--title-column label --text-column 3 --copies-column Amount --hide ID --hide notes"
    pdf, said = deck(WORKING, *options.split())
    assert 'Title: "Label". Text: "Blurb". Copies: "Amount".' in said
    assert (titles(pdf), pdf.quick_text.count("Nobody")) == (["Toll", "Fog"], 3)
    assert not {"7", "fix"} & set(pdf.text.split())


def test_a_column_that_is_not_there_is_refused_with_those_that_are(run):
    Path("a.csv").write_text(WORKING)
    assert "Label" in run("cards", "a.csv", "--title-column", "Lable").stderr


def test_spanish_headers_are_known(deck):
    pdf, _ = deck(
        "Tipo,Nombre,Efecto,Cantidad\nHechizo,Niebla,Nadie se mueve.,2\nObjeto,Remo,Avanza.,1\n"
    )
    assert (titles(pdf), pdf.quick_text.count("Nadie")) == (["Niebla", "Remo"], 2)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '[{"name": "Toll", "text": "Pay."}, {"name": "Fog", "text": "Wait."}]'),
        (
            "a.json",
            '{"cards": [{"name": "Toll", "text": "Pay."}, {"name": "Fog", "text": "Wait."}]}',
        ),
        ("a.yaml", "Toll: {text: Pay.}\nFog: {text: Wait.}\n"),
    ],
)
def test_records_are_cards(deck, name, text):
    assert deck(text, name=name)[0].text.endswith("Toll Pay. Fog Wait.")


def test_a_long_row_goes_on_to_another_card_and_loses_nothing(deck, run):
    words = [f"word{n}" for n in range(170)]
    pdf, said = deck(f"Name,Text\nSaga,{' '.join(words)}\nFog,Wait.\n")
    assert [word for word in pdf.text.split() if word.startswith("word")] == words
    assert "1 of 3" in pdf.quick_text
    assert "a.csv:2: warning" in said
    assert run("cards", "a.csv", "--strict").exit_code == 1


def test_italics_in_a_cell_are_hinted_at_and_set_if_asked(deck):
    text = "Name,Text\nToll,**Pay** *one*.<br>Then\\ngo.\n"
    assert "--markdown" in deck(text)[1]
    assert deck(text, "--markdown")[0].text.endswith("Toll Pay one. Then go.")


def test_a_picture_of_a_whole_card_fills_it_to_the_bleed(deck):
    Path("data").mkdir()
    for name, colour in ("face.png", "red"), ("back.png", "blue"):
        Image.new("RGB", (500, 700), colour).save(name)
    options = "--back back.png --bleed 3mm --layout single"
    pdf, _ = deck("Image,Alt\nface.png,A red sky.\n", *options.split(), name="data/a.csv")
    corners = (1, 1), (68, 93)
    assert (
        colours_at(pdf, *corners) + colours_at(pdf, *corners, page=1)
        == [(255, 0, 0)] * 2 + [(0, 0, 255)] * 2
    )


def test_a_smaller_margin_puts_nine_cards_on_letter(deck):
    text = "Name,Copies\nToll,9\n"
    assert len(deck(text, "--paper", "letter")[0].pages) == 2
    assert len(deck(text, "--paper", "letter", "--margin", "6mm")[0].pages) == 1
    assert "clip" in deck(text, "--paper", "letter", "--margin", "3mm")[1]
