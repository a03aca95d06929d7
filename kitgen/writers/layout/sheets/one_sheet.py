"""Fits running text to the few pages of one folded sheet, or says by how much it is too long."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from math import ceil
from typing import Protocol, TypeVar

from kitgen.document.medium import MIN_TYPE, Paper
from kitgen.document.parts import Part, SheetFold
from kitgen.problems import KitError, Report, counted, refusal
from kitgen.writers.layout.marks import Mark, Page, Placed, Text
from kitgen.writers.layout.sheets.folds import PAGES

_STEP = 0.5  # points


class _Paged(Protocol):
    @property
    def pages(self) -> Sequence[Page]: ...


_Laid = TypeVar("_Laid", bound=_Paged)


def fitted(
    part: Part,
    fold: SheetFold,
    paper: Paper,
    set_in: Callable[[float, Report], _Laid],
    report: Report,
) -> _Laid:
    """In the largest type that fits. The smallest is tried first, so a long book fails quickly."""
    size = MIN_TYPE if part.binding.may_shrink else part.type_size
    laid = set_in(size, problems := Report())
    if len(laid.pages) > PAGES[fold]:
        raise _too_long(part, fold, laid.pages, size, paper)
    for larger in [
        part.type_size - n * _STEP for n in range(ceil((part.type_size - size) / _STEP))
    ]:
        with suppress(KitError):  # something is too large for a page in this type
            tried = set_in(larger, own := Report())
            if len(tried.pages) <= PAGES[fold] and not own.failed:
                laid, problems, size = tried, own, larger
                break
    report.merge(problems)
    if size < part.type_size:
        report.remark(f'"{part.title}" is set in {size:g} pt type, to fit its {fold}.')
    return laid


def _too_long(
    part: Part, fold: SheetFold, pages: Sequence[Page], size: float, paper: Paper
) -> KitError:
    room = PAGES[fold]
    spilt = " ".join(text for page in pages[room:] for text in _texts(page.marks))
    words = [word for word in spilt.split() if any(map(str.isalnum, word))]
    kind = f"{size:g} pt type" + (", the smallest allowed" if size <= MIN_TYPE else "")
    what = (
        f"the text is {counted(len(pages) - room, 'page')} too long for a {fold} of {paper.name} "
        f"paper: it takes {len(pages):,} pages in {kind}, and there are {room}"
    )
    cures = ["Take out a picture or a page break"]
    if words:
        opening = " ".join(words[:6])[:60]
        what += f'. What is left over starts at "{opening}"'
        cures = [f"Cut about {counted(len(words), 'word')}"]
    if size > MIN_TYPE:
        cures.append('leave out "size" so that the type can shrink')
    cures.append("choose larger paper")
    return refusal(what, f"{', '.join(cures)}, or make a booklet.", part.source)


def _texts(marks: Iterable[Mark]) -> Iterable[str]:
    for mark in marks:
        if isinstance(mark, Placed) and not (mark.is_footer or mark.repeat):
            yield from _texts(mark.marks)
        elif isinstance(mark, Text) and not mark.unseen:
            yield mark.text
