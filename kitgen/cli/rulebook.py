"""`kitgen rulebook`."""

import shlex
from os.path import exists
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kitgen.cli import options as opt
from kitgen.cli.terminal import summarise
from kitgen.problems import Source, refusal


def rulebook(
    files: Annotated[
        list[Path],
        Argument(
            help="Markdown, DOCX, ODT, PDF, HTML or text files in order, a folder, or a SUMMARY.md."
        ),
    ],
    out: opt.OutFile = None,
    lang: opt.Language = None,
    title: Annotated[str, Option(metavar="TEXT", help="By default, the first # line.")] = "",
    breaks: Annotated[bool, Option("--breaks", help="Keep single line breaks.")] = False,
    index: Annotated[
        bool, Option("--index", help="Add an index of headings and bold terms.")
    ] = False,
    columns: Annotated[int, Option(metavar="N", help="Flow the text through columns.")] = 1,
    cover: Annotated[
        Path | None, Option(metavar="IMAGE", help="Add a cover with this art, or none.")
    ] = None,
    cover_description: Annotated[
        str, Option(metavar="TEXT", help="What the cover's art shows, for a listener.")
    ] = "",
    cover_title: Annotated[
        bool, Option(help="Without the title, the cover's art fills its page.")
    ] = True,
    facing: Annotated[bool, Option("--facing", help="Mirror left and right pages.")] = False,
    booklet: Annotated[
        bool, Option("--booklet", help="Add a PDF to fold and staple. Try it with --paper a5.")
    ] = False,
    fold: Annotated[
        str | None,
        Option(metavar="KIND", help="zine or trifold: add a PDF of one sheet, to fold."),
    ] = None,
    *,
    output: opt.Output,
) -> None:
    """Make an accessible rulebook from Markdown, Word, a web page or a PDF.

    Example: kitgen rulebook rules.docx --paper a5 --cover art.jpg --booklet
    """
    from kitgen.kit.standalone.rulebook import BookOptions, make_rulebook
    from kitgen.pieces.prose.book import binding_of, fold_named

    if out is None:
        _refuse_forgotten_out(files)
    option = Source("--fold")
    kind = None if fold is None else fold_named(fold, option)
    book = BookOptions(
        language=lang,
        title=title,
        breaks=breaks,
        index=index,
        cover=cover,
        cover_description=cover_description,
        cover_title=cover_title,
        binding=binding_of(columns, kind, option, facing=facing, booklet=booklet),
    )
    summarise(make_rulebook(files, out, book, output))


def _refuse_forgotten_out(files: list[Path]) -> None:
    """The last name is an edition that is not there yet, or that has the name of a source."""
    from kitgen.writers.formats import FORMATS

    *sources, last = files
    suffix = last.suffix.lower()
    if not sources or suffix[1:] not in FORMATS:
        return
    command = shlex.join(["kitgen", "rulebook", *map(str, sources), "--out", str(last)])
    is_like_a_chapter = any(each.suffix.lower() == suffix for each in sources)
    if not exists(last):  # noqa: PTH110 (it takes any name)
        if suffix == ".pdf" or not is_like_a_chapter:
            raise refusal(f'there is no file "{last}" to read', f"To write it, run: {command}")
    elif not is_like_a_chapter and any(each.stem == last.stem for each in sources):
        hint = f"To read it as a chapter, give --out another name. To write it, run: {command}"
        raise refusal(f'"{last}" looks like the file to write, but has no --out before it', hint)
