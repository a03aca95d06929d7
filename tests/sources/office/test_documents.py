"""Word and OpenDocument files. Those in documents/ are ferry.md, as real programs convert it:

pandoc.docx is from Pandoc 2.17, and writer.odt and writer.docx are from LibreOffice 7.4.
"""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen.problems import KitError, Report
from kitgen.sources.office.read import read_document
from support.archives import rezipped
from support.reading import Pdf

DOCUMENTS = Path(__file__).parent / "documents"
BODIES = {
    "pandoc.docx": "word/document.xml",
    "writer.docx": "word/document.xml",
    "writer.odt": "content.xml",
}


def docx(*paragraphs):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    body = "".join(f"<w:p>{each}</w:p>" for each in paragraphs)
    xml = f"<w:document {space}><w:body>{body}</w:body></w:document>".encode()
    Path("a.docx").write_bytes(
        rezipped(DOCUMENTS / "pandoc.docx", "word/document.xml", lambda _: xml)
    )
    return "a.docx"


def words(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


@pytest.mark.parametrize("name", BODIES)
def test_a_document_is_heard_as_its_markdown_is(run, name):
    for source, out in (DOCUMENTS / "ferry.md", "a.pdf"), (DOCUMENTS / name, "b.pdf"):
        assert run("rulebook", source, "--out", out, "--strict").exit_code == 0
    wanted, made = Pdf("a.pdf"), Pdf("b.pdf")
    assert made.text == wanted.text
    assert made.file.Root.Lang == "en-GB"
    for role in "L", "LI", "TH", "Figure", "Note", "Link":
        assert len(made.root.all(role)) == len(wanted.root.all(role)) > 0, role
    assert "https://example.org/ferry" in {link.get("uri") for link in made.pages[0].annots}


def test_big_bold_lines_are_headings_and_that_is_told(run):
    prose = words("Roll two dice, and move the ferry that many spaces down the river.")
    lines = (
        words(text, f'<w:b/><w:sz w:val="{size}"/>')
        for text, size in (("Ferry", 48), ("Moving", 32))
    )
    result = run("rulebook", docx(next(lines), prose, next(lines), prose), "--out", "a.pdf")
    assert [(h.role, h.text) for h in Pdf("a.pdf").root.all("H1", "H2")] == [
        ("H1", "Ferry"),
        ("H2", "Moving"),
    ]
    assert "a.docx:1: warning" in result.stderr
    assert "heading" in result.stderr


def test_tracked_changes_are_accepted_and_markup_stays_text(run):
    struck = "<w:del><w:r><w:delText>three</w:delText></w:r></w:del>"
    run(
        "rulebook",
        docx(
            f"{words('Deal ')}{struck}<w:ins>{words('five')}</w:ins>{words(' &lt;b&gt; *cards*')}"
        ),
        "--title",
        "T",
        "--out",
        "a.pdf",
    )
    assert Pdf("a.pdf").text == "T Deal five <b> *cards*"


@pytest.mark.slow
@pytest.mark.parametrize("name", BODIES)
@given(st.integers(0, 5000), st.text('0123456789<>"/-wt', max_size=3))
def test_a_damaged_document_is_refused_or_loses_only_words_of_one_passage(name, back, damage):
    def spoilt(xml):
        at = len(xml) - back
        return xml[:at] + damage.encode() + xml[at + len(damage) :]

    try:
        chapter = read_document(rezipped(DOCUMENTS / name, BODIES[name], spoilt), name, Report())
    except KitError as error:
        assert all(problem.cure and problem.source for problem in error.problems)
    else:
        whole = read_document((DOCUMENTS / name).read_bytes(), name, Report())
        lost = {
            w
            for w in re.findall(r"\w+", " ".join(whole.passages))
            if w not in chapter.parsed.root.text
        }
        assert any(all(word in passage for word in lost) for passage in whole.passages), lost


@pytest.mark.parametrize("paragraphs", [(), ("", words(" "))])
def test_a_blank_document_is_refused(run, paragraphs):
    assert run("rulebook", docx(*paragraphs)).stderr.startswith("a.docx: this file is empty.")
