import json
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from kitgen.document import tree
from kitgen.document.medium import BraillePage
from kitgen.problems import KitError, Report, Source
from kitgen.writers.braille import writer as braille
from kitgen.writers.braille.languages import TABLES
from kitgen.writers.braille.lines import wrap
from support.braille import in_print
from support.checkers import program
from support.linear import (
    MEDIUM,
    board,
    built_in,
    document,
    every_node,
    first_missing,
    labels_of_fields,
    para,
    section,
)

SENTENCES = json.loads(Path(__file__).with_name("sentences.json").read_bytes())  # model-written


@pytest.fixture(autouse=True)
def _liblouis():
    program("lou_translate")


def medium_of(**page):
    return replace(MEDIUM, braille=BraillePage(**page))


def pages_of(document, report=None, **page):
    """Each page's lines, once the file is seen to be well-formed BRF."""
    medium, own_report = medium_of(**page), Report()
    *sheets, rest = braille.write(document, medium, report or own_report).decode().split("\f")
    assert (rest, own_report.problems) == ("", ())
    line = rf"[ -_]{{0,{medium.braille.cells}}}\r\n"
    for sheet in sheets:
        assert re.fullmatch(f"(?:{line}){{{medium.braille.lines}}}", sheet)
    return [sheet.splitlines() for sheet in sheets]


def body_of(*blocks, **page):
    """The lines between the title and the foot of the first page."""
    return "\n".join(pages_of(document(*blocks), **page)[0][2:-1]).rstrip().splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("tables", [1, 3])
@pytest.mark.parametrize("game", ["abelian", "brain-bugs"])
def test_every_built_in_document_translates_back_to_its_text(game, tables):
    """Case is ignored: reading back, liblouis ends a passage in capitals at a digit."""
    for each in built_in(game, tables).values():
        # liblouis 3.24 writes these two wordsigns rightly, but reads them back as groupsigns.
        back = re.sub(r"\ben\b", "enough", in_print(pages_of(each))).replace(" ou;", " out;")
        assert first_missing(each, back, str.lower, labels_of_fields(each)) is None


@pytest.mark.parametrize("game", ["abelian", "brain-bugs"])
def test_an_uncontracted_kit_translates_back_word_for_word(game):
    kit, table = built_in(game, 3)["kit"], "en-ueb-g1.ctb"
    back = in_print(pages_of(kit, table=table), table)
    assert first_missing(kit, back, str.lower, labels_of_fields(kit)) is None


@pytest.mark.parametrize("table", ["en-ueb-g2.ctb", "en-ueb-g1.ctb"])
@pytest.mark.parametrize(("cells", "lines"), [(40, 25), (20, 10), (32, 27), (100, 100)])
def test_every_kind_of_node_translates_back_from_any_page(table, cells, lines):
    pages = pages_of(every_node(), table=table, cells=cells, lines=lines)
    assert first_missing(every_node(), in_print(pages, table)) is None


def test_headings_paragraphs_and_lists_have_their_margins():
    words = "zoo " * 6
    items = tree.List(((para(words), tree.List(((para(words),),), 1)),))
    deep = section("top", section("two", section("map", para(words), section("cup", items))))
    assert pages_of(document(deep), cells=20)[0][2:17] == [
        "        TOP",
        "",
        "        TWO",
        "",
        "    MAP",
        "  ZOO ZOO ZOO ZOO",
        "ZOO ZOO",
        "",
        "      CUP",
        "_4 ZOO ZOO ZOO ZOO",
        "    ZOO ZOO",
        "  #A4 ZOO ZOO ZOO",
        "    ZOO ZOO ZOO",
        "",
        "",
    ]


@pytest.mark.parametrize("filler", range(12))
def test_a_heading_stays_with_its_text(filler):
    chapter = section("two", section("map", para("zoo")))
    pages = pages_of(document(section("top", *[para("cup")] * filler, chapter)), lines=10)
    (page,) = [page for page in pages if "  ZOO" in page]
    assert {"TWO", "MAP"} <= {line.strip() for line in page}


def test_the_contents_give_the_page_that_each_chapter_starts_on():
    pages = pages_of(built_in("brain-bugs", 1)["rulebook"])
    entries = [m for page in pages for line in page if (m := re.match(r'(.+) ""+ (#\w+)$', line))]
    assert len(entries) == 15
    for entry in entries:
        (page,) = [page for page in pages if page[-1].endswith(f" {entry[2]}")]
        assert entry[1] in [line.strip() for line in page]


@pytest.mark.parametrize(
    ("text", "table", "cells"),
    [
        ("2 6-sided", None, "#B #F-SID$"),
        ("3 3 1", "en-ueb-g1.ctb", "#C #C #A"),
        ("1.5\xa02\t4", None, "#A4E #B #D"),
        ("1\u202f250\u202f000 2\u202f50", None, "#ABEJJJJ #B #EJ"),
        ("2 6", "vi-vn-g0.utb", "#B #F"),
    ],
)
def test_numbers_with_a_space_between_them_stay_apart(text, table, cells):
    """Translating back would hide the fault, so this reads the cells."""
    assert body_of(para(text), table=table) == [f"  {cells}"]


def test_the_rows_of_a_pictured_board_are_not_long_numbers():
    pages = pages_of(built_in("abelian", 1)["rulebook"])
    cells = " ".join(" ".join(line for page in pages for line in page[:-1]).split())
    assert "#C #C #A #A #A #A #A4" in cells
    assert not re.search('#[A-J]+"[A-J]', cells)


def test_the_table_follows_the_language_unless_one_is_named():
    german = structs.replace(document(para("der würfelt")), language="de-AT")
    assert "  DER W\\RFELT" in pages_of(german)[0]
    assert "  D] W^3URFELT" in pages_of(german, table="en-ueb-g2.ctb")[0]


@pytest.mark.parametrize("language", TABLES)
def test_each_languages_table_writes_six_dots_and_tells_digits_from_letters(language):
    lines = pages_of(
        structs.replace(document(para("bd"), para("24"), para("2 4")), language=language)
    )[0]
    letters, number, numbers = (line.split() for line in lines[2:5])
    assert (letters != number, len(numbers)) == (True, 2)


@pytest.mark.parametrize("language", TABLES)
def test_each_languages_table_writes_a_sentence_with_no_character_spelt_out(language):
    sentence = SENTENCES[language]
    cells = " ".join(
        pages_of(structs.replace(document(para(sentence)), language=language))[0][2:-1]
    )
    assert len(cells.split()) == len(sentence.split()) - (language in ("de", "ru"))  # by a dash
    assert not TABLES[language].endswith(".tbl")


@pytest.mark.parametrize(
    ("language", "text", "cells"),
    [
        ("it", "più a nord-est", "PI) A NORD-EST"),
        ("hu", "„hűvös” tó", "8H)VQS0 T["),
        ("lt", "į šiaurę", "[ !IAUR:"),
        ("uk", "ґанок і є", "]ANOK Y >"),  # noqa: RUF001
        ("hi", "बढ़", 'B"]'),
        ("bn", "২টি।", "#B)I4"),
    ],
)
def test_a_languages_own_letters_and_signs_have_their_cells(language, text, cells):
    assert pages_of(structs.replace(document(para(text)), language=language))[0][2].strip() == cells


def test_a_text_whose_letters_the_table_lacks_is_refused_and_not_written_as_codes():
    japanese = structs.replace(document(para("各自山札から手札を五枚引く。")), language="ja")
    with pytest.raises(KitError, match=r"lacks most of the letters.*--braille-table"):
        pages_of(japanese, Report())


def test_a_language_with_no_table_is_warned_of_and_not_contracted():
    report = Report()
    assert "  THE" in pages_of(structs.replace(document(para("the")), language="tlh"), report)[0]
    (warning,) = report.warnings
    assert '"tlh"' in warning.what
    assert "--braille-table" in str(warning)


def test_a_boards_columns_line_up():
    assert body_of(board("1221121", "2 11221"))[-3:] == [
        "           ,A  ;,B ;,C ;,D ;,E ;,F ;,G",
        "#A1 9SIDE  #A  #B  #B  #A  #A  #B  #A",
        '#B         #B  ""  #A  #A  #B  #B  #A',
    ]


def test_a_board_too_wide_for_a_line_runs_on_in_step():
    assert body_of(board("123456"), cells=20)[-5:] == [
        "  ,A  ;,B ;,C ;,D",
        "  ;,E ;,F",
        ",R[ #A1 9SIDE",
        "  #A  #B  #C  #D",
        "  #E  #F",
    ]


def test_a_table_is_in_columns_if_it_fits_and_listed_if_not():
    table = tree.plain_table(["map", "zoo"], [["up", "cup " * 4], ["mammal", ""]], row_headers=True)
    assert body_of(table) == [
        "MAP     ZOO",
        '"33333  "33333333333333',
        'UP """  CUP CUP CUP CUP',
        'MAMMAL  """""""""""""""',
    ]
    assert body_of(table, cells=20)[1] == "_4 UP3 CUP CUP CUP"


def test_a_long_table_repeats_its_header():
    table = tree.plain_table(["map", "zoo"], [["up", str(n)] for n in range(60)], row_headers=True)
    pages = pages_of(document(table))
    assert [page[0] for page in pages[1:]] == ["MAP  ZOO"] * 2
    assert first_missing(table, in_print(pages)) is None


def test_backslashes_long_paragraphs_and_long_words_lose_nothing():
    words = [f"w{n}" for n in range(2000)]
    paragraphs = r"my\new\x0041 \q", " ".join(words), "z" * 1500
    back = in_print(pages_of(document(*map(para, paragraphs))))
    assert back.split() == ["Title", r"my\new\x0041", r"\q", *words, "z" * 1500]


@pytest.mark.parametrize("table", ["en-ueb-g2.ctb", "fr-bfu-g2.ctb", "de-g2.ctb"])
def test_a_character_that_the_table_lacks_is_reported_where_it_is_used(table):
    report, place = Report(), Source("rules.md", 7)
    pages_of(document(para("Play 日", source=place), para("日")), report, table=table)
    (problem,) = report.problems
    assert (problem.source, problem.warning) == (place, True)
    assert '"日", written as "(U+65E5)"' in problem.what


def test_a_character_that_the_table_lacks_is_named_in_the_braille():
    back = in_print(pages_of(document(para("Ace ♠\ufe0f of H₂O, 2⁽")), Report()))
    assert "Ace (black spade suit) of H2O, 2^(" in " ".join(back.split())


@given(st.text("AB#, ", max_size=120), st.integers(0, 8), st.integers(0, 8))
def test_wrapping_keeps_every_cell_within_the_line(cells, indent, runover):
    lines = list(wrap(cells, 20, indent, runover))
    assert max(map(len, lines)) <= 20
    assert re.sub('[ "]', "", "".join(lines)) == cells.replace(" ", "")


def test_a_kit_of_many_tables_takes_no_more_processes_than_one_page(monkeypatch):
    runs, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda *a, **k: runs.append(a) or run(*a, **k))
    pages_of(built_in("abelian", 3)["kit"])
    assert len(runs) == 3


def test_without_liblouis_the_cure_covers_each_system(monkeypatch, tmp_path):
    braille.ensure_available(MEDIUM)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(KitError, match=r"apt install liblouis-bin.*brew install liblouis.*Windows"):
        braille.ensure_available(MEDIUM)


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ({"table": "nope.ctb"}, 'no braille table "nope.ctb"'),
        ({"table": ""}, 'no braille table ""'),
        ({"table": "en-us-comp8.ctb"}, "six-dot"),
        ({"cells": 19}, "19 cells by 25 lines"),
        ({"lines": 0}, "40 cells by 0 lines"),
    ],
)
def test_an_unusable_table_or_page_is_refused(page, message):
    with pytest.raises(KitError, match=message):
        braille.ensure_available(medium_of(**page))


def test_a_blank_deck_names_its_fields_once():
    back = " ".join(in_print(pages_of(built_in("brain-bugs", 1)["cast"])).split())
    named = "Name; Phrase; Trait 1; Trait 2; Trait 3; Answers to; Rival; Physical; Mental; Rank now"
    assert back.count(f"To fill in: {named}") == back.count("Rival") == 1
    assert back.count("The same to fill in as before.") == 14
    assert "(blank)" not in back


def test_fields_that_differ_are_named_again():
    def fields(*names):
        return [tree.Field(name, name, name) for name in names]

    both = document(*fields("cup", "map", "zoo"), para("Also"), *fields("cup", "map", "top"))
    assert in_print(pages_of(both)).count("To fill in: cup; map;") == 2


def test_a_passage_is_written_with_the_table_of_its_own_language():
    """In UEB "the" is one cell, and an acute accent takes two. In French é is all six dots."""
    french = tree.Span("language", ("the ", tree.Span("strong", ("thé",))), "fr")
    british = tree.Span("language", ("the",), "en-GB")
    assert body_of(para("the ", french, " thé ", british)) == ["  ! THE TH= ?^/E !"]
