"""The rules that anyone may read, of a game that is not being played or of a lone book."""

from contextlib import suppress
from os.path import isdir
from pathlib import Path

from kitgen.document.medium import Look
from kitgen.document.tree import Document
from kitgen.document.words.names import EVERYONE
from kitgen.game.load import Game, read_game
from kitgen.game.ruleset import GAME_FILE, GameChoice, built_in_games, names_a_game
from kitgen.game.setup import roll_setup
from kitgen.kit.compose import Composer, Selection, has_secret, reading_job
from kitgen.kit.job.options import OutputOptions, prepare_job
from kitgen.kit.rule_search import with_rules
from kitgen.kit.standalone.rulebook import BookOptions, rulebook_part
from kitgen.problems import KitError, Report
from kitgen.writers.linear.search import Topic, topics_of


def open_rules(choice: GameChoice) -> list[Topic]:
    if _is_game(choice.game):
        game = read_game(choice)
        documents = with_rules(_given_to_everyone(game))
        return [topic for each in documents for topic in topics_of(each, game.look.labels)]
    job, report = prepare_job(OutputOptions(formats=["html"]), Look()), Report()
    part, job = rulebook_part([Path(choice.game)], BookOptions(), job, report)
    return topics_of(part.alone(job.medium.labels.language), job.medium.labels)


def _is_game(named: str | Path) -> bool:
    """A folder with no game in it holds a book's chapters, and only YAML is a game's file."""
    if str(named).lower() in built_in_games():
        return True
    if isdir(named):  # noqa: PTH112 (it takes any name)
        return Path(named, GAME_FILE).exists()
    return Path(named).suffix.lower() in ("", ".yaml", ".yml") and names_a_game(named)


def _given_to_everyone(game: Game) -> list[Document]:
    """The setup is only a sample, so a piece that prints it is left out, unless it is a book."""
    composer = Composer(game, reading_job(game), has_secret=has_secret(game))
    setups = [roll_setup(game, "sample")]

    def composed(name: str, *, shows_start: bool) -> list[Document]:
        scope = composer.game_scope(Report(), EVERYONE)
        selection = Selection(shows_start=shows_start, names_owners=True)
        (parts,) = composer.tables([name], setups, scope, selection)
        return [part.alone(game.spec.language) for part in parts.values()]

    documents = []
    for name, piece in game.pieces.items():
        if piece.part_kind == "book":
            documents += composed(name, shows_start=True)
    for name, piece in game.pieces.items():
        if piece.part_kind == "handout" and piece.per != "room":
            with suppress(KitError):
                documents += composed(name, shows_start=False)
    return documents
