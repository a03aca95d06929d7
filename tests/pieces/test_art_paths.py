"""The path data of a game's own line art."""

import pytest

from kitgen.document.geometry.shapes import Step
from kitgen.pieces.drawings.art import ShapeSpec


def test_relative_and_short_commands_become_absolute_steps():
    steps = ShapeSpec(path="m1,2 3 0 v.5 H-1 c1 1 2 2 3 3 z").path
    assert steps == (
        Step("M", ((1, 2),)),
        Step("L", ((4, 2),)),
        Step("L", ((4, 2.5),)),
        Step("L", ((-1, 2.5),)),
        Step("C", ((0, 3.5), (1, 4.5), (2, 5.5))),
        Step("Z"),
    )


@pytest.mark.parametrize(
    "path",
    ["L 1 2", "M 1", "M", "M 1 2 L 3 4 X 5 6", "M 0 0 C 1 2 3 4", "M 0 0 L 1 2 3", "M 0 0 L . ."],
)
def test_a_path_that_would_be_drawn_in_part_is_refused(path):
    with pytest.raises(ValueError, match="not a path that can be drawn"):
        ShapeSpec(path=path)


@pytest.mark.parametrize("path", ["M 0 0 L 1 1 Z 4 5", "M 0 0 L 1 1 - L 2 2"])
def test_stray_numbers_and_signs_are_refused(path):
    with pytest.raises(ValueError, match="not a path that can be drawn"):
        ShapeSpec(path=path)
