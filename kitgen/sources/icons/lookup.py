"""What a game means by the name of a picture: its art, an image file, or an icon."""

import os
import re
from collections.abc import Mapping
from difflib import get_close_matches

from kitgen.document.geometry.shapes import Picture
from kitgen.document.icons import Icons
from kitgen.document.inlines import Drawing
from kitgen.problems import Source, blaming, refusal
from kitgen.sources.game_folder import GameFolder

_FILE = re.compile(r"(?i)\s*data:|(?:(?!: ).)*(?:[/\\]|\.\w{2,4}\s*\Z)", re.DOTALL)


def icon_for(
    name: str, art: Mapping[str, Picture], folder: GameFolder, icons: Icons, named_at: Source | None
) -> Drawing | None:
    """None, if it is the name of some art or of a file."""
    if name in art or _FILE.match(name) or os.path.isfile(folder.path / name):  # noqa: PTH113
        return None
    with blaming(named_at):
        if icon := icons.find(name):
            return icon
    near = get_close_matches(name, art, n=1)
    hint = f'Did you mean "{near[0]}"?' if near else icons.hint(name)
    raise refusal(f'there is no art, file or icon named "{name[:80]}"', hint, named_at)
