"""Saves a lone document's files among someone's own, which it never replaces or removes.

A hidden record beside them holds the hash of each file that kitgen wrote under that name.
"""

import json
import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from kitgen.kit.folder.file_names import edition_of, files_told, numbered
from kitgen.problems import Report, Source, refusal
from kitgen.sources.files import display_path
from kitgen.sources.inputs import inputs_among, refuse_inputs
from kitgen.writers.output_file import sha256, write_files

RECORD_FORMAT = 1
# Any program that saves a PDF either adds to its end, or writes it afresh without this comment.
_REPORTLAB_TRAILER = re.compile(rb"% ReportLab generated PDF document -- digest[^%]*%%EOF\s*\Z")
_TRAILER_BYTES = 400


class _Record:
    def __init__(self, folder: Path, stem: str) -> None:
        self.path = folder / f".{stem}.kitgen"
        self.hashes: dict[str, str] = {}
        # Without one, fewer files are known to be kitgen's, and so nothing is lost.
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            saved = json.loads(self.path.read_bytes())
            if saved["format"] == RECORD_FORMAT:
                self.hashes = {name: str(each) for name, each in dict(saved["files"]).items()}

    def is_as_written(self, path: Path, new: bytes | None = None) -> bool:
        """Whether kitgen wrote this file, and nobody has changed it since."""
        try:
            if not path.is_file():
                return False
            content = path.read_bytes()
        except OSError:
            return False
        if content == new or sha256(content) in self.hashes.values():
            return True
        is_untouched = bool(_REPORTLAB_TRAILER.search(content[-_TRAILER_BYTES:]))
        return path.name not in self.hashes and is_untouched and b"/Creator (kitgen " in content


def save_files(
    files: Mapping[Path, bytes],
    stem: str,
    formats: Collection[str],
    named: Path | None,
    report: Report,
) -> None:
    """`named` is the one file that is replaced whatever it holds. Someone's work in it is kept."""
    folder = next(iter(files)).parent
    record = _Record(folder, stem)
    refuse_inputs(files)
    _refuse_strangers({path: new for path, new in files.items() if path != named}, record)

    stale, left, older = list[Path](), list[str](), list[str]()
    for path in _others(folder, stem, files):
        if not (edition := edition_of(path.name, [stem])):
            continue
        # A folded PDF is an edition of its own, which an option asks for.
        if edition.format not in formats or edition.format == "pdf":
            if path.name in record.hashes or (path.suffix == ".pdf" and record.is_as_written(path)):
                older.append(path.name)
        elif path.name in record.hashes and record.is_as_written(path) and not path.is_symlink():
            stale.append(path)
        else:
            left.append(path.name)

    hashes = {path.name: sha256(content) for path, content in files.items()}
    is_lone_pdf = not record.hashes and [path.suffix for path in files] == [".pdf"]
    still_here = {n: record.hashes[n] for n in (*older, *left) if n in record.hashes}
    saved = json.dumps({"format": RECORD_FORMAT, "files": still_here | hashes}, indent=2)
    copy = _copy_of(named, files.get(named), record) if named else {}
    contents = {**copy, **files} | ({} if is_lone_pdf else {record.path: saved.encode()})
    write_files(contents, like=dict.fromkeys(copy, named))
    if copy:
        report.remark(f"The file that was there is kept as {display_path(next(iter(copy)))}.")
    removed = []
    for path in stale:
        try:
            path.unlink()
            removed.append(path.name)
        except OSError:
            left.append(path.name)
    if removed:
        report.remark(f"Removed, as out of date: {files_told(removed)}.")
    if older:
        report.remark(f"Kept from before, and maybe out of date: {files_told(older)}.")
    if left:
        report.remark(f"Not from this build: {files_told(left)}. Delete what is not yours.")


def _copy_of(path: Path, new: bytes | None, record: _Record) -> dict[Path, bytes]:
    """Of what would be lost."""
    with suppress(OSError):
        is_at_risk = new is not None and path.is_file() and not record.is_as_written(path, new)
        if is_at_risk and (content := path.read_bytes()):
            paths = map(path.with_name, numbered(f"{path.stem}.old", path.suffix))
            return {next(each for each in paths if not os.path.lexists(each)): content}
    return {}


def _refuse_strangers(unnamed: Mapping[Path, bytes], record: _Record) -> None:
    present = (path for path in unnamed if os.path.lexists(path))
    strangers = [path for path in present if not record.is_as_written(path, unnamed[path])]
    if not strangers:
        return
    first, *others = strangers
    is_edited = first.name in record.hashes
    why = "has been changed since kitgen wrote it" if is_edited else "may be yours"
    also = f", like {files_told([path.name for path in others])}" if others else ""
    what = f"this file is in the way and {why}{also}, so nothing was written"
    hint = f"Move or delete {'them' if others else 'it'}, or give another name with --out."
    raise refusal(what, hint, Source(display_path(first)))


def _others(folder: Path, stem: str, new: Collection[Path]) -> list[Path]:
    """The files whose names start with the stem, but for those being written or read."""
    replaced = {path.name.casefold() for path in new}  # as some disks compare them
    with suppress(OSError):  # which writing will explain
        alike = sorted(path for path in folder.iterdir() if path.name.startswith(stem))
        read = set(inputs_among(alike))
        return [p for p in alike if p.name.casefold() not in replaced and p not in read]
    return []
