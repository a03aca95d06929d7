"""Play for a game whose moves kitgen does not know: what was drawn, and marks on its tracks."""

from collections.abc import Sequence
from dataclasses import dataclass

from kitgen.problems import refusal, suggest
from kitgen.systems.session import Answer, Command, Event, Json, Session
from kitgen.systems.view import Button, Panel, Text, Track


@dataclass(frozen=True)
class TrackSpaces:
    name: str
    title: str
    spaces: Sequence[str]


@dataclass(frozen=True)
class Marked(Event):
    track: TrackSpaces
    index: int

    def lines(self) -> list[str]:
        return [f"{self.track.title} is at {self.track.spaces[self.index]}."]


class Marks(Session):
    """A track is everyone's. Its mark starts on the first space."""

    def __init__(self, drawn: Sequence[str], tracks: Sequence[TrackSpaces], play: Json) -> None:
        self._drawn, self._tracks = drawn, {track.name: track for track in tracks}
        marks = play.get("marks")
        self._marks = dict(marks) if isinstance(marks, dict) else {}

    def commands(self) -> list[Command]:
        show = Command("show", "hear what was drawn, and the tracks", self._show)
        if not self._tracks:
            return [show]
        purpose = "move a track's mark to its second space, or by +1 or -1"
        return [show, Command(f"mark {next(iter(self._tracks))} 2", purpose, self._mark)]

    def state(self) -> tuple[Json, Json]:
        return {}, {"marks": self._marks}

    def view(self) -> list[Panel]:
        panels = [Panel("drawn", "The setup", [Text(self._drawn)])]
        for number, track in enumerate(self._tracks.values()):
            spaces = [Button(s, f"mark {track.name} {n}") for n, s in enumerate(track.spaces, 1)]
            part = Track(track.title, spaces, self._index(track))
            panels.append(Panel(f"track-{number}", track.title, [part]))
        return panels

    def _index(self, track: TrackSpaces) -> int:
        index = self._marks.get(track.name)
        return index if isinstance(index, int) and 0 <= index < len(track.spaces) else 0

    def _show(self, words: list[str]) -> Event:
        marks = (Marked(track, self._index(track)).brief() for track in self._tracks.values())
        return Answer([*self._drawn, *marks])

    def _mark(self, words: list[str]) -> Event:
        name, place = (*words, "", "")[:2]
        if name not in self._tracks:
            raise refusal(f'there is no track named "{name}"', suggest(name, self._tracks))
        track = self._tracks[name]
        places = {str(index + 1): index for index in range(len(track.spaces))}
        places |= {f"{index - self._index(track):+}": index for index in places.values()}
        if place not in places:
            raise refusal(f"that track has spaces 1 to {len(track.spaces)}", "")
        self._marks[name] = places[place]
        return Marked(track, places[place])
