"""What each seat's address answers: its page, its moves, and news of the others'."""

import asyncio
from collections.abc import Iterator, Sequence

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
)
from starlette.routing import Route

from kitgen.kit.seat_view import SeatViews
from kitgen.play.record import MAX_UNDOS, Said, last_number
from kitgen.play.saved_game import QUIT, Reply
from kitgen.problems import KitError, counted
from kitgen.serve.assets import asset
from kitgen.serve.changes import Changes, Message
from kitgen.serve.guard import DOCUMENT_POLICY, has_key
from kitgen.serve.table.documents import document_page
from kitgen.serve.table.forms import read_form
from kitgen.serve.table.seat_page import SeatPage
from kitgen.serve.table.served_game import SeatLink, ServedGame

_STATUS = {"done": 200, "refused": 422, "not yours": 403}
_POLL = 0.2  # seconds between looks at the state file, which `play` may change too
_MOVES_RETOLD = 5


class TableApp:
    def __init__(self, table: ServedGame) -> None:
        self._table, self._file = table, table.play.file
        self.changes = Changes()
        self._pages = {link.key: SeatPage(table, link) for link in table.links}
        self._turn = asyncio.Lock()
        self._unread: dict[str, Sequence[str]] = {}  # answers to pages that have no script
        self._made_on: dict[int, str] = {}  # the page that made each move, and has spoken of it
        self._documents: dict[tuple[SeatViews, str | None, str], bytes] = {}
        self._announced = self._file.position

    def routes(self) -> list[Route]:
        return [
            Route("/{key}/", self._seat, methods=["GET", "POST"]),
            Route("/{key}/events", self._events),
            Route("/{key}/assets/{name}", self._asset),
            Route("/{key}/kit/{name}.html", self._document),
        ]

    async def follow_file(self) -> None:
        while True:
            await asyncio.sleep(_POLL)
            async with self._turn:
                try:
                    await run_in_threadpool(self._file.refresh)
                except KitError:
                    continue  # the next move tells of it
                self._announce()

    def _announce(self) -> None:
        if self._file.position is not self._announced:
            self._announced = self._file.position
            self.changes.announce()

    def _link(self, request: Request) -> SeatLink:
        for link in self._table.links:
            if has_key(request, link.key):
                link.rate.count()
                return link
        raise HTTPException(404, "No seat has this address. Ask for yours again.")

    async def _seat(self, request: Request) -> Response:
        link = self._link(request)
        if request.method == "POST":
            return await self._command(request, link)
        await run_in_threadpool(lambda: self._table.play.views(self._file.position)[link.player])
        return HTMLResponse(self._pages[link.key].whole(self._unread.pop(link.key, [])))

    async def _command(self, request: Request, link: SeatLink) -> Response:
        posted, page = await read_form(request), self._pages[link.key]
        try:
            reply = await self._answer(posted.line, link, request.headers.get("kitgen-page", ""))
            status = _STATUS[reply.outcome]
        except KitError as error:
            reply, status = Reply([f"{error} The move was not made."], "refused"), 503
        accepted = request.headers.get("accept", "")
        if "text/html" in accepted and reply.outcome == "done":
            self._unread[link.key] = reply.lines
            return RedirectResponse(f"/{link.key}/", 303)
        if "text/html" in accepted:
            return HTMLResponse(page.whole(reply.lines, posted), status)
        if "application/json" in accepted:
            view = {"version": self.changes.version, "html": page.view()}
            return JSONResponse({"lines": reply.lines, "move": reply.move, "view": view}, status)
        return PlainTextResponse("".join(f"{line}\n" for line in reply.lines), status)

    async def _answer(self, line: str, link: SeatLink, page: str) -> Reply:
        if not line:
            return Reply(["Give a command. For a list of them, give: help"], "refused")
        if line.lower() in QUIT:
            return Reply(["Every move is saved, so you can just close this page."])
        async with self._turn:
            reply = await run_in_threadpool(self._table.play.answer, line, link.player)
            if reply.move and page:
                self._made_on[reply.move] = page
            self._made_on.pop((reply.move or 0) - MAX_UNDOS, None)
            self._announce()
        return reply

    async def _events(self, request: Request) -> Response:
        link, page = self._link(request), request.query_params.get("page")
        since, shown = request.query_params.get("since", ""), ""
        is_given = since.isdecimal() and len(since) < 10
        told = int(since) if is_given else last_number(self._log(link))

        def news() -> Iterator[Message]:
            nonlocal told, shown
            if told != last_number(log := self._log(link)):
                sentences, told = self._retold(log, told, page), last_number(log)
                yield "moves", {"last": told, "sentences": sentences}
            if shown != (html := self._pages[link.key].view()):
                shown = html
                yield "view", {"version": self.changes.version, "html": html}

        return self.changes.stream(link.key, news)

    def _log(self, link: SeatLink) -> list[Said]:
        return self._table.play.log(self._announced, link.player)

    def _retold(self, log: list[Said], told: int, page: str | None) -> list[str]:
        """A page that has missed many moves hears how many, and then the last few."""
        missed = [said for said in log if said.number > told]
        sentences = [s.sentence for s in missed if self._made_on.get(s.number, "") != page]
        if len(sentences) <= 2 * _MOVES_RETOLD:
            return sentences
        count = counted(last_number(log) - told, "move")
        return [f"You missed {count}. The last {_MOVES_RETOLD}:", *sentences[-_MOVES_RETOLD:]]

    async def _asset(self, request: Request) -> Response:
        self._link(request)
        return asset(request.path_params["name"], self._file.position.game.look.theme)

    def _document(self, request: Request) -> Response:
        link, name = self._link(request), request.path_params["name"]
        position = self._file.position
        views = self._table.play.views(position)
        if name == "index":
            return RedirectResponse(f"/{link.key}/#documents", 303)
        if name not in (own := views[link.player]).documents:
            raise HTTPException(404, "This seat has no such document.")
        try:
            if (key := (views, link.player, name)) not in self._documents:
                self._documents[key] = document_page(position.game, own, name)
        except KitError as error:
            raise HTTPException(500, str(error)) from None
        return HTMLResponse(self._documents[key], 200, DOCUMENT_POLICY)
