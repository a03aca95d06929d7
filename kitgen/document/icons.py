"""Icons by name: a game's own, those of the sets that were brought, and emoji."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from kitgen.document.geometry.shapes import Group
from kitgen.document.inlines import Drawing
from kitgen.problems import Source, blaming, refusal, series

ICON_SIDE = 100.0  # of the square that an icon of a set is drawn on
ICON_EMS = 1.05  # the height of an icon in text
_MAX_NEAREST = 4
_MAX_NAME_SHOWN = 80
_QUALIFIED = re.compile(r"([\w-]+):(\S.*)", re.DOTALL)
_OWN_WORDS = re.compile(r":\s+")


class Credit(Struct, frozen=True):
    """What a set asks of those who print it."""

    line: str
    remark: str = ""  # what the user must still do


class CreditedGroup(Group, frozen=True, kw_only=True):
    """Shapes that carry their credit into whatever is made of them."""

    credit: Credit


class IconSet(Hashable, Protocol):
    @property
    def prefix(self) -> str: ...

    @property
    def credit(self) -> Credit | None: ...

    def names(self, language: str) -> Iterable[str]: ...

    def find(self, name: str, language: str) -> Drawing | None: ...


def icon_key(name: str) -> str:
    """The same for "Fox face", "fox_face" and ":fox-face:"."""
    words = re.sub(r"[.’'“”!(),]", "", unicodedata.normalize("NFC", name).casefold())
    return "-".join(re.split(r"[\s_:-]+", words.strip(" :")))


def in_text(icon: Drawing) -> Drawing:
    return replace(icon, ems=ICON_EMS)


class Icons(Struct, frozen=True):
    """A name is `fox face`, or `set:fox face`. After a colon and a space come words to be heard."""

    own: Mapping[str, Drawing] = field(default_factory=dict)
    sets: Sequence[IconSet] = ()
    language: str = "en"

    def find(self, name: str) -> Drawing | None:
        """As large as its place allows. None, if there is no icon of that name."""
        if name in self.own:
            return replace(self.own[name], ems=None)
        name, *words = _OWN_WORDS.split(name.strip(), maxsplit=1)
        icon = replace(self.own[name], ems=None) if name in self.own else self._from_a_set(name)
        return replace(icon, description=" ".join(words[0].split())) if icon and words else icon

    def named(self, name: str, named_at: Source | None) -> Drawing:
        with blaming(named_at):
            if icon := self.find(name):
                return icon
        name = _OWN_WORDS.split(name.strip())[0][:_MAX_NAME_SHOWN]
        raise refusal(f'there is no icon named "{name}"', self.hint(name), named_at)

    def names_a_set(self, name: str) -> bool:
        qualified = _QUALIFIED.fullmatch(name)
        return bool(qualified and any(each.prefix == qualified[1] for each in self.sets))

    def nearest(self, name: str) -> list[str]:
        """A game's own alone, if any is near."""
        sets, bare = self._sets_for(name[:_MAX_NAME_SHOWN])
        if own := get_close_matches(bare, self.own, n=_MAX_NEAREST):
            return own
        others = _nearest(icon_key(bare), tuple(sets), self.language)
        return list(dict.fromkeys(others))[:_MAX_NEAREST]

    def hint(self, name: str) -> str:
        if (qualified := _QUALIFIED.fullmatch(name)) and not self.names_a_set(name):
            return f'Bring the set "{qualified[1]}" with --icons, or with icon_sets in a game.'
        if nearest := [f'"{each}"' for each in self.nearest(name)]:
            return f"Did you mean {series(nearest, 'or')}?"
        own = f"one of the game's ({', '.join(self.own)}) or " if self.own else ""
        return f'Name {own}an emoji, such as "fox face", or bring a set with --icons.'

    def _from_a_set(self, name: str) -> Drawing | None:
        sets, bare = self._sets_for(name)
        return next(filter(None, (each.find(bare, self.language) for each in sets)), None)

    def _sets_for(self, name: str) -> tuple[Sequence[IconSet], str]:
        if not self.names_a_set(name):
            return self.sets, name
        prefix, _, bare = name.partition(":")
        return [each for each in self.sets if each.prefix == prefix], bare


@lru_cache(maxsize=16)  # every table of a kit asks about the same names
def _nearest(key: str, sets: tuple[IconSet, ...], language: str) -> tuple[str, ...]:
    """Slips of spelling, then names with a word that it begins, then looser likenesses."""
    names = dict.fromkeys(name for each in sets for name in each.names(language))
    letters = sorted(key)
    return (
        *(name for name in names if len(name) == len(key) and sorted(name) == letters),
        *get_close_matches(key, names, n=2, cutoff=0.85),
        *sorted((name for name in names if f"-{key}" in f"-{name}"), key=len)[:_MAX_NEAREST],
        *get_close_matches(key, names, n=_MAX_NEAREST, cutoff=0.7),
    )
