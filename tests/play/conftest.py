import json
from pathlib import Path
from random import Random

import pytest

import kitgen
from kitgen.play.opening import Opening
from kitgen.play.saved_game import Play


class Table:
    """A game from the seed "oak". Calling it gives a seat's commands, and the last one's answer."""

    def __init__(self, game, *overrides, seed="oak", **opening):
        loaded = kitgen.load_game(game, overrides)
        self.play = Play(loaded, Path("state.json"), Opening(seed=seed, **opening), Random(1))

    def __call__(self, seat, *lines):
        for line in lines:
            reply = self.play.answer(line, seat)
            assert reply.outcome == "done", reply
        return " ".join(reply.lines)

    def refused(self, seat, line):
        before, reply = self.state, self.play.answer(line, seat)
        assert (reply.outcome != "done", self.state) == (True, before), reply
        return reply.lines[0]

    @property
    def state(self):
        return json.loads(Path("state.json").read_bytes())

    def lead(self, seat):
        return self.play.panels(self.play.file.position, seat)[0]


@pytest.fixture
def sit():
    return Table
