"""The start of a game whose group invents its own setting and cast, and makes its own opening."""

from collections.abc import Sequence
from pathlib import Path

from kitgen.problems import Report, Source, refusal
from kitgen.sources.files import display_path
from kitgen.sources.game_folder import GameFolder
from kitgen.systems.pyramid.check_cast import check_cast
from kitgen.systems.pyramid.model import PyramidOptions, PyramidStart, Rider, Setting, read_person
from kitgen.systems.pyramid.openings import PLACES
from kitgen.systems.pyramid.own_cast import find_cast, read_cards, report_on_cards
from kitgen.systems.pyramid.position import PyramidPosition, seat_name


def blank_start(
    options: PyramidOptions, files: Sequence[Path], folder: GameFolder, report: Report
) -> PyramidPosition:
    """The files hold what is written so far: the cards in one, say, and the setting in another."""
    if not files and options.cast not in ("blank", "random"):
        files = [find_cast(options, folder)]
    setting, cards = Setting(), _drafts([{"rank": rank} for rank in PLACES])
    for path in files:
        own_setting, own_cards, places = read_cards(path, folder, report, Source("--cast"))
        if not own_setting and not own_cards:
            hint = "Type into the kit's PDF and save it, or into its web page and export that."
            raise refusal("no card or setting is filled in", hint, Source(display_path(path)))
        setting = own_setting or setting
        if own_cards:
            cards = _drafts(own_cards)
            problems = check_cast(cards, options, in_play=True, is_draft=True)
            report_on_cards(problems, places, path, report)
    cast = sorted(map(read_person, cards), key=lambda person: -person.rank)
    riders = (Rider(i.side, i.player, None) for i in options.invaders for _ in range(i.riders))
    order = sorted(options.invaders, key=lambda invader: invader.riders)
    play = {"blank": True, "yet_to_open": list(map(seat_name, order))}
    return PyramidPosition(PyramidStart(setting, tuple(cast), tuple(riders)), play, options)


def _drafts(cards: Sequence[dict[str, object]]) -> list[dict[str, object]]:
    return [
        {"name": f"Card {number}", "phrase": "", "traits": [], "physical": 0, "mental": 0}
        | {key: value for key, value in card.items() if value}
        for number, card in enumerate(cards, 1)
    ]
