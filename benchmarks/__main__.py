"""Runs kitgen and its peers on the same content, in turns, and prints a table for each race."""

import argparse
import os
import platform
import subprocess
import sys
import time
import venv
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks.races import PEERS, Entrant, prepare, races

_FOLDER = Path(__file__).parents[1] / "output" / "benchmarks"
_PEERS_PYTHON = _FOLDER / "peers" / "bin" / "python"
_MB = 1e6
# An installed program has its bytecode, so every entrant may keep its own.
_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


def main() -> None:
    known = races(_PEERS_PYTHON)
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("races", nargs="*", help=f"by default all: {', '.join(known)}")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each entrant")
    parser.add_argument("--book", type=Path, help="Markdown to use, and not the made-up book")
    options = parser.parse_args()
    if unknown := set(options.races) - set(known):
        parser.error(f"no such race: {', '.join(unknown)}")
    if not hasattr(os, "wait4"):
        parser.error("peak memory can be measured only on Linux and macOS")
    chosen = {name: known[name] for name in options.races or known}
    _FOLDER.mkdir(parents=True, exist_ok=True)
    needed = {entrant.command[0] for race in chosen.values() for entrant in race}
    if _PEERS_PYTHON in needed:
        install(_PEERS_PYTHON, "--requirement", PEERS / "requirements.txt")
    # Apart, because a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as apart:
        apart.submit(prepare, _FOLDER, options.book).result()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name, entrants in chosen.items():
        print(f"\n{table(name, entrants, options.runs)}", flush=True)


def install(python: Path, *what: str | Path) -> None:
    if not python.exists():
        venv.create(python.parents[1], with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *what], check=True)


def table(name: str, entrants: list[Entrant], runs: int) -> str:
    """The first round only fills the caches."""
    _, *rounds = ([measure(entrant) for entrant in entrants] for _ in range(runs + 1))
    first = median(results[0][0] for results in rounds)
    lines = [f"| {name} | Median | Range | Ratio | Peak memory | File |", "|---" * 6 + "|"]
    for entrant, results in zip(entrants, zip(*rounds, strict=True), strict=True):
        times, memories, sizes = zip(*results, strict=True)
        size = f"{sizes[-1] / _MB:.1f} MB" if entrant.writes else ""
        lines.append(
            f"| {entrant.name} | {median(times):.2f} s | {min(times):.2f} to {max(times):.2f} "
            f"| {median(times) / first:.2f} | {max(memories) / _MB:,.0f} MB | {size} |"
        )
    return "\n".join(lines)


def measure(entrant: Entrant) -> tuple[float, int, int]:
    """The seconds and the peak bytes of one whole process, and the bytes that it wrote."""
    log = _FOLDER / "last-run.log"
    with log.open("wb") as said:
        start = time.perf_counter()
        process = subprocess.Popen(
            entrant.command, cwd=_FOLDER, env=_ENVIRONMENT, stdout=said, stderr=said
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{entrant.name} failed:\n{log.read_text(errors='replace')}")
    written = (_FOLDER / entrant.writes).stat().st_size
    return seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), written


if __name__ == "__main__":
    main()
