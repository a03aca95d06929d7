"""Bots that play whole evenings, to show what an option does."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean

from kitgen.systems.chance import Chance
from kitgen.systems.sandpile.model import SandpileOptions, SandpileStart
from kitgen.systems.sandpile.toppling import TOWER, PlayerBoard, fed_centre, landing_cell, reward
from kitgen.systems.system import Figures, Simulation

ACTIONS = 60
_STAGE = 10
_RESULTS = ("failure", "partial", "total")
_RESULT_NAMES = ("Failure", "Partial success", "Total success")
_SIZES = {"1": 1, "2 to 3": 2, "4 to 7": 4, "8 to 15": 8, "16 to 31": 16, "32 or more": 32}
_BOTS = {
    "careless": "The careless bot succeeds whenever it has a tower, or the centre is one.",
    "careful": "The careful bot fails until it is sure of two topples or more.",
}


@dataclass
class _Record:
    results: Counter[tuple[int, int]] = field(default_factory=Counter)  # by stage and result
    cascades: Counter[int] = field(default_factory=Counter)
    most_tokens: list[int] = field(default_factory=list)


class _Evening:
    def __init__(
        self, start: SandpileStart, options: SandpileOptions, draw: Callable[[], float]
    ) -> None:
        self.boards = list(map(options.board, start.boards.values()))
        self.centre, self._options, self._draw = start.centre, options, draw

    def act(self, board: PlayerBoard, *, careful: bool) -> int:
        """Take one action, and give its number of topples."""
        stacks = board.stacks
        towers = [index for index, stack in enumerate(stacks) if stack >= TOWER]
        chains = len(towers) > 1 or any(
            stacks[near] == TOWER - 1 for index in towers for near in board.neighbours[index]
        )
        use_centre = self.centre >= TOWER
        if careful and use_centre:
            use_centre = bool(towers) or board[landing_cell(board.columns)] == TOWER - 1
        if not use_centre and not (chains if careful else towers):
            self._place(board, 1 + int(self._draw() * 4))
            return 0
        if use_centre:
            self._topple_centre()
        topples, sent = board.settle()
        self.centre = fed_centre(self.centre, sent, self._options.centre_limit)
        self._place(board, reward(topples + use_centre, self._options.reward_limit))
        return topples + use_centre

    def _topple_centre(self) -> None:
        self.centre -= TOWER
        for board in self.boards:
            cell = landing_cell(board.columns)
            if self._options.centre_lands == "choice":
                cell = board.cell(max(range(board.columns), key=board.stacks.__getitem__))
            board.receive(cell)

    def _place(self, board: PlayerBoard, tokens: int) -> None:
        stacks, draw = board.stacks, self._draw
        room = [index for index, stack in enumerate(stacks) if stack < TOWER] if tokens else []
        while tokens and room:
            choice = int(draw() * len(room))
            stacks[room[choice]] += 1
            if stacks[room[choice]] == TOWER:
                del room[choice]
            tokens -= 1


def simulate(
    starts: Sequence[SandpileStart], options: SandpileOptions, chance: Chance
) -> Simulation:
    records = {bot: _play(starts, options, chance.branch(bot), bot == "careful") for bot in _BOTS}
    stages = [f"{first + 1} to {first + _STAGE}" for first in range(0, ACTIONS, _STAGE)]
    figures, data = [], {}
    for bot, record in records.items():
        shares = {
            name: [record.results[stage, result] / (len(starts) * _STAGE) for result in range(3)]
            for stage, name in enumerate(stages)
        }
        rows = [(stage, [100 * share for share in row]) for stage, row in shares.items()]
        figures.append(Figures(f"Results of the {bot} bot", "Actions", _RESULT_NAMES, rows, "%"))
        data[bot] = {
            "stages": [
                {"actions": stage, **dict(zip(_RESULTS, row, strict=True))}
                for stage, row in shares.items()
            ],
            "cascades": {str(size): count for size, count in sorted(record.cascades.items())},
            "most_tokens": {"mean": fmean(record.most_tokens), "max": max(record.most_tokens)},
        }
    names = [bot.title() for bot in _BOTS]
    sizes = [_size_shares(record.cascades) for record in records.values()]
    by_size = [(size, [100 * shares[size] for shares in sizes]) for size in _SIZES]
    figures.append(Figures("Sizes of successes", "Topples", names, by_size, "%"))
    peaks = [record.most_tokens for record in records.values()]
    in_use = [("On average", list(map(fmean, peaks))), ("At most", [float(max(p)) for p in peaks])]
    figures.append(Figures("Most tokens in use in an evening", "Tokens", names, in_use))
    method = [
        f"Each game is an evening of {ACTIONS} actions, with the seats taking turns.",
        *_BOTS.values(),
        "Both place tokens at random, find 0 to 3 skills that apply, and finish every cascade.",
    ]
    return Simulation(method, figures, {"actions": ACTIONS, "bots": data})


def _play(
    starts: Sequence[SandpileStart], options: SandpileOptions, chance: Chance, careful: bool
) -> _Record:
    # Python promises that random() alone, from a whole-number seed, never changes.
    draw, record = Random(chance.below(2**64)).random, _Record()
    for start in starts:
        evening = _Evening(start, options, draw)
        boards = evening.boards
        most = evening.centre + sum(board.total for board in boards)
        for action in range(ACTIONS):
            topples = evening.act(boards[action % len(boards)], careful=careful)
            record.results[action // _STAGE, min(topples, 2)] += 1
            record.cascades[topples] += 1
            most = max(most, evening.centre + sum([sum(board.stacks) for board in boards]))
        record.most_tokens.append(most)
    del record.cascades[0]
    return record


def _size_shares(cascades: Counter[int]) -> dict[str, float]:
    shares = dict.fromkeys(_SIZES, 0.0)
    for topples, count in cascades.items():
        size = next(size for size in reversed(_SIZES) if topples >= _SIZES[size])
        shares[size] += count / cascades.total()
    return shares
