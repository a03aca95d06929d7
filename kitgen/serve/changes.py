"""Tells open pages that something has changed, as server-sent events."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress

from starlette.responses import StreamingResponse

MAX_STREAMS = 8  # for one address
_HEARTBEAT = 15  # seconds

Message = tuple[str, object]


class Changes:
    def __init__(self) -> None:
        self.version, self._is_open = 0, True
        self._streams: dict[str, deque[asyncio.Event]] = {}

    def announce(self) -> None:
        self.version += 1
        for streams in self._streams.values():
            for wake in streams:
                wake.set()

    def close(self) -> None:
        """Ends every stream, and any that was asked for but has yet to begin."""
        self._is_open = False
        self.announce()

    def stream(self, owner: str, news: Callable[[], Iterable[Message]]) -> StreamingResponse:
        """`news` is asked at once, and after each change, for what this page has yet to hear."""
        return StreamingResponse(self._events(owner, news), media_type="text/event-stream")

    async def _events(
        self, owner: str, news: Callable[[], Iterable[Message]]
    ) -> AsyncIterator[str]:
        streams, wake = self._streams.setdefault(owner, deque()), asyncio.Event()
        streams.append(wake)
        if len(streams) > MAX_STREAMS:
            streams.popleft().set()  # the oldest is most likely that of a phone which has gone
        wake.set()
        try:
            yield "retry: 1000\n\n"
            while self._is_open and wake in streams:
                messages = news() if wake.is_set() else [("beat", 0)]
                wake.clear()
                for kind, data in messages:
                    yield f"event: {kind}\ndata: {json.dumps(data)}\n\n"
                with suppress(TimeoutError):
                    await asyncio.wait_for(wake.wait(), _HEARTBEAT)
        finally:
            if wake in streams:
                streams.remove(wake)
