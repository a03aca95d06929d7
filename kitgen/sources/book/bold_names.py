"""Makes a heading of each bold line that names something, such as a monster or a spell."""

import re
from collections.abc import Iterator

from kitgen.sources.book.titles import names_a_section
from kitgen.sources.elements.element import BLOCKS, GUESSED, HEADINGS, Element, has_tag, names

_Nodes = list[Element | str]
_BOLD = "strong", "b"
_HOLDERS = names("article aside blockquote center container details div main section")
_MAX_LENGTH, _MAX_WORDS = 60, 8
_MAX_PLAIN_WORDS = 3  # a longer name has capitals
_MAX_JOINING_WORD = 4  # letters, as in "from"
_MIN_STATS = 3
_NOT_IN_A_NAME = re.compile(r"[:;=+<>!?\uff1a\uff01\uff1f]|[.,…。][\"'\u2019”)]*$|^[(\[\"“]")
_SENTENCE_WORDS = names(
    """you your we never always not don't cannot can't must should may is are if when please
    remember vous jamais nicht niemals nunca"""
)
ASIDE_LABEL = re.compile(
    r"(?i)((designer'?s? |gm |side )?notes?|(for )?examples?|tips?|hints?|warning|caution|important"
    r"|reminder|exception|attention|or|and|exemple|remarque|beispiel|hinweis|achtung|nota|ejemplo"
    r"|stats|statistics|figure|fig\.)( \d+)?"
)
_STAT = re.compile(r"\b[A-Z]{2,3}:? [+-]?\d+|\b\d+ ?[A-Z]{2,3}\b")
_STAT_LABEL = re.compile(r"[A-Z]{2,3}|(?i:sav(es|ing throws)|abilit(ies|y scores)|attributes)")


def head_bold_names(root: Element) -> None:
    """Each stands one level under the last heading that its author made."""
    levels = [int(heading.tag[1]) for heading in root.find(*HEADINGS)]
    if 1 not in levels and _head_title(root, has_headings=bool(levels)):
        levels.append(1)
    # Above a book's title, a heading would take its place.
    _head_within(root, None if 1 in levels else max(min(levels, default=2) - 1, 1))


def _head_title(root: Element, *, has_headings: bool) -> bool:
    """A bold line that opens a book and stands over other headings is its title."""
    first, second, *_ = *(each for each in root.within() if each.text.strip()), None, None
    if not (first and second and (found := _name_and_rest(first))) or _text(found[1]):
        return False
    if names_a_section(first.text) or not (has_headings or _name_and_rest(second)):
        return False
    first.tag, first.children = "h1", found[0]
    return True


def _head_within(parent: Element, level: int | None) -> int | None:
    """Gives the level of the last heading that the author made."""
    children, parent.children = parent.children, []
    for index, child in enumerate(children):
        parent.children.append(child)
        if isinstance(child, str):
            continue
        if child.tag in HEADINGS:
            level = int(child.tag[1])
        elif level and (found := _name_and_rest(child)):
            name, rest = found
            if _has_plain_text(rest) or _heads_something(children, index):
                given = {**child.attributes, GUESSED: ""}
                parent.children[-1] = Element(f"h{min(level + 1, 6)}", child.line, given, name)
                child.attributes.pop("id", None)
                child.children = rest
                parent.children.append(child)
        elif child.tag in _HOLDERS:
            inner = _head_within(child, level)
            level = level if child.tag in ("blockquote", "container") else inner
    return level


def _heads_something(siblings: _Nodes, index: int) -> bool:
    following = (siblings[n] for n in range(index + 1, len(siblings)))
    after = next((each for each in following if _text([each])), None)
    return after is not None and not has_tag(after, *HEADINGS) and _has_plain_text([after])


def _name_and_rest(block: Element) -> tuple[_Nodes, _Nodes] | None:
    """The name that opens a paragraph, without its emphasis, and what follows it."""
    if block.tag not in ("p", "div") or block.within(*BLOCKS):
        return None
    nodes = block.children
    end = 0
    while end < min(len(nodes), _MAX_LENGTH) and not _has_plain_text(nodes[end : end + 1]):
        if _text(nodes[:end]) and _ends_line(nodes[end]):
            break
        end += 1
    held = Element("p", block.line, {}, nodes[:end])
    name, rest = " ".join(held.text.split()), nodes[end:]
    if not _is_name(name) or any(map(_is_more_than_words, held.walk())):
        return None
    after = _text(rest)
    if not after or has_tag(rest[0], "br") or (_ends_line(rest[0]) and _starts_anew(after)):
        is_run_on = after[:1].islower()
        return None if is_run_on else (list(_unemphasised(held.children)), rest)
    stats = after.lstrip(":,(\u2013\u2014- ").partition("\n")[0]
    if _STAT.match(stats) and len(_STAT.findall(stats)) >= _MIN_STATS:
        if _STAT_LABEL.fullmatch(name):
            return None
        if isinstance(rest[0], str):
            rest[0] = rest[0].lstrip(":,\u2013\u2014- ")
        return list(_unemphasised(held.children)), rest
    return None


def _is_name(text: str) -> bool:
    words = text.replace("\u2019", "'").split()
    if not (1 < len(text) <= _MAX_LENGTH and len(words) <= _MAX_WORDS) or text[0].islower():
        return False
    if _NOT_IN_A_NAME.search(text) or ASIDE_LABEL.fullmatch(text) or _STAT.fullmatch(text):
        return False
    if len(words) > 1 and not _SENTENCE_WORDS.isdisjoint(map(str.casefold, words)):
        return False
    named = re.sub(r"\(.*\)", "", text).split()
    small = [word for word in named if word.islower()]
    has_capitals = len(small) * 2 <= len(named) and not named[-1].islower()
    is_joined = all(len(word) <= _MAX_JOINING_WORD for word in small)
    return any(map(str.isalpha, text)) and (
        len(named) <= _MAX_PLAIN_WORDS or (has_capitals and is_joined)
    )


def _is_more_than_words(element: Element) -> bool:
    is_picture = element.tag == "img" and element.get("height") != "1em"
    return is_picture or "href" in element.attributes


def _ends_line(node: Element | str) -> bool:
    return node.lstrip(" ").startswith("\n") if isinstance(node, str) else node.tag == "br"


def _starts_anew(text: str) -> bool:
    """A line end in the source may only be where a sentence was wrapped."""
    return text[0].isalnum() and not text[0].islower()


def _text(nodes: _Nodes) -> str:
    return Element("p", 0, {}, nodes).text.strip()


def _has_plain_text(nodes: _Nodes) -> bool:
    return any(
        node.strip()
        if isinstance(node, str)
        else (node.tag not in _BOLD and _has_plain_text(node.children))
        for node in nodes
    )


def _unemphasised(nodes: _Nodes) -> Iterator[Element | str]:
    for node in nodes:
        if isinstance(node, Element) and node.tag in (*_BOLD, "em", "i", "u"):
            yield from _unemphasised(node.children)
        else:
            yield node
