"""A game's folder made from a list of cards. Its game.yaml spells out what was guessed."""

import csv
import io
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from os.path import isdir
from pathlib import Path, PurePosixPath, PureWindowsPath

from kitgen.document.medium import Look
from kitgen.game.new import new_folder, new_game
from kitgen.game.ruleset import GAME_FILE, GAME_FORMAT, built_in_games, names_a_game
from kitgen.kit.folder.file_names import as_name, numbered
from kitgen.kit.job.options import OutputOptions, prepare_job
from kitgen.kit.standalone.deck import CardOptions, choices_for, deck_part, images_for, read_list
from kitgen.pieces.cards.column_roles import ColumnChoices, Roles, roles_of
from kitgen.pieces.cards.printed_cells import ROLE_TAGS
from kitgen.problems import KitError, Report, Source, refusal, series
from kitgen.sources.images.folder import IMAGE_FILE, ImageFolder
from kitgen.sources.inputs import noting_inputs
from kitgen.sources.spreadsheet.read import Row, Spreadsheet, alike_joined, read_spreadsheets
from kitgen.sources.spreadsheet.rich_text import RichText

_Files = dict[str, Path | bytes]  # by their names in the game's folder
_GAME = """\
# Build this with: kitgen build THIS_FOLDER. Add --watch to build again at every save.
format: {format}
name: game
title: {title}
language: {language}

rules:
  players: 2  # for playing it on phones: kitgen serve THIS_FOLDER --state game.json

# For a look of its own, put this in place of the corner: preset: fantasy
theme:
  corner: 2.5mm

pieces:
  cards:
    kind: deck
    title: "{{{{ game.title }}}}"
    per: game
"""


def new_game_or_deck(
    folder: Path, origin: str | None, cards: CardOptions, report: Report
) -> list[str]:
    """Make the folder, whole or not at all, and give the names of its files."""
    if origin and _names_cards(origin):
        return _new_deck(folder, Path(origin), cards, report)
    if cards != CardOptions():
        what = "the options for cards and columns are for a list of cards"
        raise refusal(what, "Name one, or leave them out.", Source("--from"))
    return new_game(folder, origin)


def _names_cards(origin: str) -> bool:
    if isdir(origin) and origin.lower() not in built_in_games():  # noqa: PTH112 (it takes any name)
        return not Path(origin, GAME_FILE).exists()
    return not names_a_game(origin)


def _new_deck(folder: Path, path: Path, cards: CardOptions, report: Report) -> list[str]:
    with noting_inputs() as read:
        job = prepare_job(OutputOptions(formats=["html"]), Look())
        part, job = deck_part(path, cards, job, report)
    home = (path if path.is_dir() else path.parent).resolve()
    pictures = (each.resolve() for each in read if IMAGE_FILE.fullmatch(each.name))
    files: _Files = {p.relative_to(home).as_posix(): p for p in pictures if p.is_relative_to(home)}
    sheets, images = read_list(path, cards, Report()), images_for(path, Report())
    lines = [f"size: {_quoted(cards.size)}", f"shape: {cards.shape}"]
    if cards.values:
        lines.append(f"values: {_quoted(list(cards.values))}")
    lines.append("cards:")
    for sheet, chosen in zip(sheets, choices_for(sheets, cards), strict=True):
        roles = roles_of(sheet, chosen, cards.values)
        own = _with_images(_with_back(sheet, roles, cards.back), chosen, images, files)
        first, *others = *_source(path, own, cards, files, report), *_guesses(own, chosen, roles)
        lines += f"  - {first}", *(f"    {line}" for line in others)
    language = _quoted(job.medium.labels.language)
    text = _GAME.format(format=GAME_FORMAT, title=_quoted(part.title), language=language)
    files[GAME_FILE] = (text + "".join(f"    {line}\n" for line in lines)).encode()

    def fill(staged: Path) -> None:
        for name, content in files.items():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, staged / name)
            else:
                (staged / name).write_bytes(content)

    return new_folder(folder, fill)


def _with_back(sheet: Spreadsheet, roles: Roles, back: str) -> Spreadsheet:
    if not back:
        return sheet
    at = len(sheet.columns) if roles.back is None else roles.back

    def filled(cells: tuple[str, ...], otherwise: str) -> tuple[str, ...]:
        return *cells[:at], "".join(cells[at : at + 1]) or otherwise, *cells[at + 1 :]

    rows = tuple(Row(filled(row.cells, back), row.source) for row in sheet.rows)
    return replace(sheet, columns=filled(sheet.columns, "Back"), rows=rows)


def _with_images(
    sheet: Spreadsheet, chosen: ColumnChoices, images: ImageFolder, files: _Files
) -> Spreadsheet:
    """Adds its images to `files`. One whose name leads out of a game's folder gets another."""
    roles, renamed = roles_of(sheet, chosen), dict[str, str]()
    columns = [n for n in (roles.image, roles.back) if n is not None]
    for cell in dict.fromkeys(row.cells[n] for row in sheet.rows for n in columns):
        with noting_inputs() as read, suppress(KitError):  # its card has warned of it
            images.picture(cell, None)
        for found in read:
            name = PurePosixPath(cell.replace("\\", "/"))
            if ".." in name.parts or PureWindowsPath(cell).anchor:
                renamed[cell] = _unused(f"images/{found.stem}", found.suffix, files)
                files[renamed[cell]] = found
            elif found.resolve() not in files.values():
                files[str(name)] = found

    def cells(row: Row) -> tuple[str, ...]:
        return tuple(renamed.get(c, c) if n in columns else c for n, c in enumerate(row.cells))

    return replace(sheet, rows=tuple(Row(cells(row), row.source) for row in sheet.rows))


def _source(
    path: Path, sheet: Spreadsheet, cards: CardOptions, files: _Files, report: Report
) -> Iterator[str]:
    """Adds the list to `files`: as it is, if a game reads the same from it, or else as a CSV."""
    names = [sheet.name, *sheet.further] if sheet.name else []
    with suppress(KitError):
        same = read_spreadsheets(path, Report(), sheet=names, encoding=cards.encoding, header=True)
        if list(map(_cells, alike_joined(same))) == [_cells(sheet)] and "{" not in path.name:
            name = "cards.yaml" if path.name.lower() == GAME_FILE else path.name
            files[name] = path
            yield f"from: {_quoted(name)}"
            if names:
                yield f"sheet: {_quoted(names)}"
            if cards.encoding:
                yield f"encoding: {_quoted(cards.encoding)}"
            return
    name = _unused(as_name(sheet.name) if names and not sheet.further else "cards", ".csv", files)
    files[name] = _as_csv(sheet)
    report.remark(f"The game's list is {name}, which holds the cards as they were read.")
    yield f"from: {_quoted(name)}"


def _cells(sheet: Spreadsheet) -> list[tuple[str, ...]]:
    return [sheet.columns, *(row.cells for row in sheet.rows)]


def _as_csv(sheet: Spreadsheet) -> bytes:
    rows = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL)
    rows.writerow(name or key for name, key in zip(sheet.columns, sheet.keys, strict=True))
    rows.writerows(map(_marked_up, row.cells) for row in sheet.rows)
    return text.getvalue().encode("utf-8-sig")  # by which Excel knows the encoding


def _marked_up(cell: str) -> str:
    if not isinstance(cell, RichText):
        return cell
    marked = ""
    for words, roles in cell.runs:
        tags = [ROLE_TAGS[role] for role in sorted(roles)]
        marked += "".join((*(f"<{t}>" for t in tags), words, *(f"</{t}>" for t in tags[::-1])))
    return marked


def _guesses(sheet: Spreadsheet, chosen: ColumnChoices, roles: Roles) -> Iterator[str]:
    def name(column: int | None) -> str:
        if column is None:
            return "none"
        header = sheet.columns[column]
        is_plain = header and "{" not in header and sheet.columns.count(header) == 1
        return _quoted(header if is_plain else sheet.keys[column])

    def listed(columns: Sequence[int]) -> str:
        return f"[{', '.join(map(name, columns))}]"

    yield f"title_column: {name(roles.title)}"
    yield f"text_column: {name(roles.body)}"
    yield f"copies_column: {name(roles.copies)}"
    yield f"image_column: {name(roles.image)}"
    yield f"hide: {listed(roles.hidden)}"
    left_off = f"  # left off as ids or web addresses: {listed(roles.left_off)}"
    yield f"show: {_quoted(list(chosen.show))}{left_off if roles.left_off else ''}"
    if chosen.markdown is None:
        yield "# **bold** and <br> are set. For all Markdown or none, add markdown: true or false."
    else:
        yield f"markdown: {_quoted(chosen.markdown)}"
    uses = {
        "Badge": roles.cost,
        "Type": roles.type,
        "Colour": roles.colour,
        "Icon": roles.icon,
        "Flavour": roles.flavour,
        "Image's description": roles.description,
        "Back": roles.back,
    }
    if known := [f"{use}: {name(n)}." for use, n in uses.items() if n is not None]:
        yield f"# Known by their headers, so rename one to change its use. {' '.join(known)}"
    if roles.values:
        yield f"# Printed as values: {series(map(name, roles.values))}."


def _unused(stem: str, suffix: str, files: _Files) -> str:
    taken = {name.casefold() for name in files}
    return next(name for name in numbered(stem, suffix) if name.casefold() not in taken)


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
