"""Form fields, as PDFium fills them in."""

import ctypes
import subprocess
from pathlib import Path

import pypdfium2
import pytest
from pypdfium2 import raw

from support.checkers import program
from support.reading import Pdf

GAME = """format: 1
name: g
title: G
pieces:
  cards:
    kind: deck
    size: poker
    cards:
      - each: "['Hero', 'Rogue']"
        copies: 2
        zones:
          - at: [5mm, 5mm, 52mm, 70mm]
            text: "# {{ item }}\\n\\n{{ field('Name') }}\\n\\n{{ checkbox('Alive') }}"
        back:
          zones:
            - at: [5mm, 5mm, 52mm, 70mm]
              text: "{{ field('Secret') }}"
"""


@pytest.fixture
def cards(run):
    Path("game.yaml").write_text(GAME)
    result = run("build", "game.yaml", "--paper", "letter", "--format", "pdf", "--out", "kit")
    assert result.exit_code == 0, result.stderr
    return Pdf("kit/cards.pdf")


def typed_into(pdf, page_number, text):
    """The picture of a page's first field, once the text is typed, and the saved file."""
    document = pypdfium2.PdfDocument(pdf.content)
    document.init_forms()
    page, form = document[page_number], document.formenv
    left, bottom, right, top = map(float, pdf.file.pages[page_number].Annots[0].Rect)
    for click in raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp:
        click(form, page, 0, ctypes.c_double((left + right) / 2), (bottom + top) / 2)
    for letter in text:
        raw.FORM_OnChar(form, page, ord(letter), 0)
    raw.FORM_ForceToKillFocus(form)
    raw.FPDF_SetFormFieldHighlightAlpha(form, 0)
    crop = left, bottom + 1, page.get_width() - right, page.get_height() - top + 1
    picture = page.render(scale=3, crop=crop).to_pil().convert("L")
    document.save("filled.bin")
    document.close()
    return picture, Pdf("filled.bin")


def test_every_copy_has_fields_of_its_own(cards):
    assert [len(page.Annots) for page in cards.file.pages] == [8, 4]
    assert len({str(field.T) for field in cards.fields}) == 12
    forms = cards.root.all("Form")
    assert [str(form.raw.Alt) for form in forms] == [str(form.kids[0].TU) for form in forms]
    assert len(forms) == 12
    first = [str(form.raw.Alt) for form in cards.root.all("Sect")[0].all("Form")]
    assert first == ["Name", "Alive", "Secret", "Name (2)", "Alive (2)", "Secret (2)"]


def test_text_typed_on_a_turned_back_is_turned_too(cards):
    for page, starts_at_left in (0, True), (1, False):
        picture, _ = typed_into(cards, page, "Al")
        left, _, right, _ = picture.point(lambda grey: 255 * (grey < 60)).getbbox()
        assert (right < picture.width / 2) if starts_at_left else (left > picture.width / 2)


def test_pdfium_types_in_the_embedded_font(cards):
    field = (filled := typed_into(cards, 0, "Zoë")[1]).file.pages[0].Annots[0]
    assert filled.fields[0].V == "Zoë"
    fonts = {str(font.BaseFont) for font in field.AP.N.Resources.Font.values()}
    assert fonts == {"/AtkinsonHyperlegibleNext-Regular"}


def test_a_polish_name_is_drawn_in_full(cards):
    field = cards.file.pages[0].Annots[0]
    field.V = "Łukasz Żółć"
    del field.AP
    cards.file.save("filled.bin")
    command = [program("pdftotext"), "filled.bin", "-"]
    assert "Łukasz Żółć" in subprocess.check_output(command, encoding="utf-8")


def test_the_collated_kit_asks_to_be_printed_on_one_side(cards):
    assert Pdf("kit/kit.pdf").file.Root.ViewerPreferences.Duplex == "/Simplex"
    assert cards.file.Root.ViewerPreferences.Duplex == "/DuplexFlipLongEdge"
