"""A folder of card images, as the list of cards that their names spell out."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from kitgen.problems import Problem, Report, Source, refusal, series
from kitgen.sources.files import display_path, past_limit, title_from
from kitgen.sources.images.folder import IMAGE_FILE
from kitgen.sources.inputs import sought
from kitgen.sources.spreadsheet.column_names import role_of
from kitgen.sources.spreadsheet.read import Row, Spreadsheet
from kitgen.sources.spreadsheet.rows import MAX_ROWS

# Not "(2)" or a bare number, which are how a computer and a designer tell files apart.
_COPIES = re.compile(r"[ _-][x×](\d{1,3})$| ?\[(?:face, ?|x)?(\d{1,3})\]$", re.IGNORECASE)
_LAST_WORD = re.compile(r"(.*?)[ _.\[-]*([^\W_]+)\]?")
_FRONT = "front", "face"
_NO_NAME = re.compile(r"(cards?|img|image|dsc|scan|page|untitled)?[\W\d]*", re.IGNORECASE)
_LISTS = ".csv", ".tsv", ".xlsx", ".ods"
_MAX_LISTED = 6


@dataclass(frozen=True)
class _Image:
    file: str
    name: str  # without its side and its copies
    copies: str
    is_back: bool


def read_image_folder(folder: Path, report: Report, *, has_back: bool = False) -> Spreadsheet:
    """`has_back` is whether the deck's back is given, so that the folder's own is not used."""
    place = Source(display_path(folder))
    images = [_image(name) for name in _image_files(folder, place, report)]
    names = {image.name.casefold() for image in images if not image.is_back}
    backs = {i.name.casefold(): i.file for i in images if i.is_back and i.name.casefold() in names}
    # "Fall back.png" is a card, unless there is a "Fall.png" for it to be the back of.
    shared = [i.file for i in images if i.is_back and not i.name and i.file not in backs.values()]
    if shared[1:]:
        what = f"{series(shared)} are each named as the back, and the first was used"
        report.add(Problem(what, "Remove the others.", place, warning=True))
    usual, taken = shared[0] if shared and not has_back else "", {*backs.values(), *shared}
    fronts = [image for image in images if image.file not in taken]
    if not fronts:
        raise refusal("this folder has backs, and no fronts", "Add an image of each card.", place)
    rows = tuple(
        Row(
            (each.file, _words(each), each.copies, backs.get(each.name.casefold(), usual)),
            Source(display_path(folder / each.file)),
        )
        for each in fronts
    )
    report.remark(_told(fronts, usual, len(backs)))
    return Spreadsheet(
        ("Image", "Alt", "Copies", "Back"), rows, title_from(folder.resolve()), place
    )


def _image_files(folder: Path, place: Source, report: Report) -> list[str]:
    try:
        names = [p.name for p in sought(folder).iterdir() if p.name[0] != "." and p.is_file()]
    except OSError as error:
        what = f"this folder cannot be read ({error.strerror or error})"
        raise refusal(what, "Check that you may open it.", place) from None
    if "game.yaml" in names:
        raise refusal("this is a game's folder", "Use kitgen build, with --only for a deck.", place)
    lists = sorted(name for name in names if name.lower().endswith(_LISTS))
    files = sorted(filter(IMAGE_FILE.fullmatch, names), key=_natural_order)
    if not files:
        hint = (
            f"Name {lists[0]}, which is in it." if lists else "Name a list, or the images' folder."
        )
        raise refusal("this folder has no PNG, JPEG, SVG, GIF, WebP or BMP images", hint, place)
    if len(files) > MAX_ROWS:
        raise past_limit(MAX_ROWS, "images", place)
    if lists:
        what = f"the cards are this folder's images, and {lists[0]} was not read"
        report.add(Problem(what, "If it lists the cards, name that file.", place, warning=True))
    return files


def _natural_order(file: str) -> tuple[list[tuple[str, int]], str]:
    """2 comes before 10."""
    stem = unicodedata.normalize("NFKD", Path(file).stem.casefold())
    return [(text, int(number or -1)) for text, number in re.findall(r"(\D*)(\d*)", stem)], file


def _image(file: str) -> _Image:
    name, copies = Path(file).stem, ""
    if found := _COPIES.search(name):
        name, copies = name[: found.start()], found[1] or found[2]
    if role_of(re.sub(r"^[\W\d_]+", "", name)) == "back" and not name[0].isdigit():
        return _Image(file, "", copies, is_back=True)
    rest, word = last.groups() if (last := _LAST_WORD.fullmatch(name)) else (name, "")
    is_back = role_of(word) == "back"
    return _Image(file, rest if is_back or word.lower() in _FRONT else name, copies, is_back)


def _words(image: _Image) -> str:
    """What the designer called it, without the number that sorts it."""
    stem = re.sub(r"(?i)[_.\[-]+(front|face)\]?$", "", _COPIES.sub("", Path(image.file).stem))
    words = " ".join(re.sub(r"^0\d+[ _.-]|[_-]", " ", stem).split())
    return "" if _NO_NAME.fullmatch(words) else words[:1].upper() + words[1:]


def _told(fronts: list[_Image], back: str, own_backs: int) -> str:
    counts = [f"{image.copies} of {image.file}" for image in fronts if image.copies]
    if len(counts) > _MAX_LISTED:
        counts[_MAX_LISTED:] = ["others"]
    backs = [f"{own_backs:,} by their cards' names" if own_backs else "", back]
    return (
        f"Fronts: {len(fronts):,}. Backs: {series(filter(None, backs)) or 'none in the folder'}. "
        f"Copies: {series(counts) or 'one of each'}."
    )
