"""A Markdown file as a chapter."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from kitgen.problems import Source
from kitgen.sources.book.chapter import Chapter, size_icons
from kitgen.sources.book.includes import Includes
from kitgen.sources.elements.element import Element
from kitgen.sources.elements.reader import Parsed
from kitgen.sources.files import Written
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.markdown.dialects.loose import with_spaced_headings
from kitgen.sources.markdown.dialects.rules import rewritten
from kitgen.sources.markdown.front_matter import split_front_matter
from kitgen.sources.markdown.leftovers import leftover_markup
from kitgen.sources.markdown.syntax import parse_elements
from kitgen.sources.markdown.typed_lines import lost_lines

_PAGE_VALUE = r"\{\{-? *(?:page|frontMatter)\.(?P<key>\w+) *-?\}\}"


def read_markdown(
    text: Written, path: Path, images: ImageFolder, includes: Includes, *, breaks: bool, code: bool
) -> Chapter:
    report = includes.report
    matter, body = split_front_matter(text, report)
    filled = rewritten(_PAGE_VALUE, lambda m: matter.get(m["key"], m[0]), body)
    lines = includes.expanded(Written(filled, body.source), path)
    markdown, sources = "\n".join(line for line, _ in lines), [source for _, source in lines]
    sources[0] = sources[0] if sources[0].file == body.source.file else body.source
    root = parse_elements(with_spaced_headings(markdown), braces=True, breaks=breaks, code=code)
    report.add(*leftover_markup(root, markdown, sources), *lost_lines(root, markdown, sources))
    _find_files(root, path.parent, sources, includes)
    size_icons(root)
    return Chapter(Parsed(root, sources, images=images), matter, is_blank=not text.strip())


def _find_files(root: Element, folder: Path, sources: Sequence[Source], includes: Includes) -> None:
    """An image may be named from an included file or a site's root, or be anywhere in a vault."""
    project = includes.project
    is_vault = (project.root / ".obsidian").exists()
    for element in root.find("img", "a"):
        address = element.get("src")
        if address and not re.match(r"[A-Za-z]+:|//", address):
            written_in = includes.paths.get(sources[element.line].file)
            name = unquote(re.sub(r"[?#].*", "", address))
            is_beside = name[:1] != "/" and os.path.lexists(folder / name.replace("\0", ""))
            if is_beside and not written_in:
                continue
            by_name = is_vault or "wiki" in element.attributes
            home = written_in.parent if written_in else folder
            # A site may be served from under its own name.
            found = project.find(name, home, by_name=by_name) or (
                name.startswith("/") and project.find(name[1:].partition("/")[2], home)
            )
            if found:
                element.attributes["src"] = os.path.relpath(found, folder.resolve())
        elif "typed" in element.attributes:
            note = element.get("href").partition("#")[0]
            is_dice = re.match(r"\d*d\d", note)
            if not is_dice and (is_vault or project.find(f"{note}.md", folder)):
                del element.attributes["typed"]
