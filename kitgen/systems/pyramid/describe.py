"""A pyramid in words that read well aloud."""

from collections.abc import Sequence

from kitgen.problems import series
from kitgen.systems.pyramid.model import PARTY_NAMES, SIDES, Person, PyramidStart, Rider, Setting
from kitgen.systems.pyramid.openings import RANKS


def sentence(text: str) -> str:
    return text if text.rstrip("\"'’”)")[-1:] in ".!?…" else f"{text}."


def start_lines(start: PyramidStart) -> list[str]:
    lines = setting_lines(start.setting)
    for rank in RANKS:
        lines.append(f"Rank {rank}:")
        lines += [f"  {person_line(person)}" for person in start.cast if person.rank == rank]
    return [*lines, "Opening:", *(f"  {line}" for line in rider_lines(start.riders, start.cast))]


def person_line(person: Person, cast: Sequence[Person] = ()) -> str:
    """With the `cast`, it also says who answers to them."""
    below = [each.name for each in cast if each.superior == person.name]
    stats = {"Physical": person.physical, "Mental": person.mental}
    parts = [
        f"{person.name}: {person.phrase}" if person.phrase else person.name,
        f"Traits: {'; '.join(filter(None, person.traits))}" if person.traits else "",
        ", ".join(f"{stat} {value}" for stat, value in stats.items() if value),
        person.superior and f"Answers to {person.superior}",
        person.rival and f"Rival of {person.rival}",
        f"{series(below)} {'answer' if below[1:] else 'answers'} to {person.name}" if below else "",
    ]
    return " ".join(sentence(part) for part in parts if part)


def rider_lines(riders: Sequence[Rider], cast: Sequence[Person]) -> list[str]:
    ranks = {person.name: person.rank for person in cast}
    hosts: dict[str, list[str | None]] = {}
    for rider in riders:
        host = rider.host and f"{rider.host} (Rank {ranks[rider.host]})"
        hosts.setdefault(rider.owner, []).append(host)
    return [f"{player} rides {_hosts_in_words(own)}." for player, own in hosts.items()]


def _hosts_in_words(hosts: list[str | None]) -> str:
    if not any(hosts):
        return "no host"
    return series(filter(None, hosts)) + ("" if all(hosts) else ", and has a rider with no host")


def setting_lines(setting: Setting) -> list[str]:
    opening = f"{sentence(setting.name)} {setting.description}".strip()
    lines = [f"Setting: {opening}"] if opening else []
    lines += [f"  {sentence(aspect)}" for aspect in setting.aspects if aspect]
    for side, prospects in zip(SIDES, (setting.bugs, setting.cyber), strict=True):
        for kind, text in ("advantage", prospects.advantage), ("hindrance", prospects.hindrance):
            if text:
                lines.append(f"{PARTY_NAMES[side]}, {kind}: {sentence(text)}")
    return lines
