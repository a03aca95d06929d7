"""The commands that move pawns, and those that say what is where."""

import re

from kitgen.document.board import Neighbour, Space
from kitgen.document.spoken.board_text import describe_contents, is_notable
from kitgen.problems import counted, refusal, series
from kitgen.systems.session import Command, Event
from kitgen.systems.tabletop.card_words import capital
from kitgen.systems.tabletop.equipment import Ground, Pawn, among
from kitgen.systems.tabletop.names import folded, matching, one_of, only
from kitgen.systems.tabletop.path_steps import along_path, no_way, split_steps
from kitgen.systems.tabletop.sitter import Sitter, heard_by

_OFF = "off"
_MAX_NAMED_OFF = 2
_IN_SIGHT = 6  # spaces of a path


class BoardMoves:
    def __init__(self, sitter: Sitter) -> None:
        self._sitter, self._now = sitter, sitter.now
        self.pawns = [
            p for p in sitter.equipment.pawns if among(sitter.commander, p.ground.seen_by)
        ]
        self._standing: dict[tuple[Ground, str], list[Pawn]] = {}
        for pawn in self.pawns:
            self._standing.setdefault((pawn.ground, self._now.space_of(pawn)), []).append(pawn)

    def commands(self) -> list[Command]:
        if not self.pawns:
            return []
        move = "move your pawn, or: move PAWN to SPACE. A direction will do, and so will: off"
        if any(pawn.ground.board.shape == "path" for pawn in self.pawns):
            move += ". On a path: move 3, move back 2, or move and the name of a link"
        return [
            Command("move to SPACE", move, self._move),
            Command(
                "where",
                "hear what is here, where you can go, and where the others are",
                self._where,
            ),
        ]

    def own_pawns(self) -> list[Pawn]:
        """A seat's, and then those that anyone may move."""
        seat = self._sitter.seat
        own = [pawn for pawn in self.pawns if seat in (pawn.seat, None)]
        return own + [pawn for pawn in self.pawns if seat and not pawn.seat]

    def space_names(self) -> dict[tuple[Ground, int], list[str]]:
        """Among several boards, a space is told with its board's name."""
        sitter, names = self._sitter, {}
        grounds = [g for g in sitter.equipment.grounds if among(sitter.commander, g.seen_by)]
        for ground in grounds:
            for index, space in enumerate(ground.board.spaces):
                own = [f"{ground.title} {space.name}", f"{ground.id} {space.name}"]
                names[ground, index] = [*own, space.name] if grounds[1:] else [space.name, own[1]]
        return names

    def on(self, ground: Ground, space: Space) -> list[Pawn]:
        return self._standing.get((ground, space.name), []) if space.name else []

    def space_words(self, ground: Ground, space: Space, but: Pawn | None = None) -> str:
        held = describe_contents(ground.board, space, self._sitter.equipment.labels).rstrip(".")
        pawns = series(pawn.title for pawn in self.on(ground, space) if pawn != but)
        return f"{held}, with {pawns}" if pawns else held

    def space_line(self, ground: Ground, space: Space, but: Pawn | None = None) -> str:
        def way(neighbour: Neighbour) -> str:
            direction = getattr(self._sitter.equipment.labels, f"to_{neighbour.direction}")
            route = (
                f" by {neighbour.route.name}" if neighbour.route and neighbour.route.name else ""
            )
            there = self.space_words(ground, ground.board.spaces[neighbour.index])
            return f"{capital(direction)}{route}, {there}."

        if ground.board.shape == "path":
            return f"{self.space_words(ground, space, but)}. {self._ahead(ground, space)}"
        ways = " ".join(map(way, space.site.neighbours)) or "Nothing is next to it."
        return f"{self.space_words(ground, space, but)}. {ways}"

    def _ahead(self, ground: Ground, space: Space) -> str:
        """What a roll of a die could land on, and how far the end is."""
        rest = ground.board.spaces[int(space.name) :]
        if not rest:
            return "It is the last space."
        near = (
            f"{steps} ahead is {self.space_words(ground, each)}."
            for steps, each in enumerate(rest[:_IN_SIGHT], 1)
            if is_notable(each) or self.on(ground, each)
        )
        return " ".join((*near, f"The end is {counted(len(rest), 'space')} ahead."))

    def space_of(self, pawn: Pawn) -> Space | None:
        name = self._now.space_of(pawn)
        return next(
            (space for space in pawn.ground.board.spaces if name and space.name == name), None
        )

    def places_line(self, pawns: list[Pawn]) -> str:
        placed = [f"{capital(p.title)} is at {at}." for p in pawns if (at := self._now.space_of(p))]
        waiting: dict[str, list[Pawn]] = {}
        for pawn in (each for each in pawns if not self._now.space_of(each)):
            waiting.setdefault(pawn.seat, []).append(pawn)
        off = [name for own in waiting.values() for name in self._briefly(own)]
        is_off = f"Off the board: {series(off)}." if off else ""
        return " ".join(filter(None, (*placed, is_off)))

    def _briefly(self, pawns: list[Pawn]) -> list[str]:
        """Many of one seat's are only counted."""
        if len(pawns) <= _MAX_NAMED_OFF or not pawns[0].seat:
            return [pawn.title for pawn in pawns]
        return [f"{len(pawns)} of {self._sitter.equipment.title_of(pawns[0].seat)}'s pawns"]

    def _where(self, words: list[str]) -> Event:
        typed = re.sub(r"(?i)^(is|are|am i)\b ?", "", " ".join(words))
        asked = [pawn for pawn in self.pawns if pawn.seat == self._sitter.seat]
        if typed:
            asked = matching(typed, self._names(self.pawns)) or [
                one_of(typed, self._names(self.pawns), "pawn")
            ]
        elif self._sitter.seat and not asked:
            asked = self.own_pawns()
        placed = {pawn: space for pawn in asked if (space := self.space_of(pawn))}
        lines = [
            f"{capital(p.title)} is at {self.space_line(p.ground, s, p)}" for p, s in placed.items()
        ]
        others = [pawn for pawn in (asked if typed else self.pawns) if pawn not in placed]
        return Event(list(filter(None, (*lines, self.places_line(others)))))

    def _names(self, pawns: list[Pawn]) -> dict[Pawn, list[str]]:
        seat = self._sitter.seat
        return {p: [p.title, p.id, *([p.name] if p.seat in (seat, "") else [])] for p in pawns}

    def _move(self, words: list[str]) -> Event:
        line = " ".join(words)
        if not line:
            raise refusal("say it as: move to SPACE", "")
        parts = re.fullmatch(r"(?i)(?:(.*?) )??(?:to|onto) (.+)", line) or re.fullmatch(
            r"(?i)(?:(.+) )?(off)(?: the board)?", line
        )
        named, where = (parts[1], parts[2]) if parts else self._along_a_path(line) or ("", line)
        pawn, space = self._pawn_and_space(named or "", where)
        sitter, ground, was = self._sitter, pawn.ground, self._now.space_of(pawn)
        if pawn.seat and sitter.commander not in (pawn.seat, None):
            raise sitter.not_yours(f"that is {pawn.title}")
        if was == (name := space.name if space else ""):
            raise refusal(
                f"{pawn.title} is {f'at {name}' if name else 'off the board'} already", ""
            )
        self._now.pawns[pawn.id] = name
        what = f"their {pawn.name}" if pawn.seat == sitter.seat else pawn.title
        end = f"to {self.space_words(ground, space)}" if space else "off the board"
        line = f"{sitter.title} moves {what}{f' from {was}' if was else ''} {end}."
        return heard_by(ground.seen_by, line)

    def _along_a_path(self, line: str) -> tuple[str, str] | None:
        """Any pawn's name, and its steps. With no "to", a number is a count of them."""
        on_paths = [pawn for pawn in self.pawns if pawn.ground.board.shape == "path"]
        found = split_steps(line) if on_paths else None
        return (
            found if found and (not found[0] or matching(found[0], self._names(on_paths))) else None
        )

    def _pawn_and_space(self, named: str, where: str) -> tuple[Pawn, Space | None]:
        """With no pawn named, it is the one of the seat's own whose board has the space."""
        own = [pawn for pawn in self.pawns if pawn.seat == self._sitter.seat] or self.own_pawns()
        if named:
            names = self._names(self.pawns)
            own = matching(named, names, is_whole=True) or matching(named, self._names(own))
            own = own or matching(named, names) or [one_of(named, names, "pawn")]
        if not own:
            raise refusal("you have no pawn", "")
        if folded(where) == _OFF:
            return only(own, "pawn", lambda pawn: pawn.title), None
        reach = {pawn: self._spaces(pawn, where) for pawn in own}
        able = [pawn for pawn in own if reach[pawn]] or own
        pawn = only(able, "pawn, as in: move PAWN to SPACE", lambda each: each.title)
        if not reach[pawn] and pawn.ground.board.shape == "path":
            raise no_way(pawn.ground.board.spaces, self.space_of(pawn), where)
        if not reach[pawn]:
            one_of(where, {space.name: [space.name] for space in pawn.ground.board.spaces}, "space")
        return pawn, only(reach[pawn], "space", lambda space: space.name)

    def _spaces(self, pawn: Pawn, typed: str) -> list[Space]:
        """By name, or by its direction from where the pawn stands."""
        spaces, here = pawn.ground.board.spaces, self.space_of(pawn)
        if pawn.ground.board.shape == "path":
            return along_path(spaces, here, typed)
        names = {index: [space.name] for index, space in enumerate(spaces) if space.name}
        labels = self._sitter.equipment.labels
        ways = {
            way.index: [way.direction.replace("_", joint) for joint in (" ", "")]
            + [getattr(labels, f"to_{way.direction}")]
            for way in (here.site.neighbours if here else ())
        }
        found = matching(typed, names, is_whole=True) or matching(typed, ways, is_whole=True)
        return [spaces[index] for index in found or matching(typed, names)]
