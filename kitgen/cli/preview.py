"""`kitgen preview`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument

from kitgen.cli import options as opt
from kitgen.cli.cards import DeckOptions
from kitgen.cli.serve import Port
from kitgen.cli.terminal import say, say_json

_WELCOME = (
    "You need the preview's whole address",
    'Look in the terminal where "kitgen preview" is running, and open the address that it printed.',
)


def preview(
    named: Annotated[
        str, Argument(metavar="GAME|FILE", help="A game, a list of cards, or a rulebook.")
    ],
    port: Port = None,
    seed: opt.Seed = None,
    paper: opt.PaperName = None,
    draft: opt.Draft = False,
    as_json: opt.AsJson = False,
    *,
    deck: DeckOptions,
) -> None:
    """Show each card and page in a browser, beside what a listener hears, at every save.

    Example: kitgen preview my-game --draft
    """
    from kitgen.serve import require_extra

    require_extra("pypdfium2")
    from kitgen.game.ruleset import find_game
    from kitgen.kit.job.options import OutputOptions
    from kitgen.serve.preview.address import listen_again
    from kitgen.serve.preview.app import PreviewApp
    from kitgen.serve.preview.composition import reader_for

    path = Path(named) if Path(named).exists() else find_game(named)
    options = OutputOptions(paper=paper, draft=draft)
    listener, key = listen_again(path, port)
    app = PreviewApp(reader_for(named, seed or "preview", deck, options), path, key)
    address = f"{listener.origin}/{app.key}/"

    def announce() -> None:
        if as_json:
            say_json(json.dumps({"address": address}))
        else:
            say(
                f"Open {address}",
                "It follows each save, and changes no file of yours. Ctrl-C stops.",
            )

    listener.run(app.routes(), app.changes, app.follow_files, announce, _WELCOME)
