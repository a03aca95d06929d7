"""A seat's documents as web pages."""

import dataclasses
from collections.abc import Mapping

from msgspec.structs import replace

from kitgen.document.tree import Document, Listed
from kitgen.game.load import Game
from kitgen.kit.compose import reading_job
from kitgen.kit.seat_view import SeatView
from kitgen.problems import Report
from kitgen.writers.formats import render


def document_page(game: Game, own: SeatView, name: str) -> bytes:
    beside = tuple(
        Listed(each.title, (f"{n}.html",), n == name) for n, each in own.documents.items()
    )
    job, report = reading_job(game), Report()
    wanted = {name: replace(own.documents[name], beside=beside)}
    files = render(wanted, job.formats, dataclasses.replace(job.medium, is_served=True), report)
    report.stop_if_failed()
    return files[0].content


def rules_among(documents: Mapping[str, Document]) -> str | None:
    """The name of the rulebook, or else of the first document."""
    books = (name for name, each in documents.items() if each.parts[0].kind == "book")
    return next(books, None) or next(iter(documents), None)
