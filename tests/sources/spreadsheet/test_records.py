import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from kitgen.problems import KitError, Report
from kitgen.sources.spreadsheet.read import joined, read_spreadsheets

TOLL, CALM = {"name": "Toll", "text": "Pay."}, {"name": "Calm", "text": "Rest."}
COIN = {"name": "Coin"}
WRITERS = {
    "json": lambda data: json.dumps(data, indent="\t"),
    "yaml": lambda data: yaml.safe_dump(data, sort_keys=False),
}


def load(text, suffix, **options):
    (path := Path(f"cards.{suffix}")).write_text(text, encoding="utf-8")
    return joined(read_spreadsheets(path, report := Report(), **options)), report.warnings


def records(text, suffix, **options):
    sheet, _ = load(text, suffix, **options)
    pairs = (zip(sheet.columns, row.cells, strict=True) for row in sheet.rows)
    return [{name: cell for name, cell in row if cell} for row in pairs]


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ([TOLL, CALM], [TOLL, CALM]),
        (TOLL, [TOLL]),
        ({"Toll": {"text": "Pay."}, "Calm": {"text": "Rest."}}, [TOLL, CALM]),
        ([{"Toll": {"text": "Pay."}}, {"Calm": {"text": "Rest."}}], [TOLL, CALM]),
        ({"cards": {"Toll": {"text": "Pay."}, "Calm": {"text": "Rest."}}}, [TOLL, CALM]),
        ({"Toll": "Pay.", "Calm": "Rest."}, [TOLL, CALM]),
        ({"Toll": "Pay.", "Coin": None}, [TOLL, COIN]),
        *(
            (
                wrap({"Coin": blank, "Toll": {"text": "Pay."}, "Calm": {"text": "Rest."}}),
                [COIN, TOLL, CALM],
            )
            for blank in (None, {}, [], "", {"text": None})
            for wrap in (dict, lambda cards: {"cards": cards})
        ),
        ([{"Toll": {"text": "Pay."}}, {"Coin": None}], [TOLL, COIN]),
        ({"Coin": {"text": None}, "Toll": {"text": "Pay."}}, [COIN, TOLL]),
        ({"Coin": None, "Gem": None}, [COIN, {"name": "Gem"}]),
        ({"name": "Ferry", "meta": {"v": 1}, "sets": [{"a": 1}], "cards": [TOLL]}, [TOLL]),
        ([["name", "text"], ["Toll", "Pay."]], [TOLL]),
        ({"t1": TOLL}, [{"id": "t1", **TOLL}]),
        ({"Day": [TOLL], "Night": [CALM]}, [TOLL | {"group": "Day"}, CALM | {"group": "Night"}]),
        (["Who?", "Why?"], [{"text": "Who?"}, {"text": "Why?"}]),
        (
            [
                {
                    "name": "😀",
                    "cost": {"ore": 1},
                    "stats": {"hit": 1.5},
                    "tags": ["a", "b"],
                    "x": None,
                }
            ],
            [{"name": "😀", "cost": "ore: 1", "stats hit": "1.5", "tags": "a, b"}],
        ),
    ],
)
def test_each_shape_of_list_gives_its_records(data, expected, suffix):
    assert records(WRITERS[suffix](data), suffix) == expected


def test_a_record_a_line_or_a_document_is_read():
    assert records(f"{json.dumps(TOLL)}\n{json.dumps(CALM)}\n", "txt") == [TOLL, CALM]
    assert records(yaml.safe_dump_all([TOLL, CALM]), "yml") == [TOLL, CALM]


def test_values_stay_as_typed_and_rows_know_their_lines():
    sheet, _ = load('[\n{"name": "{", "a": {"b": 1.50}},\n\n{"name": "No"}]', "json")
    assert [(row.cells, row.source.line) for row in sheet.rows] == [
        (("{", "1.50"), 2),
        (("No", ""), 4),
    ]


def test_what_is_left_out_is_told_and_can_be_chosen():
    text = json.dumps({"cards": [TOLL], "tokens": [CALM]})
    assert '"tokens"' in load(text, "json")[1][0].what
    assert records(text, "json", sheet="tokens") == [CALM]


REFUSED = {
    "json:2: this is not valid JSON": ("json", '[\n{"a": 1,}]'),
    'json:2: "a" is given twice': ("json", '[\n{"a": 1, "a": 2}]'),
    "half of a character": ("json", '[{"a": "\\ud83d"}]'),
    "no list of records": ("yaml", "just words"),
    "json:1: .* 50 deep": ("json", "[" * 51 + "]" * 51),
    "yaml:1: .* 50 deep": ("yaml", "[" * 51 + "]" * 51),
    "json: .* 200,000 values": ("json", "[" + "1," * 200_001 + "1]"),
    "yaml: .* 200,000 values": ("yaml", "- 1\n" * 400_001),
    "20,000 rows": ("json", json.dumps([{"a": 1}] * 20_001)),
    "a TOML file": ("toml", "[[cards]]\nname = 'Toll'"),
    "Markdown document.*kitgen rulebook": ("md", "# Cards\n\nToll"),
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_cannot_be_read_is_refused(words):
    with pytest.raises(KitError, match=words):
        load(*reversed(REFUSED[words]))


def test_a_markdown_table_alone_is_a_table():
    assert records("| name | text |\n|---|:--:|\n| Toll | Pay. |\n", "md") == [TOLL]


KEYS = st.sampled_from(["name", "text", "cards", "cost", "a", "b", " "])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 9) | st.sampled_from(["", "a", "Draw two cards."]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@settings(max_examples=200)
@given(VALUES, st.sampled_from(list(WRITERS)), st.sampled_from([None, None, -2]))
def test_any_data_gives_a_table_or_a_problem(data, suffix, end):
    try:
        sheet, _ = load(WRITERS[suffix](data)[:end], suffix)
    except KitError as error:
        assert all(problem.cure and problem.source for problem in error.problems)
    else:
        assert all(len(row.cells) == len(set(sheet.keys)) for row in sheet.rows)
