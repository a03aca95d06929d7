"""Fonts, as a game or an option gives them."""

from dataclasses import dataclass, field

from kitgen.problems import Source

BODY, HEADING = "body", "heading"
FIGURES = "figures"  # a badge's or a track's, whose zero must not be slashed as Atkinson's is


@dataclass(frozen=True, eq=False)
class FontFile:
    """One style in a TrueType or OpenType file."""

    data: bytes = field(repr=False)
    source: Source
    index: int = 0  # in a collection
    axes: tuple[tuple[str, float], ...] = ()  # of a variable font. Others keep their defaults.
    installed_as: str = ""  # its family's name, if nobody named it and it was found on the computer


@dataclass(frozen=True)
class Family:
    """A style that it lacks is imitated from one that it has."""

    regular: FontFile
    bold: FontFile | None = None
    italic: FontFile | None = None
    bold_italic: FontFile | None = None
