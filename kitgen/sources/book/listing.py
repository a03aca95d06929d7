"""Which files make a book, and in what order: those of an mdBook's summary, or of a folder."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from kitgen.problems import Private, Report, Source, refusal
from kitgen.sources.book.project import Project
from kitgen.sources.book.unpublished import Exclusions, is_unpublished
from kitgen.sources.elements import repairs
from kitgen.sources.elements.element import HEADINGS, Element
from kitgen.sources.files import Written, display_path, read_text, title_from
from kitgen.sources.markdown.front_matter import split_front_matter
from kitgen.sources.markdown.syntax import parse_elements

MAX_CHAPTERS = 2_000
_SUFFIXES = ".md", ".mdx", ".markdown", ".qmd", ".docx", ".odt"
_ABOUT_THE_PROJECT = "changelog", "code_of_conduct", "contributing", "404"
_ORDER_KEYS = "nav_order", "sidebar_position", "weight", "order"
_NAV_PAGE = re.compile(r"(?:: |- )[\"']?([^\s:\"'][^:\"'\n]*\.md)\b")
_SUMMARY_TITLE = re.compile(r"(?i)summary|(table of )?contents")


@dataclass(frozen=True)
class Entry:
    """A chapter, or with no path the title of a part. `name` heads a file that has no heading."""

    path: Path | None
    name: str
    depth: int = 0


@dataclass(frozen=True)
class Listing:
    entries: list[Entry]
    title: str = ""
    unpublished: Sequence[Path] = ()


def is_listing(path: Path) -> bool:
    return path.name == "SUMMARY.md" or os.path.isdir(path)  # noqa: PTH112 (it never raises)


def list_chapters(path: Path, project: Project, report: Report) -> Listing:
    summaries = path, path / "SUMMARY.md", path / "src" / "SUMMARY.md"
    if summary := next((each for each in summaries if each.is_file()), None):
        listing = _summary(summary, project, report)
    elif path.is_dir():
        listing = _folder(path, project, report)
    else:
        read_text(path, report)  # says why it cannot be read
        listing = Listing([])
    if not any(entry.path for entry in listing.entries):
        hint = "Name a Markdown, DOCX or ODT file, or a folder that holds some."
        raise refusal("this has no chapters", hint, Source(display_path(path)))
    _check_count(len(listing.entries), path)
    return listing


def _check_count(count: int, path: Path) -> None:
    if count > MAX_CHAPTERS:
        what = f"this has over {MAX_CHAPTERS:,} chapters"
        raise refusal(what, "Name the folder of one book.", Source(display_path(path)))


def _setting(project: Project, name: str, key: str, report: Report) -> str:
    """One line of a tool's settings. They are not parsed, since MkDocs' holds Python's tags."""
    found = re.search(rf"(?m)^{key} *[:=] *(.+)", _settings(project, name, report))
    return found[1].strip("\"' ") if found else ""


def _settings(project: Project, name: str, report: Report) -> str:
    path = project.find(name, project.root)
    return read_text(path, report) if path else ""


def _summary(path: Path, project: Project, report: Report) -> Listing:
    text = read_text(path, report)
    entries, title, parts = list[Entry](), "", 0
    for element, depth in _with_depths(parse_elements(text), 0):
        name, address = " ".join(element.text.split()), element.get("href")
        if element.tag == "h1" and not entries and not title:
            title = name
        elif element.tag in HEADINGS:
            entries.append(Entry(None, name))
            parts = 1
        elif address and not re.match(r"[a-z]+:|#", address):
            found = project.find(unquote(address.partition("#")[0]), path.parent)
            if found and is_unpublished(front_matter(found)):
                report.leave_out(Private.PAGE, found)
            elif found:
                entries.append(Entry(found, name, depth + parts - 1 if depth else 0))
            else:
                why = f'"{address[:80]}" is not in the book\'s project folder'
                report.add(repairs.NOT_INCLUDED.at(text.source.below(element.line), why))
    once = {entry.path or index: entry for index, entry in reversed(list(enumerate(entries)))}
    kept = [entry for index, entry in enumerate(entries) if once[entry.path or index] is entry]
    own = "" if _SUMMARY_TITLE.fullmatch(title) else title
    return Listing(kept, _setting(project, "book.toml", "title", report) or own)


def _with_depths(parent: Element, depth: int) -> Iterator[tuple[Element, int]]:
    for child in parent.within():
        if child.tag == "a" or child.tag in HEADINGS:
            yield child, depth
        else:
            yield from _with_depths(child, depth + (child.tag == "li"))


def _folder(folder: Path, project: Project, report: Report) -> Listing:
    """In the order of MkDocs' `nav`, or of the front matter, or else of the names."""
    folder = folder.resolve()
    if (folder / "mkdocs.yml").exists() or any(folder.glob("docusaurus.config.*")):
        folder = folder / "docs" if (folder / "docs").is_dir() else folder
    paths = [
        path
        for path in project.files(folder)
        if path.suffix.lower() in _SUFFIXES
        and not path.name.startswith("~$")
        and not any(part.startswith("_") for part in path.relative_to(folder).parent.parts)
    ]
    _check_count(len(paths), folder)
    places: dict[Path, float] = {}
    for place, name in enumerate(_NAV_PAGE.findall(_settings(project, "mkdocs.yml", report))):
        places.setdefault(folder / name.removeprefix("- "), place)
    chapters, unpublished, excluded = [], [], Exclusions(project.root)
    for path in paths:
        if not project.find(path.name, path.parent):
            why = f'"{path.name}" leads out of the book\'s project folder'
            report.add(repairs.NOT_INCLUDED.at(Source(display_path(path)), why))
        elif (
            path.name[0] == "_" or path in excluded or is_unpublished(matter := front_matter(path))
        ):
            unpublished.append(path)
        elif path.stem.lower() in _ABOUT_THE_PROJECT:
            report.add(repairs.NOT_A_CHAPTER.at(Source(display_path(path))))
        else:
            order = next((matter[key] for key in _ORDER_KEYS if key in matter), "")
            if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", order):
                places.setdefault(path, float(order))
            chapters.append(path)
    title = _setting(project, "mkdocs.yml", "site_name", report)
    title = title or _setting(project, "_config.yml", "title", report)
    folder = Path(os.path.commonpath([path.parent for path in chapters] or [folder]))
    return Listing(list(_in_order(folder, chapters, places, 0)), title, unpublished)


def front_matter(path: Path) -> dict[str, Written]:
    if path.suffix.lower() in (".docx", ".odt", ".pdf"):
        return {}
    return split_front_matter(read_text(path, Report()), Report())[0]


def _is_index(path: Path) -> bool:
    return path.stem.lower() in ("index", "readme") or path.stem == path.parent.name


def _in_order(
    folder: Path, paths: list[Path], places: dict[Path, float], depth: int
) -> Iterator[Entry]:
    """A folder within the book is a part, headed by its index or else by its name."""
    groups: dict[Path, list[Path]] = {}
    for path in paths:
        groups.setdefault(folder / path.relative_to(folder).parts[0], []).append(path)

    def order(child: Path) -> tuple[bool, float, list[str]]:
        heads = [path for path in groups[child] if _is_index(path)][:1] or groups[child]
        place = min(places.get(path, math.inf) for path in heads)
        pieces = re.split(r"(\d+)", child.stem.casefold())
        natural = [piece.zfill(12) if piece.isdecimal() else piece for piece in pieces]
        return not (groups[child] == [child] and _is_index(child)), place, natural

    for number, child in enumerate(sorted(groups, key=order)):
        is_index = groups[child] == [child] and _is_index(child)
        name = re.sub(r"^\d+[.)]? +(?=\D)", "", title_from(folder if is_index else child))
        name = name[:1].upper() + name[1:]
        if depth and not number and not is_index:
            yield Entry(None, title_from(folder), depth - 1)
        if groups[child] == [child]:
            yield Entry(child, name, depth - 1 if depth and is_index and not number else depth)
        else:
            yield from _in_order(child, groups[child], places, depth + 1)
