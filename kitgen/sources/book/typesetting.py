"""Refuses the sources of typesetting programs, which would be printed as a mess of markup."""

import re
import shlex
from pathlib import Path

from kitgen.problems import KitError, Source, refusal

_LATEX = "LaTeX", "pandoc -s -f latex -t gfm {source} -o {made}", ".md"
_ASCIIDOC = "AsciiDoc", "asciidoctor {source} -o {made}", ".html"
_TYPST = "Typst", "pandoc -s -f typst -t gfm {source} -o {made}", ".md"
EPUB = "an EPUB", "pandoc -f epub {source} -o {made}", ".docx"  # which keeps its pictures
_BY_SUFFIX = {
    **dict.fromkeys((".tex", ".ltx", ".latex"), _LATEX),
    **dict.fromkeys((".adoc", ".asciidoc"), _ASCIIDOC),
    ".typ": _TYPST,
    ".rst": ("reStructuredText", "pandoc -s -f rst -t gfm {source} -o {made}", ".md"),
}
_BY_OPENING = {
    rb"(?:\s|%.*)*+\\documentclass\b": _LATEX,
    rb"= \S.*\n(?:.+\n){0,2}:[\w-]+:": _ASCIIDOC,
    rb"(?:\s|//.*)*+#(?:set \w+\(|import \"|show[ :].*(?:=>|\.with\())": _TYPST,
}


def refuse_typesetting(path: Path, data: bytes, shown: str) -> None:
    opened = (kind for opening, kind in _BY_OPENING.items() if re.match(opening, data[:4096]))
    if kind := _BY_SUFFIX.get(path.suffix.lower()) or next(opened, None):
        raise needs_converting(kind, shown)


def needs_converting(kind: tuple[str, str, str], shown: str) -> KitError:
    name, command, suffix = kind
    made = Path(shown).with_suffix(suffix)
    if made == Path(shown):
        made = made.with_stem(f"{made.stem}-converted")
    command = command.format(source=shlex.quote(shown), made=shlex.quote(str(made)))
    what = f"this is {name}, which kitgen does not read"
    return refusal(what, f"Convert it first: {command}", Source(shown))
