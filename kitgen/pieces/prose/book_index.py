"""A book's index: its headings, and the terms that it sets in bold."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, groupby

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.page_lists import BETWEEN_PLACES
from kitgen.document.tree import INDEX, Block, Blocks, Paragraph, Section, plain_text
from kitgen.document.words.labels import Labels
from kitgen.document.words.stems import plain_words, stems
from kitgen.pieces.prose.index_terms import bold_term, heading_term, heading_words

_MAX_DEFINITIONS = 4  # a term that opens more paragraphs is a label, as in a stat block
_MAX_HEADINGS = 20  # and so is a heading that is used more often
_MIN_ENTRIES_UNDER_LETTERS = 40


@dataclass(frozen=True)
class _Mention:
    term: str
    anchor: str
    under: str  # the heading that stands for a page's number where there are no pages
    kind: str = "heading"  # or "opening", if it opens a paragraph, or else "inline"


def with_index(blocks: Blocks, labels: Labels) -> Blocks:
    """The index is the last chapter."""
    gatherer = _Gatherer(labels)
    blocks = gatherer.marked(blocks, "")
    if not (entries := _entries(gatherer.mentions)):
        return blocks
    columns = tree.Columns((_under_letters(entries),))
    index = Section(tree.Heading((labels.index_title,)), (columns,), INDEX)
    *before, last = blocks
    if isinstance(last, Section) and not any(isinstance(each, Section) for each in before):
        return *before, replace(last, blocks=(*last.blocks, index))
    return *blocks, index


class _Gatherer:
    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        self.mentions: list[_Mention] = []
        self._anchors = (f"{INDEX}-{number}" for number in count(1))
        self._title: str | None = None

    def marked(self, blocks: Blocks, under: str) -> Blocks:
        """The same blocks, with an anchor wherever the index may lead."""
        return tuple(self._marked(block, under) for block in blocks)

    def _marked(self, block: Block, under: str) -> Block:
        match block:
            case Section():
                return self._section(block, under)
            case Paragraph():
                return self._paragraph(block, under)
            case tree.Note():
                return replace(block, blocks=self.marked(block.blocks, under))
            case tree.List():
                return replace(block, items=tuple(self.marked(b, under) for b in block.items))
            case tree.Columns():
                return replace(block, columns=tuple(self.marked(b, under) for b in block.columns))
        return block

    def _section(self, section: Section, under: str) -> Section:
        title = heading_words(section.heading.inlines, self._labels)
        anchor = section.anchor or next(self._anchors)
        if self._title is None:
            self._title = title = title or plain_text(section.heading.inlines)
        elif tree.is_listed(section) and (term := heading_term(title)):
            place = title if under in ("", self._title) else under
            self.mentions.append(_Mention(term, anchor, place))
        return replace(section, anchor=anchor, blocks=self.marked(section.blocks, title or under))

    def _paragraph(self, paragraph: Paragraph, under: str) -> Paragraph:
        inlines: list[tree.Inline] = []
        for inline in paragraph.inlines:
            if under and (term := bold_term(inline, self._labels)):
                kind = "inline" if plain_text(tuple(inlines)) else "opening"
                self.mentions.append(_Mention(term, anchor := next(self._anchors), under, kind))
                inlines.append(tree.Target(anchor))
            inlines.append(inline)
        return replace(paragraph, inlines=tuple(inlines))


def _entries(mentions: list[_Mention]) -> list[tuple[str, Paragraph]]:
    """In alphabetical order, each after the letters that it is sorted by."""
    alike: dict[tuple[str, ...], list[_Mention]] = defaultdict(list)
    for mention in mentions:
        if key := tuple(stems(_sorted_as(mention.term))):
            alike[key].append(mention)
    chosen = filter(None, map(_defining, alike.values()))
    entries = ((_sorted_as(own[0].term), Paragraph(tuple(_entry(own)), "small")) for own in chosen)
    return sorted(entries, key=lambda entry: entry[0])


def _defining(mentions: list[_Mention]) -> list[_Mention]:
    """Headings, or else paragraphs that it opens, or else the first that has it in bold."""
    if headings := [each for each in mentions if each.kind == "heading"]:
        return headings if len(headings) <= _MAX_HEADINGS else []
    openings = {each.under: each for each in reversed(mentions) if each.kind == "opening"}
    if len(openings) > _MAX_DEFINITIONS:
        return []
    return [each for each in mentions if each in openings.values()] or mentions[:1]


def _entry(mentions: list[_Mention]) -> Iterator[tree.Inline]:
    term = next((each.term for each in mentions if not each.term.isupper()), mentions[0].term)
    for number, mention in enumerate(mentions):
        yield BETWEEN_PLACES if number else f"{term}: "
        yield tree.Link(f"#{mention.anchor}", (mention.under,), to_page=True)


def _sorted_as(term: str) -> str:
    return " ".join(plain_words(term)).removeprefix("the ")


def _under_letters(entries: list[tuple[str, Paragraph]]) -> Blocks:
    """A long index has a heading for each letter, for a listener to move by."""
    if len(entries) < _MIN_ENTRIES_UNDER_LETTERS:
        return tuple(entry for _, entry in entries)
    blocks: list[Block] = []
    for letter, group in groupby(entries, lambda entry: entry[0][0]):
        own = tuple(entry for _, entry in group)
        blocks += [Section(tree.Heading((letter.upper(),)), own)] if letter.islower() else own
    return tuple(blocks)
