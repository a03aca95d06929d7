"""The commands with which a group writes its own setting and cast."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from kitgen.problems import counted, refusal, series
from kitgen.systems.pyramid.describe import setting_lines
from kitgen.systems.pyramid.events import card_written
from kitgen.systems.pyramid.model import (
    SIDES,
    STAT_POINTS,
    STATS,
    TRAITS,
    Person,
    Prospects,
    Setting,
)
from kitgen.systems.pyramid.position import CARD_NUMBER, PLAYER, PyramidPosition
from kitgen.systems.session import Command, Event, NotYoursError
from kitgen.systems.typed_text import MAX_NAME, checked_text, has_pairs, read_pairs

SETTING_LABELS = {
    "place": "Place",
    "description": "Description",
    "aspect1": "Aspect 1",
    "aspect2": "Aspect 2",
    "aspect3": "Aspect 3",
    "bugs-advantage": "Brain Bugs' advantage",
    "bugs-hindrance": "Brain Bugs' hindrance",
    "cyber-advantage": "Cyber Minds' advantage",
    "cyber-hindrance": "Cyber Minds' hindrance",
}
_TRAIT_KEYS = tuple(f"trait{n}" for n in range(1, TRAITS + 1))
CARD_LABELS = {
    "name": "Name",
    "phrase": "Who this is",
    **{key: f"Trait {n}" for n, key in enumerate(_TRAIT_KEYS, 1)},
    "physical": "Physical",
    "mental": "Mental",
    "superior": "Answers to",
    "rival": "Rival",
}


def setting_texts(setting: Setting) -> dict[str, str]:
    aspects = (*setting.aspects, "", "", "")[:3]
    sides = (text for s in (setting.bugs, setting.cyber) for text in (s.advantage, s.hindrance))
    return dict(
        zip(SETTING_LABELS, (setting.name, setting.description, *aspects, *sides), strict=True)
    )


def setting_from(texts: Mapping[str, str]) -> Setting:
    place, description, *aspects = (texts[key] for key in list(SETTING_LABELS)[:5])
    bugs, cyber = (
        Prospects(texts[f"{side}-advantage"], texts[f"{side}-hindrance"])
        for side in ("bugs", "cyber")
    )
    return Setting(place, description, tuple(aspects), bugs, cyber)


def card_texts(person: Person) -> dict[str, str]:
    traits = (*person.traits, *[""] * TRAITS)[:TRAITS]
    values = person.phrase, *traits, person.physical, person.mental, person.superior, person.rival
    name = person.name if is_named(person) else ""
    return dict(zip(CARD_LABELS, (name, *(str(value or "") for value in values)), strict=True))


def stage(now: PyramidPosition) -> Literal["setting", "cards", "opening", "scenes"]:
    """How far the group has come. It has passed a stage once it begins on a later one."""
    if not now.yet_to_open:
        return "scenes"
    if any(rider.host for rider in now.riders) or all(map(is_finished, now.cast)):
        return "opening"
    return "cards" if any(map(is_named, now.cast)) or not setting_gaps(now.setting) else "setting"


def cards_to_write(now: PyramidPosition, seat: str | None) -> list[int]:
    """Cards are handed round the table, so that two people seldom begin the same one."""
    seats = [*now.invaders, None]
    left = (now.number_of(person) for person in now.cast if not is_finished(person))
    return [number for number in left if seats[(number - 1) % len(seats)] == seat]


def setting_gaps(setting: Setting) -> list[str]:
    """The labels of what play needs, and is not written."""
    texts = setting_texts(setting)
    needed = (key for key in texts if key == "place" or key.startswith(SIDES))
    return [SETTING_LABELS[key] for key in needed if not texts[key]]


def is_named(person: Person) -> bool:
    return not CARD_NUMBER.fullmatch(person.name)


def is_finished(person: Person) -> bool:
    has_stats = person.physical and person.mental
    has_traits = len(person.traits) == TRAITS and all(person.traits)
    return bool(is_named(person) and person.phrase and has_traits and has_stats)


class Inventing:
    """Anyone writes until the first scene. After that, only the Human Host does."""

    def __init__(self, now: PyramidPosition, *, is_referee: bool) -> None:
        self._now, self._is_referee = now, is_referee

    def commands(self) -> list[Command]:
        setting = "hear it, or with --blank write it, as in: setting place: The Abbey"
        return [
            Command("setting", setting, self._setting),
            Command("name 1 Ada Vane", "with --blank, name the person on a card", self._name),
            Command("phrase Ada: the abbess", "say who that is", self._phrase),
            Command("traits Ada: proud, wise, lame", "give their traits", self._traits),
            Command("stats Ada 2 4", "set their Physical and Mental", self._stats),
            Command('card 2 superior=Ada rival="Bo Li"', "write any parts of a card", self._card),
        ]

    def _setting(self, words: list[str]) -> Event:
        if not words:
            blank = "The setting is blank. Begin it with: setting place: The Abbey"
            return Event(setting_lines(self._now.setting) or [blank])
        self._refuse_unless_writable()
        line = " ".join(words)
        changes = read_pairs(line, SETTING_LABELS) if has_pairs(line) else _setting_part(line)
        texts = setting_texts(self._now.setting) | changes
        self._now.setting = setting_from(texts)
        summary = f"The setting changes: {series(SETTING_LABELS[key] for key in changes)}."
        return Event(setting_lines(self._now.setting) or ["The setting is blank."], summary)

    def _name(self, words: list[str]) -> Event:
        person, text = self._person_and_text(words, "name 1 Ada Vane")
        return self._write(person, {"name": text})

    def _phrase(self, words: list[str]) -> Event:
        person, text = self._person_and_text(words, "phrase Ada: the abbess")
        return self._write(person, {"phrase": text})

    def _traits(self, words: list[str]) -> Event:
        person, text = self._person_and_text(words, "traits Ada: proud, wise, lame")
        traits = [trait.strip() for trait in text.split(";" if ";" in text else ",")]
        if len(traits) > TRAITS:
            raise refusal(f"that is {counted(len(traits), 'trait')}; a card has {TRAITS}", "")
        return self._write(person, dict(zip(_TRAIT_KEYS, traits + [""] * TRAITS, strict=False)))

    def _stats(self, words: list[str]) -> Event:
        self._refuse_unless_writable()
        match = re.fullmatch(r"(.+?):? ([0-9]+),? ([0-9]+)", " ".join(words))
        if not match:
            raise refusal("give Physical and then Mental, as in: stats Ada 2 4", "")
        return self._write(self._now.person(match[1]), {"physical": match[2], "mental": match[3]})

    def _card(self, words: list[str]) -> Event:
        self._refuse_unless_writable()
        first = next((n for n, word in enumerate(words) if "=" in word), len(words))
        if not first:
            raise refusal('say it as: card 2 name="Bo Li" physical=2', "")
        person = self._now.person(" ".join(words[:first]))
        return self._write(person, read_pairs(" ".join(words[first:]), CARD_LABELS))

    def _person_and_text(self, words: list[str], example: str) -> tuple[Person, str]:
        self._refuse_unless_writable()
        line = " ".join(words)
        match = (
            re.fullmatch(r"(?i)((?:card )?[0-9]+):? (.+)", line)
            or re.fullmatch(r"([^:]+): ?(.+)", line)
            or re.fullmatch(r"(\S+) (.+)", line)
        )
        if not match:
            raise refusal(f"say it as: {example}", "")
        return self._now.person(match[1]), checked_text(match[2])

    def _write(self, person: Person, changes: Mapping[str, str]) -> Event:
        now, texts = self._now, {**card_texts(person), **changes}
        traits = [texts[key] for key in _TRAIT_KEYS]
        while traits and not traits[-1]:
            traits.pop()
        given = [trait.casefold() for trait in traits if trait]
        if len(set(given)) < len(given):
            raise refusal("a trait is given twice", f"Give {TRAITS} different ones.")
        physical, mental = self._checked_stats(texts, changes)
        written = replace(
            person,
            name=self._checked_name(person, texts["name"]),
            phrase=texts["phrase"],
            traits=tuple(traits),
            physical=physical,
            mental=mental,
        )
        if "superior" in changes:
            written = replace(written, superior=self._tie(person, texts["superior"], 1))
        if "rival" in changes:
            written = replace(written, rival=self._tie(person, texts["rival"], 0))
        number = now.number_of(person)
        now.rewrite(person, written)
        return card_written(number, written, sum(not is_finished(each) for each in now.cast))

    def _checked_name(self, person: Person, name: str) -> str:
        if not name and is_named(person):
            raise refusal("a name can be changed, but not taken away", "")
        if len(name) > MAX_NAME:
            raise refusal(f"a name has {MAX_NAME} characters at most", "Shorten it.")
        if CARD_NUMBER.fullmatch(name) or PLAYER.fullmatch(name):
            raise refusal(f'"{name}" would be taken for a card or a player', "Choose another name.")
        if any(p.name.casefold() == name.casefold() for p in self._now.cast if p != person):
            raise refusal(f"another card is named {name}", "Give each its own name.")
        return name or person.name

    def _checked_stats(self, texts: Mapping[str, str], changes: Mapping[str, str]) -> list[int]:
        keys = "physical", "mental"
        for key in keys:
            if texts[key] not in ("", *map(str, STATS)):
                raise refusal(f"{key.title()} runs from {STATS[0]} to {STATS[-1]}", "")
        stats = [int(texts[key] or 0) for key in keys]
        if self._now.options.stats != "split":
            return stats
        given = [n for n, key in enumerate(keys) if changes.get(key)]
        if len(given) == 1:
            stats[1 - given[0]] = STAT_POINTS - stats[given[0]]
        if all(stats) and sum(stats) != STAT_POINTS:
            what = f"Physical and Mental add up to {sum(stats)}; a card splits {STAT_POINTS} points"
            raise refusal(what, "Change one.")
        return stats

    def _tie(self, person: Person, typed: str, ranks_up: int) -> str | None:
        if not typed:
            return None
        other = self._now.person(typed)
        if other == person or other.rank != person.rank + ranks_up:
            rule = "A superior is in the row above." if ranks_up else "A rival shares the row."
            raise refusal(f"{other.name} cannot be that to {person.name}", rule)
        return other.name

    def _refuse_unless_writable(self) -> None:
        if not self._now.is_blank:
            hint = "To invent your own, start a new game with --blank."
            raise refusal("this game's setting and cast are already written", hint)
        if self._now.scenes and not self._is_referee:
            raise NotYoursError("once scenes have begun, only the Human Host writes")


def _setting_part(line: str) -> dict[str, str]:
    """From, say, `aspect 1: the bell` or `bugs advantage the cellars`."""
    for key in SETTING_LABELS:
        spelt = key.replace("aspect", "aspect ?").replace("s-", "s?-").replace("-", "[ -]")
        if match := re.fullmatch(f"(?i){spelt}(?:: ?| )(.*)", line):
            return {key: checked_text(match[1])}
    hint = "The parts are place, description, aspect 1 to 3, and bugs or cyber with advantage or "
    raise refusal("say it as: setting place: The Abbey", f"{hint}hindrance.")
