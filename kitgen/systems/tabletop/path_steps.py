"""Where some words lead on a path: "14", "+3", "back 2", "ladder" or "Home"."""

import re
from collections.abc import Sequence

from kitgen.document.board import Space
from kitgen.problems import KitError, counted, refusal
from kitgen.systems.tabletop.names import matching

_FORWARD, _BACK = "forwards?|ahead|on", "back(?:wards?)?"
_STEPS = re.compile(
    rf"(?i)(?:(?P<pawn>.+?) )??(?:(?P<before>{_FORWARD}|{_BACK}) )?(?:by )?"
    rf"(?P<count>[-+]?[0-9]{{1,6}})(?: (?:spaces?|steps?))?(?: (?P<after>{_FORWARD}|{_BACK}))?"
)
_SIGNED = re.compile(r"[-+][0-9]{1,6}")


def split_steps(line: str) -> tuple[str, str] | None:
    """The name of any pawn, and a count with its sign: "boat back 2" gives "boat" and "-2"."""
    if not (found := _STEPS.fullmatch(line)):
        return None
    count, way = int(found["count"]), found["before"] or found["after"] or ""
    return found["pawn"] or "", f"{-abs(count) if way.lower().startswith('back') else count:+}"


def along_path(spaces: Sequence[Space], here: Space | None, typed: str) -> list[Space]:
    """A pawn that is off the board stands just before the first space."""
    if _SIGNED.fullmatch(typed):
        number = _number(here) + int(typed)
        return [spaces[number - 1]] if 1 <= number <= len(spaces) else []
    numbers = {index: [space.name] for index, space in enumerate(spaces)}
    ways = here.site.neighbours if here else ()
    links = {way.index: [way.route.name or "link", "link"] for way in ways if way.route}
    words = {index: [s.contents.spoken] for index, s in enumerate(spaces) if s.contents.spoken}
    ends = {0: ["start"], len(spaces) - 1: ["end", "finish"]}
    found = (
        matching(re.sub(r"(?i)^space ", "", typed), numbers, is_whole=True)
        or matching(re.sub(r"(?i)^(up|down|along|by) ", "", typed), links)
        or matching(typed, words, is_whole=True)
        or matching(typed, ends, is_whole=True)
        or ([] if typed.isdecimal() else matching(typed, words))
    )
    return [spaces[index] for index in found]


def no_way(spaces: Sequence[Space], here: Space | None, typed: str) -> KitError:
    if not _SIGNED.fullmatch(typed):
        hint = f"Say move 3, move back 2, or move to a space from 1 to {len(spaces)}."
        return refusal(f'"{typed}" is no space of the path, nor a link from here', hint)
    if int(typed) > 0:
        left = len(spaces) - _number(here)
        what = (
            f"the end is only {counted(left, 'space')} ahead" if left else "this is the last space"
        )
        return refusal(what, "Stay, or say which space to move to.")
    return refusal("that is back before the first space", "Say move to 1, or move off.")


def _number(space: Space | None) -> int:
    return int(space.name) if space else 0
