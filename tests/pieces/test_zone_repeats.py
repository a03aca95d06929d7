"""Zones that are printed for each item of a list, and sheets that are laid out in zones."""

from pathlib import Path

import pytest

from kitgen import KitError
from support.card_games import build, colours_at, mm, svg
from support.print_shop import assert_printable
from support.reading import MM

ROW = {"each": "range(4)", "at": ["{{ 5 + item * 13 }}mm", *mm(30, 12, 12)], "text": "♥"}
NAME = {"at": mm(10, 10, 50, 12), "text": "# Four"}
EDITIONS = "pdf", "html", "txt"


def card(*zones):
    return {"kind": "deck", "printing": {"layout": "single"}, "cards": [{"zones": list(zones)}]}


def sheet(*zones, **keys):
    return {"kind": "sheet", "zones": list(zones), **keys}


def times_heard(words, pdf):
    others = (Path(f"k/p.{each}").read_text().split("<body")[-1] for each in ("html", "txt"))
    return {text.count(words) for text in (pdf.text, *others)}


def test_a_pip_is_printed_in_each_place_and_heard_once():
    turned = ROW | {"rotate": "{{ 180 if loop.last else 0 }}"}
    pdf, warned = build(card(NAME, turned), formats=EDITIONS)
    pips = [char for char in pdf.pages[0].chars if char["text"] == "♥"]
    assert [round(pip["x0"] / MM) for pip in pips[:3]] == [5, 18, 31]
    assert [pip["matrix"][0] > 0 for pip in pips] == [True, True, True, False]
    assert (times_heard("♥", pdf), warned) == ({1}, "")


@pytest.mark.parametrize(
    ("keys", "words", "count"),
    [
        ({"text": "{{ item }}", "spoken": "Some hearts"}, "Some hearts", 1),
        ({"text": "an item", "label": "Cost"}, "Cost", 1),
        ({"when": "item > 1"}, "♥", 1),
        ({"text": "{{ '♥' if item < 9 }}"}, "♥", 4),
        ({"text": "{{ '♥' if item < 9 }}", "spoken": "{{ '' }}"}, "♥", 4),
        ({"label": "Die {{ loop.index }}", "when": "item > 0"}, "♥", 3),
        ({"text": None, "image": "pip.svg", "spoken": "Black pips"}, "Black pips", 1),
    ],
)
def test_repeats_are_all_heard_only_if_what_they_say_depends_on_the_item(keys, words, count):
    files = {"pip.svg": svg('<circle cx="50" cy="50" r="50"/>')}
    pdf, _ = build(card(NAME, ROW | keys), files, formats=EDITIONS)
    assert times_heard(words, pdf) == {count}


def test_every_repeat_of_a_field_can_be_filled_in():
    pdf, _ = build(card(NAME, ROW | {"text": "{{ checkbox(spoken='Wound') }}"}), formats=EDITIONS)
    assert len({str(field.T) for field in pdf.fields}) == len(pdf.root.all("Form")) == 4
    assert Path("k/p.txt").read_text().count("Wound: (checkbox)") == 4


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"each": "range(6)"}, "reaches past the edge"),
        ({"each": "range(501)"}, "cannot repeat 501 times"),
        ({"each": "4"}, "not a list"),
        ({"at": ["{{ item + 1 }}", *mm(5, 9, 9)]}, r'game.yaml:\d+: "1" is not a length'),
        ({"rotate": "{{ 'up' }}"}, r'game.yaml:\d+: "up" is not an angle'),
        ({"rotate": 400}, "more than a full turn"),
        ({"each": None, "as": "pip"}, '"as" does nothing without "each"'),
        ({"text": "{{ checkbox(spoken='a') }}", "spoken": "b"}, "a field cannot be in a zone"),
    ],
)
def test_a_faulty_repeat_is_explained(keys, message):
    with pytest.raises(KitError, match=message):
        build(card(NAME, ROW | keys))


def test_as_many_pips_as_a_secret_says_give_it_away():
    keys = {"rules": {"seats": ["a", "b"], "draws": {"n": {"range": [1, 4], "seen_by": "gm"}}}}
    with pytest.raises(KitError, match='this prints "n" for all'):
        build(card(NAME, ROW | {"each": "range(n)"}), keys=keys)


def test_a_sheet_has_its_zones_where_they_are_put_and_no_cut_marks():
    gear = {"at": mm(100, 200, 80, 60), "text": "{{ field('Gear', lines=6) }}"}
    pdf, warned = build(sheet(NAME, gear), keys={"imprint": "First night"}, formats=EDITIONS)
    (page,) = pdf.pages
    assert round(float(pdf.fields[0].Rect[2]) / MM) == 180
    assert round((page.height - float(pdf.fields[0].Rect[3])) / MM) == 200
    assert (len(page.lines), page.rects, page.curves, warned) == (6, [], [], "")
    assert times_heard("First night", pdf) == {1}
    assert_printable(pdf)


def test_art_may_fill_a_sheet_but_words_in_its_margin_are_warned_of():
    wash = {"at": mm(0, 0, 210, 297), "fill": "#ffff00"}
    pdf, warned = build(sheet(wash, NAME))
    assert (colours_at(pdf, (1, 1)), warned) == ([(255, 255, 0)], "")
    assert pdf.images(72)[0].crop((0, 810, 595, 842)).getextrema()[0] < 150  # the footer shows
    _, warned = build(sheet(NAME | {"at": mm(10, 280, 50, 12)}))
    assert "reaches into the margin or the footer of A4 paper" in warned


@pytest.mark.parametrize("per_sheet", [1, 4])
def test_a_sheet_in_zones_keeps_its_fields_in_large_print(per_sheet):
    stats = ROW | {"at": ["10mm", "{{ 30 + item * 12 }}mm", *mm(60, 12)]}
    stats |= {"text": "{{ field('Stat ' ~ item) }}"}
    pdf, warned = build(sheet(NAME, stats, per_sheet=per_sheet), large_print=18)
    assert (len(pdf.fields), warned) == (4, "")
    assert_printable(pdf, min_type=18)


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        ({"kind": "sheet"}, 'Add "file" or "zones"'),
        (sheet(NAME, file="a.md"), '"file" cannot go with "zones"'),
        (sheet(NAME, name="A"), '"name" does nothing without "each"'),
        (sheet(NAME | {"at": mm(60, 10, 50, 12)}, per_sheet=4), "edge of a piece of 105 x 148.5"),
    ],
)
def test_a_faulty_sheet_is_explained(piece, message):
    with pytest.raises(KitError, match=message):
        build(piece, {"a.md": "A"})


@pytest.mark.parametrize("text", ["{}", "Gear: {}", "|A|B|\n|-|-|\n|Gear|{}|"])
def test_a_field_with_no_label_has_all_its_lines(text):
    files = {"s.md": text.format('{{ field(spoken="Gear", lines=6) }}')}
    pdf, _ = build({"kind": "sheet", "file": "s.md"}, files, formats=EDITIONS)
    left, bottom, right, top = map(float, pdf.fields[0].Rect)
    rules = [each for each in pdf.pages[0].lines if bottom - 0.1 < each["y0"] < top]
    assert [round(each["width"]) for each in rules] == [round(right - left)] * 6
    assert right - left > 100 * MM
    assert 'rows="6"' in Path("k/p.html").read_text()


def test_a_table_on_a_card_is_whole_or_refused():
    table = "|B|I|N|G|O|\n|-|-|-|-|-|\n" + "|Castle" * 5 + "|\n"
    zone = {"at": mm(3, 25, 57, 50), "text": table, "min_size": 6}
    (whole,) = build(card(zone))[0].pages
    assert whole.extract_text().splitlines() == ["B I N G O", " ".join(["Castle"] * 5)]
    with pytest.raises(KitError, match="too wide for its zone, even at 6 pt"):
        build(card(zone | {"text": table.replace("Castle", "Thunderstorm")}))
