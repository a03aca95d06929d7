import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen import KitError
from kitgen.problems import Report, Source
from kitgen.sources.config.yaml_text import parse_yaml, read_yaml
from kitgen.sources.files import Written

CLEAN = "title: Café\nrules:\n  rows: 3\n"


def parse(text):
    return parse_yaml(Written(text, Source("game.yaml", 1)))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        f"{CLEAN}---\n".encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved, tmp_path):
    (tmp_path / "game.yaml").write_bytes(saved)
    data = read_yaml(tmp_path / "game.yaml", report := Report())
    assert data == {"title": "Café", "rules": {"rows": "3"}}
    assert data["rules"]["rows"].source == Source("game.yaml", 3)
    assert report.problems == ()


def test_an_old_encoding_is_read_with_a_warning(tmp_path):
    (tmp_path / "game.yaml").write_bytes(CLEAN.encode("cp1252"))
    assert read_yaml(tmp_path / "game.yaml", report := Report())["title"] == "Café"
    assert 'which gives "Café"' in str(report.warnings[0])


def test_values_stay_as_they_were_typed():
    assert parse("[No, 007, 1:30, 2026-01-02, 1.10, ~]") == [
        *("No", "007", "1:30", "2026-01-02", "1.10", None)
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", 'game.yaml:3: "a" is given twice, first at game.yaml:1'),
        ("a:\n\tb: 1", "game.yaml:2: .*not tabs"),
        ("a: 1\nb: [1,\nc: 2\nd: 3", "game.yaml:2: .*Close the bracket"),
        ("a: 1\nb: {{ name }}", "game.yaml:2: .*Put quotes"),
        ("a: 1\nb: \x07", "game.yaml:2: .*control character"),
        ("a: !!python/object:os.system x", "YAML tag"),
        ("a: 1\n---\nb: 2", "second YAML document"),
        ("a: &a [*a]", "into itself"),
        ("[" * 100_000, "Flatten these values"),
        (
            "a0: &a0 [x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)),
            "Use fewer aliases",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_its_line_and_cure(text, message):
    with pytest.raises(KitError, match=message):
        parse(text)


@given(st.text(" \n\t:-[]{}&*!|>'\"#,?<%@ab1\0\x85", max_size=30))
def test_any_text_gives_values_or_a_problem_with_a_line(text):
    try:
        assert isinstance(parse(text), dict | list | str | None)
    except KitError as error:
        assert error.problems[0].source.line >= 1


def test_a_no_break_space_after_a_colon_is_named():
    with pytest.raises(KitError, match=r"game\.yaml:1: the space after this colon"):
        parse("title:\xa0Café\nrows: 3\n")


def test_a_code_fence_is_dropped_and_lines_keep_their_numbers(tmp_path):
    (tmp_path / "game.yaml").write_text(f"```yaml\n{CLEAN}```\n", encoding="utf-8")
    read = read_yaml(tmp_path / "game.yaml", Report())
    assert (read, read.source_of("rules").line) == (parse(CLEAN), 3)


@pytest.mark.parametrize("line", ["accent: #aa0000", "title: # {{ card.name }}", "text: # Axe"])
def test_a_value_that_a_hash_would_hide_is_refused(line):
    assert parse_yaml(Written("summary: # later", Source("g.yaml", 1))) == {"summary": None}
    with pytest.raises(KitError, match=r"g.yaml:2: .* for a comment.* Put quotes"):
        parse_yaml(Written(f"a: 1\n{line}", Source("g.yaml", 1)))
