"""What a kit's index says. It comes from the game, so it covers earlier builds' documents too."""

from collections.abc import Callable, Mapping, Sequence

from kitgen.document.words.labels import filled
from kitgen.document.words.names import slug
from kitgen.game.load import KIT
from kitgen.kit.collate import kit_order
from kitgen.kit.folder.accessibility import REPORT
from kitgen.kit.folder.placement import Plan
from kitgen.problems import Report
from kitgen.writers.html.index import Index, IndexEntry

_NAMES_OF_RULES = "rules", "rulebook"


def index_of(
    plan: Plan,
    titles: Mapping[str, str],
    files_of: Callable[[str], Sequence[str]],
    by_touch: Mapping[str, Sequence[str]],
) -> Index:
    """`titles` are by the stem of each document's files."""
    game, labels, seat = plan.game, plan.job.medium.labels, _seat_name(plan)
    summaries = {
        plan.remade.stems[name]: game.pieces[name].summary.strip()
        or getattr(labels, f"about_{game.pieces[name].kind}")
        for name in _reading_order(plan)
    } | {KIT: labels.about_kit, REPORT: labels.about_report}
    documents = [
        IndexEntry(titles[stem], summary, files, "en" if stem == REPORT else "")
        for stem, summary in summaries.items()
        if stem in titles and (files := files_of(stem))
    ]
    whose = filled(labels.seat_folder, title=seat) if seat else ""
    if plan.has_secret and not plan.keeps_secrets:
        whose = labels.gm_folder
    return Index(
        game.title, game.spec.language, documents, game.summary, seat, whose, _drawn(plan), by_touch
    )


def _reading_order(plan: Plan) -> list[str]:
    """The kit's, but that the rules come first: everyone's before one seat's."""
    game = plan.game
    in_kit = kit_order(game, plan.composer.game_scope(Report(), None))

    def rank(name: str) -> tuple[bool, bool]:
        piece = game.pieces[name]
        is_rules = piece.kind == "rulebook" or (piece.kind == "sheet" and name in _NAMES_OF_RULES)
        return not is_rules, is_rules and bool(piece.seat)

    return sorted(dict.fromkeys([*in_kit, *game.pieces]), key=rank)


def _seat_name(plan: Plan) -> str:
    """As the game writes it: "north", "Brain Bug 1"."""
    system, key = plan.game.system, plan.manifest.seat or ""
    seat = next((s for s in (*system.seats(), system.referee) if slug(s.name) == key), None)
    if seat is None:
        return key
    is_own_name = seat is not system.referee and slug(seat.title) == key
    return plan.game.spec.words.get(seat.name) or (seat.name if is_own_name else seat.title)


def _drawn(plan: Plan) -> list[str]:
    """What a seat may see of a game of draws, whether or not a piece prints it."""
    seat, setup = plan.manifest.seat, plan.setups[0]
    if seat is None or plan.game.spec.system != "tables":
        return []
    start = plan.composer.start_seen_by(seat, setup, translated=True)
    return plan.game.system.describe(start) if start.draws else []
