"""A list of cards as a game of one deck, so that it can be played."""

from dataclasses import replace
from pathlib import Path

from pydantic import SkipValidation

from kitgen.document.medium import Look
from kitgen.document.tree import Part
from kitgen.game.load import Game, GameSpec, read_game
from kitgen.game.ruleset import GAME_FORMAT, GameChoice, names_a_game, read_system
from kitgen.kit.job.options import OutputOptions, prepare_job
from kitgen.kit.standalone.deck import CardOptions, deck_part
from kitgen.pieces.piece import Content, PieceSpec
from kitgen.pieces.scope import Scope
from kitgen.problems import Report, Source, refusal
from kitgen.sources.config.yaml_text import as_written
from kitgen.sources.files import Written, display_path
from kitgen.sources.game_folder import GameFolder

_USUAL_PLAYERS = 2


class _MadeDeck(PieceSpec, arbitrary_types_allowed=True):
    part_kind = "sheets"

    part: SkipValidation[Part]

    def content(self, scope: Scope, title: str) -> Content:
        return self.part.body, self.part.components


def game_or_list(choice: GameChoice, cards: CardOptions) -> Game:
    if not names_a_game(choice.game):
        return _list_game(Path(choice.game), choice, replace(cards, encoding=choice.encoding))
    if cards != CardOptions(encoding=cards.encoding):
        what = "the options for cards and columns are for a list of cards, and this is a game"
        raise refusal(what, "Give them in its game.yaml.", Source(str(choice.game)))
    return read_game(choice)


def _list_game(path: Path, choice: GameChoice, cards: CardOptions) -> Game:
    report, place, folder = Report(), Source(display_path(path)), GameFolder(path.parent)
    part, job = deck_part(path, cards, prepare_job(OutputOptions(formats=["html"]), Look()), report)
    data = as_written({"rules": {"players": _USUAL_PLAYERS}}, place)
    system = read_system(data, choice.overrides, folder, report)
    assert system
    labels = job.medium.labels
    spec = GameSpec.model_construct(
        format=GAME_FORMAT, name=path.name, title=part.title, language=labels.language, pieces={}
    )
    # A title is a template, and this one is only text.
    deck = _MadeDeck(kind="deck", title=Written("{{ game.title }}", place), per="game", part=part)
    return Game(
        name=path.name,
        title=part.title,
        summary="",
        files=folder,
        spec=spec,
        system=system,
        look=Look(labels=labels),
        art={},
        pieces={"cards": deck},
        reading=report,
        overrides=tuple(choice.overrides),
    )
