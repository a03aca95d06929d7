"""A rulebook from files that are no game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from kitgen.document.parts import SheetFold
from kitgen.document.tree import Binding, Drawing, Part
from kitgen.kit.icons import with_icons
from kitgen.kit.job.options import Job, OutputOptions
from kitgen.kit.standalone.document import Result, job_for, save_document, target_for
from kitgen.kit.standalone.language import in_language, language_option
from kitgen.pieces.prose.book import MAX_COLUMNS, NO_COVER, Titling, make_book
from kitgen.pieces.prose.book_index import with_index
from kitgen.problems import Report, Source, refusal
from kitgen.sources.book.read import read_manuscript
from kitgen.sources.elements.images import checked_description
from kitgen.sources.images.read import read_image


@dataclass(frozen=True, kw_only=True)
class BookOptions:
    language: str | None = None
    title: str = ""
    breaks: bool = False
    index: bool = False
    cover: Path | None = None
    cover_description: str = ""
    cover_title: bool = True
    binding: Binding = field(default_factory=Binding)


def make_rulebook(
    paths: Sequence[Path], out: Path | None, book: BookOptions, options: OutputOptions
) -> Result:
    report, target = Report(), target_for(out, paths)
    part, job = rulebook_part(paths, book, job_for(target, options), report)
    document = part.alone(job.medium.labels.language)
    return save_document(document, target, job, report, is_named=bool(out))


def rulebook_part(
    paths: Sequence[Path], book: BookOptions, job: Job, report: Report
) -> tuple[Part, Job]:
    """The book, and the job in the book's language."""
    if not 1 <= book.binding.columns <= MAX_COLUMNS:
        what = f"a book cannot have {book.binding.columns} columns"
        raise refusal(what, f"Give 1 to {MAX_COLUMNS}.", Source("--columns"))
    manuscript = read_manuscript(paths, report, breaks=book.breaks)
    chapters = manuscript.chapters
    first = Source(chapters[0].parsed.sources[0].file)
    if all(each.is_blank for each in chapters):
        raise refusal("this file is empty", "Write the rules in it, and save it.", first)
    in_matter = (each.matter.get(key) for each in chapters for key in ("lang", "language"))
    stated = language_option(book.language) or next(filter(None, in_matter), None)
    passages = [passage for each in chapters for passage in each.passages]
    marked = next(filter(None, (each.marked_language for each in chapters)), "")
    job = in_language(job, stated, passages, first, report, marked)
    given = " ".join(book.title.split()) or manuscript.title
    is_one_sheet = book.binding.fold in get_args(SheetFold)
    has_none = book.cover == Path(NO_COVER)
    titling = Titling(
        given,
        manuscript.untitled,
        None if has_none else _art(book, report),
        manuscript.is_listed,
        not is_one_sheet,
        None if has_none or is_one_sheet else job.medium.theme.emblem,
        book.cover_title,
    )
    blocks, title = make_book(chapters, titling, job.medium.labels, report)
    if book.index:
        blocks = with_index(blocks, job.medium.labels)
    part = Part(title, "", blocks, "book", source=first, binding=book.binding)
    return with_icons(part, job.medium, report), job


def _art(book: BookOptions, report: Report) -> Drawing | None:
    if book.cover is None:
        return None
    place, words = Source("--cover"), " ".join(book.cover_description.split())
    description = checked_description(words, Source("--cover-description"), report)
    return Drawing(read_image(book.cover, report, place), description, source=place)
