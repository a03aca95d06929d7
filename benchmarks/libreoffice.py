"""Compares the words that kitgen reads in DOCX and ODT files with those that LibreOffice prints.

    python -m benchmarks.libreoffice FOLDER

LibreOffice's PDFs are left in the folder, and are used again. It needs `soffice` and `pdftotext`.
"""

import re
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

from kitgen.problems import KitError, Report
from kitgen.sources.elements.element import BLOCKS, Element
from kitgen.sources.office.read import read_document

# Its command line cannot accept changes, or drop what kitgen makes anew: footers and contents.
_MACRO = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
script:language="StarBasic">
Sub PrintAll(folder)
  Dim pdf(0) As New com.sun.star.beans.PropertyValue
  pdf(0).Name = "FilterName" : pdf(0).Value = "writer_pdf_Export"
  dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
  files = createUnoService("com.sun.star.ucb.SimpleFileAccess")
  On Error Resume Next
  For Each url In files.getFolderContents(folder, False)
    If Right(url, 4) &lt;&gt; ".pdf" And Not files.exists(url + ".pdf") Then
      document = Nothing
      document = StarDesktop.loadComponentFromURL(url, "_blank", 0, Array())
      frame = document.CurrentController.Frame
      dispatcher.executeDispatch(frame, ".uno:AcceptAllTrackedChanges", "", 0, Array())
      document.RecordChanges = False
      For Each page In document.StyleFamilies.getByName("PageStyles")
        page.HeaderIsOn = False : page.FooterIsOn = False
      Next
      For n = document.DocumentIndexes.Count - 1 To 0 Step -1
        index = document.DocumentIndexes.getByIndex(n)
        If index.supportsService("com.sun.star.text.ContentIndex") Then index.dispose()
      Next
      document.storeToURL(url + ".pdf", pdf())
      document.close(True)
    End If
  Next
End Sub
</script:module>"""
_TIMEOUT = 600
_APART = BLOCKS | {"br", "rt", "footnote", "page-break"}


def print_to_pdf(folder: Path) -> None:
    """Puts a.docx.pdf beside each a.docx."""
    with tempfile.TemporaryDirectory() as profile:
        office = ["soffice", f"-env:UserInstallation={Path(profile).as_uri()}", "--headless"]
        subprocess.run([*office, "--terminate_after_init"], check=True, timeout=_TIMEOUT)
        Path(profile, "user/basic/Standard/Module1.xba").write_text(_MACRO)
        call = f'macro:///Standard.Module1.PrintAll("{folder.resolve().as_uri()}")'
        subprocess.run([*office, call], check=True, timeout=_TIMEOUT)


def printed_text(document: Path) -> str:
    command = ["pdftotext", "-raw", f"{document}.pdf", "-"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def read_text(document: Path) -> str:
    def text(node: Element | str) -> str:
        if isinstance(node, str):
            return node
        if "data-page" in node.attributes:
            return " "
        inner = "".join(map(text, node.children))
        return f" {node.attributes.get('marker', '')} {inner} " if node.tag in _APART else inner

    try:
        chapter = read_document(document.read_bytes(), document.name, Report())
    except KitError:
        return ""
    credits = (chapter.matter.get(key, "") for key in ("subtitle", "author"))
    return " ".join([*credits, text(chapter.parsed.root)])


def tokens(text: str) -> Counter[str]:
    """Words and numbers. Each Chinese or Japanese character is a word."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\xad", "")
    return Counter(re.findall(r"\d+|[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+", plain))


def compare(folder: Path) -> None:
    documents = sorted(each for each in folder.iterdir() if each.suffix in (".docx", ".odt"))
    if not all(Path(f"{each}.pdf").exists() for each in documents):
        print_to_pdf(folder)
    totals = Counter[str]()
    for each in (each for each in documents if Path(f"{each}.pdf").exists()):
        wanted, read = tokens(printed_text(each)), tokens(read_text(each))
        missing, extra = wanted - read, read - wanted
        totals.update(files=1, alike=wanted == read, printed=wanted.total())
        totals.update(missing=missing.total(), extra=extra.total())
        if wanted != read:
            print(f"{each.name}: missing {missing.total()}", *list(missing)[:12], end="; ")
            print(f"extra {extra.total()}", *list(extra)[:12])
    print(", ".join(f"{name}: {count:,}" for name, count in totals.items()))


if __name__ == "__main__":
    compare(Path(sys.argv[1]))
