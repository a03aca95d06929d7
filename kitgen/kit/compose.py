"""Turns a game and its setups into documents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from operator import is_

from kitgen.document.labels import filled
from kitgen.document.medium import Medium, sheet_room
from kitgen.document.tree import Bundle, Document, Part, Sheets
from kitgen.document.units import Size
from kitgen.game.load import KIT, Game
from kitgen.game.setup import Setup
from kitgen.kit.index import origin_of
from kitgen.kit.options import Job
from kitgen.pieces.cards.deck import DeckSpec
from kitgen.pieces.scope import Composition, Scope
from kitgen.problems import Problem, Report, Source, refusal, suggest
from kitgen.sources.markdown import slug
from kitgen.sources.templates.render import Templates

_MAX_SHORT_SEED = 24


@dataclass(frozen=True)
class Selection:
    """Which of a game's documents are wanted, if not all, and for which seat, if only one."""

    only: Sequence[str] = ()
    seat: str | None = None
    needs_own_piece: bool = True  # or the seat is taken for a misspelt one


EVERYTHING = Selection()


def compose(
    game: Game,
    setups: Sequence[Setup],
    job: Job,
    report: Report,
    selection: Selection = EVERYTHING,
    on_table: Callable[[], None] = lambda: None,
) -> dict[str, Document]:
    """The wanted documents, by name: one for each piece, and the collated kit."""
    medium, seat, wanted = job.medium, selection.seat, selection.only or [*game.pieces, KIT]
    game_scope = _game_scope(game, job, report, seat)
    is_room = len(setups) > 1
    room_pieces = [name for name, piece in game.pieces.items() if piece.per == "room"]
    collated = (
        [n for n in _collated(game, game_scope) if n not in room_pieces] if KIT in wanted else []
    )
    needed = [
        name
        for name in game.pieces
        if (name in wanted or name in collated or (KIT in wanted and name in room_pieces))
        and (is_room or name not in room_pieces)
    ]

    def parts(per: str, scope: Scope) -> dict[str, Part]:
        made = {}
        for name in (name for name in needed if game.pieces[name].per == per):
            with report.attempt():
                imprint = scope.text(game.spec.imprint) if per == "table" else ""
                piece_scope = replace(scope, path=(*scope.path, name))
                part = game.pieces[name].compose(piece_scope, game.title, name, imprint)
                made[name] = part if game.pieces[name].is_wanted(scope) else replace(part, body=())
        return made

    room = game_scope.given(tables=[setup.table for setup in setups], seed=setups[0].seed)
    once = parts("game", game_scope) | parts("room", room)
    tables = []
    for setup in setups:
        tables.append(once | parts("table", _table_scope(game, setup, game_scope)))
        report.stop_if_failed()
        on_table()
    if (
        seat is not None
        and selection.needs_own_piece
        and slug(seat) not in game_scope.shared.seats_met
    ):
        what = f'nothing here belongs to a seat named "{seat}"'
        raise refusal(what, suggest(seat, game_scope.shared.seats_met), Source("--seat"))

    def bundles(names: list[str], *, single_sided: bool = False) -> tuple[Bundle, ...]:
        fitted = cache(partial(_single_sided, medium)) if single_sided else lambda part: part
        return tuple(
            Bundle(
                tuple(fitted(table[name]) for name in names if table[name].body),
                filled(medium.labels.table_number, number=setup.table) if is_room else "",
                origin_of(setup),
            )
            for setup, table in zip(setups, tables, strict=True)
        )

    language, first = game.spec.language, origin_of(setups[0])
    documents = {
        name: Document(
            tables[0][name].title,
            language,
            (Bundle((once[name],), origin=first),) if name in once else bundles([name]),
        )
        for name in sorted(needed, key=lambda name: [*collated, name].index(name))
        if name in wanted and _has_content(tables[0][name])
    }
    if collated:
        opening = tuple(Bundle((once[name],), origin=first) for name in room_pieces if name in once)
        title = game_scope.text(game.spec.kit_title) or game.title
        documents[KIT] = Document(
            title, language, opening + bundles(collated, single_sided=True), is_collated=True
        )
    return documents


def _has_content(part: Part) -> bool:
    return any(not isinstance(node, Sheets) or node.panels for node in part.body)


def _single_sided(medium: Medium, part: Part) -> Part:
    """The kit is one print job on plain paper, so there its cards fold over if they can."""
    rooms = [sheet_room(page) for page in (medium.paper.size, medium.paper.size.turned())]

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


def _game_scope(game: Game, job: Job, report: Report, seat: str | None) -> Scope:
    values = {
        "game": {"name": game.name, "title": game.title, "summary": game.summary},
        "words": game.spec.words,
        "rules": game.rules,
        "paper": job.medium.paper.name,
        **game.system.rule_values(),
    }
    templates, printing = Templates(game.files, report), job.printing
    decks = {name: each.panels for name, each in game.pieces.items() if isinstance(each, DeckSpec)}
    shared = Composition(
        templates, job.medium, game.art, game.icons, printing, seat, report, game.title, decks
    )
    return Scope(shared, values)


def _table_scope(game: Game, setup: Setup, game_scope: Scope) -> Scope:
    seed = setup.seed
    short = seed if len(seed) <= _MAX_SHORT_SEED else f"{seed[: _MAX_SHORT_SEED - 1]}…"
    drawn = game.system.start_values(setup.start)
    drawn = game.translation.of_drawn(dict(drawn)) if game.translation else drawn
    scope = game_scope.given(table=setup.table, seed=seed, short_seed=short, **drawn)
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
