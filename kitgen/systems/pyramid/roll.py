"""Generator 1 of settings, casts and openings. Stored seeds depend on every draw here.

Each concern draws from its own branch of chance, so that an option changes only what it is about:
the same seed gives the same people whichever way their stats are set.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from kitgen.systems.chance import Chance
from kitgen.systems.pyramid.model import (
    SIDES,
    STAT_POINTS,
    STATS,
    TRAITS,
    Person,
    Prospects,
    PyramidOptions,
    Rider,
    Setting,
)
from kitgen.systems.pyramid.openings import PLACES, RANKS, TOP_RANK, legal_openings, row_size
from kitgen.systems.pyramid.word_lists import (
    ASPECTS,
    BRANCHES,
    Role,
    SettingWords,
    SideWords,
    TraitWords,
)


class _Post(Struct, frozen=True):
    role: Role
    branch: int | None = None
    superior: int | None = None  # an index of PLACES


def roll_setting(chance: Chance, table: SettingWords) -> Setting:
    def prospects(side: SideWords) -> Prospects:
        return Prospects(chance.pick(side.advantages), chance.pick(side.hindrances))

    place = chance.pick(table.places)
    aspects = tuple(chance.deal(table.aspects, ASPECTS))
    return Setting(
        place.name, place.description, aspects, prospects(table.bugs), prospects(table.cyber)
    )


def roll_cast(
    chance: Chance, table: SettingWords, traits: TraitWords, options: PyramidOptions
) -> tuple[Person, ...]:
    posts = _posts(chance.branch("posts"), table)
    names = _names(chance.branch("names"), table)
    tempers = _traits(chance.branch("tempers"), traits.tempers, TRAITS - 1)
    habits = _traits(chance.branch("habits"), traits.habits, 1)
    rivals = _rivals(chance.branch("rivals"))
    stats = _stats(chance.branch("stats"), [post.role for post in posts], options)
    twists = chance.branch("twists")
    return tuple(
        Person(
            name=names[place],
            phrase=f"{post.role.role} {twists.pick(post.role.twists)}",
            traits=tempers[place] + habits[place],
            rank=PLACES[place],
            physical=stats[place][0],
            mental=stats[place][1],
            superior=None if post.superior is None else names[post.superior],
            rival=names[rivals[place]] if place in rivals else None,
        )
        for place, post in enumerate(posts)
    )


def roll_riders(chance: Chance, cast: Sequence[Person], options: PyramidOptions) -> list[Rider]:
    """Any legal opening, each as likely as the next. `cast` runs from the top Rank down."""
    invaders = options.invaders
    opening = chance.pick(legal_openings(tuple(invader.riders for invader in invaders)))
    return [
        Rider(invader.side, invader.player, cast[place].name)
        for invader, hosts in zip(invaders, opening, strict=True)
        for place in hosts
    ]


def _posts(chance: Chance, table: SettingWords) -> list[_Post]:
    """A leader over two chains of command, in rows ordered so that their lines never cross."""
    posts = [_Post(chance.pick(table.leaders))]
    branches = chance.deal(table.branches, BRANCHES)
    for rank in RANKS[1:]:
        size = row_size(rank)
        spare = chance.below(BRANCHES) if size % BRANCHES else None
        row_above = [place for place in range(len(posts)) if PLACES[place] == rank + 1]
        for index, branch in enumerate(branches):
            count = size // BRANCHES + (index == spare)
            chiefs = [p for p in row_above if posts[p].branch == index or rank + 1 == TOP_RANK]
            superiors = sorted((chance.shuffled(chiefs) * count)[:count])
            roles = chance.deal(branch.roles(rank), count)
            posts += [_Post(r, index, chief) for r, chief in zip(roles, superiors, strict=True)]
    return posts


def _names(chance: Chance, table: SettingWords) -> list[str]:
    """Initials differ as far as the table allows, which helps when names are heard."""
    given = chance.shuffled(table.given_names)
    seen: Counter[str] = Counter()
    turn = {}
    for name in given:
        turn[name] = seen[name[0]]
        seen[name[0]] += 1
    given = chance.shuffled(sorted(given, key=turn.__getitem__)[: len(PLACES)])
    family = chance.deal(table.family_names, len(PLACES))
    return [f"{first} {last}" for first, last in zip(given, family, strict=True)]


def _traits(chance: Chance, groups: list[list[str]], each: int) -> list[tuple[str, ...]]:
    """Each from a different group, and none twice in a cast while the table lasts."""
    unused: list[list[str]] = []
    people = []
    for _ in PLACES:
        if sum(map(bool, unused)) < each:
            unused = [chance.shuffled(group) for group in groups]
        picked = chance.deal([group for group in unused if group], each)
        people.append(tuple(group.pop() for group in picked))
    return people


def _rivals(chance: Chance) -> dict[int, int]:
    """Pairs within each row. The odd one out resents someone who looks elsewhere."""
    rivals = {}
    for rank in RANKS[1:]:
        row = chance.shuffled([place for place, at in enumerate(PLACES) if at == rank])
        for one, other in zip(row[::2], row[1::2], strict=False):
            rivals[one], rivals[other] = other, one
        if len(row) % 2:
            rivals[row[-1]] = row[0]
    return rivals


def _stats(chance: Chance, roles: list[Role], options: PyramidOptions) -> list[tuple[int, int]]:
    if options.stats == "by-side":
        pairs = [(chance.pick(STATS), chance.pick(STATS)) for _ in roles]
    else:
        # Weighted to the middle, so that only a few people are extreme.
        draws = (chance.pick((1, 2, 2, 3, 3, 3, 4, 4, 5)) for _ in roles)
        pairs = [(physical, STAT_POINTS - physical) for physical in draws]
    if options.stats == "pool":
        numbers = [number for _ in SIDES for number in chance.shuffled(options.stat_pool)]
        pairs[: len(numbers) // 2] = zip(numbers[::2], numbers[1::2], strict=True)
        pairs = chance.shuffled(pairs)
    return [_leaning(pair, role) for pair, role in zip(pairs, roles, strict=True)]


def _leaning(pair: tuple[int, int], role: Role) -> tuple[int, int]:
    if role.leans is None:
        return pair
    return (max(pair), min(pair)) if role.leans == "body" else (min(pair), max(pair))
