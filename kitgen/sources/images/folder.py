"""The image files that some text names, each read once. Nothing is fetched from the network."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice, starmap
from pathlib import Path, PurePath
from urllib.parse import unquote

from kitgen.document.geometry.shapes import Picture
from kitgen.problems import KitError, Report, Source, refusal
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.inputs import note_picture, sought

IMAGE_FILE = re.compile(r".*\.(png|jpe?g|svg|gif|webp|bmp)", re.IGNORECASE)
_REMOTE = re.compile(r"[a-z][a-z0-9+.-]+://|//|\\\\", re.IGNORECASE)
_MAX_SHOWN = 80
_is_file = os.path.isfile  # unlike Path.is_file, it never raises


class ImageFolder:
    """Names are found from `folder`, or else from `also`. A game's are confined to its folder."""

    def __init__(
        self,
        folder: Path | None,
        report: Report,
        game: GameFolder | None = None,
        *,
        also: Sequence[Path] = (),
    ) -> None:
        self._folder, self._report, self._game, self._also = folder, report, game, also
        self._read: dict[str, Picture | KitError] = {}
        self._listing = cache(_by_folded_name)

    def within(self, subfolder: PurePath) -> "ImageFolder":
        return ImageFolder(self._folder and self._folder / subfolder, self._report, self._game)

    def picture(self, address: str, named_at: Source | None) -> Picture:
        if address not in self._read:
            try:
                self._read[address] = self._load(address.strip(), named_at)
            except KitError as error:
                self._read[address] = error
        if isinstance(found := self._read[address], KitError):
            raise found.with_traceback(None)
        return found

    def _load(self, address: str, named_at: Source | None) -> Picture:
        from kitgen.sources.images.read import decode_image, read_image

        if address.lower().startswith("data:"):
            from urllib.request import DataHandler, Request

            content = b""
            with suppress(ValueError):
                content = DataHandler().data_open(Request(address.replace("#", "%23"))).read()
            return decode_image(content, "an inline image", self._report, named_at)
        if _REMOTE.match(address) or _REMOTE.match(unquote(address)):
            raise refusal(f'"{address[:60]}" is on the network', "Save a copy.", named_at)
        if self._folder is None or not address or "\0" in unquote(address):
            raise refusal("no file is named", "Name one.", named_at)
        # An address may be escaped, carry a query, or start at a web site's root.
        plain = unquote(re.sub(r"[?#].*", "", address)).replace("\\", "/")
        names = address.replace("\\", "/"), plain, plain.lstrip("/")
        paths = [(folder, name) for folder in (self._folder, *self._also) for name in names]
        found = chain((folder / name for folder, name in paths), starmap(self._in_any_case, paths))
        path = next(filter(_is_file, map(sought, found)), self._folder / plain)
        if self._game:
            own = self._game.file(os.path.relpath(path, self._game.path), named_at)
            path = own if self._game.swaps else path
        if not _is_file(path):
            shown = plain if len(plain) <= _MAX_SHOWN else f"…{plain[-_MAX_SHOWN:]}"
            hint = "Add the picture there, or correct its name."
            below = (each.name for each in self._subfolders() if _is_file(each / plain))
            near = "".join(f', though "{name}/" has one' for name in islice(below, 1))
            raise refusal(f'there is no file "{shown}" for this picture{near}', hint, named_at)
        return note_picture(plain, read_image(path, self._report, named_at))

    def _subfolders(self) -> Iterator[Path]:
        """None of a game's, whose links may lead out of it."""
        folder = None if self._game else self._folder
        for names in self._listing(folder).values() if folder else ():
            yield from (folder / name for name in names if folder)

    def _in_any_case(self, folder: Path, name: str) -> Path:
        """Windows and macOS ignore capitals in names, so what is written there often mixes them."""
        for part in PurePath(name).parts:
            alike = self._listing(folder).get(_folded(part), [])
            folder /= alike[0] if len(alike) == 1 else part
        return folder


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()  # macOS saves accents apart


def _by_folded_name(folder: Path) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    with suppress(OSError, ValueError):
        for path in folder.iterdir():
            names.setdefault(_folded(path.name), []).append(path.name)
    return names
