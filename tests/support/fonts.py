"""Fonts for tests: Debian's Noto, and small ones made to order."""

import os
import subprocess
import unicodedata
from pathlib import Path

import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from support.checkers import program

BUNDLED = Path(__file__).parents[2] / "data" / "fonts"


def installed(path, package):
    """A file of a Debian package. Without it a test is skipped, except under CI."""
    if not Path(path).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{package} is not installed")
    return Path(path)


def noto(script):
    return installed(f"/usr/share/fonts/truetype/noto/Noto{script}-Regular.ttf", "fonts-noto-core")


def bar_font(
    characters="I ",
    *,
    family="Bars",
    style="Regular",
    stem=100,
    height=700,
    cff=False,
    variable=False,
    licence=0,
):
    """Every character is an upright bar, `stem` thousandths wide.

    A variable one is Thin by default, and its bars are half as wide as its weight.
    """
    names = {ord(c): f"u{ord(c):04X}" for c in sorted(set(characters))}
    order, builder = [".notdef", *names.values()], FontBuilder(1000, isTTF=not cff)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    stem, glyphs = 50 if variable else stem, {}
    for name in order:
        pen = T2CharStringPen(800, None) if cff else TTGlyphPen(None)
        if name != "u0020":
            pen.moveTo((100, 0))
            for corner in (100, height), (100 + stem, height), (100 + stem, 0):
                pen.lineTo(corner)
            pen.closePath()
        glyphs[name] = pen.getCharString() if cff else pen.glyph()
    name = f"{family}-{style}".replace(" ", "")
    builder.setupCFF(name, {}, glyphs, {}) if cff else builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(order, (800, 100)))
    builder.setupHorizontalHeader(ascent=900, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": style, "psName": name})
    weight = 100 if variable else 700 if "Bold" in style else 400
    builder.updateHead(macStyle=("Bold" in style) + 2 * ("Italic" in style))
    selection = 32 * ("Bold" in style) + ("Italic" in style)
    builder.setupOS2(fsType=licence, usWeightClass=weight, fsSelection=selection)
    builder.setupPost()
    if variable:
        builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
        moves = [(0, 0), (0, 0), (400, 0), (400, 0), *[(0, 0)] * 4]
        wider = [TupleVariation({"wght": (0, 1, 1)}, moves)]
        builder.setupGvar({name: wider for name in order if name != "u0020"})
    return builder


def saved_bar_font(path, *arguments, **options):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    bar_font(*arguments, **options).save(str(path))
    return path


def lines_by_pdfium(content):
    document = pypdfium2.PdfDocument(content)
    try:
        return _lines("\n".join(page.get_textpage().get_text_range() for page in document))
    finally:
        document.close()


def lines_by_poppler(content):
    done = subprocess.run([program("pdftotext"), "-", "-"], input=content, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return _lines(done.stdout.decode())


def _lines(text):
    """poppler puts marks of direction round what it has turned."""
    kept = "".join(c for c in text if not "\u202a" <= c <= "\u202e")
    return [line.strip() for line in unicodedata.normalize("NFC", kept).splitlines()]
