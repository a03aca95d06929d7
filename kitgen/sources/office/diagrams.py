"""Gathers a diagram's labels, each of which is a text box of its own."""

from collections.abc import Iterator
from itertools import groupby

from kitgen.sources.elements.element import Element

TEXT_BOX = "text-box"  # an attribute, which holds any description of the whole drawing
_MAX_LABEL_WORDS, _MAX_LABEL_LENGTH = 5, 40


def gather_labels(root: Element) -> None:
    """Short boxes with no text between them become one line, after any pictures that they label."""
    for parent in list(root.walk()):
        if sum(map(_is_label, parent.children)) < 2:
            continue
        children, parent.children = parent.children, []
        run: list[Element] = []
        for child in children:
            if isinstance(child, Element) and (_is_label(child) or _is_wordless(child)):
                run.append(child)
            else:
                parent.children += [*_gathered(run), child]
                run = []
        parent.children += _gathered(run)


def _is_label(node: Element | str) -> bool:
    if isinstance(node, str) or TEXT_BOX not in node.attributes:
        return False
    text = " ".join(line.text for line in node.within()).strip()
    is_plain = all(line.tag == "p" for line in node.within()) and not node.find("img", "footnote")
    is_short = 0 < len(text) <= _MAX_LABEL_LENGTH and len(text.split()) <= _MAX_LABEL_WORDS
    return is_plain and is_short and not (text.endswith(".") and " " in text)


def _is_wordless(element: Element) -> bool:
    return not element.text.strip() and element.tag not in ("page-break", "contents")


def _gathered(run: list[Element]) -> list[Element]:
    labels = [each for each in run if _is_label(each)]
    if len(labels) < 2:
        return run
    diagram = Element("diagram", labels[0].line)
    if description := labels[0].get(TEXT_BOX).rstrip(". "):
        diagram.children.append(f"{description}. ")
    for label in _in_reading_order(labels):
        lines = [line for line in label.within() if line.text.strip()]
        for line in lines:
            diagram.children += [" " if _is_break(n) else n for n in line.children]
            diagram.children.append("; " if line is lines[-1] else " ")
    diagram.children.pop()
    others = [each for each in run if not _is_label(each)]
    return [*others, Element("p", diagram.line, {}, [diagram])]


def _in_reading_order(labels: list[Element]) -> Iterator[Element]:
    """Row by row, among neighbours whose positions can be compared."""
    for base, alike in groupby(labels, lambda label: label.get("base")):
        if not base:
            yield from alike
            continue
        rows: list[list[Element]] = []
        for label in sorted(alike, key=lambda label: float(label.get("y"))):
            if rows and _are_level(rows[-1][0], label):
                rows[-1].append(label)
            else:
                rows.append([label])
        for row in rows:
            yield from sorted(row, key=lambda label: float(label.get("x")))


def _are_level(upper: Element, lower: Element) -> bool:
    depth = min(float(upper.get("depth")), float(lower.get("depth")))
    return float(lower.get("y")) - float(upper.get("y")) <= depth / 2


def _is_break(node: Element | str) -> bool:
    return isinstance(node, Element) and node.tag == "br"
