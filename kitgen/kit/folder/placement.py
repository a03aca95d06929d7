"""Where a build goes, and which setup it prints, given the kit that is already in its folder.

A build of a part of that kit takes its setup and paper, and keeps the rest. If it differs from the
kit, it goes in a subfolder that is named for the difference. So no folder mixes two kits.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from kitgen.game.load import KIT, Game
from kitgen.game.setup import SETUP_FILE, Setup, checked_seed, setups_text
from kitgen.game.setup_choice import SetupChoice
from kitgen.kit.compose import Composer, Selection, has_secret
from kitgen.kit.folder.contents import Remade, has_setup
from kitgen.kit.folder.file_names import as_name, file_stems, numbered, portable
from kitgen.kit.folder.manifest import MANIFEST_FORMAT, KitOptions, Manifest
from kitgen.kit.folder.own_setup import OwnSetup, own_setup, written_rules
from kitgen.kit.folder.swap import kit_in
from kitgen.kit.job.options import Job, OutputOptions, prepare_job
from kitgen.kit.job.reprints import REPRINT
from kitgen.problems import Problem, Report, Source, refusal
from kitgen.sources.files import display_path
from kitgen.sources.themes import bundled_name
from kitgen.version import VERSION


@dataclass(frozen=True)
class Plan:
    """`manifest` has no files yet. `found` is that of the kit which was in the folder."""

    game: Game
    setups: list[Setup]
    job: Job
    manifest: Manifest
    remade: Remade
    folder: Path
    has_secret: bool
    found: Manifest | None = None
    joins: bool = False  # the rest of what was found stays
    outdates_all: bool = False  # the rules have been edited since

    @property
    def keeps_secrets(self) -> bool:
        """Whether its folder is for a player who must not know all."""
        return self.has_secret and self.manifest.seat not in (None, self.game.system.referee.name)

    @cached_property
    def composer(self) -> Composer:
        return Composer(self.game, self.job, has_secret=self.has_secret)

    @property
    def setup_file(self) -> bytes:
        if not ((seat := self.manifest.seat) and self.keeps_secrets):
            return setups_text(self.setups)
        (setup,) = self.setups
        return setup.seats_copy(seat, self.composer.start_seen_by(seat, setup))

    @property
    def saved_manifest(self) -> Manifest:
        if not self.keeps_secrets:
            return self.manifest
        code = self.setups[0].known_as(hiding_seed=True)
        options = replace(self.manifest.options, rules={})
        return replace(self.manifest, seed=code, options=options, written_rules=None)


@dataclass(frozen=True)
class Request:
    """What a build was asked for."""

    game: Game
    folder: Path
    choice: SetupChoice
    selection: Selection
    options: OutputOptions

    @property
    def remade(self) -> Remade:
        stems, only = file_stems([*self.game.pieces, KIT]), self.selection.only
        is_partial = bool(only or self.options.formats) and not self.options.is_reprint
        return Remade(self.game.name, stems, only, self.options.format_names, is_partial)

    def is_extra_to(self, kit: Manifest) -> bool:
        """Whether it never replaces that kit, however much it builds."""
        table = self.choice.table
        return (
            self.selection.seat is not None
            or self.options.is_reprint
            or (self.options.draft and not kit.options.draft)
            or (table is not None and kit.options.tables != [table])
        )

    def names_no_other_setup(self, kit: Manifest) -> bool:
        seed = self.choice.seed
        return self.choice.file is None and (seed is None or checked_seed(seed) == kit.seed)


def plan_build(request: Request, report: Report) -> Plan:
    game, folder, choice = request.game, request.folder, request.choice
    only, kit = request.selection.only, kit_in(folder)
    if kit is None:
        return _in_empty_folder(request, report)
    if kit.seat is not None:
        what, hint = f'this folder is for the seat "{kit.seat}"', "Name the kit's own folder."
        raise refusal(what, hint, Source(display_path(folder)))
    is_extra = request.is_extra_to(kit)
    keeps_kit = bool(request.remade.rest(folder, kit)) or is_extra
    is_a_part = bool(only or choice.table) and choice.seed is None and not choice.file
    if keeps_kit or is_a_part:
        own = own_setup(game, folder, kit) if kit.game == game.name else None
        attempt = Report()
        attempt.merge(report)
        plan = _with_kit(request, kit, own, attempt, keeps_kit)
        is_same_room = plan.manifest.options.tables == kit.options.tables
        is_own = own is not None and own.holds(plan.setups)
        is_unasked = request.names_no_other_setup(kit) and not (game.overrides or choice.tables)
        # Every document, for a setup that was asked for instead, is a new kit in whatever formats.
        if is_extra or only or (is_own and is_same_room) or (own and is_unasked):
            report.merge(attempt)
            if own and is_own and choice.file is None:
                report.remark(*own.told(plan.game if game.overrides else game))
            if keeps_kit:
                return _placed(request, plan, kit, own, report)
            words = _differences(request, plan, kit, is_own=is_own)
            return replace(plan, found=kit, joins=not words)
    return replace(_planned(request, report), found=kit)


def _in_empty_folder(request: Request, report: Report) -> Plan:
    folder, choice, seat = request.folder, request.choice, request.selection.seat
    if choice.seed is None and choice.file is None:
        if (seat is not None or request.options.is_reprint) and (folder / SETUP_FILE).exists():
            saved = SetupChoice(file=folder / SETUP_FILE, table=choice.table)
            request = replace(request, choice=saved)
        elif seat is not None:
            what = f"there is no kit in {display_path(folder)} to add a seat to"
            raise refusal(what, "Build one there first, or give --seed.", Source("--seat"))
    plan = _planned(request, report)
    return _in_subfolder(request, plan, _seat_words(plan), is_kits_own=True)


def _with_kit(
    request: Request, kit: Manifest, own: OwnSetup | None, report: Report, keeps_kit: bool
) -> Plan:
    options = request.options
    if own:
        options = replace(options, paper=options.paper or kit.options.paper)
        if keeps_kit and options.theme is None:
            options = replace(options, theme=kit.options.theme)
        may_be_large = keeps_kit and request.selection.seat is None and not options.shop
        if may_be_large and options.large_print is None:
            options = replace(options, large_print=kit.options.large_print)
    is_usable = own is not None and own.is_known and own.rules_in_force is not None
    taken = own if request.names_no_other_setup(kit) and (keeps_kit or is_usable) else None
    return _planned(replace(request, options=options), report, taken)


def _planned(request: Request, report: Report, own: OwnSetup | None = None) -> Plan:
    """For the folder itself, as if it were empty."""
    game, choice = request.game, request.choice
    with report.attempt():
        job = prepare_job(request.options, game.look, request.folder)
    is_secret = has_secret(game)
    with report.attempt():
        if own:
            game, setups = own.take(game, choice, report)
        else:
            game, setups = choice.setups(game, report, has_secret=is_secret)
    report.stop_if_failed()
    is_secret = is_secret or (game.rules != request.game.rules and has_secret(game))
    options = KitOptions(
        paper=job.medium.paper.name,
        large_print=job.medium.large_print,
        printing=dict(job.options.printing),
        tables=[each.table for each in setups],
        rules=game.rules,
        translation=game.spec.language if game.translation else None,
        draft=job.options.draft,
        theme=None if job.options.theme is None else bundled_name(job.options.theme),
    )
    manifest = Manifest(
        MANIFEST_FORMAT,
        VERSION,
        game.name,
        setups[0].seed,
        options,
        written_rules=written_rules(game),
        setup_was_given=own.kit.setup_was_given if own else choice.file is not None,
        seat=request.selection.reader,
    )
    return Plan(game, setups, job, manifest, request.remade, request.folder, is_secret)


def _placed(
    request: Request, plan: Plan, kit: Manifest, own: OwnSetup | None, report: Report
) -> Plan:
    """In the kit, or else beside it."""
    is_own = own is not None and own.holds(plan.setups)
    words = _differences(request, plan, kit, is_own=is_own)
    if not (words or request.options.is_reprint):
        is_edited = own is not None and own.are_rules_edited
        if is_edited:
            report.remark("The rules have been edited since the rest of the kit was built.")
        return replace(plan, found=kit, joins=True, outdates_all=is_edited)
    if request.selection.seat is not None and not is_own:
        has = f"the seed {kit.seed}" if kit.seed != plan.manifest.seed else "another setup"
        what = f"the kit here has {has}, so this seat will not match it"
        hint = "Leave out --seed, --setup and --set, or build the whole kit again."
        report.add(Problem(what, hint, Source("--seat"), warning=True))
    report.remark(f"The kit in {display_path(request.folder)} is kept as it was.")
    return _in_subfolder(request, plan, words, is_kits_own=is_own)


def _differences(request: Request, plan: Plan, kit: Manifest, *, is_own: bool) -> list[str]:
    """The words of a subfolder's name."""
    new, old = plan.manifest.options, kit.options
    words = _seat_words(plan)
    if request.options.is_reprint:
        return words
    if not words:
        if plan.game.name != kit.game:
            return [plan.game.name]
        if new.tables != old.tables:
            is_room = len(new.tables) > 1
            words.append(f"{len(new.tables)}-tables" if is_room else f"table-{new.tables[0]}")
        if not is_own:
            is_other_seed = plan.manifest.seed != kit.seed
            words.append(f"seed-{as_name(plan.manifest.seed)}" if is_other_seed else "other-setup")
        if new.paper != old.paper:
            words.append(as_name(new.paper))
        if new.large_print != old.large_print:
            words.append("large-print" if new.large_print else "standard-print")
    if new.translation != old.translation:
        words.append(as_name(plan.game.spec.language))
    if new.draft and not old.draft:
        words.append("draft")
    return words


def _seat_words(plan: Plan) -> list[str]:
    seat, setups = plan.manifest.seat, plan.setups
    if seat is None:
        return []
    if len(setups) > 1:
        what = f"there are {len(setups)} tables, and a seat is at one of them"
        raise refusal(what, "Choose it with --table.", Source("--seat"))
    words = [f"table-{setups[0].table}", seat]
    return [*words, "large-print"] if plan.job.medium.large_print else words


def _in_subfolder(request: Request, plan: Plan, words: Sequence[str], *, is_kits_own: bool) -> Plan:
    """The first of its name that it can join, or replace with no loss."""
    name = portable("-".join(words))
    if request.options.is_reprint:
        return _moved(plan, request.folder / name / REPRINT)
    if not name:
        return plan
    for free in numbered(name):
        moved = _moved(plan, request.folder / free)
        if not (found := moved.found):
            break
        is_same_setup = has_setup(moved.folder, found, plan.setup_file)
        if is_same_setup and found.is_printed_like(plan.manifest):
            return replace(moved, joins=True)
        is_outdated = is_kits_own and not is_same_setup
        if is_outdated or not plan.remade.rest(moved.folder, found):
            break
    return moved


def _moved(plan: Plan, folder: Path) -> Plan:
    base_url = plan.job.options.base_url or folder.absolute().as_uri()
    job = replace(plan.job, medium=replace(plan.job.medium, base_url=base_url))
    return replace(plan, job=job, folder=folder, found=kit_in(folder))
