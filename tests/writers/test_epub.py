"""The books, read back as archives of XML and checked by EPUBCheck."""

import dataclasses
import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from kitgen.document import tree as t
from kitgen.document.geometry.shapes import Picture
from kitgen.document.geometry.units import Size
from kitgen.problems import Report
from kitgen.writers.epub import write
from support.checkers import program
from support.specimens import (
    PLAIN,
    document_of,
    documents_of,
    every_node,
    first_missing,
    photograph,
    says,
    section,
    texts_of,
    words_in,
)


class Book:
    def __init__(self, document, medium=PLAIN):
        self.archive = zipfile.ZipFile(io.BytesIO(write(document, medium, Report())))
        self.package = self.xml("package.opf")

    def xml(self, name):
        return ElementTree.fromstring(self.archive.read(f"EPUB/{name}"))

    def spine(self):
        files = {item.get("id"): item.get("href") for item in self.package.iterfind(".//{*}item")}
        return [files[ref.get("idref")] for ref in self.package.iterfind(".//{*}itemref")]

    def says(self, name):
        found = self.package.iterfind(f".//{{*}}meta[@property='schema:{name}']")
        return [meta.text for meta in found]


def epubcheck(path):
    checker = Path(program("epubcheck")).resolve()
    # Debian's command is a bare jar, which runs by itself only with binfmt support.
    java = [program("java"), "-XX:TieredStopAtLevel=1", "-jar"] if checker.suffix == ".jar" else []
    command = [*java, checker, "--failonwarnings", path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stderr


@pytest.mark.slow
def test_epubcheck_passes_both_games_and_every_node(tmp_path):
    """EPUBCheck is slow to start, so one book holds them all."""
    kits = [documents_of(game)[0]["kit"] for game in ("abelian", "brain-bugs")]
    hollow = document_of(
        section("", t.List(()), t.Table(()), t.Tiles(()), t.TableOfContents()), title=""
    )
    bundles = tuple(bundle for each in (*kits, every_node(), hollow) for bundle in each.bundles)
    book = t.Document("All <&> \x00sorts", "en-GB", bundles)
    other, medium = (documents_of(game)[1] for game in ("abelian", "brain-bugs"))
    theme = dataclasses.replace(
        medium.theme, colours={**other.theme.colours, **medium.theme.colours}
    )
    medium = dataclasses.replace(medium, theme=theme)
    (tmp_path / "all.epub").write_bytes(write(book, medium, Report()))
    assert epubcheck(tmp_path / "all.epub") == (0, "")


def test_each_part_is_one_file_and_all_the_text_is_in_order():
    games = documents_of("abelian", 3), documents_of("brain-bugs", 3)
    for document, medium in (every_node(), PLAIN), *((made["kit"], on) for made, on in games):
        book = Book(document, medium)
        opening, *parts = book.spine()
        assert (opening, len(parts)) == ("nav.xhtml", sum(len(b.parts) for b in document.bundles))
        text = "".join(words_in(book.xml(name).find("{*}body")) for name in parts)
        assert first_missing(texts_of(document), text) is None


def test_the_navigation_nests_bundles_parts_and_headings():
    book = Book(every_node())

    def titles(path):
        return [a.text for a in book.xml("nav.xhtml").iterfind(f".//{{*}}nav/{path}/{{*}}a")]

    assert titles("*/*") == ["Table 1", "Table 2"]
    assert titles("*/*/*/*") == ["The book", "The deck"] * 2
    assert titles("*/*/*/*/*/*")[5:10] == ["Fields", "Night", "Day", "Fog", "Plum"]
    for link in book.xml("nav.xhtml").iterfind(".//{*}a"):
        file, _, name = link.get("href").partition("#")
        if name:
            assert words_in(book.xml(file).find(f".//*[@id='{name}']")) == link.text


def test_an_image_is_stored_once():
    archive = Book(every_node()).archive
    stored = [archive.read(name) for name in archive.namelist() if name.endswith((".png", ".jpg"))]
    assert sorted(stored) == sorted([photograph().data, photograph("jpeg").data])


def test_the_metadata_claims_only_what_is_true():
    def book(description):
        return Book(document_of(t.Drawing(Picture(Size(80, 40), (photograph(),)), description)))

    decorated, described, undescribed = book(t.DECORATION), book("The sea"), book("Picture")
    assert decorated.says("accessMode") == decorated.says("accessModeSufficient") == ["textual"]
    assert described.says("accessMode") == ["textual", "visual"]
    assert "textual" in described.says("accessModeSufficient")
    assert undescribed.says("accessModeSufficient") == ["textual,visual"]
    assert "no description" in undescribed.says("accessibilitySummary")[0]
    features = [each.says("accessibilityFeature") for each in (decorated, described, undescribed)]
    assert ["alternativeText" in each for each in features] == [False, True, False]
    assert described.says("accessibilityHazard") == ["none"]


def test_characters_that_xml_forbids_are_dropped():
    book = Book(document_of(*says("a\x00b\x01\ud800c\uffff\x0cd"), title="T\x02"))
    assert book.xml("part-1.xhtml").find(".//{*}p").text == "abc d"
    assert book.package.find(".//{*}title").text == "T"


def test_a_book_repeats_byte_for_byte_in_another_process():
    script = (
        "import sys; from support.specimens import *; from kitgen.writers.epub import write;"
        "sys.stdout.buffer.write(write(every_node(), PLAIN, Report()))"
    )
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1]), "TZ": "Asia/Tokyo"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert done.stdout == write(every_node(), PLAIN, Report())


def test_different_books_have_different_identifiers():
    books = Book(every_node()), Book(replace(every_node(), bundles=every_node().bundles[:1]))
    assert len({book.package.find(".//{*}identifier").text for book in books}) == 2
