"""A rulebook from its chapters, with a title, a cover and contents added if need be."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import get_args

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.shapes import Group, Picture
from kitgen.document.geometry.units import Size
from kitgen.document.parts import SheetFold
from kitgen.document.tree import Blocks, Heading, Section, plain_text
from kitgen.document.words.labels import Labels
from kitgen.problems import Report, Source, refusal, suggest
from kitgen.sources.book.bold_names import head_bold_names
from kitgen.sources.book.chapter import Chapter, take_contents_marks
from kitgen.sources.book.titles import MAX_SURE_TOPS, is_title, names_a_section, says
from kitgen.sources.elements import repairs
from kitgen.sources.elements.element import Element
from kitgen.sources.elements.reader import read_elements

MAX_COLUMNS, NO_COVER = 4, "none"
_MIN_CHAPTERS_LISTED, _MIN_BOOK_WITH_CONTENTS = 3, 4000
_MIN_BOOK_WITH_COVER, _EMBLEM_SPACE = 4000, 0.14  # letters, and of its width on each side
_MAX_ENTRIES = 160
_CREDITS = "subtitle", "author", "date"
_SITE_KEYS = frozenset({"layout", "nav_order", "permalink", "sidebar_position"})


@dataclass(frozen=True)
class Titling:
    """`given` is a title that someone chose. `otherwise` stands in if the text has none."""

    given: str
    otherwise: str
    art: tree.Drawing | None = None  # for a cover
    is_listed: bool = False  # the files are a folder's chapters, so none of them holds the title
    adds_contents: bool = True  # if the book is long, though its text asks for none
    emblem: Picture | None = None  # the theme's, for the cover of a long book that has no art
    is_title_on_cover: bool = True

    def for_length(self, letters: int) -> "Titling":
        """A few pages need no cover."""
        if self.art or not self.emblem or letters < _MIN_BOOK_WITH_COVER:
            return self
        width, height = self.emblem.size
        spaced = Group(self.emblem.shapes, (width * _EMBLEM_SPACE, height * _EMBLEM_SPACE))
        whole = Size(*(side * (1 + 2 * _EMBLEM_SPACE) for side in self.emblem.size))
        art = tree.Drawing(Picture(whole, (spaced,)), tree.DECORATION)
        return dataclasses.replace(self, art=art, is_title_on_cover=True)


def fold_named(name: str, source: Source) -> SheetFold:
    folds: tuple[SheetFold, ...] = get_args(SheetFold)
    for fold in folds:
        if fold == name.strip().lower():
            return fold
    raise refusal(f'"{name}" is not a fold', suggest(name, folds), source)


def binding_of(
    columns: int,
    fold: SheetFold | None,
    source: Source | None,
    *,
    facing: bool,
    booklet: bool,
    may_shrink: bool = True,
) -> tree.Binding:
    """`source` is where the fold is asked for."""
    if fold and (booklet or facing):
        other = "be a booklet" if booklet else "have facing pages"
        what = f"a {fold} is one sheet, so it cannot {other}"
        raise refusal(what, "Keep one of the two.", source)
    return tree.Binding(columns, facing or booklet, "booklet" if booklet else fold, may_shrink)


def make_book(
    chapters: Sequence[Chapter], titling: Titling, labels: Labels, report: Report
) -> tuple[Blocks, str]:
    """The book and its title."""
    for chapter in chapters if len(chapters) > 1 else ():
        root = chapter.parsed.root
        if "title" in chapter.matter and not root.find("h1"):
            root.children.insert(0, Element("h1", 0, {}, [str(chapter.matter["title"])]))
    files = [chapter.parsed for chapter in chapters]
    marked = [file for file in files if take_contents_marks(file.root)]
    for file in files:
        head_bold_names(file.root)
    blocks = read_elements(files, report, labels)
    opening = files[0].sources[0]
    start = opening if opening.page else Source(opening.file, 1)
    titling = titling.for_length(length := sum(len(file.root.text) for file in files))
    blocks, title = with_title(blocks, chapters[0].matter, titling, start, report)
    if marked or (length >= _MIN_BOOK_WITH_CONTENTS and titling.adds_contents):
        blocks = _with_contents(blocks, labels)
    return blocks, title


def with_title(
    blocks: Blocks, matter: Mapping[str, str], titling: Titling, start: Source, report: Report
) -> tuple[Blocks, str]:
    tops = [n for n, b in enumerate(blocks) if isinstance(b, Section) and b.written_level == 1]
    at, first = next(((n, b) for n, b in enumerate(blocks) if isinstance(b, Section)), (0, None))
    sections = [block for block in blocks if isinstance(block, Section)]
    own = plain_text(first.heading.inlines) if first and at in tops else ""
    is_for_a_menu = own and not _SITE_KEYS.isdisjoint(matter)
    given = titling.given or ("" if is_for_a_menu else matter.get("title", ""))
    if first and (says(own, given) if given else _opens_with_title(sections, titling)):
        title = given or plain_text(first.heading.inlines)
        if len(tops) > MAX_SURE_TOPS and not (given or says(title, titling.otherwise)):
            report.add(repairs.GUESSED_TITLE.at(first.source, f'"{title}"'))
        before, after = blocks[:at], blocks[at + 1 :]
    else:
        if not (given or titling.is_listed):
            report.add(repairs.NO_TITLE.at(start, f'"{titling.otherwise}"'))
        # The title takes in whatever comes before the first top heading.
        end, title = min(tops, default=len(blocks)), given or titling.otherwise
        first = Section(Heading((title,), source=start), blocks[:end], "-title")
        before, after = (), blocks[end:]
    credits: Blocks = tuple(
        tree.Paragraph((matter[key],), "lead" if key == "subtitle" else "body", source=start)
        for key in _CREDITS
        if matter.get(key)
    )
    if titling.art:
        leads = tuple(takewhile(_is_lead, first.blocks))
        art, has_title = titling.art, titling.is_title_on_cover
        cover = tree.Cover(art, credits + leads, has_title, source=art.source or start)
        return (replace(first, blocks=(cover, *before, *first.blocks[len(leads) :])), *after), title
    return (*before, replace(first, blocks=credits + first.blocks), *after), title


def _opens_with_title(sections: Sequence[Section], titling: Titling) -> bool:
    first, tops = sections[0], [plain_text(each.heading.inlines) for each in sections]
    if titling.is_listed:
        return False
    if first.written_level != 1:  # a lesser heading will do, if all the others stand under it
        has_sections = any(isinstance(block, Section) for block in first.blocks)
        return len(sections) == 1 and has_sections and not names_a_section(tops[0])
    paragraphs = (block for block in first.blocks if isinstance(block, tree.Paragraph))
    prose = " ".join(plain_text(each.inlines) for each in paragraphs)
    return is_title(tops, titling.otherwise, prose, is_bare=not first.blocks)


def _is_lead(block: tree.Block) -> bool:
    return isinstance(block, tree.Paragraph) and block.role == "lead"


def _with_contents(blocks: Blocks, labels: Labels) -> Blocks:
    chapters = tree.chapters(_listing(blocks, 1, labels))
    entries = sum(1 + sum(isinstance(block, Section) for block in each.blocks) for each in chapters)
    depth = 2 if len(chapters) < entries <= _MAX_ENTRIES else 1
    if (entries if depth > 1 else len(chapters)) < _MIN_CHAPTERS_LISTED:
        return blocks
    return _listing(blocks, depth, labels)


def _listing(blocks: Blocks, depth: int, labels: Labels) -> Blocks:
    contents = Section(Heading((labels.contents,)), (tree.TableOfContents(depth),), "-contents")
    at, first = next((n, block) for n, block in enumerate(blocks) if isinstance(block, Section))
    sections = (n for n, block in enumerate(first.blocks) if isinstance(block, Section))
    inner = next(sections, len(first.blocks))
    first = replace(first, blocks=(*first.blocks[:inner], contents, *first.blocks[inner:]))
    return (*blocks[:at], first, *blocks[at + 1 :])
