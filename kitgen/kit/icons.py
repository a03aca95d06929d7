"""Finishes a part's icons: draws those that its text names, and credits the sets that it shows."""

from msgspec import Struct
from msgspec.structs import astuple, replace

from kitgen.document.geometry.shapes import Path
from kitgen.document.icons import Credit, CreditedGroup
from kitgen.document.medium import Medium
from kitgen.document.tree import Paragraph, Part, Printing, Sheets
from kitgen.pieces.drawings.icons_in_text import with_icons_in_text
from kitgen.problems import Report


def with_icons(part: Part, medium: Medium, report: Report) -> Part:
    """A second call changes nothing."""
    part = with_icons_in_text(part, medium.icons, report)
    if any(each.credit for each in medium.icon_sets):
        for credit in _credits_in(part):
            part = _credited(part, credit.line)
            report.remark(*filter(None, [credit.remark]))
            if medium.is_for_a_shop or _has_no_footer(part):
                report.remark(
                    "Cards with no sheet round them have no room for the icons' credit. "
                    f"Put it in the rules or on the box: {credit.line}."
                )
    return part


def _credits_in(part: Part) -> list[Credit]:
    found, seen, waiting = set[Credit](), set[int](), list[object]([part.body])
    while waiting:
        value = waiting.pop()
        if isinstance(value, CreditedGroup):
            found.add(value.credit)
        elif isinstance(value, tuple):
            waiting += value
        elif isinstance(value, Struct) and not isinstance(value, Path) and id(value) not in seen:
            seen.add(id(value))
            waiting += astuple(value)
    return sorted(found, key=astuple)


def _credited(part: Part, line: str) -> Part:
    """At the end of a book. Anything else might gain a page by that, so it goes in the footer."""
    blocks = tuple(block for block in part.body if not isinstance(block, Sheets))
    if part.kind == "book":
        closing = Paragraph((line,), "small")
        return part if closing in blocks else replace(part, body=(*blocks, closing))
    if line in part.imprint:
        return part
    return replace(part, imprint=" · ".join(filter(None, (part.imprint, line))))


def _has_no_footer(part: Part) -> bool:
    printings = (each.printing or Printing() for each in part.body if isinstance(each, Sheets))
    return any(each.layout == "single" or each.margin is not None for each in printings)
