"""What a seat sees and may do, in a closed set of parts. Every action is a line of `play`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from kitgen.document.board import Board
from kitgen.document.tree import Panel

CHOSEN = "{}"  # in a button's command, stands for the card or pawn that is chosen beside it


@dataclass(frozen=True)
class Text:
    lines: Sequence[str]
    role: Literal["body", "hint", "lead"] = "body"


@dataclass(frozen=True)
class Score:
    """With `most`, it is also drawn as a gauge."""

    label: str
    value: int
    colour: str = "accent"
    most: int = 0


@dataclass(frozen=True)
class Scores:
    scores: Sequence[Score]


@dataclass(frozen=True)
class Button:
    """One that is not `ready` stays in its place, so that the keyboard's focus does too."""

    label: str
    command: str
    ready: bool = True
    note: str = ""  # what it does, or needs
    is_main: bool = False
    is_on: bool | None = None  # for a switch
    question: str = ""  # which is asked before it acts


@dataclass(frozen=True)
class Buttons:
    """Under a new `name`, the same places hold other buttons."""

    name: str
    buttons: Sequence[Button]
    label: str = ""
    is_tight: bool = False  # their labels are a few characters each


@dataclass(frozen=True)
class Link:
    """To the panel of this name, on the same page."""

    label: str
    panel: str


@dataclass(frozen=True)
class Stack:
    """With no `command`, it cannot be pressed just now."""

    spoken: str
    tokens: int
    stands_out: bool
    command: str


@dataclass(frozen=True)
class Stacks:
    """A grid of tokens. `edge` names what lies beyond its first row."""

    label: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Stack]]
    edge: str
    can_be_played: bool


@dataclass(frozen=True)
class Marker:
    short: str
    colour: str
    shape: Literal["round", "square"]


@dataclass(frozen=True)
class Tile:
    """`spoken` starts with `title`, and says what the marker shows."""

    title: str
    spoken: str
    command: str
    marker: Marker | None = None
    is_empty: bool = False


@dataclass(frozen=True)
class Tiers:
    rows: Sequence[tuple[str, Sequence[Tile]]]


@dataclass(frozen=True)
class DieFace:
    sides: int
    face: int
    colour: str


@dataclass(frozen=True)
class Dice:
    spoken: str
    faces: Sequence[DieFace]


@dataclass(frozen=True)
class TrackButtons:
    """Each space's button moves the mark to it."""

    label: str
    spaces: Sequence[Button]
    marked: int


Options = Sequence[tuple[str, str]]  # each label, and the words that stand for it in a command


@dataclass(frozen=True, eq=False)
class Picture:
    """A card or a board as it prints. A seat can fetch only those that its page has shown."""

    panel: Panel
    board: Board | None = None  # which fills the panel


@dataclass(frozen=True)
class CardFace:
    words: str  # which name it in a command
    name: str
    note: str = ""
    picture: Picture | None = None


@dataclass(frozen=True)
class Cards:
    """One press chooses a card, and a second does something with it."""

    name: str
    label: str
    faces: Sequence[CardFace]
    buttons: Sequence[Button]
    more: Sequence[Button] = ()
    is_large: bool = False


@dataclass(frozen=True)
class SpaceButton:
    spoken: str
    command: str
    markers: Sequence[Marker]
    words: str = ""  # which are shown over the picture, where they would be too small to read


@dataclass(frozen=True)
class Spaces:
    """A button over each space of a board, in its order. One of the `pawns` is chosen first."""

    label: str
    picture: Picture
    spaces: Sequence[SpaceButton]
    pawns: Options = ()


@dataclass(frozen=True)
class Words:
    """What is typed joins the command as it is."""

    label: str


@dataclass(frozen=True)
class Choice:
    """The words of the chosen option join the command. They name a thing, and never its place."""

    label: str
    options: Options
    starts_on_first: bool = False


@dataclass(frozen=True)
class Input:
    """Joins the command as key="text", if it was changed. With `options`, it is one of those."""

    label: str
    key: str
    text: str
    options: Options = ()
    is_long: bool = False

    @property
    def shown(self) -> str:
        return next((label for label, words in self.options if words == self.text), self.text)


@dataclass(frozen=True)
class Form:
    """Makes one command from its pieces, in order. A `str` is words that are not shown."""

    name: str
    pieces: Sequence[str | Choice | Input | Words]
    submit: str

    @property
    def inputs(self) -> list[Input]:
        return [piece for piece in self.pieces if isinstance(piece, Input)]


@dataclass(frozen=True)
class SeatPanel:
    """Parts under a heading. `name` stays the same from move to move.

    A press is refused if its panel has changed since, so a panel shows what its buttons rest on.
    """

    name: str
    title: str
    parts: Sequence["Widget"]
    is_folded: bool = False

    @property
    def forms(self) -> Iterator[Form]:
        for part in self.parts:
            if isinstance(part, Form):
                yield part
            elif isinstance(part, SeatPanel):
                yield from part.forms


@dataclass(frozen=True)
class News:
    """The place where each move is announced."""


Widget = (
    Text
    | Scores
    | Buttons
    | Link
    | Stacks
    | Tiers
    | Dice
    | TrackButtons
    | Cards
    | Spaces
    | Form
    | News
    | SeatPanel
)
