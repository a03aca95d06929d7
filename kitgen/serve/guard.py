"""Refuses requests that other sites make through a player's browser, and those past a limit."""

import asyncio
import time
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from hmac import compare_digest

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from kitgen.serve.assets import render_template

MAX_BODY_BYTES = 64_000
MAX_BODY_SECONDS = 10
MAX_REQUESTS, REQUEST_WINDOW = 500, 10  # for one seat, in so many seconds

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    # An address holds its key. With no-referrer, a browser would not name a form's origin.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# A kit's own pages hold their styles, fonts and script, and ask for nothing.
DOCUMENT_POLICY = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
        "img-src data:; font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
}


class Guard:
    """`hosts` holds each name, with its port, by which the server may be asked for."""

    def __init__(self, routes: list[Route], hosts: Collection[str], welcome: Sequence[str]) -> None:
        self._app = Starlette(routes=routes, exception_handlers={HTTPException: _refused})
        self._app.router.default = _notice(404, *welcome)
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        reason = self._reason_to_refuse(Headers(scope=scope), scope["method"])
        app = await _refused(Request(scope), HTTPException(403, reason)) if reason else self._app
        with scope["state"]["connection"].answering():
            await app(scope, receive, send_guarded)

    def _reason_to_refuse(self, headers: Headers, method: str) -> str:
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return "Use the address that kitgen printed, and no other name for this computer.\n"
        is_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
        if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
            return "Other sites may not use this address.\n"
        return ""


async def _refused(request: Request, error: Exception) -> Response:
    """A page for a browser, since a phone shows plain text too small to read."""
    assert isinstance(error, HTTPException)
    if "text/html" in request.headers.get("accept", ""):
        heading = "This page cannot be opened"
        return _notice(error.status_code, heading, error.detail, headers=error.headers)
    return PlainTextResponse(error.detail, error.status_code, error.headers)


def _notice(
    status: int, heading: str, *lines: str, headers: Mapping[str, str] | None = None
) -> Response:
    page = render_template("notice.html", heading=heading, lines=lines)
    return HTMLResponse(page, status, {**DOCUMENT_POLICY, **(headers or {})})


def has_key(request: Request, key: str) -> bool:
    """If it has, its connection is counted as that key's, and no longer as a stranger's."""
    if has := compare_digest(key.encode(), request.path_params["key"].encode(errors="replace")):
        request.state.connection.admit(key)
    return has


class Rate:
    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=MAX_REQUESTS)

    def count(self) -> None:
        now = time.monotonic()
        if len(self._times) == MAX_REQUESTS and now - self._times[0] < REQUEST_WINDOW:
            what = f"This seat has made {MAX_REQUESTS} requests in {REQUEST_WINDOW} seconds."
            raise HTTPException(429, f"{what} Wait a little.", {"Retry-After": str(REQUEST_WINDOW)})
        self._times.append(now)


async def read_body(request: Request) -> bytes:
    body = b""
    try:
        async with asyncio.timeout(MAX_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise HTTPException(413, f"A request holds {MAX_BODY_BYTES:,} bytes at most.")
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole. Send it again.") from None
    return body
