"""References to pages and notes, whose numbers change when a document is set anew."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from urllib.parse import quote, unquote

from kitgen.document.page_marks import TYPED_PAGE
from kitgen.problems import Report, Source
from kitgen.sources.elements import repairs
from kitgen.sources.elements.element import HEADINGS, Element, has_tag
from kitgen.sources.office.markup import Line

# Tags that stand until the whole document has been read.
TO_PAGE, TO_PLACE, TO_NOTE, TO_ITEM = "to-page", "to-place", "to-note", "to-item"
INDEXED, ENTRY = "indexed", "index-entry"
TEXT_BLOCKS = HEADINGS | {"p", "li", "title"}

_MAX_NAME = 60
_RELATIVE_PAGE = re.compile(r"(\D*)\d+(\D*)")  # such as "on page 7"
_OUTLINE_NAME = re.compile(r"(\d{1,9})\.(?:\d+\.)*+(.+)")
_ROMAN = re.compile(r"(?i)[ivxlc]+")
_ENTRY_PAGES = re.compile(r"(?:\t|, ?)[ \t]*\d[\d,;\t \-\u2013f.]{0,400}$")
_TYPED = repairs.to_review(
    "a typed page number is printed as it is, though the pages are new",
    "If it means a page of this book, insert a cross-reference in its place.",
)
_DEAD = repairs.to_review(
    'a page reference leads to nothing that is printed, so its number is "?"',
    "Correct it or remove it.",
)


def refer_to_page(line: Line, start: int, name: str) -> None:
    """Replaces the number in the runs from `start`. Words such as "below" stay."""
    if not line.runs[start:]:
        return
    old, kind = line.text(start).strip(), line.runs[start][0]
    around = _RELATIVE_PAGE.fullmatch(old)
    if around or not old.isalpha() or _ROMAN.fullmatch(old):
        before, after = around.groups() if around else ("", "")
        reference = line.element(TO_PAGE, name=name)
        line.runs[start:] = [(kind, before), (kind, reference), (kind, after)]


def refer_to_own_page(line: Line, start: int) -> None:
    refer_to_page(line, start, name := f"page-{line.number}-{start}")
    line.mark("a", id=name)


def mark_index(blocks: Iterable[Element | str]) -> None:
    """Says that these paragraphs are entries of an index, or of a list of figures."""
    for block in blocks:
        if has_tag(block, *TEXT_BLOCKS):
            block.children.append(Element(ENTRY, block.line))


def same_words(text: str) -> str:
    return "".join(text.casefold().split())


@dataclass
class _Place:
    name: str  # for an edition without pages
    number: str  # of the item or heading that it is in
    note: str = ""  # the next that is cited


def resolve(root: Element, sources: Sequence[Source], report: Report) -> None:
    _renew_indexes(root)
    elements = list(root.walk())
    places = _places(elements)
    _follow_renumbered_headings(elements, places)
    if any(each.get("href") == "#_top" for each in elements):
        root.children.insert(0, Element("a", 0, {"id": "_top"}))
    for each in elements:
        if each.tag in TEXT_BLOCKS and (typed := _typed_page(_own_words(each))):
            report.add(_TYPED.at(sources[each.line], f'"{typed}"'))
        elif each.tag == "a" and each.find(TO_PAGE):
            each.tag = "span"  # links do not nest
        elif each.tag in (TO_PAGE, TO_PLACE, TO_NOTE, TO_ITEM):
            if place := places.get(each.get("name")):
                _link(each, place)
            elif each.tag == TO_PAGE:
                report.add(_DEAD.at(sources[each.line]))
                each.tag, each.children = "span", ["?"]


def _follow_renumbered_headings(elements: Iterable[Element], places: Collection[str]) -> None:
    """Writer names a heading as "2.1.Ties". If the number is old, it takes the nearest "Ties"."""
    by_words: dict[str, list[re.Match[str]]] = {}
    for named in filter(None, map(_OUTLINE_NAME.fullmatch, places)):
        by_words.setdefault(same_words(named[2]), []).append(named)
    for each in elements:
        path, _, name = unquote(each.get("href")).partition("#")
        if path or name in places or not (old := _OUTLINE_NAME.fullmatch(name)):
            continue
        if alike := by_words.get(same_words(old[2])):
            distances = [abs(int(new[1]) - int(old[1])) for new in alike]
            each.attributes = {"href": f"#{quote(alike[distances.index(min(distances))][0])}"}


def _places(elements: Iterable[Element]) -> dict[str, _Place]:
    places: dict[str, _Place] = {}
    waiting: list[_Place] = []
    section = block = number = ""
    for each in elements:
        if each.tag in TEXT_BLOCKS:
            block = each.text
            section = block if each.tag in HEADINGS and block.strip() else section
            number = each.get("marker") or each.get("number")
        if "id" in each.attributes:
            waiting.append(places.setdefault(each.get("id"), _Place(section or block, number)))
        while waiting and each.tag == "footnote-link":
            waiting.pop().note = each.get("name")
    return places


def _link(reference: Element, place: _Place) -> None:
    kind, name = reference.tag, reference.get("name")
    reference.tag, reference.attributes = "a", {"href": f"#{quote(name)}"}
    if kind == TO_PAGE:
        words = " ".join(place.name.split()) or name
        short = words if len(words) <= _MAX_NAME else f"{words[:_MAX_NAME]}…"
        reference.attributes["data-page"] = ""
        reference.children = [f"“{short}”"]
    elif kind == TO_NOTE and place.note:
        reference.tag, reference.attributes = "footnote-link", {"name": place.note}
        reference.children = []
    elif kind == TO_ITEM:  # Word keeps the old number until it is asked to update it
        for number in place.number, place.number.rstrip("."):
            if _form(number) == _form(reference.text.strip("\u200e\u200f")):
                reference.children = [number]


def _form(number: str) -> str:
    """What 2.1(b) and 10.3(c) have in common."""
    return re.sub(r"[a-z]+", "a", re.sub(r"[A-Z]+", "A", re.sub(r"\d+", "1", number)))


def _typed_page(words: str) -> str:
    """Numbers are quicker to find than the words for a page."""
    for number in re.finditer(r"\d+", words):
        if typed := TYPED_PAGE.search(words, max(number.start() - 10, 0), number.end() + 4):
            return typed[0]
    return ""


def _own_words(element: Element) -> str:
    """Without those of the blocks within it."""
    own = (child for child in element.children if not has_tag(child, *TEXT_BLOCKS))
    return "".join(child if isinstance(child, str) else _own_words(child) for child in own)


def _renew_indexes(root: Element) -> None:
    """An entry is given the pages of its term's marks, or else of the caption with its words."""
    blocks = root.find(*TEXT_BLOCKS)
    entries = dict.fromkeys(b for b in blocks if b.within(ENTRY))
    if not entries:
        return
    marks: dict[str, list[Element]] = {}
    for mark in root.find(INDEXED):
        marks.setdefault(same_words(mark.get("term")), []).append(mark)
    captions = {same_words(_own_words(b)): [b] for b in reversed(blocks) if b not in entries}
    numbers = count()
    for entry in entries:
        if not (old := _ENTRY_PAGES.search(entry.text)):
            continue
        term = entry.text[: old.start()]
        entry.children = [term]
        for place in marks.get(same_words(term)) or captions.get(same_words(term)) or ():
            name = f"index-{next(numbers)}"
            place.children.insert(0, Element("a", place.line, {"id": name}))
            entry.children += [", ", Element(TO_PAGE, entry.line, {"name": name})]
        if len(entry.children) == 1:
            entry.children += [", ", Element(TO_PAGE, entry.line)]
