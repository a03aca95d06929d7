"""`kitgen serve`."""

import json
from dataclasses import replace
from typing import Annotated

from typer import Option

from kitgen.cli import options as opt
from kitgen.cli.play import OpeningOptions, Played, State
from kitgen.cli.terminal import say, say_json, show_problems
from kitgen.problems import Problem, Source

Port = Annotated[
    int | None,
    Option(metavar="N", min=0, max=65535, help="By default 8000, or any that is free."),
]
_WELCOME = (
    "You need your seat's own address",
    "A game is being played here, and you are on the right network.",
    "Ask whoever runs it for your seat's QR code, and scan it with your camera.",
    "If you run it, open the last address that kitgen printed. That page has every seat's code.",
)


def serve(
    game: Played,
    state: State,
    opening: OpeningOptions,
    port: Port = None,
    lan: Annotated[
        bool, Option("--lan", help="Let phones on this network join. It is not encrypted.")
    ] = False,
    address: Annotated[
        str | None,
        Option(metavar="IP", help="This computer's address to give to phones. It implies --lan."),
    ] = None,
    as_json: opt.AsJson = False,
) -> None:
    """Keep the game on this computer, and give each player their seat in a browser.

    Example: kitgen serve abelian --state tonight.json --lan
    """
    from kitgen.serve import require_extra

    require_extra()
    from kitgen.serve.lan import described, is_virtual, lan_addresses
    from kitgen.serve.table.app import TableApp
    from kitgen.serve.table.served_game import open_table

    adapters = lan_addresses(address) if lan or address is not None else {}
    opening = replace(opening, can_repeat=True)
    table = open_table(game(), state, opening, port, lan=list(adapters))
    show_problems(table.warnings)
    if adapters and address is None and all(map(is_virtual, adapters.values())):
        what = "this computer seems to be only on virtual networks, which phones cannot join"
        hint = "Join the players' Wi-Fi or a phone's hotspot, and start again."
        show_problems([Problem(what, hint, Source("--lan"), warning=True)])

    announced: set[str] = set()

    def announce() -> None:
        if as_json:
            say_json(json.dumps({"seats": {link.seat.name: link.address for link in table.links}}))
        elif announced:
            new = (link for link in table.links if link.address not in announced)
            say(*(f"{link.seat.title} has a new address: {link.address}" for link in new))
        else:
            greet()
        announced.update(link.address for link in table.links)

    def greet() -> None:
        say(table.play.greeting, *(f"{link.seat.title}: {link.address}" for link in table.links))
        say(f"The page of the {table.links[-1].seat.title} has a QR code for each seat.")
        if not adapters:
            say("Only this computer can open these. For phones, add --lan.")
        elif others := dict(list(adapters.items())[1:]):
            say(f"If phones cannot connect, start again with --address {described(others)}.")
        say("Every move is saved. Ctrl-C stops.")

    app = TableApp(table, announce)
    table.listener.run(app.routes(), app.changes, app.follow_file, announce, _WELCOME)
