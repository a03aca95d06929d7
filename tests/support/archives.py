"""Workbooks and documents written by hand, as no editor would save them."""

import io
import zipfile

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as out:
        for name, part in parts.items():
            out.writestr(name, part)
    return file.getvalue()


def rezipped(path, part, change):
    with zipfile.ZipFile(path) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    return zipped(parts | {part: change(parts[part])})


def cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def row(*cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def ods(prolog="", **sheets):
    tables = "".join(f'<table:table table:name="{n}">{r}</table:table>' for n, r in sheets.items())
    return zipped({"content.xml": f"{prolog}<office:body {SPACES}>{tables}</office:body>"})


def odt(text):
    content = f"<office:body {SPACES}><office:text>{text}</office:text></office:body>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})
