"""Some of a deck's cards: those that are named, or the copies that have not been printed."""

import logging
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from kitgen.document.components import Deck
from kitgen.document.tree import Bundle, Part, Printing, Sheets
from kitgen.kit.job.options import Job
from kitgen.pieces.cards.dealing import dealt
from kitgen.pieces.cards.names import cards_named
from kitgen.problems import NothingToDoError, Problem, Source, blaming, counted, refusal
from kitgen.sources.files import display_path
from kitgen.writers.formats import Documents
from kitgen.writers.pdf.fingerprints import PDF_KEY, Fingerprints, PrintedCards

REPRINT = "reprint"


def reprinted(documents: Documents, job: Job, whole: Callable[[str], Path]) -> Documents:
    """`whole` gives the PDF in which a document was last built with all its cards."""
    every = [card for document in documents.values() for card in document.cards]
    with blaming(Source("--card")):
        named = {id(card) for name in job.options.cards for card in cards_named(name, every)}
    fingerprints, chosen, spare = Fingerprints(job.medium.theme), {}, 0
    for name, document in documents.items():
        printed = _last_built(whole(name)) if job.options.changed else None
        bundles = []
        for bundle in document.bundles:
            cards = [card for part in bundle.parts for card in part.cards]
            copies = [0] * len(cards)
            if printed:
                copies, left_over = printed.lacking(bundle, fingerprints)
                spare += left_over
            wanted = (c.copies if id(c) in named else n for c, n in zip(cards, copies, strict=True))
            bundles.append(_with_only(bundle, wanted))
        if some := tuple(bundle for bundle in bundles if bundle.parts):
            chosen[name] = replace(document, bundles=some)
    if chosen:
        return chosen
    what = "No card differs from the last full build"
    if spare and not job.options.cards:
        what = f"No card needs printing. The last full build had {counted(spare, 'card')} more"
    raise NothingToDoError(Problem(what))


def printed_cards(pdf: Path) -> PrintedCards | None:
    """There are none in a file that is missing, is a draft, or is no deck."""
    if not pdf.is_file():
        return None
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        with PdfReader(pdf) as reader:
            marks: bytes = reader.root_object[f"/{PDF_KEY}"].get_data()  # type: ignore[attr-defined]
    except Exception:  # another program may have saved it, in any state
        return None
    return PrintedCards(marks.decode(errors="replace"))


def _last_built(pdf: Path) -> PrintedCards:
    if printed := printed_cards(pdf):
        return printed
    what = f"there is no full build in {display_path(pdf)} to compare with"
    hint = "Build the whole deck as a PDF first, without --draft."
    raise refusal(what, hint, Source("--changed"))


def _with_only(bundle: Bundle, copies: Iterable[int]) -> Bundle:
    """`copies` has a number for each of its cards, in order."""
    numbers = iter(copies)

    def thinned(part: Part) -> Iterator[Part]:
        match part.body, part.components:
            case (Sheets(_, Printing() as printing, source=source),), (Deck() as deck,):
                wanted = zip(deck.cards, numbers, strict=False)
                cards = tuple(replace(c, panel=replace(c.panel, copies=n)) for c, n in wanted)
                sheets, kept = dealt((c for c in cards if c.panel.copies), printing, source)
                if kept:
                    some = replace(deck, cards=kept, reprinted_from=cards)
                    yield replace(part, body=(sheets,), components=(some,))

    return replace(bundle, parts=tuple(each for part in bundle.parts for each in thinned(part)))
