"""Times `serve` and `preview` on loopback: python -m benchmarks.live. It needs Linux."""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPResponse
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from benchmarks.content import write_deck

_ROUNDS, _EDITS, _CARDS = 60, 10, 200
_CELLS = {"north": "North A1", "east": "East A1", "south": "South A1", "west": "West A1"}
_CELLS["gm"] = "North G3"
_TABLE_CARDS, _TABLE_SEATS, _TABLE_MOVES = 2_000, 12, 240
_open = build_opener(ProxyHandler({})).open


@contextmanager
def running(*arguments: str | Path) -> Iterator[tuple[int, Any]]:
    command = [sys.executable, "-m", "kitgen", *arguments, "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield process.pid, json.loads(process.stdout.readline())
        finally:
            process.terminate()


def events(stream: HTTPResponse, kind: str) -> Iterator[Any]:
    for line in stream:
        if line == f"event: {kind}\n".encode():
            yield json.loads(stream.readline().removeprefix(b"data: "))


def serve(folder: Path) -> str:
    """In each round, all five seats move at the same moment."""
    sent: dict[tuple[str, int], float] = {}

    def move(seat: str, count: int) -> None:
        sent[_CELLS[seat], count] = time.perf_counter()
        command = urlencode({"command": f"set {_CELLS[seat]} {count}"})
        _open(seats[seat], command.encode()).read()

    def listen(seat: str, stream: HTTPResponse) -> list[float]:
        delays = []
        for news in events(stream, "moves"):
            for sentence in news["sentences"]:
                board, cell, count = re.search(r"(\w+)'s.*: (\w+) now has (\d+)", sentence).groups()
                cell = f"{board} {cell}"
                if cell != _CELLS[seat]:
                    delays.append(time.perf_counter() - sent[cell, int(count)])
            if len(delays) == 4 * _ROUNDS:
                return delays
        raise SystemExit("A move was lost.")

    options = "--seed", "oak", "--state", folder / "state.json"
    with running("serve", "abelian", *options) as (pid, said), ThreadPoolExecutor(10) as pool:
        seats = said["seats"]
        heard = [pool.submit(listen, s, _open(f"{seats[s]}events", timeout=30)) for s in seats]
        for count in range(5, 5 + _ROUNDS):
            time.sleep(0.2)
            list(pool.map(move, seats, [count] * len(seats)))
        return f"serve: {_figures([delay for each in heard for delay in each.result()], pid)}"


def _figures(seconds: list[float], pid: int) -> str:
    delays = [1000 * each for each in seconds]
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
    worst = quantiles(delays, n=20)[-1]
    return f"median {median(delays):.0f} ms, 95% within {worst:.0f} ms, {peak / 977:.0f} MB"


def any_game(folder: Path) -> str:
    """Seats draw, play and discard in turn. A move has arrived when a page has its new view."""
    write_deck(deck := folder / "big.csv", _TABLE_CARDS)
    state, sent, delays = folder / "table.json", [], []

    def listen(stream: HTTPResponse) -> None:
        for news in events(stream, "moves"):
            next(events(stream, "view"))
            delays.append(time.perf_counter() - sent[news["last"] - 1])
            if news["last"] == _TABLE_MOVES:
                return

    def move(seat: str, command: str) -> str:
        time.sleep(0.15)
        sent.append(time.perf_counter())
        return _open(seats[seat], urlencode({"command": command}).encode()).read().decode()

    options = "--players", str(_TABLE_SEATS), "--state", state
    with running("serve", deck, *options) as (pid, said), ThreadPoolExecutor(20) as pool:
        seats = said["seats"]
        for address in seats.values():
            _open(address).read()
        heard = [pool.submit(listen, _open(f"{a}events", timeout=30)) for a in seats.values()]
        for turn in range(_TABLE_MOVES // 4):
            move(seat := f"player {turn % _TABLE_SEATS + 1}", "draw 3")
            page = _open(seats[seat]).read().decode()
            for picture in re.findall(r'pictures/[^"]+', page):
                _open(seats[seat] + picture).read()
            first, second, *_ = re.findall(r'name="it" value="(cards#\d+)"', page)
            for command in f"play {first}", f"discard {second}", "next":
                move(seat, command)
        for each in heard:
            each.result()
        return f"any game: {_figures(delays, pid)}, a state of {state.stat().st_size // 1000} kB"


def preview(folder: Path) -> str:
    """From saving a change to one card, until its new picture has been fetched."""
    write_deck(deck := folder / "deck.csv", _CARDS)
    text, delays = deck.read_text(encoding="utf-8"), []
    with running("preview", deck) as (_, said):
        views = events(_open(f"{said['address']}events", timeout=30), "view")
        known = set(re.findall(r'pictures/[^"]+', next(views)["html"]))
        for edit in range(_EDITS):
            time.sleep(0.5)
            start = time.perf_counter()
            deck.write_text(text.replace(" 100,", f" {1000 + edit},"), encoding="utf-8")
            (picture,) = set(re.findall(r'pictures/[^"]+', next(views)["html"])) - known
            _open(said["address"] + picture).read()
            delays.append(time.perf_counter() - start)
    return f"preview: median {median(delays):.2f} s, at worst {max(delays):.2f} s"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for timed in serve, any_game, preview:
            print(timed(Path(scratch)))
