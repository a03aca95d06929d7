"""A preview's key and port, kept so that an open page finds it again after a restart."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import jinja2
import msgspec

from kitgen.problems import KitError
from kitgen.serve.listener import Listener, listen
from kitgen.serve.table.keys import new_key
from kitgen.writers.output_file import write_file


class _Kept(msgspec.Struct):
    key: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]


def listen_again(named: Path, port: int | None) -> tuple[Listener, str]:
    """With the key that this file or game last had, or a new one if none could be kept."""
    kept = None
    with suppress(OSError, RuntimeError, msgspec.DecodeError):
        kept = msgspec.json.decode(_file_for(named).read_bytes(), type=_Kept)
    listener = listen(port, earlier=kept.port if kept else None)
    key = kept.key if kept else new_key()
    with suppress(OSError, RuntimeError, KitError):
        content = msgspec.json.encode(_Kept(key, listener.port))
        write_file(_file_for(named), content, is_private=True)
    return listener, key


def _file_for(named: Path) -> Path:
    """Beside the compiled templates, in a temporary folder that only this user can open."""
    digest = hashlib.sha256(os.fsencode(named.resolve())).hexdigest()[:32]
    return Path(jinja2.FileSystemBytecodeCache().directory, f"kitgen-preview-{digest}.json")
