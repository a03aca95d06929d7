"""A bold line that names something can be reached by heading."""

import pytest

from support.office import docx, heading, para, run, tag

TOP = "# Ferry\n\n## Monsters\n\n"


@pytest.mark.parametrize(
    "written",
    [
        "**Root Goblin**\n\nIt bites.",
        "**Root Goblin**  \n4 HP, spear",
        "**Root Goblin**\n*Small humanoid*",
        "***Root* Goblin**\n\n- It bites.",
        "**Root Goblin**: 4 HP, 8 STR, 14 DEX",
        "> **Root Goblin**\n>\n> **Armour** 12",
        "<div><b>Root Goblin</b><br>It bites.</div>",
    ],
)
def test_a_bold_name_is_a_heading_and_the_next_is_its_peer(made, written):
    book = made({"a.md": f"{TOP}{written}\n\n**Will-o'-the-Wisp of the Fen**\n\nIt glows."})
    assert book.outline[2:] == ["3 Root Goblin", "3 Will-o'-the-Wisp of the Fen"]
    assert book.warnings == ""


@pytest.mark.parametrize(
    "written",
    [
        "**Roll only once.**\n\nThen pass.",
        "**Never show cards**\n\nThen pass.",
        "**Shuffle the deck after each round**\n\nThen pass.",
        "**Cost:**\n\nTwo coins.",
        "**Cost** Two coins.",
        "**Coin**\nis what you spend.",
        "**Example**\n\nAnn rolls.",
        "**STR** 10 DEX 12 CON 14 WIS 8",
        "**Good Luck**",
        "**[Our Shop](https://example.org)**\n\nBuy it.",
        "- **Root Goblin**\n\n  It bites.",
        "| Name |\n|-|\n| **Root Goblin**<br>It bites. |",
    ],
)
def test_other_bold_words_stay_text(made, written):
    book = made({"a.md": TOP + written})
    assert book.outline == ["1 Ferry", "2 Monsters"]
    assert len(book.all("strong")) == 1


def test_a_name_that_opens_a_paragraph_in_word_is_a_heading(made):
    block = para(run("Root Goblin", tag("b")), run("<w:br/>"), "4 HP, spear")
    book = made({"a.docx": docx(heading("Monsters"), block)}, "--title", "Ferry")
    assert (book.outline[2:], book.all("p")) == (["3 Root Goblin"], ["4 HP, spear"])


def test_a_link_still_leads_to_the_authors_own_heading(made):
    page = made({"a.md": f"{TOP}**Combat**\n\nSee [it](#combat).\n\n## Combat\n\nRoll."}).page
    target = next(a for a in page.iter("a") if a.text == "it").get("href")[1:]
    assert "".join(page.find(f".//*[@id='{target}']").itertext()).split()[0] == "Combat"
    assert next(e.tag for e in page.find(f".//*[@id='{target}']").iter() if e.tag[0] == "h") == "h2"


def test_a_games_template_is_left_as_it_is_written(run, tmp_path):
    (game := tmp_path / "g").mkdir()
    (game / "game.yaml").write_text(
        "format: 1\nname: ferry\ntitle: Ferry\n"
        "pieces:\n  rules:\n    kind: rulebook\n    file: r.md\n"
    )
    (game / "r.md").write_text(f"{TOP}**Root Goblin**\n\nIt bites.")
    result = run("build", game, "--format", "html", "--out", tmp_path / "k")
    assert result.exit_code == 0, result.stderr
    assert "<strong>Root Goblin</strong>" in (tmp_path / "k/rules.html").read_text("utf-8")
