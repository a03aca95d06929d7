"""A named file in memory, and writing one safely."""

import hashlib
import os
import shutil
import stat
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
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
    fold: str = ""  # what its sheets are folded into


def write_file(path: Path, content: bytes, *, is_private: bool = False) -> None:
    """Replace a file in one step, so that it is never found half written."""
    write_files({path: content}, is_private=is_private)


def write_files(
    contents: Mapping[Path, bytes],
    *,
    is_private: bool = False,
    like: Mapping[Path, Path | None] | None = None,
) -> None:
    """None is replaced until all are on disk. A link stays, and what it leads to is replaced."""
    with ExitStack() as stack:
        moves = []
        for number, (path, content) in enumerate(contents.items()):
            with _writing(path):
                target = Path(os.path.realpath(path))
                staged = target.with_name(f".{target.name[:40]}.{os.getpid()}-{number}.part")
                target.parent.mkdir(parents=True, exist_ok=True)
                if target.is_dir():
                    raise IsADirectoryError("it is a folder")
                staged.unlink(missing_ok=True)
                stack.callback(staged.unlink, missing_ok=True)
                model = (like or {}).get(path) or target  # whose permissions it takes
                create_file(staged, content, like=model, is_private=is_private, sync=True)
                moves.append((path, staged, target))
        for path, staged, target in moves:
            with _writing(path):
                staged.replace(target)


def create_file(
    path: Path, content: bytes, *, like: Path, is_private: bool = False, sync: bool = False
) -> None:
    """A new file, which is never open to anyone who cannot open the file that it is `like`."""
    has_model = like.exists()
    mode = 0o600 if has_model or is_private else 0o666
    with open(path, "xb", opener=partial(os.open, mode=mode)) as file:
        if has_model and not is_private:
            _copy_permissions(like, path)
        file.write(content)
        if sync:
            file.flush()
            os.fsync(file.fileno())


def _copy_permissions(old: Path, new: Path) -> None:
    status = old.stat()
    if os.name == "posix":
        for owner in (-1, status.st_gid), (status.st_uid, -1):  # only root may do the second
            with suppress(OSError):
                os.chown(new, *owner)
    with suppress(OSError):  # some disks, such as a USB stick's, have no permissions
        if new.stat().st_gid == status.st_gid:
            shutil.copystat(old, new)  # with its access control list
        else:  # what the old group might do is not for another group
            new.chmod(stat.S_IMODE(status.st_mode) & ~stat.S_IRWXG)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        what = f"this file cannot be written ({error.strerror or error})"
        hint = "Close it if it is open, or choose another place."
        raise refusal(what, hint, Source(display_path(path))) from None


def zipped(members: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)  # dated 1980, and so the same on every run
            member.create_system, member.external_attr = 3, 0o644 << 16
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(member, content, method)
    return buffer.getvalue()


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
