"""Checks the cards of a pyramid. It shares no code with the generator."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from kitgen.problems import Problem, counted, series, suggest
from kitgen.systems.pyramid.model import STAT_POINTS, STATS, TRAITS, PyramidOptions
from kitgen.systems.pyramid.openings import PLACES, RANKS, TOP_RANK, row_size
from kitgen.systems.system import Json, is_whole, quoted

_Fault = tuple[str, str, str]  # the key at fault, what is wrong, and the hint
_CARD_KEYS = ("name", "phrase", "traits", "rank", "physical", "mental", "superior", "rival")


def is_words(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def check_cast(
    cast: object, options: PyramidOptions, *, in_play: bool = False, is_draft: bool = False
) -> Iterator[Problem]:
    """Once play has moved people, their superiors and rivals may be of any Rank.

    The cards of a draft may lack their phrase, traits and stats.
    """
    if not isinstance(cast, list) or not all(isinstance(card, dict) for card in cast):
        yield Problem(
            "the cast is not a list of cards", f"Give {len(PLACES)} cards.", path=("cast",)
        )
        return
    for index, card in enumerate(cast):
        for key, what, hint in (*_check_words(card), *_check_numbers(card, options)):
            if not (is_draft and _is_unwritten(key, card.get(key))):
                yield Problem(f"{_who(index, card)}: {what}", hint, path=("cast", index, key))
    yield from _check_names(cast)
    for rank in RANKS:
        found = sum(is_whole(card.get("rank")) and card["rank"] == rank for card in cast)
        if found != row_size(rank):
            what = f"Rank {rank} has {counted(found, 'card')}; it needs {row_size(rank)}"
            yield Problem(what, "Add, remove or move cards.", path=("cast",))
    ranks = cast_ranks(cast)
    for index, card in enumerate(cast):
        yield from _check_ties(index, card, ranks, in_play=in_play)
    if options.stats == "pool" and not is_draft:
        yield from _check_pool(cast, options)


def _is_unwritten(key: str, value: object) -> bool:
    if key == "traits":
        if not isinstance(value, list) or len(value) > TRAITS:
            return False
        written = [trait for trait in value if trait != ""]  # a gap keeps the others in their boxes
        return len(written) < TRAITS and all(map(is_words, written))
    if key in ("physical", "mental"):
        return is_whole(value) and value == 0
    return key == "phrase" and value == ""


def cast_ranks(cast: Sequence[Json]) -> dict[str, object]:
    return {card["name"]: card.get("rank") for card in cast if is_words(card.get("name"))}


def _who(index: int, card: Json) -> str:
    return str(card["name"]) if is_words(card.get("name")) else f"card {index + 1}"


def _check_words(card: Json) -> Iterator[_Fault]:
    for key in card:
        if key not in _CARD_KEYS:
            yield key, f"{quoted(key)} is not part of a card", suggest(key, _CARD_KEYS)
    for key in "name", "phrase":
        if not is_words(card.get(key)):
            yield key, f"there is no {key}", "Write one."
    traits = card.get("traits")
    if not isinstance(traits, list) or not all(map(is_words, traits)):
        yield "traits", "the traits are not a list of words", f"Give {TRAITS}."
    elif len(traits) != TRAITS:
        what = f"{counted(len(traits), 'trait')}; a card has {TRAITS}"
        yield "traits", what, "Add or remove traits."
    elif len({trait.strip().casefold() for trait in traits}) < TRAITS:
        yield "traits", "a trait is given twice", f"Give {TRAITS} different ones."


def _check_numbers(card: Json, options: PyramidOptions) -> Iterator[_Fault]:
    for key, allowed in ("rank", RANKS), ("physical", STATS), ("mental", STATS):
        if not is_whole(card.get(key)) or card[key] not in allowed:
            value = "missing" if card.get(key) is None else quoted(card[key])
            hint = f"Give a whole number from {min(allowed)} to {max(allowed)}."
            yield key, f"{key.title()} is {value}", hint
    if options.stats == "split" and _has_stats(card):
        total = card["physical"] + card["mental"]
        if total != STAT_POINTS:
            what = f"Physical and Mental add up to {total}; a card splits {STAT_POINTS} points"
            yield "physical", what, "Change one, or set stats to by-side or pool."


def _has_stats(card: Json) -> bool:
    return all(is_whole(card.get(key)) and card[key] in STATS for key in ("physical", "mental"))


def _check_names(cast: Sequence[Json]) -> Iterator[Problem]:
    seen = set()
    for index, card in enumerate(cast):
        if is_words(card.get("name")):
            name = " ".join(card["name"].casefold().split())
            if name in seen:
                what = f"two cards are named {card['name']}"
                yield Problem(what, "Give each its own name.", path=("cast", index, "name"))
            seen.add(name)


def _check_ties(
    index: int, card: Json, ranks: dict[str, object], *, in_play: bool
) -> Iterator[Problem]:
    who, rank = _who(index, card), card.get("rank")
    if not is_whole(rank):
        return
    for key, phrase, needed in (
        ("superior", "answers to", rank + 1),
        ("rival", "is a rival of", rank),
    ):
        path, other = ("cast", index, key), card.get(key)
        fitting = [name for name, at in ranks.items() if at == needed and name != who]
        if other is None:
            if key == "superior" and rank < TOP_RANK and not in_play:
                hint = f"It helps to name someone of Rank {needed}."
                yield Problem(f"{who} answers to nobody", hint, warning=True, path=path)
        elif not isinstance(other, str) or other not in ranks:
            what = f"{who} {phrase} {quoted(other)}, who is not in the cast"
            yield Problem(what, suggest(other, fitting), path=path)
        elif other not in fitting and not in_play and is_whole(ranks[other]):
            what = f"{who}, of Rank {rank}, {phrase} {other}, of Rank {ranks[other]}"
            hint = f"Name {series(fitting, 'or')}." if fitting else "Leave it empty."
            yield Problem(what, hint, path=path)


def _check_pool(cast: Sequence[Json], options: PyramidOptions) -> Iterator[Problem]:
    """Cards do not say who made them, so look for any sharing out that the rule allows."""
    if len(cast) != len(PLACES) or not all(map(_has_stats, cast)):
        return
    pairs = [(card["physical"], card["mental"]) for card in cast]
    pool = Counter(options.stat_pool)
    splits = [index for index, pair in enumerate(pairs) if sum(pair) == STAT_POINTS]
    for hosts in combinations(splits, options.cards_each):
        rest = [pair for index, pair in enumerate(pairs) if index not in hosts]
        if Counter(number for pair in rest for number in pair) == pool + pool and any(
            Counter(number for pair in side for number in pair) == pool
            for side in combinations(rest, len(rest) // 2)
        ):
            return
    yield Problem(
        "the stats cannot have come from the pools",
        (
            f"Each side places {series(options.stat_pool)} on its own cards, "
            f"and the Host's {options.cards_each} cards each split {STAT_POINTS} points."
        ),
        path=("cast",),
    )
