"""Lists of places, as in an index. Only an edition knows which of them would read the same."""

from collections.abc import Callable

from kitgen.document.inlines import Inline, Inlines, Link

BETWEEN_PLACES = "; "


def without_repeats(inlines: Inlines, shown: Callable[[Link], object]) -> Inlines:
    if BETWEEN_PLACES not in inlines:
        return inlines
    kept: list[Inline] = []
    listed: list[object] = []
    for inline in inlines:
        if isinstance(inline, Link) and inline.to_page:
            if shown(inline) in listed and kept[-1] == BETWEEN_PLACES:
                kept.pop()
                continue
            listed.append(shown(inline))
        elif inline != BETWEEN_PLACES:
            listed = []
        kept.append(inline)
    return tuple(kept)
