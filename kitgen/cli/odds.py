"""`kitgen odds`."""

import json
from typing import Annotated

from typer import Argument

from kitgen.cli import options as opt
from kitgen.cli.terminal import say, say_json


def odds(
    dice: Annotated[list[str], Argument(help="Up to 120 dice, of 4, 6 or 8 sides.")],
    as_json: opt.AsJson = False,
) -> None:
    """Give the exact odds of a roll in Brain Bugs vs Cyber Minds.

    Example: kitgen odds 3d4 2d6 1d8
    """
    from kitgen.systems.pyramid.pools import odds_json, odds_lines, parse_pool

    pool = parse_pool(dice)
    if as_json:
        say_json(json.dumps(odds_json(pool)))
    else:
        say(*odds_lines(pool))
