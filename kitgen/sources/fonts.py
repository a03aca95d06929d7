"""Font files that a game or an option names, gathered into families."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from kitgen.document.fonts import BODY, HEADING, Family, FontFile
from kitgen.problems import KitError, Report, Source, refusal, series
from kitgen.sources.game_folder import GameFolder

if TYPE_CHECKING:
    from kitgen.sources.font_files import FontStyle

REGULAR, BOLD = 400, 700
_VISIBLY_BOLDER = 150
_STYLE_WORDS = re.compile(r"regular|roman|book|normal|bold|italic|oblique|[47]00|[\W_]")
# As in georgia.ttf, georgiab.ttf, georgiai.ttf and georgiaz.ttf.
_STYLE_LETTERS = ("", "r", "b", "bd", "i", "it", "bi", "z")


class NamedFont(Struct, frozen=True):
    """A file, and where it is named. A game's font has a `folder` that it may not lead out of."""

    path: Path
    named_at: Source | None
    folder: GameFolder | None = None


def read_fallbacks(fonts: Iterable[NamedFont]) -> tuple[Family, ...]:
    """Files of one family count as one, in the place of the first."""
    return tuple(family_of(named, found, REGULAR) for named, found in _by_family(fonts))


def read_typefaces(fonts: Sequence[NamedFont], theme: Mapping[str, Family]) -> dict[str, Family]:
    """A theme's fonts, with the first family for its body and the last for its headings."""
    if not fonts:
        return dict(theme)
    families = _by_family(fonts)
    if len(families) > 2:
        what = f"there are {len(families)} families: {series(n[0].family for n, _ in families)}"
        hint = "Give one for the body and one for the headings. For other scripts, use --font."
        raise refusal(what, hint, fonts[0].named_at)
    chosen = zip((BODY, HEADING), families, (REGULAR, BOLD), strict=False)
    others = {name: family for name, family in theme.items() if name != HEADING}
    return others | {
        role: family_of(named, found, weight) for role, (named, found), weight in chosen
    }


def read_family(role: str, files: Mapping[str, NamedFont], weight: int | None = None) -> Family:
    """`files` is by style. One that is named for a style is taken at its word."""
    weight = weight or (BOLD if role == HEADING else REGULAR)
    found = family_of(*_by_family([files["regular"]])[0], weight)

    def given(style: str, weight: float) -> FontFile | None:
        if style not in files:
            return None
        return _nearest(_read(files[style]), weight, italic="italic" in style).at(weight)

    return Family(
        found.regular,
        given("bold", _bolder(weight)) or found.bold,
        given("italic", weight) or found.italic,
        given("bold_italic", _bolder(weight)) or found.bold_italic,
    )


def _read(font: NamedFont) -> "list[FontStyle]":
    from kitgen.sources.font_files import read_styles

    return read_styles(font.path, font.named_at)


def _by_family(fonts: Iterable[NamedFont]) -> "list[tuple[list[FontStyle], list[FontStyle]]]":
    """For each family, the styles that were named, and those that lie beside them."""
    report = Report()
    families: dict[str, tuple[list[FontStyle], list[FontStyle]]] = {}
    by_path = {font.path: font for font in fonts}
    for font in by_path.values():
        with report.attempt():
            styles = _read(font)
            named, found = families.setdefault(styles[0].family, ([], []))
            named += styles
            for sibling in _siblings(font):
                if sibling.path not in by_path:
                    with suppress(KitError):  # nobody asked for it, so it cannot stop the run
                        found += (s for s in _read(sibling) if s.family == styles[0].family)
    report.stop_if_failed()
    return list(families.values())


def _siblings(font: NamedFont) -> Iterator[NamedFont]:
    """Files in the same folder whose names differ only by a style."""
    stem = _STYLE_WORDS.sub("", font.path.stem.lower())
    stems = {each + end for each in (stem, stem.removesuffix("r")) for end in _STYLE_LETTERS}
    for path in sorted(font.path.parent.glob("*")):
        is_alike = path.suffix == font.path.suffix and path != font.path
        if is_alike and _STYLE_WORDS.sub("", path.stem.lower()) in stems and path.is_file():
            with suppress(KitError):
                if font.folder:
                    font.folder.file(str(path.relative_to(font.folder.path)))
                yield NamedFont(path, font.named_at)


def family_of(named: "list[FontStyle]", found: "list[FontStyle]", weight: float) -> Family:
    regular = _nearest(named, weight, italic=False)
    weight = regular.nearest_weight(weight)
    alike = [style for style in named + found if style.width == regular.width]

    def styled(*, bold: bool, italic: bool) -> FontFile | None:
        wanted = _bolder(weight) if bold else weight
        style = _nearest(alike, wanted, italic=italic)
        heavier = style.nearest_weight(wanted) - weight
        suits = heavier >= _VISIBLY_BOLDER if bold else abs(heavier) < _VISIBLY_BOLDER
        return style.at(wanted) if suits and style.is_italic == italic else None

    return Family(
        regular.at(weight),
        styled(bold=True, italic=regular.is_italic),
        styled(bold=False, italic=True),
        styled(bold=True, italic=True),
    )


def _bolder(weight: float) -> float:
    return max(weight + BOLD - REGULAR, BOLD)


def _nearest(styles: "list[FontStyle]", weight: float, *, italic: bool) -> "FontStyle":
    def distance(style: "FontStyle") -> tuple[bool, float, float]:
        off = abs(style.nearest_weight(weight) - weight)
        return style.is_italic != italic, off, abs(style.width - 100)

    return min(styles, key=distance)
