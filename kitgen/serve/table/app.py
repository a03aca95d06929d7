"""What each seat's address answers: its page, its moves, and news of the others'."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar
from urllib.parse import urlencode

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
from kitgen.play.saved_game import Reply
from kitgen.problems import KitError, counted
from kitgen.serve.assets import asset
from kitgen.serve.changes import Changes, Message
from kitgen.serve.guard import DOCUMENT_POLICY, has_key
from kitgen.serve.table.documents import document_page
from kitgen.serve.table.forms import Posted, read_form
from kitgen.serve.table.presses import Answer, Presses
from kitgen.serve.table.seat_page import SeatPage, clash_note
from kitgen.serve.table.served_game import SeatLink, ServedGame

_STATUS = {"done": 200, "refused": 422, "not yours": 403, "stale": 409}
_POLL = 0.2  # seconds between looks at the state file, which `play` may change too
_MOVES_RETOLD = 3
_MAX_TOGETHER = 3  # so that none of them goes untold
_NO_SEAT = "No seat has this address. Ask for yours again."
T = TypeVar("T")


class _Guest:
    """What is kept for one address."""

    def __init__(self, table: ServedGame, link: SeatLink) -> None:
        self.page = SeatPage(table, link)
        self.presses = Presses(table.play, self.page, link.player)
        self.unread: Sequence[str] = ()  # the answer to a page that has no script
        self.refused: tuple[Sequence[str], Posted] = (), Posted()  # until its next post


class TableApp:
    """`on_new_addresses` is called when the file holds another game, or the keys were deleted."""

    def __init__(self, table: ServedGame, on_new_addresses: Callable[[], None]) -> None:
        self._table, self._file = table, table.play.file
        self._on_new_addresses = on_new_addresses
        self.changes = Changes()
        self._guests = {link: _Guest(table, link) for link in table.links}
        self._turn = asyncio.Lock()
        self._waiting = self._unannounced = 0
        self._made_on: dict[int, str] = {}  # the page that made each move, and has spoken of it
        self._documents: dict[tuple[SeatViews, str | None, str], bytes] = {}
        self._announced = self._file.position

    def routes(self) -> list[Route]:
        return [
            Route("/{key}/", self._seat, methods=["GET", "POST"]),
            Route("/{key}/events", self._events),
            Route("/{key}/addresses", self._new_address, methods=["POST"]),
            Route("/{key}/assets/{name}", self._asset),
            Route("/{key}/kit/{name}.html", self._document),
            Route("/{key}/pictures/{name}", self._picture),
        ]

    async def follow_file(self) -> None:
        while True:
            await asyncio.sleep(_POLL)
            with suppress(KitError):  # the next move tells of it
                await self._holding_the_game(lambda: None)

    async def _holding_the_game(self, work: Callable[[], T]) -> T:
        """One at a time, on the game as it is on disk. Then open pages hear of any change."""

        def held() -> T:
            with self._file.held():
                self._table.follow()
                result = work()
                self._table.follow()  # which notes that the game has begun
                return result

        self._waiting += 1
        try:
            async with self._turn:
                return await run_in_threadpool(held)
        finally:
            self._waiting -= 1
            self._unannounced += 1
            # Moves that come together are announced together, so each page is written once.
            if not self._waiting or self._unannounced >= _MAX_TOGETHER:
                self._unannounced = 0
                self._announce()

    def _announce(self) -> None:
        links, old = self._table.links, self._guests
        if are_new := list(old) != links:
            self._guests = {link: old.get(link) or _Guest(self._table, link) for link in links}
            self._on_new_addresses()
        if are_new or self._file.position is not self._announced:
            self._announced = self._file.position
            self.changes.announce()

    def _link(self, request: Request) -> SeatLink:
        for link in self._table.links:
            if has_key(request, link.key) and link in self._guests:
                link.rate.count()
                return link
        raise HTTPException(404, _NO_SEAT)

    async def _seat(self, request: Request) -> Response:
        guest = self._guests[link := self._link(request)]
        if request.method == "POST":
            return await self._command(request, link, guest)
        await run_in_threadpool(lambda: self._table.play.views(self._file.position)[link.player])
        if "refused" in request.query_params:
            return HTMLResponse(guest.page.whole(*guest.refused))
        answer, guest.unread = guest.unread, ()
        renewed = request.query_params.get("renewed", "")
        return HTMLResponse(guest.page.whole(answer, Posted(), renewed))

    async def _command(self, request: Request, link: SeatLink, guest: _Guest) -> Response:
        def press() -> Answer:
            if link not in self._table.links:
                raise HTTPException(404, _NO_SEAT)
            answer = guest.presses.answer(posted)
            if (move := answer.reply.move) and (page := request.headers.get("kitgen-page")):
                self._made_on[move] = page
            self._made_on.pop((move or 0) - MAX_UNDOS, None)
            return answer

        posted = await read_form(request)
        try:
            answer = await self._holding_the_game(press)
            status = _STATUS[answer.reply.outcome]
        except KitError as error:
            answer, status = Answer(Reply([f"{error} The move was not made."], "refused")), 503
        reply, accepted = answer.reply, request.headers.get("accept", "")
        if "text/html" in accepted and reply.outcome == "done":
            guest.unread, guest.refused = reply.lines, ((), Posted())
            return RedirectResponse(f"/{link.key}/", 303)
        if "text/html" in accepted:
            guest.refused = reply.lines, posted
            return RedirectResponse(f"/{link.key}/?refused", 303)
        if "application/json" in accepted:
            view = {"version": self.changes.version, "html": guest.page.view()}
            clashes = {c.key: {"was": c.text, "note": clash_note(c)} for c in answer.clashes}
            said = {"lines": reply.lines, "move": reply.move, "clashes": clashes, "view": view}
            return JSONResponse(said, status)
        return PlainTextResponse("".join(f"{line}\n" for line in reply.lines), status)

    async def _new_address(self, request: Request) -> Response:
        link = self._link(request)
        if link.player is not None:
            raise HTTPException(403, "Only the referee gives out addresses.")
        fields = (await read_form(request)).fields
        seat, old = fields.get("seat", ""), fields.get("old")

        def renew() -> None:
            if old is None or any(each.key == old for each in self._table.links):  # so, only once
                self._table.follow(revoked=seat)

        try:
            await self._holding_the_game(renew)
        except KitError as error:
            raise HTTPException(503, str(error)) from None
        return RedirectResponse(
            f"/{self._table.links[-1].key}/?{urlencode({'renewed': seat})}", 303
        )

    async def _events(self, request: Request) -> Response:
        guest, page = self._guests[link := self._link(request)], request.query_params.get("page")
        since, shown = request.query_params.get("since", ""), ""
        last = last_number(self._log(link))
        told = int(since) if since.isdecimal() and len(since) < 10 else last
        cued = self._cue(link) if told == last else ""

        def news() -> Iterator[Message]:
            nonlocal told, shown, cued
            if link not in self._table.links:
                yield "closed", _NO_SEAT
                return
            if told != last_number(log := self._log(link)):
                sentences, told = self._retold(log, told, page), last_number(log)
                if is_new := (cue := self._cue(link)) not in (cued, "") and bool(sentences):
                    sentences.append(cue)
                cued = cue
                yield "moves", {"last": told, "sentences": sentences, "cue": cue, "is_new": is_new}
            if shown != (html := guest.page.view()):
                shown = html
                yield "view", {"version": self.changes.version, "html": html}

        return self.changes.stream(link.key, news)

    def _log(self, link: SeatLink) -> list[Said]:
        return self._table.play.log(self._announced, link.player)

    def _cue(self, link: SeatLink) -> str:
        return self._table.play.session(self._announced, link.player).cue()

    def _retold(self, log: list[Said], told: int, page: str | None) -> list[str]:
        """A page that has missed many moves hears how many, and then the last few."""
        missed = [said for said in log if said.number > told]
        sentences = [s.news for s in missed if self._made_on.get(s.number, "") != page]
        if len(sentences) <= _MOVES_RETOLD:
            return sentences
        count = "many moves" if len(missed) == MAX_UNDOS else counted(len(missed), "move")
        return [f"You missed {count}. The last {_MOVES_RETOLD}:", *sentences[-_MOVES_RETOLD:]]

    async def _asset(self, request: Request) -> Response:
        self._link(request)
        return asset(request.path_params["name"], self._file.position.game.look.theme)

    def _document(self, request: Request) -> Response:
        link, name = self._link(request), request.path_params["name"]
        position = self._file.position
        views = self._table.play.views(position)
        if name not in (own := views[link.player]).documents:
            raise HTTPException(404, "This seat has no such document.")
        try:
            if (key := (views, link.player, name)) not in self._documents:
                self._documents[key] = document_page(position.game, own, name)
        except KitError as error:
            raise HTTPException(500, str(error)) from None
        return HTMLResponse(self._documents[key], 200, DOCUMENT_POLICY)

    def _picture(self, request: Request) -> Response:
        shown = self._guests[self._link(request)].page.pictures
        return shown.response(request.path_params["name"], self._file.position.game)
