"""Each seat's key, kept beside the state file so that a game resumes at the same addresses."""

import json
import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from kitgen.play.state_file import beside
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


def new_key() -> str:
    return secrets.token_hex(_KEY_BYTES)


class KeyFile:
    def __init__(self, state_path: Path, state: Json, *, is_new: bool) -> None:
        """A new game gets new keys, so that the last one's players are not let in."""
        self._path = beside(state_path, f"{state['table']}.keys")
        self._game = f"{state['game']} {state['seed']}"
        self.port: int | None = None
        self.keys: dict[str, str] = {}
        if is_new or not self._path.exists():
            return
        try:
            saved = _Saved.model_validate_json(read_bytes(self._path))
        except ValidationError:
            what = f"these are not seats' keys in format {KEYS_FORMAT}"
            hint = "Delete the file, and each seat gets a new address."
            raise refusal(what, hint, Source(display_path(self._path))) from None
        self.port, self.keys = saved.port, saved.keys if saved.game == self._game else {}

    def save(self, seats: Iterable[str], port: int) -> None:
        self.keys = {seat: self.keys.get(seat) or new_key() for seat in seats}
        saved = {"format": KEYS_FORMAT, "game": self._game, "port": port, "keys": self.keys}
        write_file(self._path, json.dumps(saved).encode(), is_private=True)
