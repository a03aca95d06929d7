"""An SVG's XML, cut off from everything outside itself and held within limits."""

import re
from typing import Any
from urllib.parse import unquote

from lxml import etree

MAX_ELEMENTS = 20_000
MAX_USES = 10_000
MAX_DEPTH = 60
MAX_CHARACTERS = 5_000_000

_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_CSS_IMPORT = re.compile(r"@import[^;]*;?", re.IGNORECASE)


class UnusableSvgError(Exception):
    """Holds what is wrong, as the rest of a sentence about the file, and the hint."""


def too_intricate(excess: str) -> UnusableSvgError:
    return UnusableSvgError(f"has {excess}", "Simplify it, or save it as PNG.")


def tag_of(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def parse_svg(data: bytes, undrawn: set[str]) -> Any:
    """The root element. Every `href` left in it is a fragment, or an image's own data."""
    if data.count(b"<") > 2 * MAX_ELEMENTS:
        raise too_intricate(f"more than {MAX_ELEMENTS:,} elements")
    # Illustrator names its namespaces by entities, so those that the file spells out are kept.
    options: dict[str, Any] = {"resolve_entities": "internal", "load_dtd": False}
    parser = etree.XMLParser(no_network=True, remove_comments=True, remove_pis=True, **options)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        what = f"is not well-formed, self-contained XML at line {error.lineno}"
        raise UnusableSvgError(what, "Export it again as plain SVG.") from None
    if tag_of(root) != "svg":
        raise UnusableSvgError("is not an image that can be read", "Save it as PNG, JPEG or SVG.")
    for element in root.iter():
        _cut_off(element, undrawn)
    _check_limits(root)
    return root


def _cut_off(element: Any, undrawn: set[str]) -> None:
    tag = tag_of(element)
    older = element.attrib.pop(_XLINK_HREF, "")
    target = element.attrib.pop("href", older).strip()
    if tag == "image" and target.startswith("data:"):
        element.set("href", target)
    elif tag != "image" and target.startswith("#"):
        element.set("href", unquote(target))
    elif target and tag != "a":
        undrawn.add("links to other files")
    if tag == "style":
        element.text, imports = _CSS_IMPORT.subn("", element.text or "")
        if imports:
            undrawn.add("links to other files")


def _check_limits(root: Any) -> None:
    """Counts what would be drawn, with each `use` standing for all that it repeats."""
    by_id = {element.get("id"): element for element in root.iter()}
    elements = uses = characters = 0
    waiting = [(root, 1)]
    while waiting:
        element, depth = waiting.pop()
        elements += 1
        characters += len(element.text or "") + len(element.tail or "")
        characters += sum(len(value) for name, value in element.items() if name != "href")
        waiting += [(child, depth + 1) for child in element]
        if tag_of(element) == "use":
            uses += 1
            if (target := by_id.get(element.get("href", "")[1:])) is not None:
                waiting.append((target, depth + 1))
        if depth > MAX_DEPTH:
            raise too_intricate(f"a part that holds itself, or is nested over {MAX_DEPTH} deep")
        if elements > MAX_ELEMENTS or uses > MAX_USES:
            raise too_intricate(f"more than {MAX_ELEMENTS:,} elements or {MAX_USES:,} repeats")
        if characters > MAX_CHARACTERS:
            raise too_intricate(f"more than {MAX_CHARACTERS // 10**6} MB of shapes and text")
