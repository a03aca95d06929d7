"""A set of icons in Iconify's JSON format. Only those that are asked for are drawn."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from kitgen.document.geometry.shapes import Group, Picture, Shape
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.icons import ICON_SIDE, Credit, CreditedGroup, icon_key
from kitgen.document.inlines import Drawing
from kitgen.problems import Source, refusal
from kitgen.sources.files import display_path, read_bytes
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.icons.bodies import body_shapes

MAX_ALIAS_DEPTH = 24
MAX_ICON_CHARACTERS = 200_000
_INFO_FILE = "info.json"  # where npm's packages keep what the set's own `info` would hold
_USUAL_SIDE = 16
_MAX_CREDIT_PART = 80
_ATTRIBUTION = re.compile(r"(?i)\bCC[ -]BY\b")
_FORMAT_HINT = "Name the icons.json of an Iconify package, such as @iconify-json/game-icons."
_Side = Annotated[float, Meta(ge=0.01, le=1e6)]
_Edge = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Decoded = TypeVar("_Decoded")


class _Entry(Struct, frozen=True, rename="camel"):
    """An icon, which has a body, or an alias, which has a parent."""

    body: str = ""
    parent: str = ""
    left: _Edge | None = None
    top: _Edge | None = None
    width: _Side | None = None
    height: _Side | None = None
    rotate: int = 0  # quarter turns
    h_flip: bool = False
    v_flip: bool = False


class _Author(Struct, frozen=True):
    name: str = ""


class _Licence(Struct, frozen=True):
    title: str = ""
    spdx: str = ""


class _Info(Struct, frozen=True):
    prefix: str = ""
    name: str = ""
    author: _Author | str = ""
    license: _Licence | str = ""


class _File(_Entry, frozen=True, kw_only=True):
    """Its own box is that of any icon that has none."""

    prefix: Annotated[str, Meta(pattern=r"^[\w-]{1,80}\Z")]
    icons: dict[str, _Entry]
    aliases: dict[str, _Entry] = {}
    info: _Info | None = None


@dataclass(frozen=True)
class IconifySet:
    prefix: str
    credit: Credit
    _file: _File = field(repr=False, hash=False)
    _entries: Mapping[str, _Entry] = field(repr=False, compare=False)  # by `icon_key`
    _place: Source
    _drawn: dict[str, Drawing] = field(default_factory=dict, repr=False, compare=False)

    def names(self, language: str) -> Iterable[str]:
        return self._entries

    def find(self, name: str, language: str) -> Drawing | None:
        if not (key := icon_key(name)).strip("-") or key not in self._entries:
            return None
        if key not in self._drawn:
            self._drawn[key] = self._draw(key)
        return self._drawn[key]

    def _draw(self, key: str) -> Drawing:
        chain, shown = self._chain(key), f"{self.prefix}:{key}"
        if len(body := chain[-1].body) > MAX_ICON_CHARACTERS:
            what = f'"{shown}" is longer than the limit of {MAX_ICON_CHARACTERS:,} characters'
            raise refusal(what, "Choose another icon.", self._place)
        box = _box_of([*chain, self._file])
        shapes = body_shapes(body, box, shown, self._place)
        fitted = CreditedGroup((_fitted(shapes, box, chain),), credit=self.credit)
        picture = Picture(Size(ICON_SIDE, ICON_SIDE), (fitted,))
        return Drawing(picture, key.replace("-", " ").strip(), follows_ink="currentColor" in body)

    def _chain(self, key: str) -> list[_Entry]:
        """From an alias to the icon that it stands for."""
        chain = [self._entries[key]]
        while not chain[-1].body:
            parent = self._entries.get(icon_key(chain[-1].parent))
            if not parent or len(chain) > MAX_ALIAS_DEPTH:
                what = f'"{self.prefix}:{key}" leads to no picture within {MAX_ALIAS_DEPTH} aliases'
                raise refusal(what, "Choose another icon, or correct the file.", self._place)
            chain.append(parent)
        return chain


def read_icon_set(
    path: Path, named_at: Source | None, game: GameFolder | None = None
) -> IconifySet:
    file = _decoded(path, _File, named_at)
    beside = path.with_name(_INFO_FILE)
    if game:
        beside = game.file(str(beside.absolute()), named_at)
    info = file.info or _info_in(beside, file.prefix)
    entries = {icon_key(name): entry for name, entry in (file.aliases | file.icons).items()}
    place = Source(display_path(path))
    return IconifySet(file.prefix, _credit(file.prefix, info, place), file, entries, place)


def _decoded(path: Path, kind: type[_Decoded], named_at: Source | None) -> _Decoded:
    data, shown = read_bytes(path, named_at), display_path(path)
    try:
        return msgspec.convert(json.loads(data), kind)
    except json.JSONDecodeError as error:
        place = Source(shown, error.lineno)
        raise refusal(f"this is not JSON ({error.msg})", _FORMAT_HINT, place) from None
    except msgspec.ValidationError as error:
        what = f"this is not in Iconify's format ({error})"
        raise refusal(what, _FORMAT_HINT, Source(shown)) from None
    except (ValueError, RecursionError):
        raise refusal("this cannot be read as JSON", _FORMAT_HINT, Source(shown)) from None


def _info_in(path: Path, prefix: str) -> _Info:
    """Not if it is of another set in the same folder."""
    info = _decoded(path, _Info, None) if path.is_file() else _Info()
    return info if info.prefix == prefix else _Info()


def _credit(prefix: str, info: _Info, place: Source) -> Credit:
    author, licence = info.author, info.license
    name = _one_line(info.name) or prefix
    author = _one_line(author if isinstance(author, str) else author.name)
    licence = _one_line(licence if isinstance(licence, str) else licence.title or licence.spdx)
    details = ", ".join(filter(None, (author, licence)))
    if not licence:
        remark = (
            f"{place} names no licence, so its credit is incomplete. "
            f"Put the set's {_INFO_FILE} beside it."
        )
    elif _ATTRIBUTION.search(licence):
        remark = (
            f"The licence of {name}, {licence}, also asks for the artist of each icon, whom the "
            "file does not name. Credit them before you publish."
        )
    else:
        remark = ""
    return Credit(f"{name}: {details}" if details else name, remark)


def _one_line(text: str) -> str:
    printable = "".join(c if c.isprintable() else " " for c in text[: 4 * _MAX_CREDIT_PART])
    return " ".join(printable.split())[:_MAX_CREDIT_PART]


def _box_of(chain: list[_Entry]) -> Rect:
    def first(name: str, usual: float) -> float:
        return next((value for e in chain if (value := getattr(e, name)) is not None), usual)

    size = first("width", _USUAL_SIDE), first("height", _USUAL_SIDE)
    return Rect(first("left", 0), first("top", 0), *size)


def _fitted(shapes: tuple[Shape, ...], box: Rect, chain: list[_Entry]) -> Group:
    """Flipped, then turned, in the middle of the square. An alias adds to its parent's turns."""
    across = (-1) ** sum(entry.h_flip for entry in chain)
    down = (-1) ** sum(entry.v_flip for entry in chain)
    cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[sum(entry.rotate for entry in chain) % 4]
    centred = Group(shapes, (-box.x - box.width / 2, -box.y - box.height / 2))
    skew = across * cos, across * sin, -down * sin, down * cos
    return Group((centred,), (ICON_SIDE / 2, ICON_SIDE / 2), ICON_SIDE / max(box.size), skew)
