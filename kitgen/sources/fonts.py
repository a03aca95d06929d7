"""Font files that a game or an option names."""

from pathlib import Path

from kitgen.document.medium import FontFile
from kitgen.problems import Source
from kitgen.sources.files import display_path, read_bytes


def read_font(path: Path, named_at: Source | None) -> FontFile:
    return FontFile(read_bytes(path, named_at), Source(display_path(path)))
