"""The pages that a site or a vault keeps from its readers."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

_YES, _NO = ("true", "yes"), ("false", "no")
_KEYS = {
    **dict.fromkeys(("published", "publish", "dg-publish", "public", "share"), _NO),
    **dict.fromkeys(("draft", "private", "hidden", "unlisted", "headless"), _YES),
    "visibility": ("private", "hidden"),
}


def is_unpublished(matter: Mapping[str, object]) -> bool:
    """By its front matter."""
    return any(str(matter.get(key)).lower() in values for key, values in _KEYS.items())


class Exclusions:
    """Those of the settings in a page's folder, or in any above it within `root`."""

    def __init__(self, root: Path) -> None:
        from kitgen.sources.book.site_settings import patterns_in  # one file needs no parsers

        self._root, self._of_folder = root, cache(patterns_in)

    def __contains__(self, page: Path) -> bool:
        folders = (folder for folder in page.parents if folder.is_relative_to(self._root))
        return any(self._of_folder(each).match_file(page.relative_to(each)) for each in folders)
