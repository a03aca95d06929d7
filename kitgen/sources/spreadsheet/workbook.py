"""XLSX and ODS workbooks: opens one within limits, and chooses its sheets."""

from collections.abc import Iterator, Sequence

from kitgen.problems import Problem, Report, Source, refusal, series, suggest
from kitgen.sources.archive import Archive, refusing_damage
from kitgen.sources.files import past_limit
from kitgen.sources.spreadsheet.column_names import column_key, role_of
from kitgen.sources.spreadsheet.header import find_header
from kitgen.sources.spreadsheet.other_kinds import refuse_other_archive
from kitgen.sources.spreadsheet.rows import ALL_SHEETS, RawRow
from kitgen.sources.spreadsheet.tab import Tab

MAX_SHEETS = 200
_PICTURES = ("xl/media/", "Pictures/")


def split_workbook(
    data: bytes, shown: str, wanted: Sequence[str], report: Report, *, is_lone: bool
) -> Iterator[tuple[str, list[RawRow], set[int]]]:
    """The name, rows and hidden columns of each wanted sheet, or else of the first with a table."""
    what = "this is not an XLSX workbook, or an ODS one, that can be read"
    hint = "Open it in a spreadsheet and save it again as XLSX or CSV, with no password."
    with refusing_damage(what, hint, Source(shown)):
        tabs = _tabs(Archive(data, shown), report)
        chosen = _named(wanted, tabs, shown) if wanted else _likeliest(tabs, shown, report, is_lone)
        for tab in chosen:
            name = f"{shown}[{tab.name}]" if len(chosen) > 1 else shown
            yield tab.name, *tab.read(name, report, hidden_rows=not is_lone)


def _tabs(archive: Archive, report: Report) -> list[Tab]:
    refuse_other_archive(archive)
    archive.check_size("workbook", "Save the one sheet as CSV.")
    if any(name.startswith(_PICTURES) and size for name, size in archive.sizes.items()):
        what = "pictures inside a workbook are not read"
        hint = "Save each as a file, and put its name in a cell."
        report.add(Problem(what, hint, archive.source, warning=True))
    if "content.xml" in archive.sizes:
        from kitgen.sources.spreadsheet.ods import tabs_of
    else:
        from kitgen.sources.spreadsheet.xlsx import tabs_of
    if len(tabs := tabs_of(archive)) > MAX_SHEETS:
        raise past_limit(MAX_SHEETS, "sheets", archive.source)
    return tabs


def _named(wanted: Sequence[str], tabs: list[Tab], shown: str) -> list[Tab]:
    groups = {ALL_SHEETS: [tab for tab in tabs if tab.is_visible]}
    groups |= {tab.name.strip().casefold(): [tab] for tab in reversed(tabs)}
    chosen: dict[str, Tab] = {}
    for name in wanted:
        if name.strip().casefold() not in groups:
            hint = suggest(name, (tab.name for tab in groups[ALL_SHEETS]))
            raise refusal(f'there is no sheet named "{name}"', hint, Source(shown))
        chosen |= {tab.name: tab for tab in groups[name.strip().casefold()]}
    return list(chosen.values())


def _likeliest(tabs: list[Tab], shown: str, report: Report, with_alike: bool) -> list[Tab]:
    if len(tabs) == 1:
        return tabs
    tops = {tab.name: tab.top(shown) for tab in tabs}
    filled = [tab for tab in tabs if tops[tab.name]] or tabs[:1]

    def promise(tab: Tab) -> tuple[bool, bool]:
        return tab.is_visible, sum(len(line.cells) > 1 for line in tops[tab.name]) > 1

    chosen = [first := max(filled, key=promise)]
    if with_alike and filled[1:]:
        header, seen = _header_and_entries(tops[first.name])
        for tab in filled:
            own, entries = _header_and_entries(tops[tab.name])
            # One that repeats most of the same cards is a draft or a translation of them.
            is_new = 2 * len(entries - seen) > len(entries)
            if tab.is_visible and header and own == header and is_new:
                chosen.append(tab)
                seen |= entries
    if others := [f'"{tab.name}"' for tab in filled if tab not in chosen]:
        read = series(f'"{tab.name}"' for tab in chosen) + (" were" if chosen[1:] else " was")
        what = f"the workbook has {len(filled)} sheets, and {read} read"
        hint = (
            f"Choose {series(others, 'or')} with --sheet. "
            "Repeat it for several, or give --sheet all."
        )
        report.add(Problem(what, hint, Source(shown), warning=True))
    return chosen


def _header_and_entries(top: list[RawRow]) -> tuple[set[str], set[tuple[str, ...]]]:
    """An entry is known by its name, or else by all its cells."""
    _, head, body = find_header(top, None, Report())
    names = head.cells if head else {}
    titles = [n for n in names if role_of(names[n]) == "title"]
    entries = {tuple(line.cells.get(n, "") for n in titles or line.cells) for line in body}
    return {column_key(name) or name for name in names.values()}, entries
