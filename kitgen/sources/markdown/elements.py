"""A tree of elements, built from Markdown's tags and from raw HTML as people write it."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser

_MAX_DEPTH = 80


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


HEADINGS = _names("h1 h2 h3 h4 h5 h6")
BLOCKS = HEADINGS | _names(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form head header hr html legend li main menu nav ol p pre section
    summary table tbody td tfoot th thead title tr ul"""
)
_VOID = _names("area base br col embed hr img input link meta param source track wbr")
# Anything else in angle brackets is taken for text, such as "<your name>".
_KNOWN = (
    BLOCKS
    | _VOID
    | _names(
        """a abbr acronym audio b bdi bdo big button canvas cite code colgroup data del dfn em font
    i iframe ins kbd label map mark noscript object option picture q rp rt ruby s samp script
    select small span strike strong style sub sup svg path g template textarea time tt u var
    video"""
    )
)
# These need no closing tag, or are too common as markup to be meant as words.
_NEVER_WORDS = _names("b br dd dt em hr i li ol p strong tbody td tfoot th thead tr u ul wbr")
_CELLS = _names("td th caption")
# What an opening tag closes, and the tags past which it does not look.
_IMPLIED_ENDS: Mapping[str, tuple[frozenset[str], frozenset[str]]] = {
    "li": (_names("li"), _names("ul ol table")),
    **dict.fromkeys(("dt", "dd"), (_names("dt dd"), _names("dl table"))),
    **dict.fromkeys(("td", "th"), (_CELLS, _names("tr table"))),
    "tr": (_CELLS | {"tr"}, _names("table")),
    **dict.fromkeys(
        ("thead", "tbody", "tfoot"), (_CELLS | _names("tr thead tbody tfoot"), _names("table"))
    ),
    "a": (_names("a"), BLOCKS),
}


@dataclass(eq=False, slots=True)
class Element:
    """`line` counts from 0. A `raw` element was written as HTML."""

    tag: str
    line: int
    attributes: Mapping[str, str] = field(default_factory=dict)
    raw: bool = False
    children: list["Element | str"] = field(default_factory=list)

    def walk(self) -> Iterator["Element"]:
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += [child for child in reversed(element.children) if not isinstance(child, str)]

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)


class TreeBuilder(HTMLParser):
    """Raw tags never close what Markdown opened, and Markdown closes whatever they leave open."""

    def __init__(self, closed: Container[str]) -> None:
        """`closed` holds the tags that the text closes somewhere."""
        super().__init__()
        self._closed = closed
        self.root = Element("body", 0)
        self.line = 0
        self._open = [self.root]
        self._too_deep = 0  # Markdown tags that were not opened, and must not be closed

    def open(self, tag: str, attributes: Mapping[str, str] | None = None) -> None:
        if len(self._open) > _MAX_DEPTH:
            self._too_deep += 1
        else:
            self._open.append(self.add(tag, attributes))

    def shut(self) -> None:
        if self._too_deep:
            self._too_deep -= 1
            return
        while self._open.pop().raw:
            pass

    def add(self, tag: str, attributes: Mapping[str, str] | None = None) -> Element:
        element = Element(tag, self.line, attributes or {})
        self._open[-1].children.append(element)
        return element

    def handle_data(self, data: str) -> None:
        children = self._open[-1].children
        if children and isinstance(children[-1], str):
            children[-1] += data
        elif data:
            children.append(data)

    def add_html(self, html: str) -> None:
        self.reset()
        try:
            self.feed(html)
            unread = self.rawdata
        except AssertionError:  # Python's parser gives up on some "<![" sections
            unread = html
        self.handle_data(unescape(unread))

    def add_tag(self, html: str) -> None:
        """A tag within a sentence. One like `<object>` that is never closed is a placeholder."""
        name = html[1:-1].lower()
        if name.isalpha() and name not in _NEVER_WORDS and name not in self._closed:
            self.handle_data(html)
        else:
            self.add_html(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in _KNOWN:
            self.handle_data(self.get_starttag_text() or "")
            return
        self._close_raw(*_IMPLIED_ENDS.get(tag, (frozenset(), frozenset())), outermost=True)
        if tag in BLOCKS:
            self._close_raw(_names("p"), BLOCKS)
        element = self.add(tag, {name: value or "" for name, value in attrs})
        element.raw, element.line = True, self.line + self.getpos()[0] - 1
        if tag not in _VOID and len(self._open) <= _MAX_DEPTH:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _KNOWN:
            self.handle_data(f"</{tag}>")
        elif tag not in _VOID:
            self._close_raw(HEADINGS if tag in HEADINGS else frozenset([tag]), _names("table"))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag in _KNOWN:
            self.handle_endtag(tag)

    def unknown_decl(self, data: str) -> None:
        self.handle_data(data.removeprefix("CDATA["))

    def _close_raw(
        self, tags: frozenset[str], stops: frozenset[str], outermost: bool = False
    ) -> None:
        found = None
        for depth in range(len(self._open) - 1, 0, -1) if tags else ():
            element = self._open[depth]
            if element.raw and element.tag in tags:
                found = depth
                if not outermost:
                    break
            elif not element.raw or element.tag in stops:
                break
        if found:
            del self._open[found:]
