"""Where links may lead, within a file and across the files of one book."""

import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import unquote

from kitgen.document.words.names import slug
from kitgen.problems import Source
from kitgen.sources.elements.element import GUESSED, HEADINGS, Element
from kitgen.sources.elements.placeholders import restored


def _squeezed(name: str) -> str:
    return re.sub("-+", "-", name)


def _bare(name: str) -> str:
    """What is left of an anchor when tools disagree over accents, signs and hyphens."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " " + re.sub(r"[\W_]+", "", letters)  # the space keeps it from any true name


@lru_cache(maxsize=1024)
def _page_name(path: str) -> str:
    """Without an extension. A folder's index is the folder."""
    name = posixpath.normpath(path.replace("\\", "/")).casefold()
    name = re.sub(r"\.(md|mdx|markdown|txt|html?|docx|odt)$", "", name)
    return re.sub(r"/(index|readme)$", "", name)


class Anchors:
    """Gives each heading, footnote and named element an anchor that is unique in the book."""

    def __init__(self, files: Sequence[tuple[Sequence[Source], Element]]) -> None:
        self.of: dict[tuple[int, Element], str] = {}
        self.names: list[dict[str, str]] = [{} for _ in files]
        self.footnotes: list[dict[str, str]] = [{} for _ in files]
        self._files = [sources[0].file for sources, _ in files]
        self._by_path: dict[str, int] = {}
        self._by_ending: dict[str, str] = {}
        self._anywhere: dict[str, str] = {}
        self._starts: dict[str, str] = {}  # each file's first anchor, also if it was included
        self._taken: set[str] = {""}
        self._tries: Counter[str] = Counter()
        links, guessed = [], []
        for file, (sources, root) in enumerate(files):
            self._add_file(file, sources[0].file)
            repeats: Counter[str] = Counter()
            for element in root.walk():
                if GUESSED in element.attributes:
                    guessed.append((file, element, repeats))
                elif element.attributes or element.tag in HEADINGS:
                    self._name(file, element, repeats)
                if (anchor := self.of.get((file, element))) and element.tag != "footnote":
                    page = self._add_file(file, sources[element.line].file)
                    self._starts.setdefault(page, anchor)
                if "href" in element.attributes:
                    links.append((file, element.get("href")))
        for each in guessed:  # last, so that none takes the links to an author's own heading
            self._name(*each)
        self.linked = {self.resolve(file, address) for file, address in links}

    def resolve(self, file: int, address: str) -> str | None:
        path, _, fragment = unquote(address).partition("#")
        scopes = [self.names[file], self._anywhere]
        if path and (page := self._page(file, path)):
            scopes = [self.names[self._by_path[page]]]
            if not fragment:
                return self._starts.get(page)
        elif path and address.endswith("#"):  # a wiki's page, which here is a heading
            fragment = path
        elif path:
            return None
        spellings = fragment, slug(fragment), _squeezed(slug(fragment)), _bare(fragment)
        return next((names[s] for names in scopes for s in spellings if s and s in names), None)

    def _add_file(self, file: int, name: str) -> str:
        page = _page_name(name)
        self._by_path.setdefault(page, file)
        parts = page.split("/")
        for start in range(len(parts)):
            self._by_ending.setdefault("/".join(parts[start:]), page)
        return page

    def _page(self, file: int, path: str) -> str | None:
        """The file that a link names: from its own folder, or else by the end of its path."""
        if re.match(r"[A-Za-z][A-Za-z+.-]+:(?! )|//", path):
            return None
        folder = posixpath.dirname(self._files[file].replace("\\", "/"))
        if (page := _page_name(posixpath.join(folder, path))) in self._by_path:
            return page
        parts = _page_name(path).split("/")
        endings = ("/".join(parts[start:]) for start in range(len(parts)))
        return next((self._by_ending[each] for each in endings if each in self._by_ending), None)

    def _name(self, file: int, element: Element, repeats: Counter[str]) -> None:
        names = [element.get("id"), element.get("name") if element.tag == "a" else ""]
        if element.tag == "footnote":
            anchor = self.of[file, element] = self._unique(f"note-{slug(element.get('name')[:40])}")
            self.footnotes[file].setdefault(element.get("name"), anchor)
            return
        if element.tag in HEADINGS:
            name = slug(restored(element.text)) or "section"
            names.insert(0, f"{name}-{repeats[name]}" if repeats[name] else name)
            names += [
                *element.get("data-names").split(),
                _squeezed(names[0]),
                _bare(names[0]),
                _bare(re.sub(r"^[\d-]+", "", names[0])),  # Pandoc and Kramdown drop a number
            ]
            repeats[name] += 1
        if names := [name for name in names if name]:
            anchor = self.of[file, element] = self._unique(slug(names[0]) or "place")
            for name in names:
                self.names[file].setdefault(name, anchor)
                self._anywhere.setdefault(name, anchor)

    def _unique(self, name: str) -> str:
        anchor = name
        while anchor in self._taken:
            self._tries[name] += 1
            anchor = f"{name}-{self._tries[name]}"
        self._taken.add(anchor)
        return anchor
