"""Cuts inlines into measured pieces, tags them, and finds where their lines end."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise

from msgspec import Struct
from unicode_segmentation_rs import graphemes

from kitgen.document.geometry.units import Size
from kitgen.document.medium import MIN_TYPE
from kitgen.document.page_lists import without_repeats
from kitgen.document.page_marks import page_name
from kitgen.document.tree import Blank, Drawing, Inlines, LineBreak, Link, PageMark, Span, Target
from kitgen.problems import Problem, Source
from kitgen.writers.fonts.breaks import may_break, pieces
from kitgen.writers.fonts.hyphenation import dictionary, hyphen_places
from kitgen.writers.fonts.scripts import check_script, printable
from kitgen.writers.fonts.styles import Style
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.blanks import blank_marks
from kitgen.writers.layout.inline.figures import figure_ink
from kitgen.writers.layout.inline.quotes import curled
from kitgen.writers.layout.marks import Anchor, Ink, Slot, Tag, Widget

SOFT_HYPHEN = "\xad"
_SLACK = 0.01
_ICON = "a"  # lines break round an icon as they do round a letter
_NARROW = 30  # ems, or some 60 letters. Wider lines are even enough without hyphens.
_GAP_WORTH_A_HYPHEN = 2  # ems
_MAX_HYPHENS_IN_A_ROW = 2
_MIN_FILLED = 0.7  # of a line that gives its last word to the next


class Restyled(Span, frozen=True):
    """Words that large print has taken from a zone, with what they keep of its look."""

    size: float = 0  # the least
    colour: str = "ink"
    wash: str | None = None  # behind them
    is_spoken: bool = True


class Run(Struct):
    """Text in one style, or else a drawing or an anchor."""

    style: Style
    slot: Slot | None = None
    link: tuple[Link, Tag] | None = None
    mark: Ink | Anchor | None = None
    widget: Widget | None = None  # over its mark
    wash: str | None = None

    @property
    def size(self) -> Size:
        """Of its mark."""
        return self.mark.size if isinstance(self.mark, Ink) and self.mark.size else Size(0, 0)


class SegmentedText:
    """Cut wherever its style changes or a line may end. Lists keep this quick."""

    def __init__(self, inlines: Inlines, style: Style, frame: Frame, source: Source | None) -> None:
        self._frame, self._source = frame, source
        self.texts: list[str] = []
        self.widths: list[float] = []
        self.runs: list[Run] = []
        self.breaks: list[int] = []  # how many pieces stand before each place to break
        self.forced: list[int] = []
        self.overrun = self.above = self.below = 0.0
        self.is_western = True
        self._hyphenates = frame.medium.theme.hyphenate and _wants_hyphens(style, frame)
        self._last = ""  # the piece that the next must be separated from or joined to
        self._link: tuple[Link, Tag] | None = None  # that the next piece lies in
        self._add_inlines(as_printed(inlines, frame), style, frame.parent)
        self.breaks.append(len(self.texts))
        self.forced.append(len(self.texts))
        self.edges = [0.0, *accumulate(self.widths)]

    def width(self, start: int, end: int) -> float:
        """Of some pieces that end a line: less a last space, and with any hyphen."""
        if end <= start:
            return 0
        width = self.edges[end] - self.edges[start]
        last, style = self.texts[end - 1], self.runs[end - 1].style
        if last[-1:] == " ":
            return width - style.typeface.last_space(last) * style.size
        return width + style.width("-") if self.is_hyphenated(end) else width

    def is_hyphenated(self, end: int) -> bool:
        return self.texts[end - 1][-1:] == SOFT_HYPHEN and end < len(self.texts)

    def lines(self, room: float, *, hyphenate: bool) -> Iterator[tuple[int, int, str]]:
        """Each line's pieces, and as much of the next piece as ends the line before a hyphen."""
        start, hyphens, hyphenate = 0, 0, hyphenate and self._hyphenates
        for stop in self.forced:
            while start < stop:
                end = self._line_end(start, stop, room)
                head = ""
                is_last_word = end + 1 >= stop
                if end < stop and (sooner := self._better_end(start, end, stop, room)):
                    end = sooner
                elif hyphenate and hyphens < _MAX_HYPHENS_IN_A_ROW and not is_last_word:
                    head = self._head(end, room - self.edges[end] + self.edges[start])
                yield start, end, head
                start, hyphens = end, hyphens + 1 if head else 0
                if head:
                    tail = self.texts[end] = self.texts[end][len(head) :]
                    self.edges[end] = self.edges[end + 1] - self.runs[end].style.width(tail)

    def _better_end(self, start: int, end: int, stop: int, room: float) -> int | None:
        """A word sooner, if that saves a one-word last line, or keeps "Rank 5" on one line."""
        is_near_stop, is_number = stop - end <= 2, self.texts[end][:1].isdigit()
        if not ((is_near_stop or is_number) and self._frame.is_book_text):
            return None
        index = bisect_right(self.breaks, end)
        sooner, later = self.breaks[max(index - 2, 0)], self.breaks[index]
        is_named = is_number and self.texts[sooner].istitle() and self.texts[sooner][:-1].isalpha()
        if (
            (later == stop or is_named)
            and start < sooner < end
            and self.texts[sooner - 1][-1:] == " "
        ):
            is_filled = self.width(start, sooner) >= room * _MIN_FILLED
            if is_filled and self.width(sooner, later) <= room / 2:
                return sooner
        return None

    def _head(self, index: int, gap: float) -> str:
        """The most syllables of a piece that fit in a gap."""
        piece, style = self.texts[index], self.runs[index].style
        if gap >= _GAP_WORTH_A_HYPHEN * style.size and self.texts[index - 1][-1:] == " ":
            for place in reversed(self._hyphen_places(piece, style)):
                if style.width(piece[:place]) + style.width("-") <= gap:
                    return piece[:place]
        return ""

    def _hyphen_places(self, piece: str, style: Style) -> list[int]:
        language = style.typeface.language
        if not self._hyphenates or style.weight == "mono":
            return []
        if not (dictionary(language) or style.language):
            what = f'there is no dictionary to hyphenate the language "{language}"'
            self._frame.report.add(Problem(what, "Leave hyphenation off.", warning=True))
        return hyphen_places(piece, language)

    def _line_end(self, start: int, stop: int, room: float) -> int:
        fitting = bisect_right(self.edges, self.edges[start] + room + _SLACK) - 1
        if fitting < stop and self.width(start, fitting + 1) <= room + _SLACK:
            fitting += 1
        index = bisect_right(self.breaks, min(fitting, stop)) - 1
        while index >= 0 and (end := self.breaks[index]) > start:
            if not self.is_hyphenated(end) or self.width(start, end) <= room + _SLACK:
                return end
            index -= 1
        return min(max(fitting, start + 1), stop)  # a word too long for any line may break anywhere

    def _add_inlines(self, inlines: Inlines, style: Style, tag: Tag) -> None:
        for inline in without_repeats(inlines, lambda link: self._page_of(link) or link.target):
            match inline:
                case str():
                    self._add_text(printable(inline), Run(style, tag.last_slot(), self._link))
                case Restyled():
                    self._add_restyled(inline, style, tag)
                case Span(role="language"):
                    inner = tag.child("Span")
                    inner.language = inline.language
                    words = as_printed(inline.inlines, self._frame, inline.language)
                    self._add_inlines(words, _in_language(style, inline.language), inner)
                case Span():
                    inner = tag.child("Code") if inline.role == "code" else tag
                    restyled = _restyled(style, inline.role, self._frame.medium.large_print)
                    self._add_inlines(inline.inlines, restyled, inner)
                case Link():
                    self._add_link(inline, style, tag)
                case LineBreak():
                    self._add_line_break(style, tag)
                case PageMark():
                    self._add_page_mark(inline, style, tag)
                case Target():
                    self._add("", 0, Run(style, mark=Anchor(inline.anchor)))
                case Drawing():
                    self._add_drawing(inline, style, tag)
                case Blank():
                    self._add_blank(inline, style, tag)

    def _add_line_break(self, style: Style, tag: Tag) -> None:
        if self._last[-1:] != " " or len(self.texts) in self.forced[-1:]:
            self._add(" ", style.width(" "), Run(style, tag.last_slot()))
        self.forced.append(len(self.texts))
        self.breaks.append(len(self.texts))
        self._last = " "

    def _add_page_mark(self, mark: PageMark, style: Style, tag: Tag) -> None:
        frame, name = self._frame, page_name(mark, self._frame.medium.labels)
        size = min(max(frame.size * 0.8, frame.layout.min_size), style.size)
        quiet = frame.font(size, colour="muted" if frame.ink == "ink" else None)
        self._add_text(" ", Run(style, tag.last_slot()))
        self._add_text(printable(f"[{name}]"), Run(quiet, tag.last_slot()))
        self._add("", 0, Run(quiet, mark=Anchor(mark.anchor, original_page=name)))
        self._add_text(" ", Run(style, tag.last_slot()))

    def _add_restyled(self, span: Restyled, style: Style, tag: Tag) -> None:
        if span.size > style.size:
            self.above = max(self.above, span.size * 0.92)
            self.below = max(self.below, span.size * 0.26)
        style = replace(style, size=max(style.size, span.size), colour=span.colour)
        first = len(self.runs)
        self._add_inlines(span.inlines, style, tag if span.is_spoken else Tag("Span"))
        for run in self.runs[first:]:
            run.wash = span.wash
            if not span.is_spoken:
                run.slot = run.link = None
                if isinstance(run.mark, Ink):
                    run.mark.slot = None

    def _add_link(self, link: Link, style: Style, tag: Tag) -> None:
        style = replace(style, colour=self._frame.accent)
        if link.to_footnote:
            style = _restyled(style, "superscript", self._frame.medium.large_print)
        inner = (tag.child("Reference") if link.to_footnote else tag).child("Link")
        page = link.to_page and self._page_of(link)
        outer, self._link = self._link, (link, inner)
        self._add_inlines((page,) if page else link.inlines, style, inner)
        self._link = outer

    def _page_of(self, link: Link) -> str:
        """Empty until the pages have been counted."""
        return self._frame.context.page_numbers.setdefault(link.target[1:], "")

    def _add_blank(self, blank: Blank, style: Style, tag: Tag) -> None:
        for field in blank.fields:
            ink, widget = blank_marks(blank, field, self._frame, style.size)
            tag.child("Form").kids.append(widget)
            self._add_picture(Run(style, mark=ink, widget=widget), breaks=bool(self._last))

    def _add_drawing(self, drawing: Drawing, style: Style, tag: Tag) -> None:
        ink = figure_ink(drawing, self._frame.under(tag), style.size)
        breaks = drawing.ems is None or bool(self._last and may_break(self._last, _ICON))
        self._add_picture(Run(style, None, self._link, ink), breaks=breaks)

    def _add_picture(self, run: Run, *, breaks: bool) -> None:
        if breaks:
            self.breaks.append(len(self.texts))
        self._add("", run.size.width, run)
        self._last = _ICON

    def _add_text(self, text: str, run: Run) -> None:
        if text[:1] == " " and self._last[-1:] in " ":
            text = text[1:]
        if not text:
            return
        typeface, size, room = run.style.typeface, run.style.size, self._frame.width
        words = pieces(text)
        if not (is_western := typeface.is_western(text)):
            self.is_western = False
            check_script(text, typeface, self._frame.report, self._source)
        if typeface.has_own_faces or not is_western:
            above, below = map(max, zip(*map(typeface.reach, words), strict=True))
            self.above, self.below = max(self.above, above * size), max(self.below, below * size)
        if self._last and may_break(self._last, words[0]):
            self.breaks.append(len(self.texts))
        self._last = words[-1]
        widths = [width * size for width in map(typeface.piece_width, words)]
        if max(widths) <= room:  # as nearly always, so add them all at once
            self.breaks += range(len(self.texts) + 1, len(self.texts) + len(words))
            self.texts += words
            self.widths += widths
            self.runs += [run] * len(words)
            return
        for index, (piece, width) in enumerate(zip(words, widths, strict=True)):
            if index:
                self.breaks.append(len(self.texts))
            if width > room and (bare := run.style.width(piece.rstrip(" "))) > room + _SLACK:
                self._add_overlong(piece, bare, run)
            else:
                self._add(piece, width, run)

    def _add_overlong(self, piece: str, width: float, run: Run) -> None:
        """A word that is wider than the line, by its syllables or else by its letters."""
        room, places = self._frame.width, self._hyphen_places(piece, run.style)
        syllables = [piece[a:b] for a, b in pairwise([0, *places, len(piece)])]
        if all(run.style.width(f"{syllable}-") <= room for syllable in syllables):
            for syllable in syllables[:-1]:
                self._add(syllable + SOFT_HYPHEN, run.style.width(syllable), run)
                self.breaks.append(len(self.texts))
            self._add(syllables[-1], run.style.width(syllables[-1]), run)
            return
        self.overrun = max(self.overrun, width / max(room, 1))
        letters = graphemes(piece.rstrip(" "), True)
        letters[-1] += " " * (piece[-1] == " ")
        for letter in letters:
            self._add(letter, run.style.typeface.piece_width(letter) * run.style.size, run)

    def _add(self, text: str, width: float, run: Run) -> None:
        self.texts.append(text)
        self.widths.append(width)
        self.runs.append(run)


def as_printed(inlines: Inlines, frame: Frame, language: str = "") -> Inlines:
    if not frame.is_book_text:
        return inlines
    return curled(inlines, language or frame.context.fonts.language)


def _wants_hyphens(style: Style, frame: Frame) -> bool:
    """Narrow running text does, but never in large print, whose readers see little at a time."""
    is_running_text = style.weight == "regular" and frame.align == "left"
    return is_running_text and frame.width < _NARROW * style.size and not frame.medium.large_print


@lru_cache(maxsize=64)
def _in_language(style: Style, language: str) -> Style:
    return replace(style, language=language)


@lru_cache(maxsize=256)
def _restyled(style: Style, role: str, large_print: float | None) -> Style:
    match role:
        case "emphasis" if not large_print:
            return replace(style, italic=True)
        case "strong" | "emphasis":
            return replace(style, weight="bold") if style.weight == "regular" else style
        case "code":
            return replace(style, weight="mono")
        case "strike":
            return replace(style, struck=True)
        case _:
            smaller = max(style.size * 0.75, min(large_print or MIN_TYPE, style.size))
            rise = style.size * (0.33 if role == "superscript" else -0.15)
            return replace(style, size=smaller, rise=rise)
