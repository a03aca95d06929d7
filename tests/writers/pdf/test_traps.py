"""Faults that veraPDF lets through."""

import re

import pikepdf
import pytest

from kitgen.document import tree
from kitgen.document.geometry.shapes import Picture
from kitgen.document.geometry.units import Size
from kitgen.problems import KitError
from support.pages import written


def fonts(pdf):
    return list(pdf.file.pages[0].Resources.Font.values())


def test_a_character_above_the_basic_plane_extracts_as_itself():
    pdf = written("# Smile \U0001f600 \U0001d538")
    assert pdf.text == "Smile \U0001f600 \U0001d538"
    assert any(b"<d83dde00>" in font.ToUnicode.read_bytes() for font in fonts(pdf))


def test_no_code_maps_to_the_null_character():
    pdf = written([tree.Section(tree.Heading(("a\0b\u200bc",)), ())])
    assert pdf.text == "abc"
    assert not any(b"> <0000>" in font.ToUnicode.read_bytes() for font in fonts(pdf))


def test_fallback_letters_and_accents_extract_as_typed_and_never_as_private_use():
    assert written("# Ж → ♠ cafe\u0301 office ﬁ").text == "Ж → ♠ café office ﬁ"


def test_more_characters_than_one_subset_holds():
    letters = " ".join(chr(code) for code in range(0x2200, 0x2300)) + " Ж ю ♠"
    assert written(f"# Signs\n\n{letters}").text == f"Signs {letters}"


@pytest.mark.parametrize(("character", "font"), [("漢", "SC"), ("\u0cab", "Kannada")])
def test_a_character_that_cannot_be_drawn_is_refused(character, font):
    with pytest.raises(KitError, match=f"^book.md:3: no font .*{character}.* Noto Sans {font},"):
        written(f"# Title\n\n{character}")


def test_words_do_not_run_together_at_the_end_of_a_line_or_page():
    words = " ".join(f"word{n}" for n in range(900))
    pdf = written(f"# Long\n\n{words}")
    (paragraph,) = pdf.root.all("P")
    assert len(paragraph.pages) > 1
    assert paragraph.text == words


@pytest.mark.parametrize("game", ["abelian", "brain-bugs"])
def test_every_font_is_embedded_and_every_stream_is_sound(kit_of, game):
    pdf = kit_of(game)["kit"]
    assert pdf.file.check_pdf_syntax() == []
    assert b"Helvetica" not in pdf.content
    for item in pdf.file.objects:
        if isinstance(item, pikepdf.Stream):
            assert item.get("/Filter") in (None, pikepdf.Name.FlateDecode)
            # Nothing is transparent, so no form can lose a graphics state that it needs.
            assert item.get("/Subtype") != "/Form" or not re.search(rb"\bgs\b", item.read_bytes())
        elif isinstance(item, pikepdf.Dictionary) and item.get("/Type") == "/Font":
            item = item.get("/DescendantFonts", [item])[0]
            assert "/FontFile2" in item.FontDescriptor


def test_the_parent_tree_leads_back_to_each_tag(kit_of):
    pdf = kit_of("brain-bugs")["kit"]
    parents = pikepdf.NumberTree(pdf.file.Root.StructTreeRoot.ParentTree)
    for element in pdf.root.walk():
        for kid in element.raw.K if isinstance(element.raw.K, pikepdf.Array) else []:
            if isinstance(kid, int):
                assert parents[element.raw.Pg.StructParents][kid].objgen == element.raw.objgen
            elif kid.get("/Type") == "/OBJR":
                assert parents[kid.Obj.StructParent].objgen == element.raw.objgen


def test_fields_type_in_a_whole_embedded_font(kit_of):
    form = kit_of("brain-bugs")["cast"].file.Root.AcroForm
    font = form.DR.Font[str(form.Fields[0].DA).split()[0]]
    assert "+" not in str(font.BaseFont)
    glyphs = font.DescendantFonts[0].CIDToGIDMap.read_bytes()
    assert all(any(glyphs[2 * ord(letter) :][:2]) for letter in "éŁőğ€")


def test_text_that_looks_like_pdf_or_xml_stays_text():
    nasty = r") Tj /Evil (\ <x> & ]]> endstream"
    field = tree.Field("a.b)", nasty, nasty)
    pdf = written([tree.Section(tree.Heading((nasty,)), (field, field))], title=nasty)
    assert pdf.root.all("H1")[0].text == pdf.bookmarks[0].title == nasty
    assert pdf.file.open_metadata()["dc:title"] == str(pdf.fields[0].TU) == nasty
    assert [str(f.T) for f in pdf.fields] == ["a-b)", "a-b)~2"]


def test_the_types_refuse_what_a_listener_could_not_use():
    with pytest.raises(ValueError, match="description"):
        tree.Drawing(Picture(Size(1, 1), ()), " ")
    with pytest.raises(ValueError, match="label"):
        tree.Field("name", "", "")


@pytest.mark.parametrize("name", ["rulebook", "boards"])
def test_running_feet_and_nothing_else_are_pagination(kit_of, name):
    page = kit_of("abelian")[name].file.pages[1]
    opened = [operands for operands, _ in pikepdf.parse_content_stream(page, "BDC BMC")]
    kinds = [operands[1:] for operands in opened if operands[0] == "/Artifact"]
    assert [dict(kind[0]) for kind in kinds if kind] == [
        {"/Type": "/Pagination", "/Subtype": "/Footer"}
    ]
    assert [] in kinds


def test_headings_are_numbered_on_past_the_sixth_level():
    blocks = ()
    for level in range(8, 0, -1):
        blocks = (tree.Section(tree.Heading((f"Level {level}",)), blocks),)
    pdf = written(blocks)
    assert [heading.text for heading in pdf.root.all("H6", "H7", "H8")] == [
        f"Level {level}" for level in (6, 7, 8)
    ]
    assert dict(pdf.file.Root.StructTreeRoot.RoleMap) == {"/H7": "/H6", "/H8": "/H6"}


def test_a_skin_tone_and_an_emoji_selector_are_heard_but_leave_no_blot():
    pdf, bare = written("# 👍🏽 1\ufe0f\u20e3 x"), written("# 👍 1\u20e3 x")
    assert pdf.text == "👍🏽 1\ufe0f\u20e3 x"
    assert pdf.images(72)[0].tobytes() == bare.images(72)[0].tobytes()
