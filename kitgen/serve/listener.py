"""The socket, the addresses that reach it, and uvicorn running on it."""

import asyncio
import gc
import socket
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Route

from kitgen.problems import Source, refusal
from kitgen.serve.changes import Changes
from kitgen.serve.guard import Guard

MAX_CONNECTIONS = 500
LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8000


@dataclass(frozen=True)
class Listener:
    """The first of `addresses` is the one to hand out."""

    socket: socket.socket
    addresses: Sequence[str]

    @property
    def port(self) -> int:
        return int(self.socket.getsockname()[1])

    @property
    def origin(self) -> str:
        return f"http://{self.addresses[0]}:{self.port}"

    def run(
        self,
        routes: list[Route],
        changes: Changes,
        follow: Callable[[], Coroutine[None, None, None]],
        on_ready: Callable[[], None],
    ) -> None:
        """Until Ctrl-C. `follow` runs all the while, and looks for changes."""

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                self.following = asyncio.create_task(follow())
                self.following.add_done_callback(lambda _: setattr(self, "should_exit", True))
                on_ready()

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                changes.close()  # or open pages would keep it waiting
                await super().shutdown(sockets)
                if not self.following.cancel():
                    self.following.result()

        names = {*self.addresses, LOOPBACK, "localhost"}
        hosts = {f"{name}:{self.port}" for name in names} | (names if self.port == 80 else set())
        config = uvicorn.Config(
            Guard(Starlette(routes=routes), hosts),
            http="h11",
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,  # an address holds its key
            use_colors=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MAX_CONNECTIONS + 1,
            timeout_graceful_shutdown=3,
        )
        # The command line puts off collecting cycles, which suits only a short run.
        gc.freeze()
        gc.set_threshold(10_000, 10, 10)
        with self.socket, suppress(KeyboardInterrupt):
            Server(config).run([self.socket])


def listen(port: int | None, *, lan: bool = False, earlier: int | None = None) -> Listener:
    """With no port asked for, or 0, the `earlier` one is tried first."""
    addresses = _lan_addresses() if lan else [LOOPBACK]
    preferred = [earlier, _USUAL_PORT] if port is None else [earlier]
    candidates = [port] if port else [*filter(None, preferred), 0]
    for candidate in candidates:
        try:
            server = socket.create_server(("" if lan else LOOPBACK, candidate))
        except OSError as error:
            reason = str(error.strerror).partition(" (")[0]
        else:
            # Connections inherit this. Without it, each reply waits 40 ms for an acknowledgement.
            server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return Listener(server, addresses)
    what = f"port {candidate} cannot be used ({reason})"
    raise refusal(what, "Choose another, or leave the option out.", Source("--port"))


def _lan_addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    own = [IPv4Address(ip) for ip in found if isinstance(ip, str)]
    usable = [ip for ip in own if not ip.is_loopback]
    if not usable:
        hint = "Join the players' Wi-Fi or a phone's hotspot. It needs no internet."
        raise refusal("this computer is on no network", hint, Source("--lan"))
    # Homes use 192.168, and containers 172.
    usable.sort(key=lambda ip: (ip.is_link_local, not ip.is_private, ip.packed[0] != 192, ip))
    return list(dict.fromkeys(map(str, usable)))
