"""What a preview's address answers: its page, its pictures, and news of each save."""

import asyncio
import gc
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from kitgen.document.medium import Theme
from kitgen.problems import counted
from kitgen.serve.assets import asset, render_template
from kitgen.serve.changes import Changes, Message
from kitgen.serve.guard import has_key
from kitgen.serve.preview.renderings import Composition, Preview
from kitgen.serve.table.keys import new_key
from kitgen.sources.inputs import noting_inputs

_POLL = 0.05  # seconds between looks at the files
_Stamps = dict[Path, tuple[int, int] | None]


class PreviewApp:
    """It watches every file that was read, and the folders in which a missing one may appear."""

    def __init__(self, read: Callable[[], Composition], named: Path) -> None:
        self.key, self.changes, self.preview = new_key(), Changes(), Preview(named.name)
        self._read, self._view = read, ""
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
            await asyncio.sleep(_POLL)
            if _stamps(self._watched) != self._watched:
                await asyncio.sleep(_POLL)  # an editor may save in two steps
                await run_in_threadpool(self._renew)
                self.changes.announce()
                gc.collect()

    def _renew(self) -> None:
        before, began = _stamps(self._watched), time.time_ns()
        gc.disable()  # which would search all the renderings for cycles, many times over
        try:
            with noting_inputs() as read:
                self.preview = self.preview.renewed(self._read)
        finally:
            gc.enable()
        self._view = render_template("pieces.html", preview=self.preview)
        new = _stamps({*read, *(path.parent for path in read)} - before.keys())
        # One that was saved while it was being read is read again.
        self._watched = before | {p: s if not s or s[0] < began else None for p, s in new.items()}

    def _check(self, request: Request) -> None:
        if not has_key(request, self.key):
            raise HTTPException(404, "Use the address that kitgen printed.")

    async def _page(self, request: Request) -> Response:
        self._check(request)
        view = Markup(self._view)
        return HTMLResponse(render_template("preview.html", title=self.preview.title, view=view))

    async def _events(self, request: Request) -> Response:
        self._check(request)
        shown = ""

        def news() -> Iterator[Message]:
            nonlocal shown
            if shown != self._view:
                count = self.preview.problem_count
                said = f"Updated. {counted(count, 'problem') if count else 'No problems'}."
                yield "view", {"html": self._view, "said": [said] if shown else []}
                shown = self._view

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
        return Response(rendering.picture(page), headers=kept, media_type="image/png")


def _stamps(paths: Iterable[Path]) -> _Stamps:
    stamps: _Stamps = {}
    for path in paths:
        try:
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
        except OSError:
            stamps[path] = None
    return stamps
