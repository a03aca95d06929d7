"""Gathers a preview's messages by their cause, so that each is told once."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from kitgen.problems import Problem, Report

_MANY = 3  # so many messages that differ only in their particulars have one cause
_PARTICULARS = re.compile(r'"[^"]*"|#[0-9a-fA-F]{6}|\d+(\.\d+)?')


@dataclass(frozen=True)
class Place:
    """A card or a piece on the page."""

    id: str
    title: str


@dataclass(frozen=True)
class Message:
    problem: Problem
    places: Sequence[Place]

    def __str__(self) -> str:
        return str(Report(self.problem).problems[0])  # which adds its example


@dataclass(frozen=True)
class Fault:
    """The first message is the one to act on. The others follow from it, or are like it."""

    messages: Sequence[Message]

    @property
    def is_warning(self) -> bool:
        return all(message.problem.warning for message in self.messages)

    @property
    def places(self) -> list[Place]:
        return list(dict.fromkeys(place for each in self.messages for place in each.places))


def faults_among(messages: Iterable[Message]) -> list[Fault]:
    """Those that stop a build are first."""
    places: dict[Problem, list[Place]] = defaultdict(list)
    for message in messages:
        places[message.problem] += message.places
    problems = sorted(places, key=lambda problem: not problem.shifts_row)
    leader = {problem: problem for problem in problems}

    def first(problem: Problem) -> Problem:
        while leader[problem] != problem:
            problem = leader[problem]
        return problem

    for one, *others in _of_one_cause(problems):
        for other in others:
            leader[first(other)] = first(one)
    groups: dict[Problem, list[Message]] = defaultdict(list)
    for problem in problems:
        groups[first(problem)].append(Message(problem, list(dict.fromkeys(places[problem]))))
    return sorted(map(Fault, groups.values()), key=lambda fault: fault.is_warning)


def _of_one_cause(problems: Sequence[Problem]) -> Iterator[list[Problem]]:
    shifted = {problem.source for problem in problems if problem.shifts_row}
    same: dict[Hashable, list[Problem]] = defaultdict(list)
    alike: dict[Hashable, list[Problem]] = defaultdict(list)
    for problem in problems:
        plain = problem.on_card or problem
        is_in_shifted_row = plain.source in shifted
        same[plain.source if is_in_shifted_row else plain.at(None)].append(problem)
        if problem.shifts_row or not is_in_shifted_row:
            alike[_PARTICULARS.sub("", plain.what), plain.cure].append(problem)
    yield from same.values()
    yield from (some for some in alike.values() if len(some) >= _MANY)
