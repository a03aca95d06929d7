"""Some of a deck's cards: those that are named, or those that have changed."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.document.fingerprints import PDF_KEY, Fingerprints
from kitgen.document.tree import Document, Panel, Part, Sheets
from kitgen.kit.options import Job
from kitgen.pieces.cards.dealing import dealt
from kitgen.pieces.cards.names import cards_named
from kitgen.problems import NothingToDoError, Problem, Source, blaming, refusal
from kitgen.sources.files import display_path
from kitgen.writers.formats import Documents

REPRINT = "reprint"


def reprinted(documents: Documents, job: Job, whole: Callable[[str], Path]) -> Documents:
    """`whole` gives the PDF in which a document was last built with all its cards."""
    every = [card for document in documents.values() for card in document.cards]
    with blaming(Source("--card")):
        named = {id(card) for name in job.options.cards for card in cards_named(name, every)}
    fingerprints, chosen = Fingerprints(job.medium.theme), {}
    for name, document in documents.items():
        wanted = set(named)
        if job.options.changed:
            printed = _printed_cards(whole(name))
            if not printed:
                what = f"no deck was built as {display_path(whole(name))}, so nothing has changed"
                raise refusal(what, "Build the whole deck as a PDF first.", Source("--changed"))
            wanted |= {id(card) for card in document.cards if fingerprints.of(card) not in printed}
        if (some := _with_only(document, wanted)).bundles:
            chosen[name] = some
    if not chosen:
        raise NothingToDoError(Problem("No card differs from the last full build"))
    return chosen


def _printed_cards(pdf: Path) -> set[str]:
    """The fingerprints of its cards. There are none in a file that is missing, or is no deck."""
    if not pdf.is_file():
        return set()
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        with PdfReader(pdf) as reader:
            marks: bytes = reader.root_object[f"/{PDF_KEY}"].get_data()  # type: ignore[attr-defined]
    except Exception:  # another program may have saved it, in any state
        return set()
    return set(marks.decode(errors="replace").split())


def _with_only(document: Document, wanted: set[int]) -> Document:
    def thinned(part: Part) -> Part:
        decks = (
            dealt(cards, sheets.printing, sheets.source)
            for sheets in part.body
            if isinstance(sheets, Sheets) and sheets.printing and (cards := chosen(sheets.panels))
        )
        return replace(part, body=tuple(decks))

    def chosen(cards: Sequence[Panel]) -> list[Panel]:
        return [card for card in cards if id(card) in wanted]

    bundles = (
        replace(bundle, parts=tuple(part for part in map(thinned, bundle.parts) if part.body))
        for bundle in document.bundles
    )
    return replace(document, bundles=tuple(bundle for bundle in bundles if bundle.parts))
