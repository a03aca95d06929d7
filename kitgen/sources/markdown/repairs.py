"""What was mended in someone's Markdown, told briefly: one warning for each kind."""

from enum import Enum

from kitgen.problems import Problem, Report, Source, series

_MOST_PLACES_LISTED = 5


class Repair(Enum):
    """What happened, what the author can do, and whether a person still needs to look."""

    SKIPPED_LEVEL = "a skipped heading level was closed up", "Go down one # at a time.", False
    EMPTY_HEADING = "an empty heading was left out", "Give it some words.", False
    NO_TITLE = (
        "no heading is the title, so one was added",
        "Start with one # heading, or give a title in front matter.",
        False,
    )
    EMPTY_HEADER = "a table's empty header row was left out", "Name the columns.", False
    RAGGED_ROW = "a table's uneven rows were padded", "Give every row as many cells.", False
    EMPTY_TABLE = "a table with nothing in it was left out", "Name its columns.", False
    DRAWN_TABLE = (
        "a table drawn with dashes is printed as it is typed, and is not heard as a table",
        "Write it with pipes. From Pandoc, use -t gfm.",
        True,
    )
    DEAD_LINK = "a link that leads nowhere is printed as text", "Correct its address.", False
    EMPTY_LINK = "a link with no text or no address is no longer a link", "Give it both.", False
    SCRIPT = "a script or style sheet was left out", "Remove it.", False
    GUESSED_HEADER = (
        "a table has no header, so one was guessed: a first row that is bold or is die rolls, "
        "or else the first column",
        "Name the columns.",
        True,
    )
    NO_DESCRIPTION = (
        "an image with no description is treated as decoration",
        "If it means something, describe it.",
        True,
    )
    WEAK_DESCRIPTION = (
        "an image's description says nothing about it",
        "Say what a listener would miss.",
        True,
    )
    MISSING_IMAGE = (
        "an image cannot be shown, so any description stands in for it",
        "Put a PNG, JPEG or SVG where it is named. kitgen never uses the network.",
        True,
    )


class Repairs:
    def __init__(self) -> None:
        self._places: dict[Repair, dict[tuple[Source, str], None]] = {}

    def note(self, repair: Repair, source: Source, example: str = "") -> None:
        self._places.setdefault(repair, {})[source, example] = None

    def tell(self, report: Report) -> None:
        for repair, places in self._places.items():
            (first, example), *others = places
            what, cure, needs_a_person = repair.value
            what += f" ({example})" if example else ""
            if others:
                listed = dict.fromkeys(
                    f"line {place.line}" if place.file == first.file else str(place)
                    for place, _ in others[:_MOST_PLACES_LISTED]
                )
                some = "such as " * (len(others) > _MOST_PLACES_LISTED)
                what += f", and {len(others):,} more, {some}at {series(listed)}"
            report.add(Problem(what, cure, first, True, "review" if needs_a_person else "repair"))
