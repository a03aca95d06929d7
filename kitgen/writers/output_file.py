"""A named file in memory, and writing one safely."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from kitgen.problems import Source, refusal
from kitgen.sources.files import display_path


@dataclass(frozen=True)
class OutputFile:
    name: str
    content: bytes
    pages: int | None = None
    flip: str = ""  # the edge to flip on, if it is printed double-sided
    copies: int = 1  # how many to print


def write_file(path: Path, content: bytes, *, is_private: bool = False) -> None:
    """Replace a file in one step, so that it is never found half written."""
    target = path.resolve()
    staged = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with staged.open("wb") as file:
                if is_private:
                    staged.chmod(0o600)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            staged.replace(target)
        finally:
            staged.unlink(missing_ok=True)
    except OSError as error:
        what = f"this file cannot be written ({error.strerror or error})"
        hint = "Close it if it is open, or choose another place."
        raise refusal(what, hint, Source(display_path(path))) from None


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
