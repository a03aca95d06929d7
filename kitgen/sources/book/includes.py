"""Puts in place the files that Jekyll, MkDocs, mdBook, Docusaurus and Obsidian include."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from kitgen.document.words.names import slug
from kitgen.problems import Private, Report, Source, refusal
from kitgen.sources.book.project import Project
from kitgen.sources.book.unpublished import Exclusions, is_unpublished
from kitgen.sources.elements import repairs
from kitgen.sources.files import Written, read_text
from kitgen.sources.images.folder import IMAGE_FILE
from kitgen.sources.markdown.comments import MARGIN, Line, without_comments
from kitgen.sources.markdown.dialects.docusaurus import IMPORT
from kitgen.sources.markdown.dialects.rules import outside_code
from kitgen.sources.markdown.front_matter import split_front_matter

MAX_DEPTH = 10
MAX_INCLUDES = 5_000
MAX_INCLUDED_CHARACTERS = 5_000_000

_DIRECTIVE = (
    r"""\{%-? *include(?:_relative|-markdown)? +["']?(?P<liquid>[^\s"'%{]+)[^%\n]*%\}"""
    r"|(?<!\\)\{\{ *#include +(?P<mdbook>[^{}\n]+)\}\}"
    r"""|--8<-- +["'](?P<snippet>[^"'\n]+)["']|\{! *(?P<extension>[^{}!\n]+)!\}"""
    r"|!\[\[(?P<note>[^\[\]|\n]{1,200})(?:\|[^\[\]\n]*)?\]\]"
    r"|<(?P<component>[A-Z]\w*) */>"
)
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_REGION_MARK = re.compile(r"ANCHOR(?:_END)?: *[\w-]+|--8<-- *\[(?:start|end):")
_TEXT_SUFFIXES = ".md", ".mdx", ".markdown", ".qmd", ".txt", ".html", ".htm", ""


@dataclass
class Includes:
    """Those of one book, whose limits they share."""

    project: Project
    report: Report
    paths: dict[str, Path] = field(default_factory=dict)  # by the name that messages show
    whole: set[Path] = field(default_factory=set)  # those that are included with no part named
    _lines: dict[Path, list[Line]] = field(default_factory=dict)
    _unpublished: set[Path] = field(default_factory=set)
    _count: int = 0
    _characters: int = 0

    def expanded(self, text: Written, path: Path) -> list[Line]:
        return self._expand(without_comments(_numbered(text), self.report), [(path.resolve(), "")])

    def _expand(self, lines: list[Line], within: list[tuple[Path, str]]) -> list[Line]:
        text = "\n".join(line for line, _ in lines)
        imports = {found["name"]: found["path"] for found in outside_code(IMPORT, text, "import ")}
        result: list[Line] = []
        done = row = 0
        for found in outside_code(_DIRECTIVE, text, "{", "--8<--", "![[", "/>"):
            if not (target := _target(found, imports)):
                continue
            before = text[done : found.start()].split("\n")
            _join(result, [(line, lines[row + n][1]) for n, line in enumerate(before)])
            row, done = row + len(before) - 1, found.end()
            included = self._include(*target, lines[row][1], within, is_note=bool(found["note"]))
            # In a list or a quotation, every line of it stays there.
            margin = re.sub(r"[^\s>]", " ", MARGIN.findall(result[-1][0][:80])[0])
            if included and not result[-1][0][len(margin) :].strip():
                result[-1] = result[-1][0], included[0][1]
            _join(result, included[:1] + [(margin + line, at) for line, at in included[1:]])
        rest = text[done:].split("\n")
        _join(result, [(line, lines[row + n][1]) for n, line in enumerate(rest)])
        return result

    def _include(
        self, name: str, part: str, at: Source, within: list[tuple[Path, str]], *, is_note: bool
    ) -> list[Line]:
        holder = within[-1][0]
        path = self.project.find(name, holder.parent, by_name=is_note) if name else holder
        lines, why = [], ""
        if not path:
            why = "is not in the book's project folder"
        elif path.suffix.lower() not in _TEXT_SUFFIXES:
            why = "is not Markdown"
        elif (path, part) in within:
            why = "would include itself"
        elif not (lines := _part(self._read(path, at), part, is_note=is_note)):
            why = f'has no part "{part}"' if part else "is empty"
        if is_note and path and path in self._unpublished:  # a site's own includes are seldom pages
            self.report.leave_out(Private.PAGE, path.resolve())
            return []
        if why or not path:
            self.report.add(repairs.NOT_INCLUDED.at(at, f'"{name[:80]}" {why}'))
            return []
        if not part:
            self.whole.add(path)
        self._count += 1
        self._characters += sum(len(line) + 1 for line, _ in lines)
        if len(within) > MAX_DEPTH:
            raise refusal(f"includes are nested over {MAX_DEPTH} deep", "Flatten them.", at)
        if self._count > MAX_INCLUDES or self._characters > MAX_INCLUDED_CHARACTERS:
            what = f"the book has over {MAX_INCLUDES:,} includes, "
            what += f"or they add over {MAX_INCLUDED_CHARACTERS:,} characters"
            raise refusal(what, "Include less, or name the files as chapters.", at)
        return self._expand(lines, [*within, (path, part)])

    def _read(self, path: Path, at: Source) -> list[Line]:
        if path not in self._lines:
            matter, body = split_front_matter(read_text(path, self.report, at), self.report)
            self.paths[body.source.file] = path
            if is_unpublished(matter) or path in Exclusions(self.project.root):
                self._unpublished.add(path)
            lines = _numbered(Written(body.rstrip(), body.source))
            self._lines[path] = without_comments(lines, self.report)
        return self._lines[path]


def _numbered(text: Written) -> list[Line]:
    return [(line, text.source.below(n)) for n, line in enumerate(text.split("\n"))]


def _join(lines: list[Line], more: list[Line]) -> None:
    """The first of `more` carries on the last line."""
    if lines and more:
        lines[-1] = lines[-1][0] + more[0][0], lines[-1][1]
        more = more[1:]
    lines += more


def _target(directive: re.Match[str], imports: dict[str, str]) -> tuple[str, str] | None:
    """The file that it names, and the part of that file."""
    if note := directive["note"]:
        name, _, part = note.rstrip("\\").partition("#")
        if IMAGE_FILE.fullmatch(name):
            return None
        has_suffix = re.search(r"\.[a-z][a-z\d]{1,5}$", name)
        return name if has_suffix or not name else f"{name}.md", part.rpartition("#")[2]
    if component := directive["component"]:
        name = imports.get(component, "")
        return (name, "") if name.endswith((".md", ".mdx")) else None
    groups = "liquid", "mdbook", "snippet", "extension"
    name, _, part = next(filter(None, map(directive.group, groups))).strip().partition(":")
    return name, part


def _part(lines: list[Line], part: str, *, is_note: bool) -> list[Line]:
    if is_note and part:
        return list(_block(lines, part) if part.startswith("^") else _section(lines, part))
    if span := re.fullmatch(r"([0-9]{0,9})(:?)([0-9]{0,9})", part):
        last = span[3] if span[2] else span[1]
        lines = lines[max(int(span[1] or 1) - 1, 0) : int(last) if last else None]
    else:
        mark = re.compile(rf"(?:ANCHOR(?:_END)?: *|\[(?:start|end):){re.escape(part)}(?![\w-])")
        marks = [n for n, (line, _) in enumerate(lines) if mark.search(line)]
        lines = lines[marks[0] : marks[-1]] if marks else []
    return [line for line in lines if not _REGION_MARK.search(line[0])]


def _section(lines: list[Line], title: str) -> Iterator[Line]:
    level = 0
    for line in lines:
        if heading := _HEADING.match(line[0]):
            if len(heading[1]) <= level:
                return
            if not level and slug(heading[2]) == slug(title):
                level = len(heading[1])
        if level:
            yield line


def _block(lines: list[Line], name: str) -> list[Line]:
    """The paragraph or item that ends with this name, or that stands above it."""
    end = next((n for n, (line, _) in enumerate(lines) if line.rstrip().endswith(name)), -1)
    start = max(end - 2, 0) if end > 0 and lines[end][0].strip() == name else end
    while start > 0 and lines[start - 1][0].strip() and not re.match(r"\s*[-*+] ", lines[start][0]):
        start -= 1
    return lines[start : end + 1] if end >= 0 else []
