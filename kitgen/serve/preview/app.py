"""What a preview's address answers: its page, its pictures, and news of each save."""

import asyncio
import gc
import os
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from kitgen.document.theme import Theme
from kitgen.problems import counted
from kitgen.serve.assets import asset, render_template
from kitgen.serve.changes import Changes, Message
from kitgen.serve.guard import has_key
from kitgen.serve.preview.renderings import Composition, Preview
from kitgen.sources.inputs import noting_inputs, noting_sought

_POLL = 0.05  # seconds between looks at the files
_POLL_A_FILE = 0.0001  # so that a vault of thousands does not keep a core busy
_Stamps = dict[Path, tuple[int, int] | None]


class PreviewApp:
    """It watches every file that was read or looked for, and the folder in which it would be."""

    def __init__(self, read: Callable[[], Composition], named: Path, key: str) -> None:
        self.key, self.changes, self.preview = key, Changes(), Preview(named.name)
        self._read, self._view = read, dict[str, str]()
        self._watched: _Stamps = {named.absolute(): None}
        self._renew()

    def routes(self) -> list[Route]:
        return [
            Route("/{key}/", self._page),
            Route("/{key}/events", self._events),
            Route("/{key}/assets/{name}", self._asset),
            Route("/{key}/pictures/{rendering}-{page:int}.png", self._picture),
        ]

    async def follow_files(self) -> None:
        while True:
            await asyncio.sleep(max(_POLL, len(self._watched) * _POLL_A_FILE))
            if _stamps(self._watched) != self._watched:
                await asyncio.sleep(_POLL)  # an editor may save in two steps
                await run_in_threadpool(self._renew)
                self.changes.announce()
                gc.collect()

    def _renew(self) -> None:
        before, began = _stamps(self._watched), time.time_ns()
        gc.disable()  # which would search all the renderings for cycles, many times over
        try:
            with noting_inputs() as read, noting_sought() as sought:
                self.preview = self.preview.renewed(self._read)
        finally:
            gc.enable()
        self._view = {
            "title": self.preview.title,
            "verdict": self.preview.verdict,
            "summary": Markup(render_template("problems.html", preview=self.preview)),
            "html": Markup(render_template("pieces.html", preview=self.preview, counted=counted)),
        }
        new = _stamps({each for path in read | sought for each in _signs_of(path)} - before.keys())
        # One that was saved while it was being read is read again.
        self._watched = before | {p: s if not s or s[0] < began else None for p, s in new.items()}

    def _check(self, request: Request) -> None:
        if not has_key(request, self.key):
            raise HTTPException(404, "Use the address that kitgen printed.")

    async def _page(self, request: Request) -> Response:
        self._check(request)
        return HTMLResponse(render_template("preview.html", **self._view))

    async def _events(self, request: Request) -> Response:
        self._check(request)
        shown: dict[str, str] = {}

        def news() -> Iterator[Message]:
            nonlocal shown
            if shown != self._view:
                shown = self._view
                yield "view", shown

        return self.changes.stream(self.key, news)

    async def _asset(self, request: Request) -> Response:
        self._check(request)
        return asset(request.path_params["name"], Theme())

    def _picture(self, request: Request) -> Response:
        self._check(request)
        rendering = self.preview.by_key.get(request.path_params["rendering"])
        page = request.path_params["page"]
        if rendering is None or page >= len(rendering.laid.pages):
            raise HTTPException(404)
        kept = {"Cache-Control": "private, max-age=3600"}
        picture = rendering.picture(page, is_large="large" in request.query_params)
        return Response(picture, headers=kept, media_type="image/png")


def _signs_of(path: Path) -> Iterator[Path]:
    """What changes when it does: itself, and the nearest of its folders that is there."""
    yield path
    yield from islice(filter(os.path.isdir, path.parents), 1)


def _stamps(paths: Iterable[Path]) -> _Stamps:
    stamps: _Stamps = {}
    for path in paths:
        try:
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
        except (OSError, ValueError):  # which an impossible name gives
            stamps[path] = None
    return stamps
