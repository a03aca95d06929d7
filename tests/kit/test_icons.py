"""Icons by name: in text, on cards and boards, and from a set, with its credit."""

import json
import re
import sys
from pathlib import Path

import pytest

from support.card_games import build, colours_at, deck, mm, write_game
from support.reading import Pdf

CREDIT = "Test Icons: Ann Artist, CC BY 3.0"
INFO = {"name": "Test Icons", "author": {"name": "Ann Artist"}, "license": {"title": "CC BY 3.0"}}
SET = {
    "prefix": "test",
    "width": 10,
    "height": 10,
    "icons": {"top-left": {"body": '<path fill="currentColor" d="M0 0h5v3H0z"/>'}},
    "aliases": {
        "mirrored": {"parent": "top-left", "hFlip": True},
        "turned": {"parent": "mirrored", "rotate": 1},
    },
}


def icon_set(**changes):
    Path("set.json").write_text(json.dumps({**SET, "info": INFO, **changes}))
    return "--icons", "set.json"


@pytest.fixture
def heard(run):
    def make(text, *options):
        Path("a.md").write_text(f"# A\n\n{text}\n", encoding="utf-8")
        result = run("rulebook", "a.md", "--out", "a.txt", "--strict", *options)
        assert result.exit_code == 0, result.output
        return Path("a.txt").read_text(encoding="utf-8-sig").partition("# A\n")[2].strip(), result

    return make


def test_an_emoji_is_drawn_and_heard_by_any_of_its_names(book):
    pdf, _ = book("# A\n\n{fox} {fox_face} {🦊} {zap} {emoji:fox face: cunning} {🔥: heat}")
    words = [str(each.raw.Alt) for each in pdf.root.all("Figure")]
    assert words == ["fox", "fox face", "fox", "zap", "cunning", "heat"]
    assert pdf.pages[0].curves


def test_an_emoji_is_named_and_heard_in_the_language_of_the_book(heard):
    assert heard("{fire} et {renard}", "--lang", "fr")[0] == "feu et renard"


def test_other_uses_of_braces_and_colons_stay_as_typed(heard):
    text = "{gold} {frie} {B}{X} {x} {100} {Fire} {key: value} at 10:30:45"
    said, result = heard(f"{text} `{{fire}}`")
    assert said == f"{text} {{fire}}"
    assert "{frie} at a.md:3 (nearest: fire" in result.output


def test_an_unknown_name_of_a_set_is_refused_with_the_nearest(run):
    Path("a.md").write_text("# A\n\nSee {emoji:sword}.")
    said = run("rulebook", "a.md", "--out", "a.txt").stderr
    assert 'a.md:3: there is no icon named "emoji:sword". Did you mean "crossed-swords"' in said


def test_the_cells_of_a_lone_list_hold_icons(run):
    Path("a.csv").write_text("Name,Text\n{star} Axe,Deal 2 {test:top-left}.\n")
    assert run("cards", "a.csv", "--out", "a.pdf", *icon_set()).exit_code == 0
    pdf = Pdf("a.pdf")
    assert [str(each.raw.Alt) for each in pdf.root.all("Figure")] == ["star", "top left"]
    assert CREDIT in pdf.printed(0)


@pytest.mark.parametrize("pair", ["27 {fire}", "{fire} 27", "**27** {fire}"])
def test_a_number_stays_on_the_line_of_its_icon_in_print(book, pair):
    text = " ".join(f"{'i' * (n % 7 + 1)} {pair} a" for n in range(120))
    (page, *_) = book(f"# A\n\n{text}")[0].pages
    numbers = [char for char in page.chars if char["text"] == "7"]
    icons = [curve for curve in page.curves if curve["height"] > 10]
    assert len(numbers) == 120
    for line in {round(char["top"]) for char in numbers}:
        on_it = [sum(abs(each["top"] - line) < 6 for each in all_) for all_ in (numbers, icons)]
        assert on_it[0] * len(icons) == on_it[1] * 120


def test_a_number_stays_on_the_line_of_its_icon_on_a_phone(run, browser):
    pairs = "<b>27</b> {fire}", "{fire} <b>27</b>"
    text = " ".join(f"{'i' * (n % 7 + 1)} {pairs[n % 2]} a" for n in range(80))
    Path("a.md").write_text(f"# A\n\n{text}")
    run("rulebook", "a.md", "--out", "a.html")
    tops = "all => all.map(each => each.getBoundingClientRect().top)"
    page = browser.open("a.html", width=360)
    numbers, icons = (page.eval_on_selector_all(f"p {s}", tops) for s in ("strong", "svg.icon"))
    assert browser.sideways_scroll() == 0
    assert len(numbers) == 80
    assert max(abs(a - b) for a, b in zip(numbers, icons, strict=True)) < 10


def test_a_set_is_credited_only_where_it_is_used(run):
    files = {"set.json": json.dumps(SET), "info.json": json.dumps({**INFO, "prefix": "test"})}
    pieces = {
        "rules": {"kind": "rulebook", "file": "a.md"},
        "plain": {"kind": "sheet", "file": "b.md"},
        "map": {"kind": "board", "sheets": [{"cell": "20mm", "cells": [["2 {mine}", "{castle}"]]}]},
    }
    files |= {"a.md": "# A\n\n{{ icon('turned', 2) }}", "b.md": "# B\n\n{{ '{fire}' | icons }}"}
    write_game(pieces, files, icon_sets=["set.json"], icons={"mine": {"picture": "top left"}})
    result = run("build", "g", "--out", "k", "--format", "pdf,html,txt", "--strict")
    assert result.output.count("also asks for the artist of each icon") == 1
    for name in pieces:
        texts = [Path("k", f"{name}.{ending}").read_text("utf-8") for ending in ("html", "txt")]
        for text in (*texts, Pdf(f"k/{name}.pdf").text):
            assert text.count(CREDIT) == (name != "plain")
    assert "top left, 2; castle" in Path("k/map.txt").read_text("utf-8")


def test_a_set_that_is_not_used_is_not_mentioned(heard):
    said, result = heard("{fire}", *icon_set())
    assert said == "fire"
    assert "licence" not in result.output


@pytest.mark.parametrize(
    ("name", "inked"), [("top-left", (12, 8)), ("mirrored", (38, 8)), ("turned", (42, 38))]
)
def test_a_zone_shows_an_icon_whole_with_its_turns_and_flips(monkeypatch, name, inked):
    monkeypatch.setitem(sys.modules, "kitgen.sources.images.svg", None)  # as without the extra
    zone = {"at": mm(0, 5, 50, 40), "image": name, "ink": "#ff0000"}
    pdf, _ = build(deck(zone), icons=icon_set()[1])
    spots = [(12, 8), (38, 8), (42, 38), (12, 38)]
    assert colours_at(pdf, *spots) == [(255, 0, 0) if s == inked else (255,) * 3 for s in spots]
    assert f"[Figure: {name.replace('-', ' ')}]" in pdf.text


def test_the_filter_takes_every_kind_of_name():
    zone = {"at": mm(5, 5, 50, 40), "text": "{{ card.text | icons }}"}
    cards = "Name,Text\nAxe,{fox face} {emoji:key: unlock} {no such thing}\n"
    pdf, _ = build(deck(zone), {"cards.csv": cards})
    assert "[Figure: fox face] [Figure: unlock] {no such thing}" in pdf.text


def test_cards_with_no_footer_say_what_credit_is_owed(run):
    Path("a.csv").write_text("Name,Text\nAxe,{top-left}\n")
    result = run("cards", "a.csv", "--out", "a.pdf", "--layout", "single", *icon_set())
    assert f"Put it in the rules or on the box: {CREDIT}." in result.output


def test_a_set_of_strokes_is_drawn_too(book):
    body = '<circle cx="5" cy="5" r="4" fill="none" stroke="currentColor"/>'
    pdf, _ = book("# A\n\n{hoop}", *icon_set(icons={"hoop": {"body": body}}))
    assert "[Figure: hoop]" in pdf.text
    assert any(8 < curve["width"] < 12 for curve in pdf.pages[0].curves)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('{\n"prefix" 1}', "set.json:2: this is not JSON"),
        ("[" * 100_000, "cannot be read as JSON"),
        ("[]", "not in Iconify's format"),
        ({"width": 0}, "not in Iconify's format"),
        ({"width": float("nan")}, "not in Iconify's format"),
        ({"icons": {"a": {"body": 5}}}, "not in Iconify's format"),
        ({"icons": {"a": {"body": "<path"}}}, '"test:a" is not an SVG'),
        ({"icons": {"a": {"body": '<path d="M0 0L1e999 1"/>'}}}, '"test:a" is not an SVG'),
        ({"icons": {"a": {"body": "\ud800"}}}, "set.json"),
        ({"aliases": {"a": {"parent": "a"}}}, "leads to no picture"),
    ],
    ids=lambda value: re.sub(r"\W+", " ", ascii(value))[:30],
)
def test_an_odd_set_is_refused_in_words(run, content, said):
    Path("a.md").write_text("# A\n\n{test:a}")
    text = content if isinstance(content, str) else json.dumps({**SET, **content})
    Path("set.json").write_text(text)
    result = run("rulebook", "a.md", "--out", "a.txt", "--icons", "set.json")
    assert result.exit_code == 1
    assert said in result.stderr


def test_a_games_set_is_in_its_folder(run):
    icon_set()
    write_game({"p": deck({"at": mm(5, 5, 40, 40), "image": "fox"})}, icon_sets=["../set.json"])
    assert "is outside the game's folder" in run("check", "g").stderr
