"""Usage: BOOK.md FONTS OUT.pdf"""

import sys
from pathlib import Path

from markdown_it import MarkdownIt
from weasyprint import HTML

book, fonts, out = map(Path, sys.argv[1:])
faces = "".join(
    f"@font-face {{ font-family: A; {style}; "
    f"src: url({(fonts / f'AtkinsonHyperlegibleNext-{name}.ttf').as_uri()}) }}"
    for name, style in [
        ("Regular", ""),
        ("Bold", "font-weight: bold"),
        ("Italic", "font-style: italic"),
    ]
)
body = MarkdownIt("commonmark").enable("table").render(book.read_text(encoding="utf-8"))
page = f"""<html lang=en><meta charset=utf-8><title>Book</title><style>{faces}
@page {{ size: A4; margin: 19mm 23mm 24mm; @bottom-right {{ content: counter(page) }} }}
body {{ font: 12pt/1.38 A; margin: 0 }}</style>{body}"""
HTML(string=page).write_pdf(out, pdf_variant="pdf/ua-1")
