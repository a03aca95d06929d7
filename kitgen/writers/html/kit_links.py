"""Links from a web page to the other files of its kit."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from kitgen.document.tree import Listed
from kitgen.document.words.labels import Labels, filled
from kitgen.writers.html.markup import element, escape

_FILE_NAME = re.compile(r"(?<![\w./-])[a-z0-9][a-z0-9_-]*\.[a-z0-9]{3,4}(?![\w-])", re.ASCII)
_COLLATED = "kit.pdf"


class KitLinks:
    def __init__(self, documents: Sequence[Listed] = ()) -> None:
        self._files = {name for each in documents for name in each.files}
        own = (name for each in documents if each.is_own for name in each.files)
        self._own_pdf = next((name for name in own if name.endswith(".pdf")), None)
        self.others = [(each.title, each.files[0]) for each in documents if not each.is_own]
        self.is_in_kit = bool(documents)

    def with_links(self, text: str) -> str:
        """Text as markup, in which the name of any file of the kit leads to it."""
        markup = escape(text)
        return _FILE_NAME.sub(self._link, markup) if self._files and "." in text else markup

    def how_to_print(self, labels: Labels, *, whole_kit: bool = False) -> str:
        """A browser prints nothing at its true size."""
        choices = (_COLLATED, self._own_pdf) if whole_kit else (self._own_pdf, _COLLATED)
        file = next((name for name in choices if name in self._files), None)
        words = filled(labels.print_this_file, file=file) if file else labels.print_the_pdf
        return self.with_links(words)

    def _link(self, found: re.Match[str]) -> str:
        name = found[0]
        return element("a", name, href=quote(name)) if name in self._files else name
