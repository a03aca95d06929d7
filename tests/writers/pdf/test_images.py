"""Images in a PDF, and pages as images."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image


def embedded(pdf):
    return [(image.Width, image.Height) for image in pdf.file.pages[0].get_images().values()]


@pytest.mark.parametrize("name", ["art.jpg", "art.png"])
def test_an_image_keeps_300_dpi_at_its_largest_printed_size(book, name):
    Image.radial_gradient("L").resize((1600, 800)).convert("RGB").save(name)
    text = f"# Art\n\n![Small]({name}){{width=1in}}\n\n![Large]({name}){{width=2in}}\n"
    pdf, _ = book(text)
    assert embedded(pdf) == [(600, 300)]
    whole, _ = book(text, "--image-dpi", "0")
    assert embedded(whole) == [(1600, 800)]
    assert embedded(book(text, "--image-dpi", "100")[0]) == [(200, 100)]
    ours, theirs = (each.images(30)[0].tobytes() for each in (pdf, whole))
    assert max(abs(a - b) for a, b in zip(ours, theirs, strict=True)) < 16


def test_only_figures_that_stand_alone_and_notes_are_placed_as_blocks(book):
    Image.new("RGB", (20, 20)).save("a.png")
    pdf, _ = book("# Art\n\n![Alone](a.png)\n\nA ![coin](a.png) here.[^1]\n\n[^1]: A note.\n")
    placements = [each.raw.A.get("/Placement") for each in pdf.root.all("Figure", "Note")]
    assert placements == ["/Block", None, "/Block"]


def test_a_poker_card_with_bleed_is_the_size_that_print_shops_ask_for(run):
    Path("deck.csv").write_text("Name,Text\nAce,High\n")
    options = "--size", "2.5x3.5in", "--bleed", "0.125in", "--dpi", "300", "--layout", "single"
    assert run("cards", "deck.csv", "--out", "deck.png", *options).exit_code == 0
    assert {Image.open(BytesIO(path.read_bytes())).size for path in Path().glob("*.png")} == {
        (825, 1125)
    }


def test_an_image_too_large_for_memory_is_refused(run):
    Path("book.md").write_text("# Poster\n")
    result = run("rulebook", "book.md", "--out", "b.png", "--paper", "24x36in", "--dpi", "1200")
    assert result.exit_code == 1
    assert "over 300,000,000 pixels. Lower --dpi to 588" in " ".join(result.stderr.split())
