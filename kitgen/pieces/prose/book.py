"""A rulebook from plain Markdown files, with a title and contents added if need be."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.document import tree
from kitgen.document.labels import Labels
from kitgen.document.tree import Blocks, Heading, Section, plain_text
from kitgen.problems import Report, Source, refusal
from kitgen.sources.files import Written
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.markdown import Markdown, parse_markdown, repairs
from kitgen.sources.markdown.front_matter import split_front_matter

_MIN_CHAPTERS_LISTED, _MIN_BOOK_WITH_CONTENTS = 3, 4000
_MAX_ENTRIES = 160
_MAX_TITLES = 2  # with more top headings than this, the first is a chapter like the rest
_TOP_HEADING = re.compile(r"^ {0,3}(#(?!#)|=+ *$)|<h1", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Book:
    title: str
    language: Written | None
    blocks: Blocks


def title_from(path: Path) -> str:
    words = re.sub(r"[_\-\s]+", " ", path.stem).strip() or path.name
    return words[:1].upper() + words[1:]


def read_book(
    texts: Sequence[tuple[Written, ImageFolder]], untitled: str, labels: Labels, report: Report
) -> Book:
    """`untitled` is the title if neither the front matter nor a top heading gives one."""
    files, matter = [], list[dict[str, Written]]()
    for text, images in texts:
        if "\0" in text[:4096] and text.count("\0") > 8:
            raise refusal(
                "this is not a text file", "Save it as Markdown.", Source(text.source.file)
            )
        entries, body = split_front_matter(text, report)
        if len(texts) > 1 and "title" in entries and not _TOP_HEADING.search(body):
            body = Written(f"# {entries['title']}\n{body}", body.source.below(-1))
        matter.append(entries)
        lines = range(body.count("\n") + 1)
        files.append(Markdown(body, [body.source.below(n) for n in lines], images=images))
    blocks = parse_markdown(files, report, labels)
    start = Source(files[0].sources[0].file, 1)
    blocks, title = with_title(blocks, matter[0], untitled, start, report)
    if sum(len(file.text) for file in files) >= _MIN_BOOK_WITH_CONTENTS:
        blocks = _with_contents(blocks, labels)
    language = next((m[key] for m in matter for key in ("lang", "language") if m.get(key)), None)
    return Book(title, language, blocks)


def with_title(
    blocks: Blocks,
    matter: Mapping[str, str],
    untitled: str,
    start: Source,
    report: Report,
) -> tuple[Blocks, str]:
    sections = [block for block in blocks if isinstance(block, Section)]
    first, given = sections[0] if sections else None, matter.get("title", "")
    own = plain_text(first.heading.inlines) if first else ""
    credits = tuple(
        tree.Paragraph((matter[key],), "lead" if key == "subtitle" else "body", source=start)
        for key in ("subtitle", "author", "date")
        if matter.get(key)
    )
    are_chapters = sum(section.written_level == 1 for section in sections) > _MAX_TITLES
    if (
        first
        and first.written_level == 1
        and given.casefold() in own.casefold()
        and (given or not are_chapters)
    ):
        return tuple(
            replace(b, blocks=credits + first.blocks) if b is first else b for b in blocks
        ), given or own
    if not given:
        report.add(repairs.NO_TITLE.at(start))
    # The title takes in whatever comes before the first top heading.
    tops = (
        n
        for n, block in enumerate(blocks)
        if isinstance(block, Section) and block.written_level == 1
    )
    end = next(tops, len(blocks))
    title = Section(Heading((given or untitled,), source=start), credits + blocks[:end], "-title")
    return (title, *blocks[end:]), given or untitled


def _with_contents(blocks: Blocks, labels: Labels) -> Blocks:
    chapters = tree.chapters(blocks)
    entries = sum(1 + sum(isinstance(block, Section) for block in each.blocks) for each in chapters)
    depth = 2 if len(chapters) < entries <= _MAX_ENTRIES else 1
    if (entries if depth > 1 else len(chapters)) < _MIN_CHAPTERS_LISTED:
        return blocks
    contents = Section(Heading((labels.contents,)), (tree.Contents(depth),), "-contents")
    at, first = next((n, block) for n, block in enumerate(blocks) if isinstance(block, Section))
    inner = next(
        (n for n, b in enumerate(first.blocks) if isinstance(b, Section)), len(first.blocks)
    )
    first = replace(first, blocks=(*first.blocks[:inner], contents, *first.blocks[inner:]))
    return (*blocks[:at], first, *blocks[at + 1 :])
