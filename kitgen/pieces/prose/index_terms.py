"""Tells the headings and bold words that someone would look up from those that nobody would."""

import re
from collections.abc import Iterator

from kitgen.document import tree
from kitgen.document.tree import plain_text
from kitgen.document.words.labels import Labels, numbers_in
from kitgen.document.words.stems import FILLERS, plain_words, stems
from kitgen.sources.book.bold_names import ASIDE_LABEL

_MAX_TERM_WORDS, _MAX_TERM_LENGTH, _MAX_HEADING_WORDS = 4, 40, 9
_MAX_NAME_WORDS = 4  # a longer heading that ends in a full stop is a sentence
_UNNAMED_ICON = "\0"
_EDGES = f" :•◦▪■●►▶{_UNNAMED_ICON}"
_NUMBERING = re.compile(r"^(?:\d+(?:\.\d+)*[.):]|\d+(?:\.\d+)+)\s+")
_CONTINUED = re.compile(r"(?i)\s*\(cont(inued|'d|\.)?\)$")
_ADDRESS = re.compile(r"(?i)www\.|://|\w@\w")
_AMOUNT = re.compile(r"(?i)[\W\d_]*|\d*d\d+s?[\W\d]*")
_NUMBERED_NAME = re.compile(r"[^\W\d]+ \d+")  # Phase 2
_STRESSED = FILLERS.union(
    stems("not no never always only all both each either every exactly cannot once please")
)


def heading_words(inlines: tree.Inlines, labels: Labels) -> str:
    """Without icons or a bullet. Empty, if an icon that has no name stands among the words."""
    words = " ".join("".join(_without_icons(inlines, labels)).split()).strip(_EDGES)
    return "" if _UNNAMED_ICON in words else words


def heading_term(words: str) -> str:
    term = _CONTINUED.sub("", _NUMBERING.sub("", words))
    length = len(term.split())
    is_sentence = length > (_MAX_NAME_WORDS if term.endswith(".") else _MAX_HEADING_WORDS)
    return "" if is_sentence or _names_nothing(term) else term.rstrip(".")


def bold_term(inline: tree.Inline, labels: Labels) -> str:
    """Bold words that name something: no sentence, amount or stressed "must"."""
    match inline:
        case tree.Span("emphasis", (tree.Span("strong") as bold,)):
            return bold_term(bold, labels)
        case tree.Span("strong"):
            term = heading_words(inline.inlines, labels).strip(' .,:;\u2014\u2013-"“”')
            is_short = len(stems(term)) <= _MAX_TERM_WORDS and len(term) <= _MAX_TERM_LENGTH
            is_name = term[:1].isalpha() and term[1:] and term[-1] not in "!?"
            if is_short and is_name and not (_names_nothing(term) or _is_stress(term)):
                return term
    return ""


def _names_nothing(term: str) -> bool:
    unnumbered = " ".join(re.sub(r"(?i)(\bno\.? ?)?\d+", "", term).split()).strip(" .#")
    return bool(
        _AMOUNT.fullmatch(term) or _ADDRESS.search(term) or ASIDE_LABEL.fullmatch(unnumbered)
    )


def _is_stress(term: str) -> bool:
    """Part of a sentence, such as "from the bank" or "Spend 3 Hope"."""
    words = stems(" ".join(plain_words(term)).removeprefix("the "))
    if _STRESSED.issuperset(words):
        return True
    has_amount = re.search(r"\b\d", re.sub(r"\(.*\)", "", term))
    is_phrase = term[0].islower() and words[0] in _STRESSED
    return is_phrase or bool(has_amount and not _NUMBERED_NAME.fullmatch(term))


def _without_icons(inlines: tree.Inlines, labels: Labels) -> Iterator[str]:
    for inline in inlines:
        match inline:
            case str():
                yield inline
            case tree.Span() | tree.Link(to_footnote=False):
                yield from _without_icons(inline.inlines, labels)
            case tree.Drawing() if numbers_in(labels.icon_number, plain_text((inline,))):
                yield _UNNAMED_ICON
            case tree.Drawing() | tree.LineBreak():
                yield " "
