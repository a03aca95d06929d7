"""Compiled templates, kept between runs in jinja2's private folder for this user."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType

import jinja2
from jinja2.bccache import Bucket

from kitgen.version import VERSION


class TemplateCache(jinja2.BytecodeCache):
    """A folder that is full, damaged or forbidden only costs time."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            jinja2.FileSystemBytecodeCache(pattern="kitgen-%s").load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            jinja2.FileSystemBytecodeCache(pattern="kitgen-%s").dump_bytecode(bucket)

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(f"{_compiler()} {source!a}")


def compiled(environment: jinja2.Environment, text: str, place: object, filename: str) -> CodeType:
    """One text is kept for each `place`, which must tell environments apart too."""
    store = TemplateCache()
    bucket = store.get_bucket(environment, ascii(place), filename, text)
    if not bucket.code:
        bucket.code = environment.compile(text, filename=filename)
        store.set_bucket(bucket)
    return bucket.code


@cache
def _compiler() -> str:
    """The sandbox's limits are compiled in, so no code may outlive a change to them."""
    changed = max(path.stat().st_mtime_ns for path in Path(__file__).parent.glob("*.py"))
    return f"{VERSION} {jinja2.__version__} {changed}"
