"""Breaks inlines into lines, and tags them as it goes."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from kitgen.document.medium import MIN_TYPE
from kitgen.document.shapes import Pen, line
from kitgen.document.tree import Drawing, Inlines, LineBreak, Link, Span, Target, plain_text
from kitgen.document.units import Rect
from kitgen.problems import Source
from kitgen.writers.layout.figures import figure_ink
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Anchor, Hotspot, Ink, Mark, Placed, Slot, Strip, Tag, Text
from kitgen.writers.layout.text.fonts import Style
from kitgen.writers.layout.text.scripts import check_script, pieces, printable

_SLACK = 0.01


@dataclass(slots=True)
class _Run:
    """Text in one style, or else a drawing or an anchor."""

    style: Style
    slot: Slot | None = None
    link: tuple[Link, Tag] | None = None
    mark: Ink | Anchor | None = None


class _Pieces:
    """A paragraph, cut wherever its style changes or a line may end. Lists keep this quick."""

    def __init__(self, inlines: Inlines, style: Style, frame: Frame, source: Source | None) -> None:
        self._frame, self._source = frame, source
        self.texts: list[str] = []
        self.widths: list[float] = []
        self.runs: list[_Run] = []
        self.breaks: list[int] = []  # how many pieces stand before each place to break
        self.forced: list[int] = []
        self.overrun = 0.0
        self._add_inlines(inlines, style, frame.parent, None)
        self.breaks.append(len(self.texts))
        self.forced.append(len(self.texts))
        self.edges = [0.0, *accumulate(self.widths)]

    def width(self, start: int, end: int) -> float:
        """Of some pieces, less the space that ends them."""
        if end <= start:
            return 0
        space = self.runs[end - 1].style.width(" ") if self.texts[end - 1][-1:] == " " else 0
        return self.edges[end] - self.edges[start] - space

    def lines(self, room: float) -> Iterator[tuple[int, int]]:
        start = 0
        for stop in self.forced:
            while start < stop:
                fitting = bisect_right(self.edges, self.edges[start] + room + _SLACK) - 1
                if fitting < stop and self.width(start, fitting + 1) <= room + _SLACK:
                    fitting += 1
                index = bisect_right(self.breaks, min(fitting, stop)) - 1
                end = self.breaks[index] if index >= 0 else start
                if end <= start:  # a word too long for any line may break anywhere
                    end = max(fitting, start + 1)
                yield start, end
                start = end

    def _add_inlines(
        self, inlines: Inlines, style: Style, tag: Tag, link: tuple[Link, Tag] | None
    ) -> None:
        for inline in inlines:
            match inline:
                case str():
                    self._add_text(printable(inline), _Run(style, tag.last_slot(), link))
                case Span():
                    inner = tag.child("Code") if inline.role == "code" else tag
                    self._add_inlines(
                        inline.inlines, self._restyled(style, inline.role), inner, link
                    )
                case Link():
                    linked = replace(style, colour=self._frame.accent)
                    if inline.to_footnote:
                        linked = self._restyled(linked, "superscript")
                    inner = (tag.child("Reference") if inline.to_footnote else tag).child("Link")
                    self._add_inlines(inline.inlines, linked, inner, (inline, inner))
                case LineBreak():
                    if (
                        not self.texts
                        or self.texts[-1][-1:] != " "
                        or len(self.texts) in self.forced[-1:]
                    ):
                        self._add_text(" ", _Run(style, tag.last_slot()), collapse=False)
                    self.forced.append(len(self.texts))
                case Target():
                    self._add("", 0, _Run(style, mark=Anchor(inline.anchor)))
                case Drawing():
                    ink = figure_ink(inline, self._frame.under(tag), style.size)
                    if inline.ems is None:
                        self.breaks.append(len(self.texts))
                    self._add("", ink.size.width if ink.size else 0, _Run(style, None, link, ink))

    def _add_text(self, text: str, run: _Run, *, collapse: bool = True) -> None:
        if (
            collapse
            and text[:1] == " "
            and (not any(self.widths[-2:]) or self.texts[-1][-1:] == " ")
        ):
            text = text[1:]
        check_script(text, run.style.typeface, self._frame.report, self._source)
        measure, size, room = run.style.typeface.width, run.style.size, self._frame.width
        words = pieces(text)
        widths = [width * size for width in map(measure, words)]
        if max(widths) <= room and all(words[:-1]):  # as nearly always, so add them all at once
            count = len(words) - (not words[-1])
            self.breaks += range(len(self.texts) + 1, len(self.texts) + len(words))
            self.texts += words[:count]
            self.widths += widths[:count]
            self.runs += [run] * count
            return
        for index, (piece, width) in enumerate(zip(words, widths, strict=True)):
            if index:
                self.breaks.append(len(self.texts))
            if width > room and piece[1:].strip():
                self.overrun = max(self.overrun, measure(piece.rstrip()) * size / max(room, 1))
                *letters, last = list(piece.rstrip())
                for letter in (*letters, last + " " * (piece[-1] == " ")):
                    self._add(letter, measure(letter) * size, run)
            elif piece:
                self._add(piece, width, run)

    def _add(self, text: str, width: float, run: _Run) -> None:
        self.texts.append(text)
        self.widths.append(width)
        self.runs.append(run)

    def _restyled(self, style: Style, role: str) -> Style:
        return _restyled(style, role, self._frame.medium.large_print)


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


def set_lines(
    inlines: Inlines, style: Style, frame: Frame, source: Source | None = None
) -> list[Strip]:
    """Fill the frame's width with lines, whose content goes to the frame's parent tag."""
    cut = _Pieces(inlines, style, frame, source)
    strips = [_set_line(cut, start, end, style, frame) for start, end in cut.lines(frame.width)]
    if len(strips) > 1:  # no orphan and no widow
        strips[0].keep_with_next = strips[-2].keep_with_next = True
        strips[0].overrun = cut.overrun
    return strips


def measure(inlines: Inlines, style: Style, frame: Frame) -> tuple[float, float]:
    """The width of the widest word, and of the whole on unbroken lines."""
    if len(inlines) == 1 and isinstance(inlines[0], str):
        text = printable(inlines[0])
        return max(style.width(word.rstrip()) for word in pieces(text)), style.width(text.strip())
    cut = _Pieces(inlines, style, frame.under(Tag("P")), None)

    def widest(ends: list[int]) -> float:
        return max(map(cut.width, [0, *ends], ends))

    return widest(cut.breaks), widest(cut.forced)


def _set_line(cut: _Pieces, start: int, end: int, style: Style, frame: Frame) -> Strip:
    runs = cut.runs
    spans = []
    height, first = style.size * frame.leading, start
    is_one_run = runs[start] is runs[end - 1]
    for index in range(end if is_one_run else start + 1, end + 1):
        if index == end or runs[index] is not runs[first]:
            spans.append((first, index))
            if isinstance(mark := runs[first].mark, Ink) and mark.size:
                height = max(height, mark.size.height)
            first = index
    baseline = style.baseline(height / 2)
    left = frame.offset(cut.width(start, end)) - cut.edges[start]
    marks: list[Mark] = []
    for first, last in spans:
        run, x = runs[first], left + cut.edges[first]
        if isinstance(run.mark, Ink) and run.mark.size:
            marks.append(Placed(x, (height - run.mark.size.height) / 2, [run.mark]))
        elif run.mark:
            marks.append(run.mark)
        else:
            # The space that ends a line is written too, or listeners hear two words as one.
            text = "".join(cut.texts[first:last])
            marks.append(Text(x, baseline - run.style.rise, text, run.style, run.slot))
        if run.link or run.style.struck:
            marks += _adornments(run, Rect(x, 0, cut.width(first, last), height), baseline, frame)
    return Strip(height, marks)


def _adornments(run: _Run, area: Rect, baseline: float, frame: Frame) -> Iterator[Mark]:
    def rule(ems_down: float) -> Ink:
        y, pen = baseline + run.style.size * ems_down, Pen(run.style.colour, width=0.5)
        return Ink([line((area.x, y), (area.x + area.width, y), pen=pen)])

    if run.style.struck and not run.mark:
        yield rule(-0.26)
    if run.link and area.width > 0:
        link, tag = run.link
        tag.kids.append(hotspot := Hotspot(area, link.target, plain_text(link.inlines)))
        yield hotspot
        if not (run.mark or link.to_footnote or frame.medium.large_print):
            yield rule(0.18)
