"""What makes two nodes the same, within a build and from one release to the next."""

import pytest

from kitgen.document import tree
from kitgen.document.geometry.shapes import Box, Pen, Picture, line
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.theme import Theme
from kitgen.problems import Source
from kitgen.writers.pdf.fingerprints import Fingerprints


def card(line_number=1, words="Dive", **zone):
    source, area = Source("deck.csv", line_number), Rect(0, 0, 100, 140)
    picture = Picture(Size(10, 10), (line((0, 0), (10, 10), pen=Pen()),))
    text = tree.Span("strong", (words,)), tree.LineBreak(), tree.Drawing(picture, "Wave", 1)
    items = tree.List(((tree.Paragraph(("Gain 2.",)),),))
    section = tree.Section(tree.Heading(text, source=source), (items,), written_level=line_number)
    zones = (tree.Zone(area, (section,), source=source, **zone),)
    return tree.Panel(Size(100, 140), zones, (Box(area, Pen()),), source=source)


def test_nodes_that_print_alike_are_equal_wherever_they_were_written():
    one, moved, reworded = card(), card(7, hint="Cut it."), card(words="Swim")
    assert (one == moved, one != moved) == (True, False)
    assert (one == reworded, one != reworded) == (False, True)
    assert len({one, moved, reworded}) == 2
    assert tree.Divider() != tree.PageBreak()


@pytest.mark.parametrize("kind", [k for k in tree.Node.__subclasses__() if k.UNCOMPARED])
def test_what_a_node_leaves_uncompared_is_among_its_fields(kind):
    assert set(kind.UNCOMPARED) <= set(kind.__struct_fields__)


def test_a_card_keeps_the_fingerprint_that_release_0_2_0_stored_for_it():
    marks = [Fingerprints(Theme()).of(each) for each in (card(), card(7), card(words="Swim"))]
    assert marks[0] == marks[1] == "d0ba27de9927e95f" != marks[2]
