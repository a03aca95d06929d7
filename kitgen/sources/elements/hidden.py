"""What a browser, a site generator or Quarto would not show."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from kitgen.sources.elements.element import HEADINGS, HIDING_STYLE, PRIVATE, Element, has_tag

MAY_HIDE = re.compile(
    r"(?i)%%|<!--|\{(?:::|>>|/\*)|<template|<script|hidden|d-none|m-only|private|visib|display"
)
_HIDING_CLASSES = frozenset({"hidden", "d-none", "is-hidden", "gm-only", "dm-only", "private"})
_CELLS = "td", "th"
_MARK = re.compile(r"\{:?([^{}\n]*)\}\s*$")
_ATTRIBUTE = re.compile(r"""([.#]?)([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s}]*)))?""")
_PRINT_FORMATS = frozenset({"pdf", "latex", "typst"})
_OUR_FORMATS = _PRINT_FORMATS | {"html", "html:js", "epub"}


def attributes_in(mark: str) -> dict[str, str]:
    """Those of Pandoc's `{#name .class key=value}`, or of Kramdown's, as HTML has them."""
    given: dict[str, str] = {}
    for sign, name, *values in _ATTRIBUTE.findall(mark):
        if sign == ".":
            given["class"] = f"{given.get('class', '')} {name}".strip()
        else:
            given["id" if sign else name] = name if sign else "".join(values)
    return given


def leave_out_hidden(root: Element) -> None:
    """A footnote goes too, if only what is hidden cites it."""
    cited = citations(root)
    _leave_out_marked(root)
    while lost := cited and cited - (cited := citations(root)):
        for note in root.find("footnote"):
            if note.get("name") in lost:
                note.tag, note.children = PRIVATE, []


def citations(root: Element) -> set[str]:
    return {each.get("name") for each in root.find("footnote-link")}


def _leave_out_marked(parent: Element) -> None:
    hidden_level = ""  # of a heading, which takes its whole section with it
    children, parent.children = parent.children, []
    for child in children:
        if hidden_level and not (has_tag(child, *HEADINGS) and child.tag <= hidden_level):
            continue
        hidden_level = ""
        if isinstance(child, str):
            parent.children.append(child)
        elif is_hidden(child.attributes) or child.tag == "template":
            parent.children += _in_place_of(child)
        elif _is_marked_hidden(child):
            left_out = Element(PRIVATE, child.line)
            is_cell = child.tag in _CELLS  # which stays, or those after it would move up a column
            parent.children.append(replace(child, children=[left_out]) if is_cell else left_out)
            hidden_level = child.tag if child.tag in HEADINGS else ""
        else:
            _leave_out_marked(child)
            parent.children.append(child)


def is_hidden(attributes: Mapping[str, str]) -> bool:
    if not attributes:
        return False
    classes = attributes.get("class", "").lower().split()
    if "content-hidden" in classes or "content-visible" in classes:
        return _quarto_hides(attributes, is_shown_if_met="content-visible" in classes)
    return (
        attributes.get("hidden", "until-found").lower() != "until-found"
        or attributes.get("visibility") == "hidden"
        or bool(HIDING_STYLE.search(attributes.get("style", "")))
        or not _HIDING_CLASSES.isdisjoint(classes)
    )


def _quarto_hides(given: Mapping[str, str], *, is_shown_if_met: bool) -> bool:
    """A profile is for some readers only. Of the texts for each format, that for print is kept."""
    if any(key.endswith(("-profile", "-meta")) for key in given):
        return True
    wanted = _PRINT_FORMATS if is_shown_if_met else _OUR_FORMATS
    is_met = given.get("when-format", "pdf") in wanted
    return (is_met and given.get("unless-format") not in _PRINT_FORMATS) != is_shown_if_met


def _in_place_of(element: Element) -> Iterator[Element]:
    yield Element(PRIVATE, element.line)
    if element.tag in _CELLS and "visibility" in element.get("style"):
        yield Element(element.tag, element.line)  # or the cells after it would move up a column


def _is_marked_hidden(element: Element) -> bool:
    """By a mark that ends it or, as Kramdown allows, opens it."""
    if element.tag not in HEADINGS and element.tag not in ("p", "li", *_CELLS):
        return False
    texts = [child for child in element.children[:1] + element.children[-1:] if type(child) is str]
    lines = (line for text in texts if "{" in text for line in (text.partition("\n")[0], text))
    marks = (_MARK.search(line[-400:]) for line in lines)
    # A bare word in braces is a game's own keyword or icon.
    return any(
        m and re.match(r"\{[:. #]|.*=", m[0]) and is_hidden(attributes_in(m[1])) for m in marks
    )
