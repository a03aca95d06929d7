import pytest

from kitgen import KitError
from kitgen.document import tree
from kitgen.document.geometry.shapes import Picture
from kitgen.document.geometry.units import Size
from kitgen.document.words.labels import Labels
from kitgen.problems import Report, Source
from kitgen.sources.files import Written
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.markdown.read import parse_markdown
from kitgen.sources.spreadsheet.rich_text import from_runs
from kitgen.sources.templates.render import Templates

CARD = {"cost": "5", "id": "007", "half": "0,5", "ten": "10", "blank": "", "name": "Elf"}
SWORD = tree.Drawing(Picture(Size(1, 1), ()), "damage", ems=1)


def inlines(template, **card):
    values = {"card": CARD | card, "icon": lambda name: SWORD}
    templates = Templates(GameFolder(None), report := Report())
    markdown = templates.markdown(Written(template, Source("a.md", 1)), values)
    return parse_markdown([markdown], report, Labels())[0].inlines


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("card.cost * 2", "10"),
        ("2 * card['cost'] + card.id - 1", "16"),
        ("card.ten / card.cost, card.half * 3, card.ten % 3, -card.cost", "(2, 1.5, 1, -5)"),
        ("card.id", "007"),
        ("card.id ~ card.cost", "0075"),
        ("card.cost + ' gold'", "5 gold"),
        ("card.cost == 5 and card.cost == '5' and card.id == 7 and card.id != '7'", "True"),
        ("card.ten > card.cost and card.ten > '9' and 4 < card.cost", "True"),
        ("card.cost in [4, 5] and card.cost is odd and card.cost is number", "True"),
        ("'+' * card.cost", "+++++"),
        ("range(card.cost) | join", "01234"),
        ("[card.ten, card.cost] | sort | join(' ')", "5 10"),
        ("[card, card] | sum(attribute='cost')", "10"),
        ("{5: 'a'}[card.cost] ~ {'5': 'b'}[card.cost]", "ab"),
        ("card.cost | counted('coin') ~ ' ' ~ card.cost | in_words", "5 coins five"),
        ("'%02d %s' % (card.cost, card.id) ~ '%s' % card.id", "05 007007"),
        ("card.id | length ~ card.id[0] ~ card.id | int ~ card.blank | int", "3070"),
    ],
)
def test_a_cell_calculates_as_a_number_and_prints_as_typed(expression, printed):
    assert tree.plain_text(inlines("{{ " + expression + " }}")) == printed


@pytest.mark.parametrize(
    ("expression", "remedy"),
    [
        ("card.blank + 1", r"\| int"),
        ("card.name > 2", r"\| int"),
        ("card.name - card.cost", r"\| int"),
        ("range(card.half)", "whole"),
        ("5 | join", r"range\(number\)"),
        ("card.name()", "Remove the"),
        ("card.name | counted", "arguments"),
        ("'a' * card.huge", "Make it simpler"),
    ],
)
def test_an_error_names_the_remedy_and_no_type_of_python(expression, remedy):
    with pytest.raises(KitError, match=f"a.md:1: .*{remedy}") as caught:
        inlines("{{ " + expression + " }}", huge="999999999")
    assert not any(word in str(caught.value) for word in ("'str'", "'int'", "Numeral", "operand"))


@pytest.mark.parametrize("filters", ["icons | markdown", "markdown | icons"])
def test_icons_and_markdown_work_in_either_order(filters):
    found = inlines("{{ card.text | " + filters + " }}", text="**Hit** 2 {sword} <b>")
    assert found == (tree.Span("strong", ("Hit",)), " 2 ", SWORD, " <b>")


@pytest.mark.parametrize("filters", ["", "| icons", "| markdown"])
def test_a_workbook_s_struck_digit_stays_struck(filters):
    text = from_runs([("3", frozenset(["strike"])), ("2", frozenset())])
    assert inlines("{{ card.text " + filters + "}}", text=text) == (
        tree.Span("strike", ("3",)),
        "2",
    )
