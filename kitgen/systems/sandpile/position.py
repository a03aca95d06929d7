"""The boards during play, and each seat's open turn."""

from kitgen.systems.sandpile.model import SandpileOptions, SandpileStart
from kitgen.systems.session import Json


class SandpilePosition:
    """A seat's turn stays open, whatever the others do, until it ends it or begins another.

    A failure is open for its skills' tokens, and a success for more topples and then its reward.
    No last token ends it, or a second tap on that cell would begin the next.
    """

    def __init__(self, start: SandpileStart, play: Json, options: SandpileOptions) -> None:
        self.boards = {seat: options.board(counts) for seat, counts in start.boards.items()}
        self.options, self.centre = options, start.centre
        self.rewards: dict[str, int] = dict.fromkeys(self.boards, 0) | play.get("owed", {})
        self.landings: list[str] = list(play.get("landings", []))
        self.failing: dict[str, int] = dict(play.get("failing") or {})
        self.characters: dict[str, Json] = dict(play.get("characters", {}))
        # Open turns that can topple no more, with their topples: 0 for taking the centre's token.
        self.stopped: dict[str, int] = dict(play.get("stopped", {}))
        # The topples of each open success. None's is the centre's, until a seat goes on from it.
        self.topples: dict[str | None, int] = dict(play.get("toppling", {}))
        if play.get("topples"):
            self.topples.pop(play.get("turn"), None)
            self.topples[play.get("turn")] = play["topples"]

    def end_turn(self, seat: str) -> None:
        self.failing.pop(seat, None)
        self.stopped.pop(seat, None)
        self.topples.pop(seat, None)
        self.topples.pop(None, None)
        if self.boards[seat].is_full:
            self.rewards[seat] = 0

    def stop_toppling(self, seat: str, least: int = 0) -> None:
        topples = max(self.topples_of(seat), least)
        self.end_turn(seat)
        self.stopped[seat] = topples

    def topples_of(self, seat: str) -> int:
        return self.topples.get(seat) or self.stopped.get(seat, 0)

    def is_open(self, seat: str) -> bool:
        return seat in self.topples or seat in self.failing or seat in self.stopped

    def has_reward(self, seat: str) -> bool:
        """Whether it has one to place, and room for it."""
        return bool(self.rewards[seat]) and not self.boards[seat].is_full

    def may_go_on(self, seat: str) -> bool:
        return seat in self.topples and bool(self.boards[seat].towers())

    def is_rewarding(self, seat: str) -> bool:
        """Whether the toppling is over, and its reward is yet to be placed."""
        return self.has_reward(seat) and not self.may_go_on(seat)

    def to_json(self) -> tuple[Json, Json]:
        boards = {seat: board.counts for seat, board in self.boards.items()}
        latest = next(reversed(self.topples), None)
        return {"centre": self.centre, "boards": boards}, {
            "turn": latest,
            "topples": self.topples.get(latest, 0),
            "toppling": {seat: count for seat, count in self.topples.items() if seat},
            "owed": {seat: tokens for seat, tokens in self.rewards.items() if tokens},
            "landings": self.landings,
            "failing": self.failing,
            "stopped": self.stopped,
            "characters": self.characters,
        }
