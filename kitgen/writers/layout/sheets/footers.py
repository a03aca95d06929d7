"""Footers: a part's title and imprint on the left, and the page's own label on the right."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from kitgen.document.cut_outs import CUT_OUT_FOOTER_HEIGHT
from kitgen.document.tree import Part, chapters, plain_text
from kitgen.writers.fonts.scripts import check_script, printable
from kitgen.writers.fonts.styles import Style
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.lines import set_lines
from kitgen.writers.layout.inline.quotes import curled_text
from kitgen.writers.layout.marks import Placed, Strip, Tag, Text, anchors_in, stacked, unseen

LABEL_SHARE, _MAX_LABEL_SHARE = 0.22, 0.45  # of the footer's width


def sheet_footer(part: Part, room: float, frame: Frame, heading: Tag, imprint: Tag) -> Strip:
    """On one line if it fits, and otherwise on as many as it needs, since it is the heading."""
    size, ink = frame.layout.min_size, frame.layout.footer_ink
    bold, plain = frame.font(size, "bold", ink), frame.font(size, colour=ink)
    inner = replace(frame, width=room, leading=1.2)
    title = stacked(set_lines((part.title,), bold, inner.under(heading), part.source))
    rest = stacked(set_lines((part.imprint,), plain, inner.under(imprint), part.source))
    after_title = bold.width(printable(part.title)) + size
    if after_title + plain.width(printable(part.imprint)) <= room:
        return Strip(size * 1.2, [*title.marks, Placed(after_title, 0, rest.marks)])
    whole = stacked([title, rest])
    if frame.medium.paper.is_cut_out and whole.height > CUT_OUT_FOOTER_HEIGHT:
        # Only the imprint tells a cut-out from its like, so the title gives way.
        top = Placed(0, rest.height - title.height, unseen(title.marks))
        return Strip(rest.height, [top, *rest.marks])
    return whole


def label_share(labels: Iterable[str], width: float, style: Style) -> float:
    """As much of a footer as the longest needs, within reason."""
    longest = max((style.width(printable(words)) for words in labels), default=0)
    return min((longest + style.size) / width, _MAX_LABEL_SHARE)


def running_chapters(part: Part, pages: list[list[Strip]]) -> Iterator[str]:
    """For each page of a book, the chapter that it ends in."""
    own = chapters(part.body) if part.kind == "book" and pages[1:] else ()
    openings = {(each.anchor, plain_text(each.heading.inlines)) for each in own}
    chapter = ""
    for strips in pages:
        for strip in strips if openings else ():
            for anchor, _, _ in anchors_in(strip.marks, 0):
                if (anchor.name, anchor.title) in openings and anchor.title != part.title:
                    chapter = anchor.title
        yield chapter


def text_footer(part: Part, chapter: str, width: float, frame: Frame) -> Text:
    """One line. The title gives way first, as the first page has it, and the imprint last."""
    style = frame.font(frame.layout.min_size, colour=frame.layout.footer_ink)
    room = width * (1 - LABEL_SHARE)
    names = [printable(name) for name in (part.title, chapter, part.imprint) if name]
    if frame.is_book_text:
        names = [curled_text(name, frame.context.fonts.language) for name in names]
    if chapter:  # a stamp, which says whose copy it is, stands a number's width further in
        room -= style.width("0000")
    while names[1:] and style.width(" · ".join(names)) > room:
        del names[0]
    words = " · ".join(names)
    check_script(words, style.typeface, frame.report, part.source)
    return Text(0, style.baseline(style.size * 0.6), _shortened(words, style, room), style, None)


def label(words: str, width: float, style: Style, share: float = LABEL_SHARE) -> Text:
    room = width * share - style.size / 2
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
