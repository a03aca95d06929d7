"""Gathers cut-outs on to sheets. Those of one piece share sheets from one table to the next."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from kitgen.document.medium import Medium
from kitgen.document.tree import Bundle, Document, Part
from kitgen.writers.layout.marks import Anchor, Page, Tag
from kitgen.writers.layout.pages import LaidPart
from kitgen.writers.layout.sheets.cut_outs import copy_of, shared_sheets

Entry = tuple[Bundle, Part]


def runs_of(document: Document, medium: Medium) -> Iterator[list[Entry]]:
    """Each part alone, but for the cut-outs of one piece that follow one another."""
    entries = ((bundle, part) for bundle in document.bundles for part in bundle.parts)
    for name, group in groupby(entries, lambda e: e[1].name if e[1].is_cut_on(medium) else None):
        run = list(group)
        yield from ([entry] for entry in run) if name is None else [run]


def gathered(
    run: Sequence[Entry], laid_out: Callable[[Part], LaidPart], medium: Medium, right_to_left: bool
) -> LaidPart:
    first = run[0][1]
    if not (first.cut_outs and first.is_cut_on(medium)):
        return laid_out(first)
    tags, pages = list[Tag](), list[Page]()
    for bundle, part in run:
        # Once it is cut out, nothing else says which table it is for.
        is_stamped = bundle.title and not part.imprint
        laid = laid_out(replace(part, imprint=bundle.title) if is_stamped else part)
        own = list(laid.pages)
        tags.append(laid.tag)
        if own and len(run) > 1:
            own[0] = replace(own[0], marks=[Anchor("", bundle.title), *own[0].marks])
        pages += own
    if len(pages) == 1 and first.cut_outs.fills_sheet:
        pages += [copy_of(pages[0])] * (first.cut_outs.per_sheet - 1)
    paper = medium.on(first.paper).paper.size
    sheets = list(shared_sheets(pages, paper, right_to_left=right_to_left)) if pages else []
    return LaidPart(Tag("Part", kids=[*tags]) if len(tags) > 1 else tags[0], sheets)
