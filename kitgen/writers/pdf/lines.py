"""Breaks inlines into lines, and tags them as it goes."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kitgen.document.shapes import Pen, line
from kitgen.document.tree import Drawing, Inlines, LineBreak, Link, Span, plain_text
from kitgen.document.units import Rect
from kitgen.problems import Problem, Source
from kitgen.writers.pdf.figures import figure_ink
from kitgen.writers.pdf.fonts import Style
from kitgen.writers.pdf.frame import Frame
from kitgen.writers.pdf.marks import Hotspot, Ink, Mark, Placed, Slot, Strip, Tag, Text

# A line may end after spaces, or after a hyphen or dash between letters.
_UP_TO_A_BREAK = re.compile(r"[^ ]*?[^\W\d][-\u2013\u2014](?=[^\W\d])|[^ ]+ *| +")
_SPACES = re.compile(r"[ \t\n\r\f\v\x85\u2028\u2029]+")
_INVISIBLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    r"\ud800-\udfff\ufe00-\ufe0f\ufeff\ufffe\uffff]"
)


@dataclass(slots=True)
class _Run:
    """Text in one style, or a drawing, with no place to break inside it."""

    text: str
    width: float
    style: Style
    slot: Slot | None
    link: Link | None = None
    ink: Ink | None = None
    breaks_after: bool = False
    ends_line: bool = False

    @property
    def trailing_space(self) -> float:
        return self.style.width(" ") if self.text.endswith(" ") else 0


def printable(text: str) -> str:
    """Text as it is drawn: composed, singly spaced, and without the characters that have no ink."""
    if text.isascii() and text.isprintable() and "  " not in text:
        return text
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _SPACES.sub(" ", text)))


def set_lines(
    inlines: Inlines, style: Style, frame: Frame, source: Source | None = None
) -> list[Strip]:
    """Fill the frame's width with lines, whose content goes to the frame's parent tag."""
    runs = list(_runs(inlines, style, frame.parent, None, frame))
    for run in runs:
        warn_of_missing(run.text, run.style, frame, source)
    lines = [_set_line(some, style, frame) for some in _break(_words(runs), frame.width)]
    for strip in lines[:1] + lines[-2:-1]:
        strip.keep_with_next = len(lines) > 1  # no orphan and no widow
    return lines


def measure(inlines: Inlines, style: Style, frame: Frame) -> tuple[float, float]:
    """The width of the widest word, and of the whole on unbroken lines."""
    words = list(_words(list(_runs(inlines, style, Tag("P"), None, frame))))
    whole = map(_width, _break(iter(words), float("inf")))
    return max(map(_width, words), default=0), max(whole, default=0)


def warn_of_missing(text: str, style: Style, frame: Frame, source: Source | None) -> None:
    for character in style.typeface.missing(text):
        name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        cure = "It is printed as a box, and a screen reader still hears it."
        frame.report.add(Problem(f"kitgen cannot draw {name}", cure, source, warning=True))


def _runs(
    inlines: Inlines, style: Style, tag: Tag, link: Link | None, frame: Frame
) -> Iterator[_Run]:
    def slot() -> Slot:
        last = tag.kids[-1] if tag.kids else None
        return last if isinstance(last, Slot) else tag.slot()

    for inline in inlines:
        match inline:
            case str():
                for text in _UP_TO_A_BREAK.findall(printable(inline)):
                    breaks = text[-1] in " -\u2013\u2014" and text[-2:] not in ("-", " -")
                    yield _Run(text, style.width(text), style, slot(), link, breaks_after=breaks)
            case Span(role="emphasis"):
                yield from _runs(inline.inlines, replace(style, italic=True), tag, link, frame)
            case Span():
                bold = replace(style, weight="bold") if style.weight == "regular" else style
                inner = tag.child("Code") if inline.role == "code" else tag
                yield from _runs(inline.inlines, bold, inner, link, frame)
            case Link():
                coloured = replace(style, colour=frame.accent)
                yield from _runs(inline.inlines, coloured, tag.child("Link"), inline, frame)
            case LineBreak():
                yield _Run(" ", style.width(" "), style, slot(), breaks_after=True, ends_line=True)
            case Drawing():
                ink = figure_ink(inline, frame.under(tag))
                yield _Run("", ink.size.width if ink.size else 0, style, None, ink=ink)


def _words(runs: list[_Run]) -> Iterator[list[_Run]]:
    word: list[_Run] = []
    for run in runs:
        word.append(run)
        if run.breaks_after:
            yield word
            word = []
    if word:
        yield word


def _width(runs: list[_Run]) -> float:
    return sum(run.width for run in runs) - runs[-1].trailing_space


def _break(words: Iterator[list[_Run]], width: float) -> Iterator[list[_Run]]:
    filled: list[_Run] = []
    used = 0.0
    for word in words:
        for piece in [word] if _width(word) <= width + 0.01 else _letters(word):
            if filled and used + _width(piece) > width + 0.01 and piece[0].text != " ":
                yield filled
                filled, used = [], 0
            filled += piece
            used += sum(run.width for run in piece)
        if word[-1].ends_line:
            yield filled
            filled, used = [], 0
    if filled:
        yield filled


def _letters(word: list[_Run]) -> Iterator[list[_Run]]:
    """A word too long for any line may break anywhere."""
    for run in word:
        if run.ink:
            yield [run]
        for letter in run.text:
            yield [replace(run, text=letter, width=run.style.width(letter))]


def _set_line(runs: list[_Run], style: Style, frame: Frame) -> Strip:
    tallest = max((run.ink.size.height for run in runs if run.ink and run.ink.size), default=0)
    height = max(style.size * frame.leading, tallest)
    baseline = style.baseline(height / 2)
    marks: list[Mark] = []
    x = frame.offset(_width(runs))
    for run in _joined(runs):
        if run.ink and run.ink.size:
            marks.append(Placed(x, (height - run.ink.size.height) / 2, [run.ink]))
        else:
            # The space that ends a line is written too, or listeners hear two words as one.
            marks.append(Text(x, baseline, run.text, run.style, run.slot))
        if run.link and run.slot:
            area = Rect(x, 0, run.width - run.trailing_space, height)
            hotspot = Hotspot(area, run.link.target, plain_text(run.link.inlines))
            run.slot.tag.kids.append(hotspot)
            under, pen = baseline + run.style.size * 0.18, Pen(run.style.colour, width=0.5)
            marks += [hotspot, Ink([line((x, under), (x + area.width, under), pen=pen)])]
        x += run.width
    return Strip(height, marks)


def _joined(runs: list[_Run]) -> list[_Run]:
    joined: list[_Run] = []
    for run in runs:
        last = joined[-1] if joined else None
        if last and not run.ink and last.slot is run.slot and last.style is run.style:
            last.text += run.text
            last.width += run.width
        else:
            joined.append(run)
    return joined
