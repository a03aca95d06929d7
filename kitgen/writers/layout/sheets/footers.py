"""Footers: a part's title and imprint on the left, and the page's own label on the right."""

import re

from msgspec.structs import replace

from kitgen.document.tree import Part
from kitgen.writers.fonts.scripts import check_script, printable
from kitgen.writers.fonts.styles import Style
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.lines import set_lines
from kitgen.writers.layout.marks import Placed, Strip, Tag, Text, stacked

_LABEL_ROOM = 0.22  # of the footer's width


def sheet_footer(part: Part, width: float, frame: Frame, heading: Tag, imprint: Tag) -> Strip:
    """On one line if it fits, and otherwise on as many as it needs, since it is the heading."""
    size, ink, room = frame.layout.min_size, frame.layout.footer_ink, width * (1 - _LABEL_ROOM)
    bold, plain = frame.font(size, "bold", ink), frame.font(size, colour=ink)
    inner = replace(frame, width=room, leading=1.2)
    title = stacked(set_lines((part.title,), bold, inner.under(heading), part.source))
    rest = stacked(set_lines((part.imprint,), plain, inner.under(imprint), part.source))
    after_title = bold.width(printable(part.title)) + size
    if after_title + plain.width(printable(part.imprint)) <= room:
        return Strip(size * 1.2, [*title.marks, Placed(after_title, 0, rest.marks)])
    return stacked([title, rest])


def text_footer(part: Part, width: float, frame: Frame) -> Text:
    """One line, which is cut short if it must be: the first page has the title in full."""
    style = frame.font(frame.layout.min_size, colour=frame.layout.footer_ink)
    room = width * (1 - _LABEL_ROOM)
    words = printable(" · ".join(filter(None, (part.title, part.imprint))))
    if style.width(words) > room and part.imprint:
        words = printable(part.imprint)
    check_script(words, style.typeface, frame.report, part.source)
    return Text(0, style.baseline(style.size * 0.6), _shortened(words, style, room), style, None)


def label(words: str, width: float, style: Style) -> Text:
    room = width * _LABEL_ROOM - style.size / 2
    if style.width(words) > room and (count := re.fullmatch(r"(\d+)/\d+", words)):
        words = count[1]
    words = _shortened(printable(words), style, room)
    return Text(width - style.width(words), style.baseline(style.size * 0.6), words, style, None)


def _shortened(words: str, style: Style, room: float) -> str:
    if style.width(words) <= room:
        return words
    words = words[:300]
    while words and style.width(f"{words}…") > room:
        words = words[:-1]
    return f"{words.rstrip()}…"
