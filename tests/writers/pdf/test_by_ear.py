"""What Orca says of a PDF in Firefox. One browser hears it all, since each takes long to start."""

import re

from kitgen.document import tree
from kitgen.document.geometry.shapes import Box, Lettering, Pen, Picture
from kitgen.document.geometry.units import Rect, Size
from support.pages import written
from support.specimens import says, section


def card(name):
    fields = (tree.Field(f"{name}.{n}", n, f"{name}: {n}") for n in ("Name", "Phrase"))
    zone = tree.Zone(Rect(5, 5, 140, 80), (tree.Heading((name,)), *fields))
    return tree.Panel(Size(150, 90), (zone,))


def test_a_listener_hears_each_thing_once_and_by_its_own_name(orca):
    lettered = Picture(
        Size(60, 30), (Box(Rect(0, 0, 60, 30), Pen()), Lettering("77", (30, 15), 12))
    )
    prices = tree.plain_table(["Item", "Price"], [["Rope", "5"]], row_headers=True)
    chapters = (
        section("Contents", tree.TableOfContents()),
        section("Map", tree.Drawing(lettered, "A harbour."), *says("After the map."), anchor="map"),
        section("Shop", prices, anchor="shop"),
        section("Crew", tree.Tiles((card("Cook"), card("Mate"))), anchor="crew"),
    )
    written([section("Voyage", *chapters)], kind="handout")
    orca.open("written-0.pdf")
    assert orca.press("Insert+a", "h", "h").endswith("Contents heading level 2.")
    before, _, rest = orca.say_all().partition("Map | heading level 2")
    assert before.count("Shop") == 1
    assert "Shop | Page 1 | link" in before
    assert "A harbour. | image | leaving figure. | After the map." in rest
    assert "77" not in rest
    assert "column header | Price | row header | Rope" in rest

    fields = re.findall(r"\w+: \w+(?= entry)", orca.press("ctrl+Home", "t", *["Tab"] * 7))
    assert sorted(fields) == ["Cook: Name", "Cook: Phrase", "Mate: Name", "Mate: Phrase"]
    assert fields[0] == "Cook: Name"
