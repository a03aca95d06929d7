"""What an author hid, deleted or cropped away is in no edition, and is counted."""

import io
import zipfile

import pytest
from PIL import Image

from support import office
from support.office import (
    docx,
    drawing,
    frame,
    odt,
    odt_style,
    p,
    para,
    run,
    style,
    table,
    table_cell,
    table_row,
    tag,
    text,
)
from support.office_cases import (
    CHANGE,
    COLOURS,
    DELETED,
    DELETED_MARK,
    HIDING,
    IMAGES,
    STEPS,
    UNSEEN,
    VANISH,
    item,
    numbered,
)

SHOWN, SECRET = para("Shown"), para("SECRET")
NOTE = f'<w:footnote w:id="1">{SECRET}</w:footnote>'
CITATION = '<w:footnoteReference w:id="1"/>'
BOX = f'<w:pict><v:shape style="{{}}"><w:txbxContent>{SECRET}</w:txbxContent></v:shape></w:pict>'
ODT_BOX = f"<draw:frame {{}}><draw:text-box>{p('SECRET')}</draw:text-box></draw:frame>"
PASSAGE = "1 hidden passage"


def odt_table(*rows, before=""):
    return f"<table:table>{before}{''.join(rows)}</table:table>"


def odt_row(*cells, given=""):
    held = "".join(f"<table:table-cell>{p(each)}</table:table-cell>" for each in cells)
    return f"<table:table-row {given}>{held}</table:table-row>"


def deletion(held=""):
    return text("tracked-changes", text("changed-region", text("deletion", held), id="c"))


HIDDEN = {
    "the default style": docx(
        para(run("Shown", tag("vanish", 0))),
        SECRET,
        styles=style("Normal", HIDING).replace(">", ' w:default="1">', 1),
    ),
    "the document's defaults": docx(
        para(run("Shown", tag("vanish", 0))),
        SECRET,
        styles=f"<w:docDefaults><w:rPrDefault>{HIDING}</w:rPrDefault></w:docDefaults>",
    ),
    "thirty styles up": docx(
        SHOWN,
        para("SECRET", look=tag("pStyle", "S30")),
        styles=style("S0", HIDING)
        + "".join(style(f"S{n + 1}", based_on=f"S{n}") for n in range(30)),
    ),
    "a character style in a hidden paragraph": docx(
        SHOWN,
        para(run("SECRET", tag("rStyle", "C")), look=tag("pStyle", "GM")),
        styles=style("GM", HIDING)
        + style("C", f"<w:rPr>{tag('vanish', 0)}</w:rPr>", kind="character"),
    ),
    "a table's style": docx(
        SHOWN,
        table(table_row("SECRET", "SECRET"), look=tag("tblStyle", "T")),
        styles=style("GM", HIDING, kind="table") + style("T", kind="table", based_on="GM"),
    ),
    "a table style's last row": docx(
        table(
            table_row("Shown"),
            table_row("SECRET"),
            look=tag("tblStyle", "T") + tag("tblLook", "0040"),
        ),
        styles=style("T", f'<w:tblStylePr w:type="lastRow">{HIDING}</w:tblStylePr>', kind="table"),
    ),
    "a row and its note": docx(
        table(table_row("Shown"), table_row("SECRET", run(CITATION), look=tag("hidden"))),
        footnotes=NOTE,
    ),
    "a note": docx(para("Shown", run(CITATION, VANISH)), footnotes=NOTE),
    "a text box": docx(para("Shown", run(BOX.format(""), VANISH))),
    "an unseen shape": docx(para("Shown", run(BOX.format("visibility:hidden")))),
    "a picture": docx(para("Shown", drawing("plain.png", about='hidden="1"')), images=IMAGES),
    "a link": docx(
        para(
            "Shown",
            office.field_start('HYPERLINK "https://SECRET.example"'),
            run("x", VANISH),
            office.field_step("end"),
        )
    ),
    "a formula": docx(
        para(
            "Shown",
            f"<m:oMath><m:d><m:e><m:r>{HIDING}<m:t>SECRET</m:t></m:r></m:e></m:d></m:oMath>",
        )
    ),
    "a span in a span": odt(
        p("Shown", text("span", text("span", "SECRET", style_name="B"), style_name="T")),
        styles=odt_style("T", "text", text=UNSEEN) + odt_style("B", "text", text=""),
    ),
    "a named style's parent": odt(
        p("Shown"),
        p("SECRET", style_name="Aside"),
        named=odt_style("GM", text=UNSEEN) + odt_style("Aside", parent="GM"),
    ),
    "a class": odt(
        p("Shown", text("span", "SECRET", class_names="T")),
        named=odt_style("T", "text", text=UNSEEN),
    ),
    "a note and a frame in a hidden paragraph": odt(
        p("Shown"),
        p(text("note", text("note-body", p("SECRET"))), ODT_BOX.format(""), style_name="GM"),
        named=odt_style("GM", text=UNSEEN),
    ),
    "a frame that is not printed": odt(
        p("Shown", ODT_BOX.format('draw:style-name="G"')),
        styles=odt_style("G", "graphic", graphic='style:print-content="false"'),
    ),
    "a collapsed row": odt(
        odt_table(odt_row("Shown"), odt_row("SECRET", given='table:visibility="collapse"'))
    ),
    "a heading with a hiding field": odt(
        p("Shown"), text("h", "SECRET", text("span", text("hidden-paragraph", is_hidden="true")))
    ),
}
OTHERS = {
    "2 comments": docx(para("Shown", *[run('<w:commentReference w:id="1"/>')] * 2)),
    "1 comment": odt(p("Shown", f"<office:annotation>{p('SECRET')}</office:annotation>")),
    "2 tracked deletions": docx(
        para(DELETED), table(table_row("Shown"), table_row("SECRET", look=f"<w:del {CHANGE}/>"))
    ),
    "1 tracked deletion": odt(deletion(p("SECRET")), p("Shown", text("change", change_id="c"))),
    "1 hidden column": odt(
        odt_table(
            odt_row("SECRET", "Shown"),
            before='<table:table-column table:visibility="collapse"/><table:table-column/>',
        )
    ),
}


@pytest.mark.parametrize(
    ("document", "count"),
    [*((each, PASSAGE) for each in HIDDEN.values()), *((d, n) for n, d in OTHERS.items())],
    ids=[*HIDDEN, *OTHERS],
)
def test_what_is_hidden_is_left_out_and_counted(read, document, count):
    made = read(document)
    assert made.words.removeprefix("Quotation: ") == "Shown"
    assert f"Left out as private: {count}." in made.said
    assert not made.warnings


def test_deleted_text_that_is_left_between_its_marks_is_left_out(read):
    start, end = (text(mark, change_id="c") for mark in ("change-start", "change-end"))
    document = odt(
        deletion(), p("One", start, "SECRET"), p("SECRET"), p(text("span", "SECRET", end), "Two")
    )
    assert read(document).words == "One Two"


def test_a_deleted_item_gives_up_its_number(read):
    gone = para(DELETED, look=numbered() + DELETED_MARK)
    assert (
        read(docx(gone, item(), gone, gone, item(), gone, numbering=STEPS)).words == "1. Go 2. Go"
    )


def test_a_hidden_paragraph_mark_joins_two_paragraphs(read):
    document = docx(para("Roll ", run("SECRET", VANISH), look=HIDING), para("two dice."))
    assert "Roll two dice." in read(document).text


def test_a_cell_that_spans_a_hidden_row_spans_one_fewer(read):
    goes_on = table_cell("", tag("vMerge"))
    rows = (
        table_row("Boat", "Seats", look=tag("tblHeader")),
        table_row(table_cell("Raft", tag("vMerge", "restart")), "1"),
        table_row(goes_on, "SECRET", look=tag("hidden")),
        table_row(goes_on, "2"),
        table_row("Barge", "3"),
    )
    page = read(docx(table(*rows)), "html").text
    assert page.count(' rowspan="') == page.count('rowspan="2"') == 1
    assert "SECRET" not in page


def colours_in_epub():
    with zipfile.ZipFile("a.epub") as book:
        (image,) = (book.read(name) for name in book.namelist() if name.endswith(".png"))
    found = {colour for _, colour in Image.open(io.BytesIO(image)).convert("RGB").getcolors()}
    return "".join(name for name, colour in COLOURS.items() if colour in found)


SVG = (
    b'<svg xmlns="http://www.w3.org/2000/svg" width="4in" height="2in"><path d="M0 0H9V9Z"/></svg>'
)
CLIPPED = odt_style("G", "graphic", graphic='fo:clip="rect(0in, 2in, 0in, 0in)"')


@pytest.mark.parametrize(
    ("document", "kept"),
    [
        (docx(para(drawing("plain.png", '<a:srcRect r="50000"/>')), images=IMAGES), "abef"),
        (docx(para(drawing("plain.png", '<a:srcRect l="-9000" b="50%"/>')), images=IMAGES), "abcd"),
        (
            docx(
                para(drawing("plain.png", '<a:stretch><a:fillRect l="-100000"/></a:stretch>')),
                images=IMAGES,
            ),
            "cdgh",
        ),
        (docx(para(drawing("plain.png", shape="rtTriangle")), images=IMAGES), "abefgh"),
        (
            odt(
                p(frame("a.svg", "plain.png", given='draw:style-name="G"')),
                styles=CLIPPED,
                parts={"a.svg": SVG, **IMAGES},
            ),
            "abef",
        ),
    ],
    ids=["sides", "padded", "overhanging", "a shape", "a drawing's fallback"],
)
def test_cropped_pixels_are_not_in_the_file(read, document, kept):
    assert "the cropped part of 1 picture" in read(document, "epub").said
    assert colours_in_epub() == kept


@pytest.mark.parametrize(
    "document",
    [
        docx(para(drawing("plain.png", shape="heart")), images=IMAGES),
        odt(p(frame("a.svg", given='draw:style-name="G"')), styles=CLIPPED, parts={"a.svg": SVG}),
    ],
    ids=["a heart", "a drawing"],
)
def test_a_picture_that_cannot_be_cut_gives_way_to_its_description(read, document):
    made = read(document)
    assert made.words == "[Picture: Map]"
    assert "cropped" in made.warnings
