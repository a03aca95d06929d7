"""Each seat's key, kept beside the state file so that a game resumes at the same addresses."""

import json
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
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


@dataclass
class KeyFile:
    path: Path
    game: str
    port: int | None
    keys: dict[str, str]

    def save(self, seats: Iterable[str], port: int) -> None:
        self.keys = {seat: self.keys.get(seat) or new_key() for seat in seats}
        saved = {"format": KEYS_FORMAT, "game": self.game, "port": port, "keys": self.keys}
        write_file(self.path, json.dumps(saved).encode(), is_private=True)


def read_keys(state_path: Path, state: Json, *, is_new: bool) -> KeyFile:
    """A new game gets new keys, so that the last one's players are not let in."""
    path, game = beside(state_path, f"{state['table']}.keys"), f"{state['game']} {state['seed']}"
    if is_new or not path.exists():
        return KeyFile(path, game, None, {})
    try:
        saved = _Saved.model_validate_json(read_bytes(path))
    except ValidationError:
        what = f"these are not seats' keys in format {KEYS_FORMAT}"
        hint = "Delete the file, and each seat gets a new address."
        raise refusal(what, hint, Source(display_path(path))) from None
    return KeyFile(path, game, saved.port, saved.keys if saved.game == game else {})
