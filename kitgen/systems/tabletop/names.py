"""Finds a thing by any part of its name. Give it only the things that the asker may know of."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from kitgen.problems import KitError, refusal, series, suggest
from kitgen.systems.tabletop.equipment import CardKind

T = TypeVar("T")
_MAX_NAMED = 8
_LABEL = re.compile(r"(?i)(?:(.*?) ?)??(#|n|no\.?|card|number)? ?([0-9]{1,6})")


@lru_cache(maxsize=50_000)
def folded(text: str) -> str:
    """Without capitals, accents or punctuation. A name of signs alone stays as it is."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]s\\b|['’]", "", text.casefold()))
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    spaced = "".join(" " if unicodedata.category(each)[0] in "PZC" else each for each in plain)
    return " ".join(spaced.split()).removeprefix("the ") or text.strip()


def matching(typed: str, names: Mapping[T, Sequence[str]], *, is_whole: bool = False) -> list[T]:
    """Those whose name it is, or else has its words, begins a word with it, or holds it."""
    wanted = folded(typed)
    tests: list[Callable[[str], bool]] = [
        lambda name: name.casefold() == typed.casefold(),
        lambda name: folded(name) == wanted,
    ]
    if not is_whole:
        tests.append(lambda name: set(wanted.split()) <= set(folded(name).split()))
    if not (is_whole or wanted.isdecimal()):
        tests += (lambda name: f" {wanted}" in f" {folded(name)}", lambda n: wanted in folded(n))
    for test in tests if wanted else ():
        if found := [thing for thing, own in names.items() if any(map(test, own))]:
            return found
    return []


def one_of(typed: str, names: Mapping[T, Sequence[str]], noun: str) -> T:
    """Each thing's first name is the one that is told."""
    found = matching(typed, names)
    if not found:
        hint = suggest(typed, (own[0] for own in names.values())) if names else ""
        raise refusal(f'there is no {noun} named "{typed}"', _short(hint))
    return only(found, noun, lambda thing: names[thing][0])


def only(found: Sequence[T], noun: str, name_of: Callable[[T], str]) -> T:
    if found[1:]:
        named = [name_of(each) for each in found[:_MAX_NAMED]]
        more = [f"{len(found) - _MAX_NAMED} more"] if found[_MAX_NAMED:] else []
        raise refusal(f"that could be {series([*named, *more], 'or')}", f"Say which {noun}.")
    return found[0]


def cards_matching(
    typed: str, kinds: Iterable[CardKind], *, is_whole: bool = False, by_bare_number: bool = True
) -> list[CardKind]:
    """By name or by label. A bare number may be either."""
    names = {kind: [kind.name] for kind in kinds}
    if keyed := [kind for kind in names if kind.key == typed]:
        return keyed
    if not typed.startswith("#") and (named := matching(typed, names, is_whole=True)):
        return named
    label = _LABEL.fullmatch(typed) if by_bare_number or not typed.isdecimal() else None
    labelled = [
        kind
        for kind in (names if label else ())
        if label
        and int(label[3]) in kind.numbers
        and folded(label[1] or "") in ("", folded(kind.deck))
    ]
    if is_whole or (label and label[2] and labelled):
        return labelled
    return list(dict.fromkeys(matching(typed, names) + labelled))


def no_card(typed: str, kinds: Iterable[CardKind], where: str = "") -> KitError:
    known = dict.fromkeys(kind.name for kind in kinds)
    hint = _short(suggest(typed, known)) if known else ""
    return refusal(f'there is no card named "{typed}"{where}', hint)


def one_card(typed: str, found: Sequence[CardKind]) -> CardKind:
    are_apart = len({kind.name for kind in found}) == len(found) and not typed.isdecimal()
    return only(found, "card", lambda kind: kind.name if are_apart else f"{kind.name} ({kind.key})")


def _short(hint: str) -> str:
    return hint if len(hint) < 300 else ""
