"""Documents for the writers' tests: the built-in games', and one that holds every node."""

import io
from functools import cache

from msgspec.structs import replace
from PIL import Image

import kitgen
from kitgen.document import tree as t
from kitgen.document.board import Contents, Edge
from kitgen.document.geometry.lattices import grid_board
from kitgen.document.geometry.shapes import (
    Box,
    Group,
    Lettering,
    Pen,
    Picture,
    Raster,
    circle,
    polygon,
)
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.medium import PAPERS, Medium
from kitgen.kit.collate import collate
from kitgen.kit.compose import Composer, Selection
from kitgen.kit.job.options import OutputOptions, prepare_job
from kitgen.problems import Report

PLAIN = Medium(PAPERS["a4"])
_HOLDERS = (
    *("title", "label", "heading", "description", "text", "inlines"),
    *("parts", "panels", "columns", "items", "blocks"),
)
AWKWARD = '<script>alert(1)</script> &amp; "quoted" ]]> {{ 1 + 1 }}'


@cache
def documents_of(name, tables=1):
    """A built-in game's documents by name, and their medium."""
    game = kitgen.load_game(name)
    job = prepare_job(OutputOptions(paper="a4"), game.look)
    setups = [kitgen.roll_setup(game, "oak", table) for table in range(1, tables + 1)]
    return collate(Composer(game, job, has_secret=False), setups, Report(), Selection()), job.medium


def says(*inlines):
    return (t.Paragraph(inlines),)


def section(title, *blocks, anchor=""):
    return t.Section(t.Heading((title,)), blocks, anchor)


def document_of(*blocks, title="Specimen"):
    return t.Document(title, "en", (t.Bundle((t.Part(title, "", blocks, "book"),)),))


def photograph(kind="png"):
    file = io.BytesIO()
    Image.new("RGB", (8, 4), "#2080c0").save(file, kind)
    return Raster(Rect(0, 0, 80, 40), file.getvalue(), f"image/{kind}")


def card(name, *blocks, ink="ink", colour="accent", **options):
    zone = t.Zone(Rect(9, 9, 160, 230), (t.Heading((name,)), *blocks), ink=ink, colour=colour)
    return t.Panel(Size(180, 250), (zone,), **options)


def board_of(*rows, columns="ABCDEFG", names="123", cell=60):
    contents = [[Contents(text, text, text) for text in row] for row in rows]
    lengths, headers = tuple(map(len, rows)), (columns[: len(rows[0])], names[: len(rows)])
    return grid_board("square", lengths, cell, headers, lambda _, r, c: contents[r][c])


def _tables():
    def cell(text, heads=None, **options):
        return t.Cell(says(text) if text else (), heads, **options)

    spanning = (
        (cell("Unit", "column", rows=2), cell("Cost", "column", columns=2, align="centre")),
        (cell("Gold", "column"), cell("", "column")),
        (cell("Archer", "row"), cell("3", rows=2, align="right"), cell("")),
        (cell("Knight", "row"), t.Cell((t.List((says("oats"), says("hay"))),))),
    )
    edges = Edge("top", "heavy", "The river"), Edge("left", "dashed", "The cliff")
    return (
        t.Table(spanning, 2, ("Prices",), "Units by row"),
        t.Table(((cell("no"), cell("header")),), 0),
        t.plain_table([f"Column{n}" for n in range(16)], ["x" * 16], row_headers=False),
        replace(board_of(["4", ""], ["", "5"]), summary="Two by two", edges=edges, spots=True),
    )


def _drawings():
    triangle = polygon((0, 40), (20, 0), (40, 40), pen=Pen("ink", "#ffcc00", even_odd=True))
    shapes = (
        Box(Rect(1, 1, 198, 58), Pen("#000000", dash=(0, 3)), 6),
        Group((triangle,), (10, 10), skew=(1, 0, 0.4, 1), clip=Rect(0, 15, 40, 25)),
        Group((photograph("jpeg"),), (70, 10), 0.5),
        Lettering("A < B", (160, 30), 12, bold=True),
    )
    coin = Picture(Size(10, 10), (circle((5, 5), 4, Pen("ink", "accent")),))
    return (
        t.Drawing(Picture(Size(200, 60), shapes), "A leaning tent"),
        t.Drawing(Picture(Size(80, 40), (photograph(),)).scaled(9), "The sea"),
        t.Drawing(coin, t.DECORATION),
        *says("Pay 2 ", t.Drawing(coin, "coins", ems=1), " now."),
    )


def every_node():
    """A book and a deck, twice over, with each node and shape in them."""
    roles = "strong", "emphasis", "code", "strike", "subscript", "superscript"
    deep = section("Level 8", *says("The bottom."))
    for level in range(7, 2, -1):
        deep = section(f"Level {level}", deep)
    text = section(
        "Text",
        t.Paragraph(("A lead.",), "lead"),
        *says(*(inline for role in roles for inline in (t.Span(role, (role,)), " "))),
        *says(AWKWARD, t.LineBreak(), "long" * 30, t.Target("a spot")),
        *says("See ", t.Link("#tâbles", ("the tables",)), " or ", t.Link("#a spot", ("a spot",))),
        *says("On ", t.Link("https://example.org/a b?c=1&d=é#e#f", ("the web",)), "."),
        *says("Say ", t.Span("language", ("bonjour",), "fr"), "."),
        *says("Health ", t.Blank((t.Field("health", "Health", "Health 1", style="checkbox"),))),
        *says("Cited", t.Link("#note", ("1",), to_footnote=True), " here."),
        t.Footnote("1", "note", says("A footnote.")),
        t.List((says("third"), (*says("fourth"), t.List((says("nested"),)))), 3),
        t.Note("Ruling", says("It stands.")),
        t.Note("", says("A quotation.")),
        t.Preformatted("\n  indented <b>\n" + "wide " * 40),
        t.Divider(),
        t.Columns((says("Left."), says("Right."))),
        t.PageBreak(),
        t.Paragraph(("Small print.",), "small"),
        deep,
        anchor="text",
    )
    fields = (
        t.Field("name", "Name", "Seat 1, Name"),
        t.Field("story", "Story", "What happened", lines=3),
        t.Field("score", "Score", "Score", style="box"),
        t.Field("ready", "Ready", "Ready", style="checkbox"),
    )
    book = (
        *says("Before any heading."),
        section("Jacket", t.Cover(_drawings()[0], says("By somebody."))),
        section("Contents", t.TableOfContents()),
        text,
        section("Tables", *_tables(), anchor="tâbles"),
        section("Drawings", *_drawings()),
        section("Fields", *fields, t.Tiles((card("Tile", *says("One.")),), align="centre")),
    )
    back = card("Reverse", ground="accent", ink="paper", colour="paper")
    band = Box(Rect(0, 0, 180, 250), Pen(None, "#400060"))
    cards = (
        card("Night", *says("Pale on dark."), ground="#102040", ink="#ffffff", copies=3, back=back),
        card("Day", *_tables()[:1], ground="#ffee99", back=back, back_is_spoken=False),
        card("Fog", *says("Pale on nothing."), *fields, ink="#eeeeee", colour="#ffff00"),
        card("Plum", *says("On a band."), ink="paper", decoration=(band,)),
    )
    parts = (
        t.Part("The book", "First printing", book, "book"),
        t.Part("The deck", "Second printing", (t.Sheets(cards),), "sheets"),
    )
    return t.Document("Every node", "en", (t.Bundle(parts, "Table 1"), t.Bundle(parts, "Table 2")))


def texts_of(node):
    """Every text that a reader of a node is owed, in reading order."""
    match node:
        case str():
            yield node
        case tuple():
            for each in node:
                yield from texts_of(each)
        case t.Part(body=(t.Sheets(), *_)):
            yield from texts_of((node.title, node.imprint, node.body))
        case t.Part():
            yield from texts_of((node.body, node.imprint))
        case t.Cell() | t.Document():
            yield from texts_of(node.blocks if isinstance(node, t.Cell) else node.bundles)
        case t.Panel():
            yield from texts_of((node.zones, node.back if node.back_is_spoken else ()))
        case t.Table():
            yield from texts_of((node.caption, node.summary, node.rows))
        case t.Board():
            yield from (node.summary, *(edge.words for edge in node.edges))
            yield from (space.contents.spoken for space in node.spaces)
        case t.Drawing() if node.picture.true_size:  # no screen can show a ruler
            return
        case _:
            for name in _HOLDERS:
                yield from texts_of(getattr(node, name, ()))


def words_in(element):
    """The text of parsed markup, with images' descriptions."""
    inner = "".join(words_in(child) + (child.tail or "") for child in element)
    return element.get("alt", "") + (element.text or "") + inner


def first_missing(texts, written):
    """The first text that is not in what was written, after those before it."""
    position = 0
    for text in texts:
        position = written.find(text.strip(), position)
        if position < 0:
            return text
        position += len(text.strip())
    return None
