"""Scores a PDF reader on books with checks: python -m benchmarks.pdfs FOLDER... [--peer PYTHON]

Each folder has PDFs and a checks.json, which gives each file's phrases: those that must be `whole`
in one block, in `order`, `headings`, `not_headings`, starts of `items`, `rows`, `absent`, or there
`at_most` so often. The peer is pymupdf4llm, in a Python of its own.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import html5lib
import pypdfium2
from markdown_it import MarkdownIt

from kitgen.problems import Report
from kitgen.sources.book.read import read_manuscript
from kitgen.sources.elements.element import HEADINGS, Element

_PEER = (
    "import sys, pymupdf4llm; open(sys.argv[2], 'w').write(pymupdf4llm.to_markdown(sys.argv[1]))"
)
_BLOCKS = *HEADINGS, "p", "li", "td", "th"


def words(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", text.casefold())) + " "


def by_kitgen(path: Path) -> Element:
    return read_manuscript([path], Report(), breaks=False).chapters[0].parsed.root


def by_peer(path: Path, python: str) -> Element:
    def element(node: Any) -> Element:
        inner = (part for child in node for part in (element(child), child.tail or ""))
        return Element(str(node.tag), 0, {}, [node.text or " " * (node.tag == "br"), *inner])

    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(
            [python, "-c", _PEER, path, out := Path(scratch, "a.md")],
            check=True,
            capture_output=True,
        )
        html = MarkdownIt("commonmark").enable("table").render(out.read_text(encoding="utf-8"))
    return element(html5lib.parse(html, namespaceHTMLElements=False))


def own_words(block: Element) -> str:
    inner = (c for c in block.children if isinstance(c, str) or c.tag not in ("ul", "ol"))
    return words(
        "".join(c if isinstance(c, str) else " " * (c.tag in _BLOCKS) + c.text for c in inner)
    )


def results(root: Element, checks: dict[str, Any]) -> Iterator[tuple[str, object, bool]]:
    blocks = [(each.tag, own_words(each)) for each in root.find(*_BLOCKS)]
    inner = {p for each in root.find("li", "td", "th") for p in each.within("p")}
    whole = " ".join(own_words(b).strip() for b in root.find(*_BLOCKS) if b not in inner).join("  ")
    headings = [text for tag, text in blocks if tag in HEADINGS]
    rows = [[words(c.text) for c in row.within() if c.text.strip()] for row in root.find("tr")]
    tests = {
        "whole": lambda text: any(words(text) in own for _, own in blocks),
        "order": lambda pair: 0 <= whole.find(words(pair[0])) < whole.find(words(pair[1])),
        "headings": lambda text: any(
            words(text) in own and len(own) < len(text) + 12 for own in headings
        ),
        "not_headings": lambda text: not any(own.startswith(words(text)) for own in headings),
        "items": lambda text: any(
            tag == "li" and own.startswith(words(text)) for tag, own in blocks
        ),
        "rows": lambda cells: any(_has_cells(row, [words(c) for c in cells]) for row in rows),
        "absent": lambda text: words(text) not in whole,
        "at_most": lambda text: whole.count(words(text)) <= checks["at_most"][text],
    }
    for kind, test in tests.items():
        yield from ((kind, check, test(check)) for check in checks.get(kind, ()))


def _has_cells(row: list[str], wanted: list[str]) -> bool:
    cells = iter(row)
    return all(any(each in cell for cell in cells) for each in wanted if each.strip())


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.pdfs", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--only", default="", help="part of a file's name")
    parser.add_argument("--failures", action="store_true")
    options, every = parser.parse_args(), list[bool]()
    for folder in options.folders:
        for name, checks in json.loads((folder / "checks.json").read_bytes()).items():
            if options.only not in name:
                continue
            path, start = folder / name, sum(os.times()[:4])
            root = by_peer(path, options.peer) if options.peer else by_kitgen(path)
            seconds = (sum(os.times()[:4]) - start) / len(pypdfium2.PdfDocument(path))
            own = list(results(root, checks))
            every += (passed for *_, passed in own)
            print(f"{name}: {sum(each[2] for each in own)} of {len(own)}, {seconds:.2f} s a page")
            for kind, check, passed in own if options.failures else ():
                print(*([] if passed else [f"  {kind}: {check}\n"]), end="")
    print(f"In all: {sum(every)} of {len(every)}, {100 * sum(every) / len(every):.0f}%")


if __name__ == "__main__":
    main()
