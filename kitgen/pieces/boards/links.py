"""The Links column of some places: "Highgate; Eel Pie (ferry)". Every link runs both ways."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from kitgen.problems import Problem, Report, Source, series, suggest

Links = list[set[tuple[int, str]]]  # from each place: another's index, and the name of the route

_MAX_NAMED = 5
_MAX_SUGGESTIONS = 20  # each compares a name with every other
_ROUTE = re.compile(r"(.*\S)\s*\(([^()]*)\)")
_COMMA = re.compile(r",(?![^(),]*(?:,[^(),]*){0,5}\))")  # but for one within brackets


def read_links(
    names: Sequence[str], written: Sequence[tuple[str, Source]], faults: Report
) -> Links:
    index_of: dict[str, int] = {}
    for index, (name, (_, source)) in enumerate(zip(names, written, strict=True)):
        if not name:
            faults.add(Problem("this place has no name", "Give it one.", source))
        elif index_of.setdefault(_key(name), index) != index:
            faults.add(Problem(f'another place is named "{name}"', "Rename one.", source))
    links: Links = [set() for _ in names]
    lost = 0
    for index, (text, source) in enumerate(written):
        for target, route in _targets(text, index_of):
            other = index_of.get(_key(target))
            if other is None:
                lost += 1
                hint = suggest(target, names) if lost <= _MAX_SUGGESTIONS else "Check its name."
                what = f'the link from "{names[index]}" leads nowhere: no place is named "{target}"'
                faults.add(Problem(what, hint, source))
            elif other == index:
                faults.add(Problem(f'"{target}" links to itself', "Remove that link.", source))
            else:
                links[index].add((other, route))
                links[other].add((index, route))
    return [_without_repeats(each) for each in links]


def unreachable(names: Sequence[str], sources: Sequence[Source], links: Links) -> Iterator[Problem]:
    """Each group of places that is cut off from the largest."""
    mainland, *islands = sorted(_groups(links), key=len, reverse=True)
    for island in islands:
        listed = [f'"{names[index]}"' for index in island[:_MAX_NAMED]]
        if len(island) > _MAX_NAMED:
            listed.append(f"{len(island) - _MAX_NAMED} more")
        what = f'{series(listed)} cannot be reached from "{names[mainland[0]]}"'
        hint = "Add a link or, if that is meant, write connected: false."
        yield Problem(what, hint, sources[island[0]], warning=True, topic="review")


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def _targets(text: str, known: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """A place's own name may hold a comma or brackets, so the whole is tried before its parts."""

    def parsed(link: str) -> tuple[str, str]:
        link = " ".join(link.split())
        match = None if _key(link) in known else _ROUTE.fullmatch(link)
        return (match[1], match[2].strip()) if match else (link, "")

    for part in re.split(r"[;|\n]", text):
        is_one = _key(parsed(part)[0]) in known
        links = [part] if is_one else _COMMA.split(part)
        yield from (parsed(link) for link in links if link.strip())


def _without_repeats(links: set[tuple[int, str]]) -> set[tuple[int, str]]:
    """A link that is written at both ends is one link, even if only one end names its route."""
    named = {(other, route.casefold()): route for other, route in sorted(links) if route}
    routed = {other for other, _ in named}
    plain = {link for link in links if link[0] not in routed}
    return plain | {(other, route) for (other, _), route in named.items()}


def _groups(links: Links) -> Iterator[list[int]]:
    left = dict.fromkeys(range(len(links)))
    while left:
        group = [next(iter(left))]
        del left[group[0]]
        for index in group:
            for other, _ in links[index]:
                if other in left:
                    del left[other]
                    group.append(other)
        yield sorted(group)
