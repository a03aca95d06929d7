"""Names for files and folders that any disk can hold, and what a file's name says of it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import count
from pathlib import Path

from msgspec import Struct

from kitgen.problems import Problem, counted, series
from kitgen.writers.formats import FORMATS

# Windows takes these for devices, whatever follows the first full stop.
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|$))")
_CALIBRATION = re.compile(r"swell-calibration(\.pdf|-\d+\.svg)")
_MAX_NAMES_LISTED = 9
_MAX_SEED_IN_NAME = 24


class Edition(Struct, frozen=True):
    """What a file is one of. `document` is empty for a file that serves all of them."""

    document: str
    format: str


def portable(name: str) -> str:
    """`aux.pdf` becomes `aux_.pdf`."""
    return f"{found[0]}_{name[found.end() :]}" if (found := _RESERVED.match(name)) else name


def file_stems(documents: Collection[str]) -> dict[str, str]:
    """What the names of each document's files start with."""
    stems = {}
    for name in documents:
        stem = portable(name)
        while stem != name and stem in documents:
            stem += "_"
        stems[name] = stem
    return stems


def default_folder(name: str) -> Path:
    return Path("output", portable(name))


def as_name(text: str) -> str:
    """A seed, say, as a part of a name."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:_MAX_SEED_IN_NAME].strip("-") or "other"


def numbered(stem: str, suffix: str = "") -> Iterable[str]:
    """`a.txt`, `a-2.txt`, `a-3.txt` and so on."""
    return (f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))


def edition_of(name: str, documents: Iterable[str]) -> Edition | None:
    for document in sorted(filter(name.startswith, documents), key=len, reverse=True):
        for each in FORMATS.values():
            if re.fullmatch(each.endings or rf"\.{each.name}", name.removeprefix(document)):
                return Edition(document, each.name)
    return Edition("", "swell") if _CALIBRATION.fullmatch(name) else None


def clashes(names: Iterable[str]) -> list[Problem]:
    """Names that are one on a disk that ignores case and how accents are composed."""
    folded = Counter(unicodedata.normalize("NFC", name.casefold()) for name in names)
    hint = "Rename the piece that has this name."
    return [Problem(f"two files would be named {n}", hint) for n in folded if folded[n] > 1]


def files_told(names: Collection[str]) -> str:
    """If they are many, editions are gathered and images are counted."""
    if len(names) <= _MAX_NAMES_LISTED:
        return series(names)
    images, endings = Counter[str](), defaultdict[str, list[str]](list)
    for name in names:
        stem, _, ending = name.partition(".")
        if ending in ("png", "svg"):
            images[ending] += 1
        else:
            endings[stem].append(ending)
    alike = defaultdict[str, list[str]](list)
    for stem, own in endings.items():
        alike[", ".join(own)].append(stem)
    gathered = (f"{series(stems)} ({kinds})" for kinds, stems in alike.items())
    counts = (counted(number, f"{kind.upper()} image") for kind, number in images.items())
    return "; ".join((*gathered, *counts))
