"""Play for a game whose moves kitgen does not know: what was drawn, its cards, and its tracks."""

from msgspec.structs import replace

from kitgen.document.components import Track
from kitgen.game.load import Game
from kitgen.kit.seat_view import SeatView
from kitgen.problems import refusal, series, suggest
from kitgen.systems import view
from kitgen.systems.session import Command, Event, Json, Session
from kitgen.writers.linear.panel_text import panel_text

_MAX_NAMED = 8


def _marked(track: Track, index: int) -> Event:
    return Event([f"{track.title} is at {track.spaces[index]}."], seen_by=track.seat)


class Marks(Session):
    """A track's mark starts on its first space."""

    def __init__(self, game: Game, own: SeatView, play: Json) -> None:
        self._own, self._labels = own, game.look.labels
        self._drawn = game.system.describe(own.start)
        self._rows = game.system.rows_drawn(own.start)
        tracks = (each for each in own.components if isinstance(each, Track))
        self._tracks = {
            t.id: replace(t, title=f"{t.seat.title()}: {t.title}") if t.seat else t for t in tracks
        }
        marks = play.get("marks")
        self._marks = dict(marks) if isinstance(marks, dict) else {}

    def commands(self) -> list[Command]:
        commands = [Command("show", "hear what was drawn, and the tracks", self._show)]
        if self._own.cards or self._rows:
            purpose = "hear a card, by any part of its name"
            commands.append(Command("read CARD", purpose, self._read))
        if self._tracks:
            purpose = "move a track's mark to its second space, or by +1 or -1"
            commands.append(Command(f"mark {next(iter(self._tracks))} 2", purpose, self._mark))
        return commands

    def state(self) -> tuple[Json, Json]:
        return {}, {"marks": self._marks}

    def view(self) -> list[view.SeatPanel]:
        cards = [
            view.SeatPanel(f"card-{n}", row.name, [view.Text(self._wording(key))], is_folded=True)
            for n, (key, row) in enumerate(self._rows.items())
            if key in self._own.cards or row.is_card
        ]
        panels = [view.SeatPanel("drawn", "The setup", [view.Text(self._drawn), *cards])]
        for number, track in enumerate(self._tracks.values()):
            spaces = [view.Button(s, f"mark {track.id} {n}") for n, s in enumerate(track.spaces, 1)]
            part = view.TrackButtons(track.title, spaces, self._index(track))
            panels.append(view.SeatPanel(f"track-{number}", track.title, [part]))
        return panels

    def _index(self, track: Track) -> int:
        index = self._marks.get(track.id)
        return index if isinstance(index, int) and 0 <= index < len(track.spaces) else 0

    def _show(self, words: list[str]) -> Event:
        marks = (_marked(track, self._index(track)).brief for track in self._tracks.values())
        return Event([*self._drawn, *marks])

    def _wording(self, key: str) -> list[str]:
        if card := self._own.cards.get(key):
            return panel_text(card.panel, self._labels).split("\n")
        return [self._rows[key].words]

    def _read(self, words: list[str]) -> Event:
        wanted = " ".join(words).casefold()
        names = {card.title: key for key, card in self._own.cards.items() if card.title}
        names |= {row.name: key for key, row in self._rows.items()}
        found = [name for name in names if name.casefold() == wanted]
        found = found or [name for name in names if wanted in name.casefold()]
        if not found:
            raise refusal(f'you have no card named "{" ".join(words)}"', suggest(wanted, names))
        if len(found) > 1:
            hint = f"Name one, such as {series(found[:_MAX_NAMED], 'or')}."
            raise refusal("that could be several cards", hint)
        return Event(self._wording(names[found[0]]))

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
        return _marked(track, places[place])
