"""`%%Private comments%%`, told from the `%%` that stands for percentile dice.

They go before all else is read, so that a note which is embedded in one stays private too.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from kitgen.problems import Private, Report, Source, refusal
from kitgen.sources.elements import repairs
from kitgen.sources.markdown.dialects.rules import outside_code

Line = tuple[str, Source]

_CONTEXT = 24  # characters on each side of a mark that say what it is
MARGIN = re.compile(r"(?:[\s>]|[-*+] |\d+\. )*")
_UNNUMBERED = re.compile(r"(?:[\s>]|[-*+] )*")  # a numbered item stays, or later rolls would shift
_NEW_BLOCK = re.compile(r"\n[ \t>]*(?:\n|#|\||[-*+] |\d+\. )| \| ")
_DIE_BEFORE = re.compile(r"(?:\b\d*[dDwW]|\(|\| *)[*_]*$")
_ROLL_BEFORE = re.compile(
    r"(?i)\b(?:(?:re-?)?roll|throw|lance|jet|würf|wirf|wurf|tir[ae]|rol[ae])\w*(?: \w{1,3})? [*_]*$"
)
_ROLL_AFTER = re.compile(r"(?i)[*_]*[ -](?:dice|die|rolls?|checks?|tests?|tables?|chance)\b")
_SENTENCE_BEFORE = re.compile(r"[\w,;(/] ?[*_]*$")
_SENTENCE_AFTER = re.compile(r"[*_]*(?:[.,;:!?)]|[ \n]?[^\s%])")


@dataclass(frozen=True)
class _Mark:
    start: int
    before: str  # on its line
    after: str

    @property
    def touches_words(self) -> bool:
        """As the opening of a comment does, and a die never."""
        return bool(re.match(r"[^\s.,;:!?)|*_/-]|[*_-]+\w", self.after))

    @property
    def looks_like_an_opening(self) -> bool:
        return self.touches_words and not self.before[-1:].strip()

    @property
    def is_die(self) -> bool:
        """As in d%%, or alone in a cell or in brackets."""
        found = _DIE_BEFORE.search(self.before)
        closer = {"(": ")", "|": "|"}.get(found[0][0], "") if found else ""
        is_alone = self.after.lstrip("*_ ").startswith(closer)
        return bool(found) and is_alone and not self.touches_words

    @property
    def is_rolled(self) -> bool:
        near = _ROLL_BEFORE.search(self.before) or _ROLL_AFTER.match(self.after)
        return self.is_die or (bool(near) and not self.touches_words)

    @property
    def is_in_a_sentence(self) -> bool:
        within = _SENTENCE_BEFORE.search(self.before) and _SENTENCE_AFTER.match(self.after)
        return self.is_rolled or (bool(within) and not self.touches_words)


def without_comments(lines: Sequence[Line], report: Report) -> list[Line]:
    """A line that held nothing else goes too, so that it ends no table or paragraph."""
    text = "\n".join(line for line, _ in lines)
    if text.rfind("<!--") > (closed := text.rfind("-->")):
        for opening in outside_code(r"^ {0,3}<!--", text):
            if opening.start() > closed:
                place = lines[text.count("\n", 0, opening.start())][1]
                raise refusal(_NEVER_CLOSED, "Close it with -->.", place)
    # A table's bar would split an HTML comment, and a footnote's mark must be known to be hidden.
    barred = list(outside_code(r"<!--(?=(?s:(?!-->|<!--).)*?(?:\||\[\^))(?s:.*?)-->", text))
    if "%%" not in text and not barred:
        return list(lines)
    starts = [0, *accumulate(len(line) + 1 for line, _ in lines)]

    def row(offset: int) -> int:
        return bisect_right(starts, offset) - 1

    kept: list[Line] = [("", lines[0][1])]
    is_cut, done = False, 0
    sources = [source for _, source in lines]
    spans = sorted([*_comments(text, starts, sources, report), *(each.span() for each in barred)])
    for start, end in (*spans, (len(text), len(text))):
        if start < done:  # one kind of comment within the other
            done = max(done, end)
            continue
        if end > start:
            report.leave_out(Private.COMMENT, (sources[row(start)], start - starts[row(start)]))
        first, *others = text[done:start].split("\n")
        kept[-1] = kept[-1][0] + first, kept[-1][1]
        if others and is_cut and _UNNUMBERED.fullmatch(kept[-1][0]):
            kept.pop()
        kept += zip(others, sources[row(done) + 1 : row(start) + 1], strict=True)
        if cited := re.findall(r"\[\^[^\]\s]+\](?!:)", text[start:end]):
            kept[-1] = f"{kept[-1][0]}<span hidden>{''.join(cited)}</span>", kept[-1][1]
        is_cut, done = True, end
    return kept


def _comments(
    text: str, starts: Sequence[int], sources: Sequence[Source], report: Report
) -> Iterator[tuple[int, int]]:
    marks = []
    for found in outside_code(r"(?<!\\)%%", text):
        before = text[max(found.start() - _CONTEXT, 0) : found.start()].rpartition("\n")[2]
        marks.append(_Mark(found.start(), before, text[found.end() : found.end() + _CONTEXT]))
    closed, has_crossed = 0, False
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        row = bisect_right(starts, mark.start) - 1
        if mark.start < closed or not _opens(mark, following, text, sources[row], report):
            continue
        crosses = following and _NEW_BLOCK.search(text, mark.start, following.start)
        # A forgotten mark pairs the others wrongly, which would print the next comment.
        if following is None:
            is_open = has_crossed or not MARGIN.fullmatch(mark.before)
        else:
            is_open = bool(crosses) and following.looks_like_an_opening
        has_crossed |= bool(crosses)
        if is_open:
            hint = r"Close it with %%. To print the signs, write \%%."
            raise refusal(_NEVER_CLOSED, hint, sources[row])
        if following is None:  # Obsidian's way to keep notes at the end of a page
            report.add(repairs.OPEN_COMMENT.at(sources[row]))
        closed = following.start + 2 if following else len(text)
        yield mark.start, closed


def _opens(mark: _Mark, following: _Mark | None, text: str, place: Source, report: Report) -> bool:
    if mark.is_die or mark.touches_words:
        return mark.touches_words
    if following is None:
        return not mark.is_in_a_sentence
    is_near = not _NEW_BLOCK.search(text, mark.start, following.start)
    if mark.is_rolled and mark.before.strip() and (following.is_rolled or not is_near):
        return False
    if not is_near and mark.is_in_a_sentence and following.is_in_a_sentence:
        if not following.is_rolled:
            report.add(_PRINTED.at(place))
        return False
    # A line of its own may open any comment, and a full stop or a line's end may close one.
    is_plain_opening = not mark.is_rolled and (is_near or MARGIN.fullmatch(mark.before))
    if following.is_in_a_sentence and not is_plain_opening:
        what = "this %% may be percentile dice, or may hide all that comes before the next %%"
        raise refusal(what, _HOW_TO_SAY, place)
    return True


_NEVER_CLOSED = "this comment is never closed, so it is not known how much is private"
_HOW_TO_SAY = r"For dice, write d%% or \%%. For a comment, put no space after its first %%."
_PRINTED = repairs.to_review(
    "a %% within a sentence is printed, since its paragraph holds no other to close a comment",
    _HOW_TO_SAY,
)
