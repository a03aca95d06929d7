"""Reads what is previewed, whether it is a game, a list of cards or a rulebook."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from kitgen.game.load import read_game
from kitgen.game.ruleset import GAME_FILE, GameChoice, built_in_games
from kitgen.game.setup import roll_setups
from kitgen.kit.collate import collate
from kitgen.kit.compose import Composer, Selection, has_secret
from kitgen.kit.job.options import OutputOptions, prepare_job
from kitgen.kit.standalone.deck import CardOptions, deck_part
from kitgen.kit.standalone.document import job_for
from kitgen.kit.standalone.rulebook import BookOptions, rulebook_part
from kitgen.problems import Report
from kitgen.serve.preview.renderings import ComposedPiece, Composition

_BOOKS = ".md", ".mdx", ".markdown", ".qmd", ".docx", ".odt", ".html", ".htm", ".pdf"
_A_PDF = Path("preview.pdf")


def reader_for(
    named: str, seed: str, cards: CardOptions, options: OutputOptions
) -> Callable[[], Composition]:
    path = Path(named)
    is_game = named.lower() in built_in_games() or not path.exists()
    if is_game or path.name == GAME_FILE or (path / GAME_FILE).exists():
        choice = GameChoice(named, encoding=cards.encoding, language=cards.language)
        return partial(_game, choice, seed, options)
    if path.is_dir() or path.suffix.lower() in _BOOKS:
        return partial(_book, path, BookOptions(language=cards.language), options)
    return partial(_deck, path, cards, options)


def _game(choice: GameChoice, seed: str, options: OutputOptions) -> Composition:
    game = read_game(choice)
    report = game.new_report()
    setups = roll_setups(game, seed, [1], report)
    job, pieces = prepare_job(replace(options, formats=["pdf"]), game.look), []
    composer = Composer(game, job, has_secret=has_secret(game))
    for name in game.pieces:
        own, parts = Report(), None
        with own.attempt():
            documents = collate(composer, setups, own, Selection([name]))
            parts = documents[name].parts if documents else []
        if parts != []:
            pieces.append(ComposedPiece(name, parts[0] if parts else None, own.problems))
    return Composition(game.title, job.medium, pieces, report.problems)


def _book(path: Path, book: BookOptions, options: OutputOptions) -> Composition:
    part, job = rulebook_part([path], book, job_for(_A_PDF, options), report := Report())
    return Composition(part.title, job.medium, [ComposedPiece("book", part, report.problems)])


def _deck(path: Path, cards: CardOptions, options: OutputOptions) -> Composition:
    part, job = deck_part(path, cards, job_for(_A_PDF, options), report := Report())
    return Composition(part.title, job.medium, [ComposedPiece("cards", part, report.problems)])
