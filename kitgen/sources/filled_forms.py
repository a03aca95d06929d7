"""What people typed into a kit: the form of a PDF, or what a web page exported."""

import logging
from io import BytesIO
from pathlib import Path

from kitgen.problems import KitError, Report, Source, refusal
from kitgen.sources.config.json_text import parse_objects
from kitgen.sources.files import decoded, display_path, read_bytes

EXPORT_FORMAT = 1


def read_filled_form(path: Path, report: Report, named_at: Source | None) -> dict[str, str] | None:
    """The text of each field that has any, by its name. None, if the file is of another kind."""
    suffix, shown = path.suffix.lower(), display_path(path)
    if suffix in (".html", ".htm"):
        hint = "Open the page, press its button to export, and name the file that it saves."
        raise refusal("a web page does not hold what was typed into it", hint, Source(shown))
    if suffix not in (".pdf", ".json"):
        return None
    data = read_bytes(path, named_at)
    is_pdf = suffix == ".pdf"
    fields = _pdf_fields(data, Source(shown)) if is_pdf else _exported_fields(data, shown, report)
    if fields is None:
        return None
    return {name: text for name, text in fields.items() if isinstance(text, str) and text.strip()}


def _exported_fields(data: bytes, shown: str, report: Report) -> dict[str, object] | None:
    text = decoded(data, shown, report)
    try:
        objects = parse_objects(text)
    except KitError:
        if '"fields"' in text:
            raise
        return None
    if not objects or "fields" not in (export := objects[0]).data:
        return None
    if export.data.get("format") != EXPORT_FORMAT:
        what = f"this kitgen reads exports in format {EXPORT_FORMAT}"
        raise refusal(what, "Upgrade kitgen.", export.source(["format"]))
    if not isinstance(fields := export.data["fields"], dict):
        what = "the fields are not names with their texts"
        raise refusal(what, "Export the page again.", export.source(["fields"]))
    return {name: str(value) if type(value) is int else value for name, value in fields.items()}


def _pdf_fields(data: bytes, file: Source) -> dict[str, object]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        fields = PdfReader(BytesIO(data)).get_fields() or {}
        values = {name: field.value for name, field in fields.items()}
    except Exception as error:  # a damaged file can raise nearly anything in pypdf
        hint = "Save it again from your PDF reader, with no password."
        raise refusal(f"this PDF cannot be read ({error})", hint, file) from None
    if not values:
        hint = "Save the filled-in file, since printing to a PDF drops its fields."
        raise refusal("this PDF has no fields to type in", hint, file)
    return values
