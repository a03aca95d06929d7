"""The socket, the addresses that reach it, and uvicorn running on it."""

import asyncio
import gc
import socket
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass

import uvicorn
from starlette.routing import Route

from kitgen.problems import Source, refusal
from kitgen.serve.changes import Changes
from kitgen.serve.connections import Connections
from kitgen.serve.guard import Guard

LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8000
_BACKLOG = 4096  # a phone that finds the queue full waits a second to try again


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
        welcome: Sequence[str],
    ) -> None:
        """Until Ctrl-C. `follow` runs all the while, and looks for changes.

        `welcome` is the heading and paragraphs for whoever comes with no key.
        """
        listening = self.socket

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup([])
                jobs = Connections().accept(listening, self), follow()
                self.jobs = [asyncio.create_task(job) for job in jobs]
                for job in self.jobs:
                    job.add_done_callback(lambda _: setattr(self, "should_exit", True))
                on_ready()

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                failed = [job for job in self.jobs if not job.cancel()]
                changes.close()  # or open pages would keep it waiting
                await super().shutdown([])
                for job in failed:
                    job.result()

        names = {*self.addresses, LOOPBACK, "localhost"}
        hosts = {f"{name}:{self.port}" for name in names} | (names if self.port == 80 else set())
        config = uvicorn.Config(
            Guard(routes, hosts, welcome),
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,  # an address holds its key
            use_colors=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        # The command line puts off collecting cycles, which suits only a short run.
        gc.freeze()
        gc.set_threshold(10_000, 10, 10)
        with self.socket, suppress(KeyboardInterrupt):
            Server(config).run()


def listen(port: int | None, *, lan: Sequence[str] = (), earlier: int | None = None) -> Listener:
    """`lan` holds the addresses by which other devices may come, if any may.

    With no port asked for, or 0, the `earlier` one is tried first.
    """
    preferred = [earlier, _USUAL_PORT] if port is None else [earlier]
    candidates = [port] if port else [*filter(None, preferred), 0]
    for candidate in candidates:
        try:
            server = socket.create_server(("" if lan else LOOPBACK, candidate), backlog=_BACKLOG)
        except OSError as error:
            reason = str(error.strerror).partition(" (")[0]
        else:
            # Connections inherit this. Without it, each reply waits 40 ms for an acknowledgement.
            server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server.setblocking(False)
            return Listener(server, lan or [LOOPBACK])
    what = f"port {candidate} cannot be used ({reason})"
    raise refusal(what, "Choose another, or leave the option out.", Source("--port"))
