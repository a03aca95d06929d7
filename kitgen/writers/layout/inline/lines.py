"""Sets inlines as lines."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from kitgen.document.geometry.shapes import Box, Pen, line
from kitgen.document.geometry.units import Rect
from kitgen.document.tree import Inlines, plain_text
from kitgen.document.words.languages import is_right_to_left
from kitgen.problems import Source
from kitgen.writers.fonts import bidi
from kitgen.writers.fonts.breaks import pieces
from kitgen.writers.fonts.scripts import printable
from kitgen.writers.fonts.styles import Style
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.paragraphs import SOFT_HYPHEN, Run, SegmentedText, as_printed
from kitgen.writers.layout.marks import Hotspot, Ink, Mark, Placed, Strip, Tag, Text

_OBJECT = "\ufffc"
_MIN_UNDERLINE_DROP = 0.15  # in ems. Fonts put theirs through the descenders.


class _Span(NamedTuple):
    """What one run puts on a line in one direction. `x` is from where the line's ink starts."""

    run: Run
    text: str
    x: float
    width: float
    leftwards: bool = False


def set_lines(
    inlines: Inlines, style: Style, frame: Frame, source: Source | None = None
) -> list[Strip]:
    """Fill the frame's width with lines, whose content goes to the frame's parent tag."""
    cut = SegmentedText(inlines, style, frame, source)
    mixed = _mixed_directions(cut, style)
    strips = []
    for start, end, head in cut.lines(frame.width, hyphenate=not mixed):
        spans, width = mixed.spans(start, end) if mixed else _spans(cut, start, end, head)
        strips.append(_set_line(cut, spans, frame.offset(width), style, frame))
    if len(strips) > 1:  # no orphan and no widow
        strips[0].keep_with_next = strips[-2].keep_with_next = True
        strips[0].overrun = cut.overrun
    return strips


def measure(inlines: Inlines, style: Style, frame: Frame) -> tuple[float, float]:
    """The width of the widest word, and of the whole on unbroken lines."""
    if len(inlines) == 1 and isinstance(inlines[0], str) and SOFT_HYPHEN not in inlines[0]:
        text = str(as_printed(inlines, frame)[0])
        words, width = pieces(printable(text).strip(" ")), style.typeface.piece_width
        longest = max((width(word.rstrip(" ")) for word in words), default=0)
        return longest * style.size, sum(map(width, words)) * style.size
    cut = SegmentedText(inlines, style, frame.under(Tag("P")), None)

    def widest(ends: list[int]) -> float:
        return max(map(cut.width, [0, *ends], ends))

    return widest(cut.breaks), widest(cut.forced)


def _by_run(cut: SegmentedText, start: int, end: int) -> list[tuple[int, int]]:
    runs = cut.runs
    if runs[start] is runs[end - 1]:
        return [(start, end)]
    changes = [index for index in range(start + 1, end) if runs[index] is not runs[index - 1]]
    return list(zip([start, *changes], [*changes, end], strict=True))


def _spans(cut: SegmentedText, start: int, end: int, head: str) -> tuple[list[_Span], float]:
    """A line that runs left to right throughout, and its width."""
    edges, width = cut.edges, cut.width(start, end)
    spans = [
        # The space that ends a line is written too, or listeners hear two words as one.
        _Span(
            cut.runs[first],
            "".join(cut.texts[first:last]),
            x := edges[first] - edges[start],
            width - x if last == end else edges[last] - edges[first],
        )
        for first, last in _by_run(cut, start, end)
    ]
    if head:
        x, run = edges[end] - edges[start], cut.runs[end]
        width = x + run.style.width(head) + run.style.width("-")
        if (last_span := spans[-1]).run is run:
            spans[-1] = _Span(run, last_span.text + head, last_span.x, width - last_span.x)
        else:
            spans.append(_Span(run, head, x, width - x))
    if head or cut.is_hyphenated(end):  # the hyphen has no slot, so the word is heard whole
        style = spans[-1].run.style
        spans.append(_Span(Run(style), "-", width - style.width("-"), 0))
    return spans, width


class _MixedDirections:
    """A paragraph's levels, by which each of its lines is put in order."""

    def __init__(self, cut: SegmentedText, *, right_to_left: bool) -> None:
        texts = [text or _OBJECT for text in cut.texts]
        self._cut, self._text, self._starts = cut, "".join(texts), [0, *accumulate(map(len, texts))]
        self._base = bidi.base_level(self._text, right_to_left=right_to_left)
        self._levels = bidi.levels_of(self._text, self._base)

    def spans(self, start: int, end: int) -> tuple[list[_Span], float]:
        """In reading order."""
        cut, parts = self._cut, list(self._parts(start, end))
        if cut.is_hyphenated(end):
            parts.append((Run(parts[-1][0].style), "-", parts[-1][2]))
        widths = [run.size.width if run.mark else run.style.width(text) for run, text, _ in parts]
        lefts, x = [0.0] * len(parts), 0.0
        for index in bidi.visual_order([level for _, _, level in parts]):
            lefts[index], x = x, x + widths[index]
        run, text, _ = parts[-1]
        hanging = widths[-1] - run.style.width(text.rstrip(" ")) if text[-1] == " " else 0
        shift = hanging if self._base else 0
        spans = [
            _Span(run, text, left - shift, width, bool(level % 2))
            for (run, text, level), left, width in zip(parts, lefts, widths, strict=True)
        ]
        return spans, x - hanging

    def _parts(self, start: int, end: int) -> Iterator[tuple[Run, str, int]]:
        origin, finish = self._starts[start], self._starts[end]
        text = self._text[origin:finish]
        by_level = bidi.level_runs(text, self._levels[origin:finish], self._base)
        for first, last in _by_run(self._cut, start, end):
            opens, closes = self._starts[first] - origin, self._starts[last] - origin
            for since, until, level in by_level:
                if since < closes and until > opens:
                    yield self._cut.runs[first], text[max(since, opens) : min(until, closes)], level


def _mixed_directions(cut: SegmentedText, style: Style) -> _MixedDirections | None:
    if not cut.runs:
        return None
    # A paragraph that is all in another language takes that language's direction.
    language = cut.runs[0].style.language
    is_foreign = language and all(run.style.language == language for run in cut.runs)
    leftwards = is_right_to_left(language) if is_foreign else style.fonts.right_to_left
    if leftwards or (not cut.is_western and bidi.MAY_RUN_LEFTWARDS.search("".join(cut.texts))):
        return _MixedDirections(cut, right_to_left=leftwards)
    return None


def _set_line(
    cut: SegmentedText, spans: list[_Span], left: float, style: Style, frame: Frame
) -> Strip:
    # Tall scripts and display faces get the room that their ink needs.
    pictures = [span.run.size.height for span in spans if span.run.mark]
    height = max(style.size * frame.leading, cut.above + cut.below, *pictures)
    baseline = style.baseline(height / 2)
    if cut.above:
        baseline = min(max(baseline, cut.above), height - cut.below)
    marks: list[Mark] = [
        Ink([Box(Rect(left + each.x - 2, 0, each.width + 4, height), Pen(None, each.run.wash))])
        for each in spans
        if each.run.wash and not each.run.mark  # a tall picture is painted before the text
    ]
    for run, text, x, width, leftwards in spans:
        if isinstance(run.mark, Ink):
            held: list[Mark] = [run.mark, run.widget] if run.widget else [run.mark]
            marks.append(Placed(left + x, (height - run.size.height) / 2, held))
        elif run.mark:
            marks.append(run.mark)
        else:
            y = baseline - run.style.rise
            marks.append(Text(left + x, y, text, run.style, run.slot, leftwards=leftwards))
        if run.link or run.style.struck:
            marks += _adornments(run, Rect(left + x, 0, width, height), baseline, frame)
    return Strip(height, marks)


def _adornments(run: Run, area: Rect, baseline: float, frame: Frame) -> Iterator[Mark]:
    def rule(ems_down: float) -> Ink:
        y, pen = baseline + run.style.size * ems_down, Pen(run.style.colour, width=0.5)
        return Ink([line((area.x, y), (area.x + area.width, y), pen=pen)])

    face = run.style.typeface.first
    if run.style.struck and not run.mark:
        yield rule(-face.metric("X_HEIGHT") / 2000)
    if run.link and area.width > 0:
        link, tag = run.link
        tag.kids.append(hotspot := Hotspot(area, link.target, plain_text(link.inlines)))
        yield hotspot
        if not (run.mark or link.to_footnote or frame.medium.large_print):
            yield rule(max(-face.metric("UNDERLINE_OFFSET") / 1000, _MIN_UNDERLINE_DROP))
