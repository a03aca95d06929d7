"""Writes documents as self-contained web pages. The EPUB writer shares their markup."""

from kitgen.writers.html.index import IndexEntry, write_index
from kitgen.writers.html.page import write

__all__ = ["IndexEntry", "write", "write_index"]
