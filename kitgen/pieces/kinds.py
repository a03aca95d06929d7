"""The kinds of piece. Each turns its spec, the game's values and a medium into a part."""

from kitgen.pieces.boards.piece import BoardSpec
from kitgen.pieces.cards.deck import DeckSpec
from kitgen.pieces.cards.tuckbox import TuckboxSpec
from kitgen.pieces.piece import PieceSpec
from kitgen.pieces.prose.handout import SheetSpec
from kitgen.pieces.prose.sheet import RulebookSpec

KINDS: dict[str, type[PieceSpec]] = {
    "rulebook": RulebookSpec,
    "sheet": SheetSpec,
    "board": BoardSpec,
    "deck": DeckSpec,
    "tuckbox": TuckboxSpec,
}
