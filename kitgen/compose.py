"""Turns a game and its setups into documents."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from kitgen.document.medium import Medium
from kitgen.document.tree import Bundle, Document, Part
from kitgen.game import KIT, Game
from kitgen.pieces.scope import Scope
from kitgen.problems import Problem, Report, suggest
from kitgen.setups import Setup
from kitgen.sources.templates import Templates

_LONGEST_SHORT_SEED = 24


def compose(
    game: Game, setups: Sequence[Setup], medium: Medium, wanted: Collection[str], report: Report
) -> dict[str, Document]:
    """The wanted documents, by name: one for each piece, and the collated kit."""
    values = {
        "game": {"name": game.name, "title": game.title, "summary": game.summary},
        "words": game.spec.words,
        "rules": game.rules,
        "paper": medium.paper.name,
        **game.system.rule_values(),
    }
    shared = Scope(Templates(game.folder, report), medium, game.art, report, values)
    tables = [_table_scope(game, setup, shared) for setup in setups]
    collated = _collated(game, shared) if KIT in wanted else []
    parts: dict[str, list[Part]] = {}
    for name, piece in game.pieces.items():
        if name not in wanted and name not in collated:
            continue
        with report.attempt():
            if piece.same_for_all_tables:
                parts[name] = [piece.compose(replace(shared, path=(name,)), name, "")]
            else:
                parts[name] = [
                    piece.compose(
                        replace(table, path=(*table.path, name)),
                        name,
                        table.text(game.spec.imprint),
                    )
                    for table in tables
                ]
    report.stop_if_failed()

    def document(title: str, names: list[str]) -> Document:
        bundles = [
            Bundle(
                tuple(parts[name][index % len(parts[name])] for name in names),
                f"{game.spec.words.get('table', 'Table')} {setup.table}" if len(setups) > 1 else "",
            )
            for index, setup in enumerate(setups)
        ]
        return Document(title, game.spec.language, tuple(bundles))

    documents = {}
    for name, (first, *others) in parts.items():
        if name in wanted:
            alone = Document(first.title, game.spec.language, (Bundle((first,)),))
            documents[name] = document(first.title, [name]) if others else alone
    if collated:
        documents[KIT] = document(shared.text(game.spec.kit_title) or game.title, collated)
    return documents


def _table_scope(game: Game, setup: Setup, shared: Scope) -> Scope:
    seed = setup.seed
    short = seed if len(seed) <= _LONGEST_SHORT_SEED else f"{seed[: _LONGEST_SHORT_SEED - 1]}…"
    scope = shared.given(
        table=setup.table, seed=seed, short_seed=short, **game.system.start_values(setup.start)
    )
    return replace(scope, path=(f"table {setup.table}",))


def _collated(game: Game, scope: Scope) -> list[str]:
    """The pieces that go into the kit, in order."""
    names = []
    for entry in game.spec.kit:
        name = scope.text(entry)
        if name in game.pieces:
            names.append(name)
        elif name:
            what = f'the kit asks for "{name}", which is not a piece'
            scope.report.add(Problem(what, suggest(name, game.pieces), entry.source))
    return names if game.spec.kit else list(game.pieces)
