"""Diagrams, floating pictures and backgrounds, in both kinds of document."""

import pytest

from support.office import docx, drawing, frame, odt, odt_style, p, para, run
from support.office_cases import IMAGES

LABELS = "Near bank", "Ford", "7"
PICTURE = next(iter(IMAGES))


def box(words):
    return f"<v:rect><v:textbox><w:txbxContent>{para(words)}</w:txbxContent></v:textbox></v:rect>"


def shape(held):
    return run(f"<w:pict>{held}</w:pict>")


def odt_box(words):
    return f"<draw:custom-shape>{p(words)}</draw:custom-shape>"


@pytest.mark.parametrize(
    "document",
    [
        docx(para("Lay it ", shape(f"<v:group>{''.join(map(box, LABELS))}</v:group>"), "out.")),
        docx(para("Lay it out."), *(para(shape(box(each)), shape("<v:line/>")) for each in LABELS)),
        odt(p("Lay it ", f"<draw:g>{''.join(map(odt_box, LABELS))}</draw:g>", "out.")),
        odt(p("Lay it out."), *(p(odt_box(each), "<draw:line/>") for each in LABELS)),
    ],
    ids=["docx group", "docx shapes", "odt group", "odt shapes"],
)
def test_a_diagrams_labels_are_one_line(read, document):
    made = read(document)
    assert made.words == "Lay it out. [Picture: Near bank; Ford; 7]"
    assert "a diagram cannot be drawn" in made.warnings


PLACED = ("South", -20, 90), ("East", 200, 8), ("West", -10, 12)  # in points, in the file's order
EMUS = 12_700


def placed(write):
    return "".join(write(*each) for each in PLACED)


def vml_box(words, x, y, side="margin-", unit="pt"):
    style = f"position:absolute;{side}left:{x}{unit};{side}top:{y}{unit};width:50{unit}"
    return box(words).replace("<v:rect>", f'<v:rect style="{style};height:20{unit}">')


def word_box(words, x=0, y=0):
    return (
        f'<a:wsp><a:spPr><a:xfrm><a:off x="{x * EMUS}" y="{y * EMUS}"/>'
        f'<a:ext cx="{50 * EMUS}" cy="{20 * EMUS}"/></a:xfrm></a:spPr>'
        f"<a:txbx><w:txbxContent>{para(words)}</w:txbxContent></a:txbx></a:wsp>"
    )


def anchored(words, x, y, base="paragraph"):
    return run(
        '<w:drawing><wp:anchor><wp:positionH relativeFrom="column">'
        f"<wp:posOffset>{x * EMUS}</wp:posOffset></wp:positionH>"
        f'<wp:positionV relativeFrom="{base}"><wp:posOffset>{y * EMUS}</wp:posOffset>'
        f'</wp:positionV><wp:extent cx="{50 * EMUS}" cy="{20 * EMUS}"/>'
        f"{word_box(words)}</wp:anchor></w:drawing>"
    )


def word_group(flip=""):
    return run(
        '<w:drawing><wp:inline><wp:extent cx="900" cy="900"/><a:wgp><a:grpSpPr>'
        f'<a:xfrm {flip}><a:chOff x="5" y="5"/><a:chExt cx="4000000" cy="2000000"/></a:xfrm>'
        f"</a:grpSpPr>{placed(word_box)}</a:wgp></wp:inline></w:drawing>"
    )


def odt_placed(words, x, y, anchor=""):
    place = f'{anchor} svg:x="{x}pt" svg:y="{y}pt" svg:width="50pt" svg:height="20pt"'
    return f"<draw:custom-shape {place}>{p(words)}</draw:custom-shape>"


VML_GROUP = (
    '<v:group style="width:99pt;height:99pt" coordsize="300,300">'
    f"{placed(lambda *each: vml_box(*each, side='', unit=''))}</v:group>"
)
POSITIONED = {
    "anchors": docx(para(placed(anchored))),
    "on the page": docx(placed(lambda *each: para(anchored(*each, "page")))),
    "group": docx(para(word_group())),
    "vml": docx(para(placed(lambda *each: shape(vml_box(*each))))),
    "vml group": docx(para(shape(VML_GROUP))),
    "odt": odt(p(placed(lambda *each: odt_placed(*each, 'text:anchor-type="paragraph"')))),
    "odt group": odt(p(f"<draw:g>{placed(odt_placed)}</draw:g>")),
}


@pytest.mark.parametrize("kind", POSITIONED)
def test_labels_are_read_row_by_row(read, kind):
    assert read(POSITIONED[kind]).words == "[Picture: West; East; South]"


def test_labels_follow_a_group_that_is_flipped(read):
    assert read(docx(para(word_group('flipV="1"')))).words == "[Picture: South; West; East]"


def test_labels_that_are_measured_from_different_paragraphs_keep_their_order(read):
    made = read(docx(placed(lambda *each: para(anchored(*each)))))
    assert made.words == "[Picture: South; East; West]"


def test_a_diagrams_description_comes_before_its_labels(read):
    group = f"<draw:g><svg:desc>The river.</svg:desc>{''.join(map(odt_box, LABELS))}</draw:g>"
    assert read(odt(p(group))).words == "[Picture: The river. Near bank; Ford; 7]"


def test_boxes_of_prose_are_no_labels(read):
    made = read(docx(para(shape(box("Rafts are slow.")), shape(box("Canoes tip over.")))))
    assert "Picture" not in made.words
    assert made.words.index("Rafts are slow.") < made.words.index("Canoes tip over.")


@pytest.mark.parametrize(
    "document",
    [
        docx(para("Two ba", drawing(PICTURE, anchor="front"), "nks."), images=IMAGES),
        odt(p("Two ba", frame(PICTURE, anchor="char"), "nks."), parts=IMAGES),
    ],
    ids=["docx", "odt"],
)
def test_a_floating_picture_splits_no_word(read, document):
    assert read(document).words == "Two banks. Picture: Map"


BEHIND = odt_style(
    "b", "graphic", graphic='style:wrap="run-through" style:run-through="background"'
)


def backdrop(anchor):
    return frame(PICTURE, given='draw:style-name="b"', anchor=anchor, side="8in")


@pytest.mark.parametrize(
    "document",
    [
        docx(para(drawing(PICTURE, anchor="behind", side=7_000_000), "Row."), images=IMAGES),
        odt(backdrop("page"), p("Row."), styles=BEHIND, parts=IMAGES),
        odt(p(backdrop("char"), "Row."), styles=BEHIND, parts=IMAGES),
    ],
    ids=["docx", "odt, on the page", "odt, in the text"],
)
def test_a_pages_background_is_left_out_with_a_warning(read, document):
    made = read(document)
    assert made.words == "Row."
    assert "background" in made.warnings
