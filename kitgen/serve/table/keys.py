"""Each seat's key, kept beside the state file so that a game resumes at the same addresses."""

import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from kitgen.play import record
from kitgen.play.state_file import keys_path
from kitgen.problems import Source, refusal
from kitgen.sources.files import display_path, read_bytes
from kitgen.systems.system import Json
from kitgen.writers.output_file import write_file

KEYS_FORMAT = 1
_KEY_BYTES = 16


class _Saved(BaseModel):
    format: Annotated[int, Field(ge=KEYS_FORMAT, le=KEYS_FORMAT)]
    game: str
    port: Annotated[int, Field(ge=1, le=65535)]
    keys: dict[str, Annotated[str, Field(pattern=re.compile(r"^[0-9a-f]{32}$"))]]
    has_begun: bool = False


def new_key() -> str:
    return secrets.token_hex(_KEY_BYTES)


class KeyFile:
    """Keys last as long as their file and their game, so the last game's players are not let in."""

    def __init__(self, state_path: Path, table: int) -> None:
        self._path = keys_path(state_path, table)
        self._saved: _Saved | None = None
        try:
            if self._path.exists():
                self._saved = _Saved.model_validate_json(read_bytes(self._path))
        except ValidationError:
            what = f"these are not seats' keys in format {KEYS_FORMAT}"
            hint = "Delete the file, and each seat gets a new address."
            raise refusal(what, hint, Source(display_path(self._path))) from None
        self.port = self._saved.port if self._saved else None

    def keys(
        self, state: Json, seats: Iterable[str], port: int, revoked: str = ""
    ) -> dict[str, str]:
        """Those of the game as it is now, which are saved if they differ."""
        old, game, has_begun = (
            self._saved,
            f"{state['game']} {state['seed']}",
            bool(record.log(state)),
        )
        kept: dict[str, str] = {}
        if old and self._path.exists() and old.game == game and has_begun >= old.has_begun:
            kept = {seat: key for seat, key in old.keys.items() if seat != revoked}
        keys = {seat: kept.get(seat) or new_key() for seat in seats}
        new = _Saved(format=KEYS_FORMAT, game=game, port=port, keys=keys, has_begun=has_begun)
        if new != old:
            write_file(self._path, new.model_dump_json().encode(), is_private=True)
            self._saved = new
        return keys
