from dataclasses import replace

import pytest

from kitgen.document import tree
from kitgen.document.words.labels import Labels
from kitgen.problems import Report
from kitgen.writers import text
from kitgen.writers.linear import document as parts
from support.linear import (
    MEDIUM,
    board,
    built_in,
    cell,
    document,
    drawing,
    every_node,
    first_missing,
    panel,
    para,
    section,
    spanning_table,
)


def written(document, medium=MEDIUM):
    return text.write(document, medium, Report()).decode()


def lines(*body, medium=MEDIUM, **options):
    """What follows the title."""
    return written(document(*body, **options), medium).splitlines()[1:]


@pytest.mark.parametrize("tables", [1, 3])
@pytest.mark.parametrize("game", ["abelian", "brain-bugs"])
def test_every_built_in_document_holds_all_its_text_in_order_and_draws_nothing(game, tables):
    for each in built_in(game, tables).values():
        edition = written(each)
        assert first_missing(each, edition) is None
        assert not any(drawn in edition for drawn in ("__", "---", "|", "\n\n\n", " \n"))


def test_every_kind_of_node_is_read():
    edition = written(every_node())
    assert first_missing(every_node(), edition) is None
    assert first_missing(every_node(), edition.replace("Crest", "")) == ("Crest", "Crest")
    assert "\n###### eighth\n" in edition
    assert "\nif ready:\n\n    go\n\n* * *\n" in edition
    assert "\n# Extras\n\n# Deck\nFirst printing\n" in edition


def test_a_board_names_its_columns_once_and_then_reads_a_row_a_line():
    assert lines(board("1221121", "2 11221", "       ")) == [
        "To the centre (top)",
        "Lost (left)",
        "Columns: A B C D E F G",
        "Row 1, inside: 1 2 2 1 1 2 1",
        "Row 2: 2 empty 1 1 2 2 1",
        "Row 3: empty",
    ]


@pytest.mark.parametrize(
    ("inlines", "said"),
    [
        (("10", tree.Span("superscript", ("2",))), "10^2"),
        (("Pay ", tree.Span("strike", ("3",)), " 2"), "Pay (struck out: 3) 2"),
        (("Pay 2", drawing("gold"), drawing("wood"), "."), "Pay 2 gold wood."),
        (("a", drawing(tree.DECORATION), tree.Target("t"), "b"), "ab"),
        ((tree.Link("https://example.org", ("Site",)), "."), "Site (https://example.org)."),
        ((tree.Link("https://example.org", ("https://example.org",)),), "https://example.org"),
        ((tree.Link("mailto:a@example.org", ("Ann",)),), "Ann (a@example.org)"),
        ((tree.Link("#end", ("the end",)),), "the end"),
        (("Roll 2", tree.Link("#n", ("1",), to_footnote=True)), "Roll 2 (Footnote 1)"),
        (("a\x1b\x00b\fc\ud800",), "ab c"),
    ],
)
def test_inlines_keep_their_meaning(inlines, said):
    assert lines(para(*inlines)) == [said]


def test_each_cell_follows_the_headers_above_it():
    assert lines(spanning_table()) == [
        "Prices",
        "What units cost.",
        "Columns: Unit; Cost",
        "Columns: Unit; Gold; Wood",
        "• Unit: Ship",
        "  Cost, Gold: 3",
        "  Cost, Wood: (empty)",
        "• Unit: Ship",
        "  Cost, Gold, Wood: Free",
        "• Unit: Fort",
        "  Cost, Gold:",
        "  • one",
        "  • two",
        "  Cost, Wood: 9",
        "• Prices vary",
    ]


def test_what_names_a_row_is_not_read_as_a_value_unless_it_is_a_bare_number():
    rows = [["1", "2", "3"], ["Total", "2", "3"], ["3d4 + 2d6", "2", "3"]]
    said = lines(tree.plain_table(["Row", "North", "East"], rows, row_headers=True))
    assert said[1::3] == ["• Row: 1", "• Row: Total", "• Row: 3d4 + 2d6"]


def test_a_table_may_lack_a_header_or_a_body():
    row = cell("a"), cell(), cell("c")
    assert lines(tree.Table((row,), 0)) == ["• a; (empty); c"]
    assert lines(tree.Table((row,), 1)) == ["Columns: a; c"]
    assert lines(tree.Table(())) == []


def test_lists_nest_and_count_from_their_start():
    inner = tree.List(((para("b"), para("more")), (para("c"),)), 9)
    assert lines(tree.List(((para("a"), inner),))) == ["• a", "  9. b", "    more", "  10. c"]


def test_a_long_note_is_told_to_end():
    assert lines(tree.Note("Example", (para("One."),))) == ["Example: One."]
    quotation = tree.Note("", (para("One."), para("Two.")))
    assert lines(quotation) == ["Quotation: One.", "", "Two.", "", "End of quotation."]


def test_a_card_is_heard_once_with_its_copies_and_a_back_that_is_new():
    back = panel(para("Crest"))
    knight = panel(tree.Heading(("Knight",)), para("Speed"), copies=3, back=back)
    bare = panel(para("Slow"), back=back, back_is_spoken=False)
    said = [line for line in lines(tree.Sheets((knight, bare)), kind="sheets") if line]
    assert said == ["## Knight", "3 copies", "Speed", "### Back", "Crest", "## Card 2", "Slow"]


def test_a_number_joins_the_caption_above_it():
    edition = written(built_in("brain-bugs", 1)["ready-cast"])
    assert "\nStarts at Rank 5\nPhysical: 3\nMental: 3\n" in edition


def test_added_words_are_the_games_own():
    medium = replace(MEDIUM, labels=Labels(blank="vide", checkbox="case", picture="Image"))
    fields = tree.Field("a", "Nom", "Nom", 3), tree.Field("b", "Prêt ?", "Prêt", style="checkbox")
    said = lines(*fields, drawing("Un dé"), drawing(tree.DECORATION), medium=medium)
    assert said == ["Nom: (vide)", "Prêt ? (case)", "", "Image: Un dé"]


def test_the_contents_list_the_chapters():
    book = section("Title", section("Contents", tree.TableOfContents()), section("A"), section("B"))
    assert lines(book)[1:4] == ["## Contents", "A", "B"]


def test_a_shared_part_is_read_once(monkeypatch):
    (part,) = document(para("Rules")).bundles[0].parts
    kit = tree.Document("Kit", "en", tuple(tree.Bundle((part,), f"Table {n}") for n in range(50)))
    read, read_part = [], parts._read_part
    monkeypatch.setattr(parts, "_read_part", lambda *given: read.append(1) or read_part(*given))
    assert written(kit).count("Rules") == 50
    assert len(read) == 1
