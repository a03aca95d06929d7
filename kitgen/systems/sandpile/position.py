"""The boards during play, and whose turn is open."""

from kitgen.systems.sandpile.model import SandpileOptions, SandpileStart
from kitgen.systems.session import Json


class SandpilePosition:
    """A turn of topples stays open until a token is placed, or someone else topples.

    A failure stays open for its skills' tokens until any other move.
    """

    def __init__(self, start: SandpileStart, play: Json, options: SandpileOptions) -> None:
        self.boards = {seat: options.board(counts) for seat, counts in start.boards.items()}
        self.options, self.centre = options, start.centre
        self.owed: dict[str, int] = dict.fromkeys(self.boards, 0) | play.get("owed", {})
        self.landings: list[str] = list(play.get("landings", []))
        self.turn: str | None = play.get("turn")  # None also after the centre, until it is claimed
        self.topples: int = play.get("topples", 0)
        self.failing: dict[str, int] = dict(play.get("failing", {}))

    def end_turn(self) -> None:
        self.turn, self.topples, self.failing = None, 0, {}

    def to_json(self) -> tuple[Json, Json]:
        boards = {seat: board.counts for seat, board in self.boards.items()}
        return {"centre": self.centre, "boards": boards}, {
            "turn": self.turn,
            "topples": self.topples,
            "owed": {seat: tokens for seat, tokens in self.owed.items() if tokens},
            "landings": self.landings,
            "failing": self.failing,
        }
