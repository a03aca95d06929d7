"""Where links may lead, within a file and across the files of one book."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from urllib.parse import unquote

from kitgen.sources.markdown.elements import HEADINGS, Element

# Kramdown's and Pandoc's marks, such as {: .class} and {#name}.
CLASS_MARK = re.compile(
    r"\{:(?= *(?:[.#:/}]|[\w-]+ *[=}]))[^{}\n]*\}"
    r"|\{(?:[#.][A-Za-z][\w.#= \"-]*|#(?=[^\s{}]*[^\W\d])[^\s{}]+)\}(?=\s*$)"
)
# Google Docs keeps a heading's punctuation in its name.
_NAME_IN_MARK = re.compile(r"\{(?:#([^\s{}]+)\}|:?[^{}\n]*?#([\w-]+)[^{}\n]*\})")


def slug(text: str) -> str:
    """A heading's anchor, spelt as GitHub spells it."""
    return re.sub(r"[^\w\- ]", "", " ".join(text.lower().split())).replace(" ", "-")


class Anchors:
    """Gives each heading, footnote and named element an anchor that is unique in the book."""

    def __init__(self, files: Sequence[tuple[str, Element]]) -> None:
        self.of: dict[tuple[int, Element], str] = {}
        self.names: list[dict[str, str]] = []
        self.footnotes: list[dict[str, str]] = []
        self._files = [name for name, _ in files]
        self._taken: set[str] = {""}
        self._tries: Counter[str] = Counter()
        links = []
        for file, (_, root) in enumerate(files):
            self.names.append({})
            self.footnotes.append({})
            repeats: Counter[str] = Counter()
            for element in root.walk():
                if element.attributes or element.tag in HEADINGS:
                    self._name(file, element, repeats)
                if "href" in element.attributes:
                    links.append((file, element.attributes["href"]))
        self.linked = {self.resolve(file, address) for file, address in links}

    def resolve(self, file: int, address: str) -> str | None:
        path, _, fragment = unquote(address).partition("#")
        files = everywhere = [file, *range(len(self.names))]
        if path:
            stem = PurePosixPath(path.replace("\\", "/")).stem.casefold()
            stems = (PurePosixPath(name).stem.casefold() for name in self._files)
            files = [n for n, other in enumerate(stems) if other == stem and ":" not in path]
            if files and not fragment:
                return next(iter(self.names[files[0]].values()), None)
            if not files and address.endswith("#"):  # a wiki's page, which here is a heading
                files, fragment = everywhere, path
        spellings = (
            (fragment, slug(fragment), re.sub("-+", "-", slug(fragment))) if fragment else ()
        )
        return next(
            (self.names[n][s] for n in files for s in spellings if s in self.names[n]), None
        )

    def _name(self, file: int, element: Element, repeats: Counter[str]) -> None:
        attributes = element.attributes
        names = [attributes.get("id", ""), attributes.get("name", "") if element.tag == "a" else ""]
        if element.tag == "footnote":
            anchor = self.of[file, element] = self._unique(f"note-{slug(attributes['name'])}")
            self.footnotes[file].setdefault(attributes["name"], anchor)
            return
        if element.tag in HEADINGS:
            name = slug(CLASS_MARK.sub("", element.text)) or "section"
            names.insert(0, f"{name}-{repeats[name]}" if repeats[name] else name)
            names += [
                *map("".join, _NAME_IN_MARK.findall(element.text)),
                re.sub("-+", "-", names[0]),
            ]
            repeats[name] += 1
        if names := [name for name in names if name]:
            anchor = self.of[file, element] = self._unique(slug(names[0]) or "place")
            for name in names:
                self.names[file].setdefault(name, anchor)

    def _unique(self, name: str) -> str:
        anchor = name
        while anchor in self._taken:
            self._tries[name] += 1
            anchor = f"{name}-{self._tries[name]}"
        self._taken.add(anchor)
        return anchor
