"""`kitgen serve`."""

import json
from dataclasses import replace
from typing import Annotated

from typer import Option

from kitgen.cli import options as opt
from kitgen.cli.play import OpeningOptions, State
from kitgen.cli.terminal import say, say_json, show_problems

Port = Annotated[
    int | None,
    Option(metavar="N", min=0, max=65535, help="By default 8000, or any that is free."),
]


def serve(
    game: opt.Game,
    state: State,
    opening: OpeningOptions,
    port: Port = None,
    lan: Annotated[
        bool, Option("--lan", help="Let phones on this network join. It is not encrypted.")
    ] = False,
    as_json: opt.AsJson = False,
) -> None:
    """Keep the game on this computer, and give each player their seat in a browser.

    Example: kitgen serve abelian --state tonight.json --lan
    """
    from kitgen.serve import require_extra

    require_extra()
    from kitgen.game.load import read_game
    from kitgen.serve.table.app import TableApp
    from kitgen.serve.table.served_game import open_table

    table = open_table(read_game(game), state, replace(opening, can_repeat=True), port, lan=lan)
    show_problems(table.warnings)

    def announce() -> None:
        if as_json:
            say_json(json.dumps({"seats": {link.seat.name: link.address for link in table.links}}))
            return
        say(table.play.greeting, *(f"{link.seat.title}: {link.address}" for link in table.links))
        say(f"The page of the {table.links[-1].seat.title} has a QR code for each seat.")
        if not lan:
            say("Only this computer can open these. For phones, add --lan.")
        elif others := table.listener.addresses[1:]:
            say(f"If phones cannot connect, try its other addresses: {', '.join(others)}.")
        say("Every move is saved. Ctrl-C stops.")

    app = TableApp(table, announce)
    table.listener.run(app.routes(), app.changes, app.follow_file, announce)
