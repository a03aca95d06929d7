"""Refuses requests that other sites make through a player's browser, and those past a limit."""

import asyncio
import time
from collections import deque
from collections.abc import Collection
from hmac import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        reason = self._reason_to_refuse(Headers(scope=scope), scope["method"])
        app = PlainTextResponse(reason, 403) if reason else self._app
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


def has_key(request: Request, key: str) -> bool:
    return compare_digest(key.encode(), request.path_params["key"].encode(errors="replace"))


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
