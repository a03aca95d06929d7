"""Gathers composed pieces into documents: one for each piece, and the kit, which holds them all."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import is_

from msgspec.structs import replace

from kitgen.document.geometry.units import Size
from kitgen.document.medium import Medium, sheet_room
from kitgen.document.tree import Bundle, Document, Origin, Part, Sheets
from kitgen.document.words.labels import filled
from kitgen.game.load import KIT, Game
from kitgen.game.setup import Setup
from kitgen.kit.compose import Composer, Selection
from kitgen.pieces.scope import Scope
from kitgen.problems import Problem, Report, suggest


def collate(
    composer: Composer,
    setups: Sequence[Setup],
    report: Report,
    selection: Selection,
    on_table: Callable[[], None] = lambda: None,
) -> dict[str, Document]:
    """The wanted documents, by name."""
    game, medium, has_secret = composer.game, composer.job.medium, composer.has_secret
    wanted, is_room = selection.only or [*game.pieces, KIT], len(setups) > 1
    scope = composer.game_scope(report, selection.reader)
    for_room = [name for name, piece in game.pieces.items() if piece.per == "room"]
    in_kit = [n for n in kit_order(game, scope) if n not in for_room] if KIT in wanted else []
    asked = {*wanted, *in_kit, *(for_room if KIT in wanted else ())}
    needed = [name for name in game.pieces if name in asked and (is_room or name not in for_room)]
    tables = []
    for parts in composer.tables(needed, setups, scope, selection):
        tables.append(parts)
        on_table()
    # One seed gives another start under other rules, so a setup is known by both.
    origins = [Origin(s.game, s.known_as(hiding_seed=has_secret), s.table) for s in setups]

    def bundles(names: list[str], fitted: Callable[[Part], Part] = lambda p: p) -> list[Bundle]:
        return [
            Bundle(
                tuple(fitted(table[n]) for n in names if n in table and table[n].body),
                filled(medium.labels.table_number, number=origin.table) if is_room else "",
                origin,
            )
            for origin, table in zip(origins, tables, strict=True)
        ]

    documents, first, language = {}, tables[0], game.spec.language
    for name in sorted(needed, key=lambda name: [*in_kit, name].index(name)):
        if name in wanted and (part := first.get(name)) and _has_content(part):
            is_once = game.pieces[name].per != "table"
            own = [Bundle((part,), origin=origins[0])] if is_once else bundles([name])
            documents[name] = Document(part.title, language, tuple(own), has_secret=has_secret)
    if in_kit:
        opening = (Bundle((first[name],), origin=origins[0]) for name in for_room if name in first)
        title = scope.text(game.spec.kit_title) or game.title
        whole = *opening, *bundles(in_kit, cache(partial(_single_sided, medium)))
        documents[KIT] = Document(title, language, whole, is_collated=True, has_secret=has_secret)
    return documents


def _has_content(part: Part) -> bool:
    return any(not isinstance(node, Sheets) or node.panels for node in part.body)


def _single_sided(medium: Medium, part: Part) -> Part:
    """The kit is one print job on plain paper, so there its cards fold over if they can."""
    paper = medium.on(part.paper).paper.size
    rooms = [sheet_room(page) for page in (paper, paper.turned())]

    def folded(sheets: Sheets) -> Sheets:
        printing = sheets.printing
        has_backs = any(panel.back for panel in sheets.panels)
        if not (printing and sheets.panels) or (
            printing.layout == "sheets" and (printing.backs == "fold" or not has_backs)
        ):
            return sheets
        (width, height), bleeds = sheets.panels[0].size, 2 * printing.bleed
        folds = any(room.holds(Size(2 * width + bleeds, height + bleeds)) for room in rooms)
        fitted = replace(printing, layout="sheets", backs="fold" if folds else "apart")
        return replace(sheets, printing=fitted)

    body = tuple(folded(node) for node in part.body if isinstance(node, Sheets))
    return part if all(map(is_, body, part.body)) else replace(part, body=body)


def kit_order(game: Game, scope: Scope) -> list[str]:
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
