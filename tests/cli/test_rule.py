"""Looking a rule up at the command line."""

from pathlib import Path

import pytest

from kitgen.document.words.stems import stems
from support.card_games import write_game
from support.harbour import ANSWERS, write_rules


@pytest.mark.parametrize(("question", "heading"), ANSWERS.items())
def test_the_passage_that_answers_comes_first(run, question, heading):
    assert run("rule", write_rules(), *question.split()).stdout.splitlines()[0] == heading


@pytest.mark.parametrize(
    "forms",
    [
        "play plays played playing",
        "carry carries carried carrying",
        "succeed succeeds succeeded",
        "bonus bonuses",
        "stop stops stopped",
        "retire retires retirement",
        "draw drew drawn",
    ],
)
def test_the_forms_of_a_word_are_one(forms):
    assert len(set(stems(forms))) == 1


def test_passages_stand_apart_and_the_rest_are_named(run):
    assert run("rule", write_rules(), "sail", "--passages", 2).stdout.splitlines() == [
        "Sailing",
        "Each ship has ballast, and you must keep some.",
        "",
        "Storms (Sailing)",
        "Lose a sail.",
        "See also: Repairs (Sailing) and Moving (Sailing).",
    ]


def test_a_long_passage_starts_at_the_line_that_matches(run):
    _, first, *_, last = run("rule", write_rules(), "amber").stdout.splitlines()
    assert "Amber" in first
    assert last == "The rulebook has more under this heading."


@pytest.mark.parametrize("words", ["zebras", "what is a zebra", "?"])
def test_words_that_the_rules_lack_are_refused_with_some_that_they_have(run, words):
    result = run("rule", write_rules(), words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f'say nothing of "{words}". Give a word or a heading, such as Harbour' in result.stderr


def test_a_missing_book_is_not_taken_for_a_game(run):
    told = run("rulebook", "none.md").stderr
    assert run("rule", "none.md", "storms").stderr == told != ""


def test_a_folder_of_chapters_is_a_book(run):
    write_rules("chapters/one.md")
    assert "Lose a sail." in run("rule", "chapters", "storms").stdout


@pytest.mark.parametrize("kind", ["rulebook", "sheet"])
def test_a_game_is_searched_without_what_only_some_may_read(run, kind):
    texts = {
        "open.md": "# Clues\n\nAsk for a clue.",
        "gm.md": "# Clues\n\nThe CANARY clue is {{ culprit }}.",
        "north.md": "# Clues\n\nYour CANARY clue is here.",
    }
    pieces = {
        "open": {"kind": kind, "file": "open.md"},
        "gm": {"kind": "rulebook", "file": "gm.md", "seat": "gm", "per": "table"},
        "north": {"kind": kind, "file": "north.md", "seat": "north"},
    }
    draws = {"culprit": {"pick": ["Butler", "Cook"], "seen_by": "gm"}}
    write_game(pieces, rules={"seats": ["north", "south"], "draws": draws})
    for name, text in texts.items():
        Path("g", name).write_text(text)
    assert run("rule", "g", "clue").stdout == "Clues\nAsk for a clue.\n"
    assert run("rule", "g", "canary", "butler", "cook").exit_code == 1


PAGED = """# Ferry

{original page 3}

## Rowing

Take an oar. Row to {original page 4} the far bank.

1. Tie up.
2. {original page 5} Unload. {original page 6} Rest, P1.
"""


@pytest.mark.parametrize("asked", ["page 4", "p. 4", "p.4", "p4", "P 4", "pg 4", "page 4?"])
def test_a_page_has_no_words_of_its_neighbours(run, asked):
    Path("a.md").write_text(PAGED)
    assert run("rule", "a.md", *asked.split()).stdout.splitlines() == [
        "Rowing (original page 3)",
        "[original page 4] the far bank.",
        "1. Tie up.",
    ]


def test_a_page_may_lie_within_one_line_and_p1_may_be_no_page(run):
    Path("a.md").write_text(PAGED)
    assert run("rule", "a.md", "p5").stdout.splitlines()[1:] == ["2. [original page 5] Unload."]
    assert "Rest, P1." in run("rule", "a.md", "p1").stdout
