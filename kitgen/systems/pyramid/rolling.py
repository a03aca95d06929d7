"""The commands that end a scene: its roll, which pays the losers and carries the aim out."""

from collections import Counter

from kitgen.problems import counted, refusal
from kitgen.systems.chance import Chance
from kitgen.systems.pyramid import dice, events, scene_dice
from kitgen.systems.pyramid.framing import check_framer
from kitgen.systems.pyramid.model import PARTY_NAMES, SIDES, Outcome, Side, opponent_of
from kitgen.systems.pyramid.openings import TOP_RANK
from kitgen.systems.pyramid.pools import parse_faces, parse_pool, split_banked
from kitgen.systems.pyramid.position import PyramidPosition
from kitgen.systems.pyramid.scene import FACTORS, PRIZE_DICE, Scene
from kitgen.systems.session import Event

_BEST_FACTORS = sum(max(amount, 0) for amount in FACTORS.values())


def change_bank(now: PyramidPosition, side: Side, change: int) -> None:
    if now.banked[side] + change < 0:
        have = counted(now.banked[side], "banked die", "banked dice")
        raise refusal(f"the {PARTY_NAMES[side]} have only {have}", "")
    now.banked[side] += change


class Rolling:
    """The Human Host may roll anything at any time. A seat rolls its own scene, by the rulebook."""

    def __init__(self, now: PyramidPosition, chance: Chance, seat: str | None) -> None:
        self._now, self._chance, self._seat = now, chance, seat
        self._scene = scene_dice.staged(now)

    def roll(self, words: list[str]) -> Event:
        if self._seat:
            check_framer(self._now, self._seat)
        if not (words or self._scene):
            hint = "Say: scene jump NAME by NAME. Or give a pool, as in: roll 3d4 2d6 1d8."
            raise refusal("no scene is framed", hint)
        typed, banked = split_banked(words)
        pool = self._pool(self._scene) if self._scene and not words else parse_pool(typed)
        rolled = dice.roll(self._chance.branch(self._now.rolls), pool)
        return self._settle(rolled, banked, is_by_hand=False)

    def faces(self, words: list[str]) -> Event:
        if self._seat:
            check_framer(self._now, self._seat)
        faces, banked = split_banked(words)
        return self._settle(parse_faces(faces), banked, is_by_hand=True)

    def skip(self, words: list[str]) -> Event:
        now, framer = self._now, self._now.framer
        check_framer(now, self._seat)
        now.scenes, now.scene, now.move_won = now.scenes + 1, None, False
        summary = f"{framer} ends the scene with no roll."
        return Event([events.with_next_scene(summary, now)], summary)

    def _pool(self, scene: Scene) -> dict[int, int]:
        if waiting := scene_dice.undecided(self._now, scene):
            what = f"it is not said whether Physical or Mental fits {waiting[0].name}"
            raise refusal(what, "Say: dice physical, or: dice mental.")
        return scene_dice.pool(self._now, scene)

    def _settle(self, rolled: list[dice.Die], spent: dict[Side, int], *, is_by_hand: bool) -> Event:
        now, scene, sizes = self._now, self._scene, Counter(die.sides for die in rolled)
        if scene and (self._seat or not any(spent.values())):
            spent = {side: scene_dice.banked_in(now, scene, side) for side in SIDES}
        if self._seat:
            self._check_pool(sizes, spent)
        for side, count in spent.items():
            if count > sizes[sides := dice.DIE_OF[side]]:
                what = f"the roll has {sizes[sides]}d{sides}, so {count} cannot be from the bank"
                raise refusal(what, "Count banked dice in the pool too.")
            change_bank(now, side, -count)
        outcome = now.options.judge(rolled)
        now.rolls, now.last_roll = now.rolls + 1, rolled
        now.countdown = max(now.countdown - outcome.countdown_falls, 0)
        for side, paid in outcome.banked.items():
            now.banked[side] += paid
        told = self._result(scene, outcome) if scene else events.tally_line(outcome)
        now.last_result = f"{told} {events.payout_line(outcome)}".strip()
        result = now.last_result if scene else ""
        now.move_won = outcome.winner == now.framer.side and not (scene or now.yet_to_open)
        now.scene = None
        if not now.yet_to_open:
            now.scenes += 1
        return events.rolled(now, [] if is_by_hand else rolled, outcome, spent, result)

    def _check_pool(self, sizes: Counter[int], spent: dict[Side, int]) -> None:
        """With no scene framed, it must be a pool that some scene could have."""
        now, own = self._now, self._now.framer.side
        if self._scene:
            if sizes != Counter(pool := self._pool(self._scene)):
                raise refusal(f"this scene's dice are {scene_dice.pool_words(pool)}", "")
            return
        if spent[opponent_of(own)]:
            hint = "Frame the scene, and they can add them."
            raise refusal(f"only the {PARTY_NAMES[opponent_of(own)]} spend their banked dice", hint)
        if not 1 <= sizes[dice.DIE_OF["humans"]] <= TOP_RANK:
            raise refusal("the Human Host adds a d6 for each Rank of whoever is at stake", "")
        for side in SIDES:
            hosts = filter(None, (now.host_of(r) for r in now.riders if r.side == side))
            best = max((max(p.physical, p.mental) + _BEST_FACTORS for p in hosts), default=1)
            if sizes[dice.DIE_OF[side]] > best + spent[side]:
                what = f"no host gives the {PARTY_NAMES[side]} more than {best}d{dice.DIE_OF[side]}"
                raise refusal(what, "Name any banked dice, as in: roll 7d4 2d6 bank 2d4.")

    def _result(self, scene: Scene, outcome: Outcome) -> str:
        now, side = self._now, self._now.framer.side
        own, most = outcome.successes[side], max(outcome.successes.values())
        got, least = counted(own, "success", "successes"), scene_dice.least_successes(now, scene)
        need = f"a jump to Rank {least} needs {least}"
        if outcome.winner == side and own >= least:
            why = f"That is the most, and {need}." if least > 1 else "That is the most."
            return f"{now.framer} succeeds, with {got}. {why} {self._carry_out(scene)}"
        if outcome.winner == side:
            why = f"That is the most, but {need}."
        elif outcome.winner is None:
            why = f"The roll is a tie at {most}, so nobody wins."
        else:
            is_tie = list(outcome.successes.values()).count(most) > 1
            how = f"a tie at {most}" if is_tie else f"with {most}"
            why = f"The {PARTY_NAMES[outcome.winner]} win {how}, and say how it fails."
        return f"{now.framer} fails, with {got}. {why}"

    def _carry_out(self, scene: Scene) -> str:
        now, side = self._now, self._now.framer.side
        people = list(map(now.card, scene.cards))
        match scene.aim:
            case "jump":
                rider = now.riders[scene.present[side].rider]
                return events.jumped(rider, people[0], now.jump(rider, people[0])).lines[0]
            case "swap":
                now.swap(*people)
                return events.swapped(*people).brief
            case "prepare":
                change_bank(now, side, PRIZE_DICE)
                return f"The {PARTY_NAMES[side]} bank {PRIZE_DICE} dice."
        lost = min(now.banked[opponents := opponent_of(side)], PRIZE_DICE)
        change_bank(now, opponents, -lost)
        return f"The {PARTY_NAMES[opponents]} lose {counted(lost, 'banked die', 'banked dice')}."
