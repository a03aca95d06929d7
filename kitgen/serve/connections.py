"""Takes every connection, and makes room for it at the cost of whoever holds too many.

asyncio's own server cannot do that: it accepts until no file can be opened, and then stops.
"""

import asyncio
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_CONNECTIONS = 500
MAX_IDLE_SECONDS = 10  # to send the whole head of a request
_SPARE_FILES = 64  # for the state file, fonts, pictures and Python's own
_GRACE = 0.05  # seconds in which a new connection can show its key, however fast others come


class Connection(H11Protocol):
    """Each of its requests finds it at `request.state.connection`."""

    def __init__(self, server: uvicorn.Server, groups: "Connections", peer: str) -> None:
        super().__init__(server.config, server.server_state, {"connection": self})
        self.spared_until, self.open_requests = time.monotonic() + _GRACE, 0
        self._groups, self._group = groups, groups.by_peer
        self._owner = peer

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._group.add(self._owner, self)
        self._idle = self.loop.call_later(MAX_IDLE_SECONDS, transport.close)

    def connection_lost(self, exc: Exception | None) -> None:
        self._idle.cancel()
        self._group.remove(self._owner, self)
        super().connection_lost(exc)

    def admit(self, key: str) -> None:
        """It has shown this key, so strangers can no longer crowd it out."""
        if not self.transport.is_closing():
            self._group.remove(self._owner, self)
            self._group, self._owner = self._groups.by_key, key
            self._group.add(key, self)
            self.spared_until = 0

    @contextmanager
    def answering(self) -> Iterator[None]:
        self._idle.cancel()
        self.open_requests += 1
        try:
            yield
        finally:
            self.open_requests -= 1
            if not self.open_requests and not self.transport.is_closing():
                self._idle = self.loop.call_later(MAX_IDLE_SECONDS, self.transport.close)


class _ByOwner:
    """Each owner's connections, oldest first."""

    def __init__(self) -> None:
        self._held: dict[str, list[Connection]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._held.values()))

    def add(self, owner: str, connection: Connection) -> None:
        self._held.setdefault(owner, []).append(connection)

    def remove(self, owner: str, connection: Connection) -> None:
        self._held[owner].remove(connection)
        if not self._held[owner]:
            del self._held[owner]

    def largest(self) -> list[Connection]:
        return max(self._held.values(), key=len, default=[])


class Connections:
    """Strangers' are kept by the device that they come from, and the others by their key."""

    def __init__(self) -> None:
        self.by_peer, self.by_key = _ByOwner(), _ByOwner()

    async def accept(self, listening: socket.socket, server: uvicorn.Server) -> None:
        """Until it is cancelled."""
        loop, limit = asyncio.get_running_loop(), _limit()
        while True:
            try:
                accepted, (peer, _) = await loop.sock_accept(listening)
                await loop.connect_accepted_socket(
                    partial(Connection, server, self, peer), accepted
                )
            except OSError:  # it was reset as it waited, or the system is short of files
                await asyncio.sleep(0.001)
            while len(self.by_peer) + len(self.by_key) > limit:
                spare = self._most_spare()
                if (wait := spare.spared_until - time.monotonic()) <= 0:
                    spare.transport.abort()
                await asyncio.sleep(max(wait, 0))

    def _most_spare(self) -> Connection:
        """A stranger's, unless one key has more than all of them. A page's stream goes last."""
        keyed = self.by_key.largest()
        if len(self.by_peer) >= len(keyed):
            return self.by_peer.largest()[0]
        return next((each for each in keyed if not each.open_requests), keyed[-1])


def _limit() -> int:
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if files == resource.RLIM_INFINITY:
        return MAX_CONNECTIONS
    return min(MAX_CONNECTIONS, max(files - _SPARE_FILES, files // 2))
