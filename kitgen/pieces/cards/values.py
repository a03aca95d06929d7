"""The one or two values that are said with a card's name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from kitgen.document.components import Card, CardValues
from kitgen.document.spoken.reading_order import labelled_zones
from kitgen.document.tree import Blocks, Heading, Paragraph, Zone, plain_text, walk
from kitgen.pieces.cards.column_labels import label_of
from kitgen.problems import refusal, suggest
from kitgen.sources.files import Written
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.sources.spreadsheet.read import Spreadsheet

_MAX_USUAL, _MAX_USUAL_LENGTH = 2, 24
_ABSENT = "", "-", "\u2013", "\u2014"  # printed where a card has no such value


class ValueChoice:
    """The values that a deck's designer named. Each is known by the key of its name."""

    def __init__(self, names: Sequence[Written]) -> None:
        self._names = {_key(name): name for name in names}
        if list(self._names) == ["none"]:
            self._names = {}
        self._known: dict[str, str] = {}

    @property
    def names(self) -> list[Written]:
        return list(self._names.values())

    def among_labels(self, labels: Iterable[str]) -> set[str]:
        known = {_key(label): _bare(label) for label in labels if label}
        self._known |= known
        return self._names.keys() & known

    def among_columns(self, sheet: Spreadsheet, columns: Iterable[int]) -> dict[str, int]:
        """Those that are named, by header or by number. With no header, a value has no label."""
        found: dict[str, int] = {}
        for column in columns:
            if not (header := _bare(sheet.columns[column])):
                continue
            for key in _key(header), _key(label_of(header) or header), str(column + 1):
                self._known.setdefault(key, header)
                if key in self._names:
                    found.setdefault(key, column)
        return found

    def of(
        self, labelled: Sequence[tuple[str, str]], cells: Mapping[str, tuple[str, str]]
    ) -> CardValues:
        """One card's, in the designer's order. `cells` are by the keys of `among_columns`."""
        self.among_labels(label for label, _ in labelled)
        found = {**cells, **{_key(label): (label, text) for label, text in reversed(labelled)}}
        pairs = (found[key] for key in self._names if key in found)
        values = ((_bare(label), " ".join(text.split())) for label, text in pairs)
        return tuple(dict.fromkeys(each for each in values if each[1] not in _ABSENT))

    def checked(self, cards: Iterable[Card]) -> Iterator[Card]:
        """A name is unknown only once the whole deck is made: any one card may have it."""
        card = None
        for card in cards:
            yield card
        for key, name in self._names.items():
            if card and key not in self._known:
                known = dict.fromkeys(self._known.values())
                hint = suggest(name, known) if known else "Give a column or a zone that name."
                raise refusal(f'these cards print no value named "{name}"', hint, name.source)


def usual_values(values: Iterable[tuple[str, str]]) -> CardValues:
    """The first few that are short."""
    short = (
        (_bare(label), text)
        for label, text in values
        if len(text) <= _MAX_USUAL_LENGTH and text not in _ABSENT
    )
    return tuple(islice(short, _MAX_USUAL))


def zone_values(zones: tuple[Zone, ...]) -> Iterator[tuple[str, str]]:
    """As they are heard, in reading order."""
    for *naming, zone in labelled_zones(zones):
        if label := words_of(naming[0].blocks) if naming else zone.label:
            yield label, words_of(zone.blocks) if zone.spoken is None else zone.spoken


def words_of(blocks: Blocks) -> str:
    texts = (plain_text(b.inlines) for b, _ in walk(blocks) if isinstance(b, Heading | Paragraph))
    return " ".join(" ".join(texts).split())


def _bare(label: str) -> str:
    return " ".join(label.split()).rstrip(" :\uff1a")


@lru_cache(maxsize=1024)
def _key(label: str) -> str:
    """A label of signs alone, such as a coin, is its own key."""
    return column_key(label) or _bare(label)
