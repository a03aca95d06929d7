"""Markdown that is pleasant to edit, and builds the same book again."""

from pathlib import Path

import pytest
from PIL import Image

from support.round_trips import there_and_back

DOCUMENTS = Path(__file__).parents[1] / "sources" / "office" / "documents"
TIDY = """---
lang: en
---

# Night Ferry

::: lead
A game for two
:::

[TOC]

## Setting up

Deal **three _red_** cards.[^1] See [Scoring](#scoring), [page 9](#page-9) or <https://example.org>.

Pay $5, or 10% if x < 3 & y > 2.\\
Then ~~rest~~ `roll`, {original page 9} and say [bonjour]{lang=fr}.

1. Shuffle.
   - Twice
2. Deal.

- [x] Rope
- [ ] Lamp

{original page 10}

## Tides

a. Low
b. High

| Tide | Moves |
| ---- | ----: |
| Low  | 1     |

| d4  | Fish | d4  | Fish |
| --- | ---- | --- | ---- |
| 1   | Cod  | 3   | Eel  |
| 2   | Dab  | 4   | Ray  |

::: note Example
Ann rolls.
:::

## Scoring

> Count the fish.

\\newpage

```
a | b
```

[^1]: Four, with two players.
"""
LOOKS_LIKE_MARKUP = [
    *("# one", "> two", "- 3", "+ 4", "5. Five", "a) A", "(iv) B", "2.1 C", "---", "===", ": d"),
    *("*a* **b** _c_ `d` ~~e~~ ==f==", "2^3^ H~2~O ^[note] ^block", "[a](b) ![c](d) [^1] [[e]]"),
    *("<b>a</b> <!-- b --> &amp;", "%%a%% d%%", "{{ page.title }} {% if a %}", "a {#b}", "{.c}"),
    *("$$a$$ $b\\times c$", "\\newpage", "[TOC]", "::: hidden", "!!! tip", "/// a", "**a** :: b"),
    *("a | b", "{original page 3}", ":material-cog:", "import A from 'b.md'", "\xa0a\xa0", "C #"),
    '--8<-- "rules.md"',
]
PLACES = {
    "paragraph": "<p>{0}</p><p>{0}</p>",
    "line": "<p>Roll<br>{0}<br>{0}</p>",
    "heading": "<h2>{0}</h2>",
    "item": "<ul><li>{0}</li></ul>",
    "cell": "<table><tr><th>A<th>B<tr><td>a<td>{0}</table>",
    "merged cell": "<table><tr><th colspan=2>A<tr><td>a<td>{0}</table>",
    "emphasis": "<p>a<b>{0}</b><i>{0}</i>b <a href='https://a.org/(b)'>{0}</a></p>",
    "label": "\n::: note {0}\nRoll.\n:::\n",
    "description": '<p><img src="coin.png" alt="{0}"></p><p>a <img src="gem.png" alt="{0}"></p>',
}


@pytest.fixture(autouse=True)
def pictures():
    for name, colour in ("coin", "gold"), ("gem", "red"), ("map", "green"):
        Image.new("RGB", (80, 40), colour).save(f"{name}.png")


def again(text):
    """The Markdown that is written for some other, which must read back the same."""
    Path("rules.md").write_text(text, encoding="utf-8")
    before, after = there_and_back("rules.md")
    assert after == before
    return Path("again.md").read_text(encoding="utf-8")


def test_tidy_markdown_is_written_as_it_was():
    assert again(TIDY) == TIDY


@pytest.mark.parametrize("name", ["ferry.md", "pandoc.docx", "writer.docx", "writer.odt"])
def test_a_document_of_any_kind_builds_the_same_book_again(name):
    before, after = there_and_back(DOCUMENTS / name)
    assert after == before
    assert "![A lamp on a pier](again-pictures/" in Path("again.md").read_text()


@pytest.mark.parametrize("place", PLACES)
def test_text_stays_text(place):
    typed = ("".join(f"&#{ord(c)};" for c in text) for text in LOOKS_LIKE_MARKUP)
    assert again("# Signs\n\n" + "\n\n".join(map(PLACES[place].format, typed)))


def test_what_is_escaped_gives_no_warning(run):
    typed = ("".join(f"&#{ord(c)};" for c in text) for text in LOOKS_LIKE_MARKUP)
    again("# Signs\n\n" + "\n\n".join(typed))
    assert run("rulebook", "again.md", "--out", "a.txt").stderr == ""


@pytest.mark.parametrize(
    "text",
    [
        "- a\n\n* b\n\n1. c\n\n1) d",
        '<ol><li data-marker="Article I.">a<ol><li data-marker="§ 1">b</ol></ol>',
        '<ol type="i" start="4"><li>Alone</ol>',
        "2.1 Roll\n2.2 Move\n\n    Then rest.",
        "<table><caption>Costs</caption><tr><th rowspan=2>A<td><ul><li>b</ul><tr><td>c</table>",
        "::: columns\nLeft\n\n***\n\nRight\n:::",
        "## Turn\n\n## Turn\n\n[The second](#turn-1) <a id=here></a> [here](#here)",
        "{original page 1}\n\n## Page 1\n\n{original page 1 #more}\n\n[a](#more) [b](#page-1-1)",
        "Roll <span>{</span>: .a} or <span>{</span>#b}",
        "## Paying {original page 2} the toll",
        "# Two\n\n# Three\n\n# Four",
        "{original page iv} ![A map](map.png)",
        '![](gem.png){height="1.5em"}',
    ],
)
def test_structure_is_kept(text):
    assert again(f"# Rules\n\n{text}\n").startswith("---\n")


def test_an_icon_is_named_once_for_all_its_uses(run):
    written = again("# Shop\n\nPay 2 ![](coin.png).\n\nGain ![](coin.png).\n\n![A map](map.png)\n")
    assert "Pay 2 ![][icon-1].\n\nGain ![][icon-1].\n" in written
    assert (written.count('.png ""'), len(list(Path("again-pictures").iterdir()))) == (1, 2)
    Path("again.md").write_text(written.replace('""', '"gold"'))
    assert run("rulebook", "again.md", "--strict", "--out", "shop.txt").exit_code == 0
    assert "Pay 2 gold.\n\nGain gold.\n\nPicture: A map" in Path("shop.txt").read_text()


def test_a_drawing_is_kept_as_svg_under_a_name_with_spaces():
    Path("sun.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><circle r="9"/></svg>'
    )
    Path("rules.md").write_text("# Sky\n\n![The sun](sun.svg)\n")
    before, after = there_and_back("rules.md", "my rules (2).md")
    assert after == before
    assert [path.suffix for path in Path("my rules (2)-pictures").iterdir()] == [".svg"]


def test_neither_the_source_nor_a_changed_picture_is_replaced(run):
    Path("rules.md").write_text(text := "Rules\n=====\n\n![A map](map.png)\n")
    assert "overwrite what is being read" in run("rulebook", "rules.md", "--out", "rules.md").stderr
    assert Path("rules.md").read_text() == text
    assert run("rulebook", "rules.md", "--out", "a.md").exit_code == 0
    assert run("rulebook", "rules.md", "--out", "a.md").exit_code == 0
    (picture,) = Path("a-pictures").iterdir()
    picture.write_bytes(b"retouched")
    assert "has been changed since" in run("rulebook", "rules.md", "--out", "a.md").stderr
    assert picture.read_bytes() == b"retouched"
