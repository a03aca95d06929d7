"""Each player's character: a name, and three skills."""

import re
from collections.abc import Mapping

from kitgen.problems import counted, refusal, series, suggest
from kitgen.systems.sandpile.position import SandpilePosition
from kitgen.systems.session import Command, Event, NotYoursError
from kitgen.systems.typed_text import MAX_NAME, checked_text, has_pairs, read_pairs

SKILLS = 3
_SKILL_KEYS = tuple(f"skill{n}" for n in range(1, SKILLS + 1))
LABELS = {"name": "Name", **{key: f"Skill {n}" for n, key in enumerate(_SKILL_KEYS, 1)}}


def character_texts(now: SandpilePosition, seat: str) -> dict[str, str]:
    written = now.characters.get(seat, {})
    skills = (*written.get("skills", ()), *[""] * SKILLS)
    return dict(zip(LABELS, (written.get("name", ""), *skills), strict=False))


def skills_of(now: SandpilePosition, seat: str) -> list[str]:
    return list(filter(None, now.characters.get(seat, {}).get("skills", ())))


def most_failure_tokens(now: SandpilePosition, seat: str) -> int:
    """One, and one for each skill. A character with none entered may be kept on paper."""
    return 1 + (len(skills_of(now, seat)) or SKILLS)


def character_line(now: SandpilePosition, seat: str) -> str:
    name, skills = character_texts(now, seat)["name"], skills_of(now, seat)
    if not (name or skills):
        return f"{seat.title()} has no character yet."
    line = f"{seat.title()} plays {name or 'a character with no name'}"
    return f"{line}: {series(skills)}." if skills else f"{line}."


class Characters:
    def __init__(self, now: SandpilePosition, own: str | None) -> None:
        self._now, self._own = now, own

    def commands(self) -> list[Command]:
        seat = self._own or "north"
        return [
            Command(f"character {seat}: Mara", "name a character, or hear them", self._character),
            Command(f"skills {seat}: stubborn, pilot, smuggler", "give their skills", self._skills),
        ]

    def _character(self, words: list[str]) -> Event:
        seat, text = self._seat_and_text(words)
        if not text:
            return self._tell(seat)
        changes = read_pairs(text, LABELS) if has_pairs(text) else {"name": checked_text(text)}
        return self._write(seat, changes)

    def _skills(self, words: list[str]) -> Event:
        seat, text = self._seat_and_text(words)
        if not text:
            return self._tell(seat)
        skills = list(filter(None, map(checked_text, text.split(";" if ";" in text else ","))))
        if len(skills) > SKILLS:
            what = f"that is {counted(len(skills), 'skill')}; a character has {SKILLS}"
            raise refusal(what, "If a skill holds a comma, separate them with semicolons.")
        return self._write(seat, dict(zip(_SKILL_KEYS, skills + [""] * SKILLS, strict=False)))

    def _seat_and_text(self, words: list[str]) -> tuple[str | None, str]:
        """A player need not name their own seat."""
        line, seats = " ".join(words), self._now.boards
        first, colon, rest = re.split(r" ?(:|(?<= )|$)", line, maxsplit=1)
        # "North Wind" is a name, when a player says it.
        if first.lower() in seats and (colon or not self._own or not rest or has_pairs(rest)):
            return first.lower(), rest.strip()
        if first and (colon or not self._own):
            raise refusal(f'"{first}" is not a seat here', suggest(first, seats))
        return self._own, line.removeprefix(":").strip()

    def _tell(self, seat: str | None) -> Event:
        seats = [seat] if seat else self._now.boards
        return Event([character_line(self._now, each) for each in seats])

    def _write(self, seat: str | None, changes: Mapping[str, str]) -> Event:
        if seat is None:
            raise refusal("name a seat, as in: character north: Mara", "")
        if self._own not in (seat, None):
            raise NotYoursError(f"that is {seat.title()}'s character", "You write only your own.")
        name, *skills = {**character_texts(self._now, seat), **changes}.values()
        if len(name) > MAX_NAME:
            raise refusal(f"a name has {MAX_NAME} characters at most", "Shorten it.")
        self._now.characters[seat] = {"name": name, "skills": skills}
        return self._tell(seat)
