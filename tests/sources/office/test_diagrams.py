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


@pytest.mark.parametrize(
    "document",
    [
        docx(para(drawing(PICTURE, anchor="behind", side=7_000_000), "Row."), images=IMAGES),
        odt(
            frame(PICTURE, given='draw:style-name="b"', anchor="page", side="8in"),
            p("Row."),
            styles=odt_style(
                "b", "graphic", graphic='style:wrap="run-through" style:run-through="background"'
            ),
            parts=IMAGES,
        ),
    ],
    ids=["docx", "odt"],
)
def test_a_pages_background_is_left_out(read, document):
    made = read(document)
    assert made.words == "Row."
    assert "background" in made.warnings
