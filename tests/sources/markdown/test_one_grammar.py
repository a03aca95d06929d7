"""A game's rulebook is read as `kitgen rulebook` reads the same file."""

from pathlib import Path

import pytest

from kitgen import KitError
from support.pages import from_markdown
from support.reading import Pdf

RULES = """\
#Ferry

##Turns

Take ==one== turn.^[Or two.] {::comment}CANARY{:/} {>>CANARY<<} {/* CANARY */}
{: .wide}

a) Draw.
b) Play.

Hand
: Five cards, and **no more: **ever.

::: tip Go first
Roll $2 \\times 3$.
:::

\\newpage

<p style="page-break-after: always">*Second* page.</p>

Third
page.
"""


@pytest.mark.parametrize("breaks", [False, True])
def test_a_games_rulebook_is_read_as_a_lone_one_is(run, breaks):
    Path("g").mkdir()
    Path("g/rules.md").write_text(RULES)
    Path("g/game.yaml").write_text(
        "format: 1\nname: g\ntitle: Ferry\n"
        f"pieces:\n  rules: {{kind: rulebook, file: rules.md, breaks: {breaks}}}\n"
    )
    built = run("build", "g", "--format", "pdf,txt", "--out", "kit")
    assert built.exit_code == 0, built.output
    run("rulebook", "g/rules.md", "--out", "lone.txt", *(["--breaks"] if breaks else []))
    text = next(Path("kit").rglob("*rules.txt")).read_text()
    lone = Path("lone.txt").read_text()
    assert lone.strip() in text
    assert "Take one turn." in text
    assert "a) Draw.\nb) Play." in text
    assert ("Third\npage." in text) == breaks
    assert not any(sign in text for sign in ("CANARY", "\\", "{", "**", "$"))
    assert len(Pdf(next(Path("kit").rglob("*rules.pdf"))).pages) == 3


def test_raw_html_is_traced_to_its_own_lines():
    text = "One\n\n<div\n title='a > <p>'>\n<p>Two</p>\n<!--\n-->\n<p>Three</p>\n</div>\n\nFour"
    assert [block.source.line for block in from_markdown(text)] == [1, 5, 8, 11]


def test_tags_that_are_left_open_are_read_up_to_a_limit():
    (block,) = from_markdown("<div>" * 2000 + "Shown<div hidden>CANARY")
    assert block.inlines == ("Shown",)
    with pytest.raises(KitError, match="nested over"):
        from_markdown("<div>" * 20_001)
