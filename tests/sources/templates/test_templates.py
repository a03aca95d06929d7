import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from kitgen import KitError
from kitgen.document import tree
from kitgen.document.words.labels import Labels
from kitgen.document.words.names import slug
from kitgen.problems import Report, Source
from kitgen.sources.files import Written
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.markdown.read import parse_markdown
from kitgen.sources.templates.render import Templates
from support.pages import from_markdown


def blocks(template, folder=None, **values):
    report = Report()
    markdown = Templates(GameFolder(folder), report).markdown(
        Written(template, Source("a.md", 1)), values
    )
    result = parse_markdown([markdown], report, Labels())
    report.stop_if_failed()
    return result


@given(st.lists(st.sampled_from([*"*_`[]()<>|#\\&!-:'\"\n a1.", "{{", "&amp;", "kitgen:0"])))
def test_a_value_stays_text_whatever_it_holds(pieces):
    value = "".join(pieces) + "x"
    paragraph, table = blocks("{{ value }}\n\n| a |\n|---|\n| {{ value }} |", value=value)
    assert (
        tree.plain_text(paragraph.inlines).split() == table.rows[1][0].text.split() == value.split()
    )


@given(st.lists(st.sampled_from([*"*_`~[]<>|#\\&-\n a", "```", "&amp;", "&#x00002D;", "<br>"])))
def test_a_value_in_code_is_just_as_it_was_given(pieces):
    value = "brain-bugs" + "".join(pieces) + "x"
    span, fenced = blocks("`{{ value }}`\n\n```\n{{ value }}\n```\n", value=value)
    assert tree.plain_text(span.inlines).split() == fenced.text.split() == value.split()


def test_an_authors_own_escapes_stay_in_code():
    (span,) = blocks(r"`a\-b &#45; {{ value }}`", value="c-d")
    assert tree.plain_text(span.inlines) == r"a\-b &#45; c-d"


def test_a_node_remembers_its_line_in_the_template_not_in_the_output():
    template = "{% for n in range(3) %}\nItem {{ n }}\n\n{% endfor %}\n{# gone #}\nLast\n"
    assert [block.source.line for block in blocks(template)] == [2, 2, 2, 6]


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("one\n{{ rulez }}", 'a.md:2: "rulez" is not a known name. Did you mean "rules"?'),
        ("one\n\n{{ rules.row }}", 'a.md:3: "row" is not a known name. Did you mean "rows"?'),
        ("one\n{% if %}", "a.md:2: this template fails"),
        ("one\n{{ 1 / 0 }}", "a.md:2: this template fails: division by zero"),
        ("{{ rules.__class__.__mro__ }}", "a.md:1: this template fails: access to attribute"),
        ("\n{% include '../secret.txt' %}", 'a.md:2: "../secret.txt" is outside the game'),
        ("one\n\n::: nota\n:::", 'a.md:3: "::: nota" is not known. Did you mean "note"?'),
        (
            "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
            "a.md:1: this template takes over",
        ),
        ("{{ 'x' * 10**9 }}", "a.md:1: this template makes a text"),
        ("{{ 9 ** (9 ** 9) }}", "a.md:1: this template makes a text"),
        ("{{ 'x'.center(10**9) }}", "a.md:1: this template makes a text"),
        ("{{ '%999999999d' % 1 }}", "a.md:1: this template makes a text"),
        ("{{ range(99999) | join('x' * 99999) }}", "a.md:1: this template makes a text"),
        (
            "{% set n = namespace(s='x') %}{% for _ in range(99) %}"
            "{% set n.s = n.s ~ n.s %}{% endfor %}",
            "a.md:1: this template makes a text",
        ),
        (
            "{% macro f(n) %}{{ f(n) }}{{ f(n) }}{% endmacro %}{{ f(1) }}",
            "a.md:1: this template fails",
        ),
    ],
)
def test_a_fault_names_its_line(template, message, tmp_path):
    with pytest.raises(KitError) as raised:
        blocks(template, tmp_path, rules={"rows": 3})
    assert str(raised.value).startswith(message)


def test_a_fault_in_an_included_file_names_that_file(tmp_path):
    (tmp_path / "part.md").write_text("fine\n{{ nothing }}\n")
    with pytest.raises(KitError, match=r"^part\.md:2: "):
        blocks("{% include 'part.md' %}", tmp_path)


def test_a_skipped_heading_level_closes_up():
    (top,) = from_markdown("## One\n\n#### Two\n\n### Three")
    assert [tree.plain_text(section.heading.inlines) for section in top.blocks] == ["Two", "Three"]


def test_a_dead_link_keeps_its_words_and_is_warned_of():
    (top,) = from_markdown("# Rules\n\n[see](#rulez)", report := Report())
    assert top.blocks[0].inlines == ("see",)
    assert 'leads nowhere is printed as text ("#rulez")' in str(report.warnings[0])


SIGNS = [*"*_`[]()<>|#\\&!-:'\"{}%=^$~. a1\ufffc", "%%", "==", "{.hidden}", "[x] ", "a) ", "<!--"]
VALUES = st.lists(st.sampled_from(SIGNS)).map(lambda signs: " ".join(f"{''.join(signs)}Q".split()))
MACRO = "{% macro m(x) %}{{ x }}{% endmacro %}"


def words(nodes):
    found = (block for block, _ in tree.walk(nodes) if isinstance(block, tree.Paragraph))
    return [tree.plain_text(block.inlines) for block in found]


@pytest.mark.parametrize(
    "template",
    [
        "- {{ v }}",
        "**{{ v }}**",
        "=={{ v }}==",
        "[{{ v }}](https://example.com/{{ v }})",
        "<p title='{{ v }}'>{{ v | e }}</p>",
        "{{ m(v) | upper | replace('A', 'a') }}",
        "{{ m('') ~ v }}",
        "{{ m('') + v }}",
        "{{ [m(''), v] | join }}",
        "{{ m('X') | replace('X', v) }}",
        "{{ [m(v)] | series }}",
        "{{ '%s' | safe | format(v) }}",
    ],
)
@settings(max_examples=15)
@given(VALUES)
def test_a_value_stays_text_wherever_it_stands(template, value):
    expected = value.upper().replace("A", "a") if "upper" in template else value
    assert words(blocks(MACRO + template, v=value)) == [expected]


@given(VALUES)
@example("Set-up {#other} {.hidden}")
def test_a_value_names_a_heading_and_a_note(value):
    (top,) = blocks("# {{ v }}\n\n::: note {{ v }}\n[up](#{{ s }})\n:::", v=value, s=slug(value))
    (note,) = top.blocks
    assert (tree.plain_text(top.heading.inlines), note.label) == (value, value)
    assert (top.anchor, note.blocks[0].inlines[0].target) == (slug(value), f"#{slug(value)}")


@pytest.mark.parametrize("name", ["my map (2).png", "100%_a&b's.png", "é [1]*.png"])
@pytest.mark.parametrize(
    "template",
    ["![{{ v }}!]({{ v }})", "![{{ v }}!](./{{ m(v) }})", '<img alt="{{ v }}!" src="{{ v }}">'],
)
def test_a_value_names_an_image_and_describes_it(template, name, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / name)
    (drawing,) = blocks(MACRO + template, tmp_path, v=name)
    assert drawing.description == f"{name}!"


@pytest.mark.parametrize(
    ("template", "markdown"),
    [
        ("{{ 3 }}. Draw.\n{{ 4 }}. Play.", "3. Draw.\n4. Play."),
        ("{{ 'a' }}) Draw.\n{{ 'b' }}) Play.", "a) Draw.\nb) Play."),
        ("_Draw_{{ ', then' }}", "_Draw_, then"),
        ("{{ '**' ~ m('a') ~ '**' }}", "**a**"),
        ("{{ [m('a'), 'b'] | join('\n\n') }}", "a\n\nb"),
        ("{{ m('old mill') | title }} {{ m('a b') == 'a b' }}", "Old Mill True"),
        ("Gain ^{{ 'ATK' }}", r"Gain \^ATK"),
        ("#{{ 'A12' }}", r"\#A12"),
        ("{% raw %}{{ page.x }} {% if a %}{% endraw %}", r"\{\{ page.x }} \{% if a %}"),
    ],
)
def test_an_authors_markup_may_be_built_round_values(template, markdown):
    def shape(nodes):
        return re.sub(r"Source\(.*?\)", "", repr(nodes))

    assert shape(blocks(MACRO + template)) == shape(from_markdown(markdown))


def test_a_mark_for_the_contents_gives_them():
    (contents,) = blocks("[TOC]")
    assert isinstance(contents, tree.TableOfContents)
