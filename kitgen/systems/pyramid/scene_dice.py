"""The dice that the rulebook gives each party in a scene, and what the framer needs of them."""

from kitgen.problems import series
from kitgen.systems.pyramid.dice import DIE_OF, PARTIES, Party
from kitgen.systems.pyramid.model import PARTY_NAMES, Person, Rider, Side, opponent_of
from kitgen.systems.pyramid.position import PyramidPosition
from kitgen.systems.pyramid.scene import FACTORS, PRIZE_DICE, Scene, Stat


def staged(now: PyramidPosition) -> Scene | None:
    """The scene, once it is known who is at stake."""
    scene = now.scene
    return scene if scene and scene.cards and now.framer.side in scene.present else None


def at_stake(now: PyramidPosition, scene: Scene) -> Person:
    return max(map(now.card, scene.cards), key=lambda person: person.rank)


def is_at_stake(now: PyramidPosition, scene: Scene, rider: Rider) -> bool:
    return any(now.card(number) == now.host_of(rider) for number in scene.cards)


def rider_of(now: PyramidPosition, scene: Scene, side: Side) -> Rider | None:
    return now.riders[scene.present[side].rider] if side in scene.present else None


def stat_of(now: PyramidPosition, scene: Scene, side: Side) -> Stat | None:
    return scene.present[side].stat or scene.present[now.framer.side].stat


def banked_in(now: PyramidPosition, scene: Scene, side: Side) -> int:
    return min(scene.banked.get(side, 0), now.banked[side])


def undecided(now: PyramidPosition, scene: Scene) -> list[Person]:
    """The hosts of whom it is not yet said whether Physical or Mental fits."""
    hosts = ((side, now.host_of(now.riders[each.rider])) for side, each in scene.present.items())
    return [host for side, host in hosts if host and not stat_of(now, scene, side)]


def _terms(now: PyramidPosition, scene: Scene, party: Party) -> list[tuple[int, str]]:
    """Each amount of a party's dice, with its reason."""
    if party == "humans":
        person = at_stake(now, scene)
        return [(person.rank, f"for the Rank of {person.name}")]
    terms, rider = [], rider_of(now, scene, party)
    if rider and not (host := now.host_of(rider)):
        terms.append((1, "for a rider with no host"))
    elif rider and host and (stat := stat_of(now, scene, party)):
        terms.append((getattr(host, stat), f"for the {stat.title()} of {host.name}"))
        factors = scene.present[party].factors
        terms += [
            (FACTORS[each], "for a trait" if each == "trait" else f"for the {each}")
            for each in factors
        ]
    if banked := banked_in(now, scene, party):
        terms.append((banked, "from the bank"))
    if terms and (total := sum(amount for amount, _ in terms)) < 1:
        terms.append((1 - total, "to roll at least one"))
    return terms


def pool(now: PyramidPosition, scene: Scene) -> dict[int, int]:
    return {DIE_OF[party]: sum(n for n, _ in _terms(now, scene, party)) for party in PARTIES}


def pool_words(dice: dict[int, int]) -> str:
    return series(f"{count}d{sides}" for sides, count in dice.items() if count)


def dice_line(now: PyramidPosition, scene: Scene, party: Party) -> str:
    owner = "Human Host" if party == "humans" else PARTY_NAMES[party]
    waiting = [now.rider_in(host) for host in undecided(now, scene)]
    if any(rider and rider.side == party for rider in waiting):
        return f"The {owner} will roll d{DIE_OF[party]}s, once Physical or Mental is chosen."
    if not (terms := _terms(now, scene, party)):
        return f"The {owner} are not in the scene, and add no dice."
    reasons = (f"{n} {term}" if n >= 0 else f"less {-n} {term}" for n, term in terms)
    why = f": {', '.join(reasons)}" if terms[1:] else f" {terms[0][1]}"
    dice = f"{sum(n for n, _ in terms)}d{DIE_OF[party]}"
    return f"The {owner} {'adds' if party == 'humans' else 'add'} {dice}{why}."


def dice_lines(now: PyramidPosition, scene: Scene) -> list[str]:
    return [dice_line(now, scene, party) for party in PARTIES]


def aim_line(now: PyramidPosition, scene: Scene) -> str:
    first, *others = (f"{p.name} (Rank {p.rank})" for p in map(now.card, scene.cards))
    rider = now.riders[scene.present[now.framer.side].rider]
    opponents = PARTY_NAMES[opponent_of(rider.side)]
    aims = {
        "jump": f"jump {f'from {rider.host} ' if rider.host else ''}to {first}",
        "prepare": f"prepare, as {first}, and bank {PRIZE_DICE} dice",
        "sabotage": f"sabotage {first}, and cost the {opponents} {PRIZE_DICE} banked dice",
        "swap": f"swap the Ranks of {first} and {series(others)}",
    }
    return f"{now.framer} aims to {aims[scene.aim]}."


def least_successes(now: PyramidPosition, scene: Scene) -> int:
    return at_stake(now, scene).rank if scene.aim == "jump" else 1


def need_line(now: PyramidPosition, scene: Scene) -> str:
    least = least_successes(now, scene)
    at_least = f", and at least {least}" if least > 1 else ""
    return f"That needs the most successes{at_least}. A tie fails."
