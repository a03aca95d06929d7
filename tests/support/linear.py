"""Documents for the text and braille tests, and the words that any edition of one must hold."""

import re
from functools import cache

from msgspec import Struct
from msgspec.structs import astuple, replace

from kitgen.document import tree
from kitgen.document.board import Edge
from kitgen.document.geometry.shapes import Picture
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.medium import PAPERS, Medium
from kitgen.game.load import load_game
from kitgen.game.setup import roll_setup
from kitgen.kit.collate import collate
from kitgen.kit.compose import Composer, Selection
from kitgen.kit.job.options import OutputOptions, prepare_job
from kitgen.problems import Report
from support.specimens import board_of

MEDIUM = Medium(PAPERS["a4"])


@cache
def built_in(name, tables):
    game = load_game(name)
    setups = [roll_setup(game, "oak", number + 1) for number in range(tables)]
    job = prepare_job(OutputOptions(paper="a4"), game.look)
    return collate(Composer(game, job, has_secret=False), setups, Report(), Selection())


def document(*body, kind="handout", imprint=""):
    return tree.Document("Title", "en", (tree.Bundle((tree.Part("Title", imprint, body, kind),)),))


def para(*inlines, source=None):
    return tree.Paragraph(inlines, source=source)


def section(title, *blocks):
    return tree.Section(tree.Heading((title,)), blocks)


def cell(text="", heads=None, **spans):
    return tree.Cell((para(text),) if text else (), heads, **spans)


def drawing(description):
    return tree.Drawing(Picture(Size(9, 9), ()), description)


def panel(*blocks, **others):
    return tree.Panel(Size(9, 9), (tree.Zone(Rect(0, 0, 9, 9), blocks),), **others)


def board(*rows):
    edges = Edge("top", "heavy", "To the centre", "inside"), Edge("left", "dashed", "Lost")
    return replace(board_of(*([c.strip() for c in row] for row in rows), cell=40), edges=edges)


def spanning_table():
    rows = (
        (cell("Unit", "column", rows=2), cell("Cost", "column", columns=2)),
        (cell("Gold", "column"), cell("Wood", "column")),
        (cell("Ship", "row", rows=2), cell("3"), cell()),
        (cell("Free", columns=2),),
        (cell("Fort", "row"), tree.Cell((tree.List(((para("one"),), (para("two"),))),)), cell("9")),
        (cell("Prices vary", columns=3),),
    )
    return tree.Table(rows, 2, ("Prices",), "What units cost.")


def every_node():
    deep = para("Bedrock")
    for name in ["eighth", "seventh", "sixth", "fifth", "fourth", "third"]:
        deep = section(name, deep)
    inlines = (
        *(tree.Span(role, (f"{role} ",)) for role in ("strong", "emphasis", "code", "strike")),
        tree.Target("here"),
        tree.Link("https://example.org/rules", ("the site",)),
        tree.Link("#n", ("1",), to_footnote=True),
        tree.LineBreak(),
        drawing("coin"),
    )
    text = document(
        para("Foreword"),
        section("Opening", tree.TableOfContents(), tree.Paragraph(inlines), deep),
        section(
            "Middle",
            tree.List(
                ((para("outer"), tree.List(((para("inner"),),), 7)), (spanning_table(),), ())
            ),
            tree.Note("", (para("Quoted"), para("twice"))),
            tree.Preformatted("if ready:\n\n    go"),
            tree.Divider(),
            tree.PageBreak(),
            tree.Columns(((para("port"),), (para("starboard"),))),
            board("12", "21"),
            tree.Field("f", "Done", "Done", style="checkbox"),
            tree.Tiles((panel(para("tile")), panel(tree.Heading(("Named tile",))))),
            tree.Footnote("1", "n", (para("Small print"),)),
        ),
    )
    card = panel(tree.Heading(("Knight",)), para("Charge"), copies=3, back=panel(para("Crest")))
    cards = tree.Part(
        "Deck", "First printing", (tree.Sheets((card, panel(para("Bare")))),), "sheets"
    )
    return replace(text, bundles=(*text.bundles, tree.Bundle((cards,), "Extras")))


def texts_in(node):
    """The tree's text in reading order, found with no help from the writers."""
    match node:
        case str():
            yield node
        case tuple():
            for each in node:
                yield from texts_in(each)
        case tree.Paragraph() | tree.Heading():
            yield " ".join(texts_in(node.inlines))
        case tree.Document(bundles=[tree.Bundle(title="", parts=[first, *_]), *_]) if (
            first.kind == "sheets" and first.title == node.title
        ):
            yield from texts_in(node.bundles)
        case tree.Part():
            yield from (node.title, node.imprint) if node.kind == "sheets" else ()
            yield from texts_in(node.body)
        case tree.Table():
            yield from texts_in((node.caption, node.summary, node.rows))
        case tree.Board():
            yield from texts_in((node.summary, node.edges))
            yield from (space.contents.spoken for space in node.spaces)
        case tree.Panel():
            yield from texts_in((node.zones, node.back if node.back_is_spoken else None))
        case tree.Section():
            yield from texts_in((node.heading, node.blocks))
        case _:
            names = (
                "title bundles parts label description words inlines blocks items columns panels"
            )
            yield from texts_in(tuple(getattr(node, n) for n in names.split() if hasattr(node, n)))
            if isinstance(node, tree.Preformatted):
                yield node.text


def nodes_in(node):
    if isinstance(node, tuple):
        for each in node:
            yield from nodes_in(each)
    elif isinstance(node, Struct):
        yield node
        if not isinstance(node, tree.Drawing):
            yield from nodes_in(astuple(node))


def labels_of_fields(document):
    """Braille does not name them again on every card."""
    return {node.label for node in nodes_in(document) if isinstance(node, tree.Field)}


def column_names(document):
    """A table that becomes a list says them with each cell, and not as a row."""
    tables = (node for node in nodes_in(document) if isinstance(node, tree.Table))
    return {
        cell.text for table in tables for row in table.rows[: table.header_rows] for cell in row
    }


def rulers(document):
    """No screen can show one."""
    drawings = (node for node in nodes_in(document) if isinstance(node, tree.Drawing))
    return {each.description for each in drawings if each.picture.true_size}


def first_missing(document, edition, fold=str, aside=()):
    """The first word of the tree that the edition has neither in its turn nor `aside`."""
    said = iter(re.findall(r"\w+", fold(edition)))
    for text in texts_in(document):
        for word in re.findall(r"\w+", "" if text in aside else fold(text)):
            if word not in said:
                return word, text
    return None
