"""The one table of formats. A writer is imported only when its format is asked for."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, get_args

from msgspec import Struct

from kitgen.document.medium import Medium
from kitgen.document.parts import Fold
from kitgen.document.tree import Document
from kitgen.problems import Problem, Report, Source, refusal, suggest
from kitgen.writers.output_file import OutputFile

Documents = Mapping[str, Document]  # by the stem of their files' names
Advance = Callable[[float], None]  # is told each further share of the work that is done
FOLDED_ENDINGS = tuple(f"-{fold}.pdf" for fold in get_args(Fold))


class Format(Struct, frozen=True):
    """`module` has `write(document, medium, report)`, which gives the bytes of one file.

    One that `has_memo` is also given its module's `Memo(medium)`, which keeps what documents share.
    One that `names_its_files` has `write_files(documents, medium, report, advance)` instead.
    """

    name: str
    module: str
    index_order: int | None = None  # where the index lists it among a document's files, if at all
    by_default: bool = False
    has_memo: bool = False
    names_its_files: bool = False
    needs_more: bool = False  # than kitgen alone, which its `ensure_available(medium)` looks for
    made_from: str = ""  # what a kit must have for there to be any file
    effort: int = 1  # roughly, for the progress bar
    touch: tuple[str, str] | None = None  # a pattern of its files, and the label for what they are
    endings: str = ""  # a regex for what follows a document's name in its files', if not `.<name>`

    def function(self, name: str) -> Any:
        return resolve_name(f"kitgen.writers.{self.module}:{name}")

    def write(
        self, documents: Documents, medium: Medium, report: Report, advance: Advance
    ) -> Iterator[OutputFile]:
        if self.names_its_files:
            yield from (
                files := [*self.function("write_files")(documents, medium, report, advance)]
            )
            if self.made_from and not files:
                what = f"nothing here has {self.made_from}, so there are no {self.name} files"
                report.add(
                    Problem(what, "Leave that format out.", Source("--format"), warning=True)
                )
            return
        write = self.function("write")
        if self.has_memo:
            write = partial(write, memo=self.function("Memo")(medium))
        for name, document in documents.items():
            with report.attempt():
                yield OutputFile(f"{name}.{self.name}", write(document, medium, report))
            advance(1 / len(documents))


_several = partial(Format, names_its_files=True, needs_more=True, effort=10)
_raised = partial(_several, made_from="a board, a track or counters that can be raised")
_virtual = partial(_several, made_from="a deck, a board, a track or counters")
FORMATS = {
    each.name: each
    for each in (
        Format(
            "pdf",
            "pdf.writer",
            2,
            by_default=True,
            names_its_files=True,
            effort=8,
            endings="|".join(map(re.escape, (".pdf", *FOLDED_ENDINGS))),
        ),
        Format("html", "html.page", 1, by_default=True, has_memo=True),
        Format("txt", "text", 3, by_default=True, has_memo=True),
        Format("epub", "epub", 4),
        Format("brf", "braille.writer", 5, needs_more=True),
        Format("md", "markdown.writer", names_its_files=True, endings=r"\.md|-picture-\w+\.\w+"),
        _several("png", "png", effort=30, endings=r"-(page|card)-\d+(-.*)?\.png|-quantities\.csv"),
        _raised(
            "swell",
            "tactile.swell",
            touch=("*swell*.pdf", "about_swell"),
            endings=r"-swell(\.pdf|-\d+\.svg)",
        ),
        _several(
            "labels",
            "tactile.labels",
            made_from="cards",
            touch=("*-labels.*", "about_labels"),
            endings=r"-labels\.(pdf|brf)",
        ),
        _raised("3mf", "tactile.three_mf", touch=("*.3mf", "about_prints"), endings=r"-.+\.3mf"),
        _raised("stl", "tactile.stl", touch=("*.stl", "about_prints"), endings=r"-.+\.stl"),
        _virtual("tts", "virtual.tabletop_simulator", endings=r"\.tts\.json|-tts-\w+-\d+\.png"),
        _virtual("vtt", "virtual.virtual_tabletop"),
    )
}


def pieces_of(documents: Documents) -> Documents:
    """Without the collated kit, which only repeats the others, unless it is all that there is."""
    return {name: each for name, each in documents.items() if not each.is_collated} or documents


def chosen_formats(names: Sequence[str], medium: Medium) -> tuple[Format, ...]:
    """Refuses, before any work is done, one that needs something which is not installed."""
    chosen = [
        each for each in FORMATS.values() if each.name in names or (each.by_default and not names)
    ]
    for each in chosen:
        if each.needs_more:
            each.function("ensure_available")(medium)
    return tuple(chosen)


def render(
    documents: Documents,
    formats: Iterable[Format],
    medium: Medium,
    report: Report,
    advance: Advance = lambda share: None,
) -> list[OutputFile]:
    """Each document in each format, in memory."""
    formats = list(formats)

    def advance_in(each: Format, share: float) -> None:
        advance(share * each.effort / sum(other.effort for other in formats))

    return [
        file
        for each in formats
        for file in each.write(documents, medium, report, partial(advance_in, each))
    ]


def format_of(path: Path) -> str:
    """The format that a file's extension asks for."""
    extension = Path(re.sub(r"(?i)(?<=\.tts)\.json$", "", path.name)).suffix.lower()[1:]
    if extension not in FORMATS:
        what = f'the extension of "{path.name}" names no edition'
        raise refusal(what, suggest(extension, FORMATS), Source("--out"))
    return extension
