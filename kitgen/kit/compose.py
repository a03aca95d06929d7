"""Turns a game and its setups into documents."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from operator import is_

from kitgen.document.medium import Medium, sheet_room
from kitgen.document.tree import Bundle, Document, Part, Printing, Sheets
from kitgen.document.units import Size
from kitgen.game.load import KIT, Game
from kitgen.game.setup import Setup
from kitgen.pieces.scope import Scope, SeatChoice
from kitgen.problems import Problem, Report, Source, refusal, suggest
from kitgen.sources.markdown import slug
from kitgen.sources.markdown.repairs import Repairs
from kitgen.sources.templates.render import Templates

_LONGEST_SHORT_SEED = 24


def compose(
    game: Game,
    setups: Sequence[Setup],
    medium: Medium,
    wanted: Collection[str],
    report: Report,
    *,
    printing: Callable[[Printing], Printing] = lambda printing: printing,
    seat: str | None = None,
    on_table: Callable[[], None] = lambda: None,
) -> dict[str, Document]:
    """The wanted documents, by name: one for each piece, and the collated kit."""
    shared = _game_scope(game, medium, report, printing, seat)
    is_room = len(setups) > 1
    room_pieces = [name for name, piece in game.pieces.items() if piece.per == "room"]
    collated = [n for n in _collated(game, shared) if n not in room_pieces] if KIT in wanted else []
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
                made[name] = game.pieces[name].compose(piece_scope, game.title, name, imprint)
        return made

    room = shared.given(tables=[setup.table for setup in setups], seed=setups[0].seed)
    once = parts("game", shared) | parts("room", room)
    tables = []
    for setup in setups:
        tables.append(once | parts("table", _table_scope(game, setup, shared)))
        report.stop_if_failed()
        on_table()
    shared.repairs.tell(report)
    if seat is not None and slug(seat) not in shared.seat.met:
        what = f'nothing here belongs to a seat named "{seat}"'
        raise refusal(what, suggest(seat, shared.seat.met), Source("--seat"))

    def bundles(names: list[str], *, single_sided: bool = False) -> tuple[Bundle, ...]:
        fitted = cache(partial(_single_sided, medium)) if single_sided else lambda part: part
        return tuple(
            Bundle(
                tuple(fitted(table[name]) for name in names),
                f"{medium.words.table} {setup.table}" if is_room else "",
            )
            for setup, table in zip(setups, tables, strict=True)
        )

    language = game.spec.language
    documents = {
        name: Document(
            tables[0][name].title,
            language,
            (Bundle((once[name],)),) if name in once else bundles([name]),
        )
        for name in sorted(needed, key=lambda name: [*collated, name].index(name))
        if name in wanted and _has_content(tables[0][name])
    }
    if collated:
        opening = tuple(Bundle((once[name],)) for name in room_pieces if name in once)
        title = shared.text(game.spec.kit_title) or game.title
        documents[KIT] = Document(title, language, opening + bundles(collated, single_sided=True))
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


def _game_scope(
    game: Game,
    medium: Medium,
    report: Report,
    printing: Callable[[Printing], Printing],
    seat: str | None,
) -> Scope:
    values = {
        "game": {"name": game.name, "title": game.title, "summary": game.summary},
        "words": game.spec.words,
        "rules": game.rules,
        "paper": medium.paper.name,
        **game.system.rule_values(),
    }
    templates, choice = Templates(game.folder, report), SeatChoice(seat)
    return Scope(
        templates, medium, game.art, game.icons, printing, choice, Repairs(), report, values
    )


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
