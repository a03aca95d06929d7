"""What is timed. In each race, the first entrant is the one that the others are compared with."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks.content import ARABIC, JAPANESE, write_art_deck, write_book, write_deck

PEERS = Path(__file__).parent / "peers"
_FONTS = Path(__file__).parents[1] / "data" / "fonts"
_HEXES = Path(__file__).parents[1] / "docs" / "gallery" / "honeymoor"
_JAPANESE = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"  # Debian's fonts-noto-cjk
_KITGEN = [sys.executable, "-m", "kitgen"]
_BOOK_LENGTH = 500_000


@dataclass(frozen=True)
class Entrant:
    name: str
    command: list[str | Path]
    writes: str = ""


def prepare(folder: Path, book: Path | None) -> None:
    """Write all the content that the races read."""
    write_deck(folder / "deck.csv", 1000)
    write_deck(folder / "deck-10.csv", 10_000)
    if book:
        shutil.copyfile(book, folder / "book.md")
        (folder / "book-10.md").write_bytes(b"\n\n".join([book.read_bytes()] * 10))
    else:
        write_book(folder / "book.md", _BOOK_LENGTH)
        write_book(folder / "book-10.md", 10 * _BOOK_LENGTH)
    write_book(folder / "ar.md", _BOOK_LENGTH, ARABIC)
    write_book(folder / "ja.md", _BOOK_LENGTH, JAPANESE)
    write_art_deck(folder / "art.csv", 200)
    if shutil.which("pandoc"):
        subprocess.run(["pandoc", "book.md", "-o", "book.docx"], cwd=folder, check=True)
    roll = [*_KITGEN, "setup", "abelian", "--seed", "oak", "--tables", "200", "--json"]
    (folder / "setups.jsonl").write_bytes(subprocess.check_output(roll))
    for source in PEERS.glob("*.typ"):
        shutil.copy(source, folder)


def races(peers_python: Path) -> dict[str, list[Entrant]]:
    def peer(name: str, script: str, source: str) -> Entrant:
        out = f"{script}-{Path(source).stem}.pdf"
        return Entrant(name, [peers_python, PEERS / f"with_{script}.py", source, _FONTS, out], out)

    imports = "import reportlab.pdfgen.canvas, typer, yaml, jinja2"
    return {
        "boards": [
            _boards("kitgen", 200),
            peer("Typst, the same sheets", "typst", "boards.typ"),
            peer("Typst, a grid and a paragraph", "typst", "plain_boards.typ"),
        ],
        "cards": [
            _file("kitgen", "cards", "deck.csv"),
            peer("Typst", "typst", "cards.typ"),
        ],
        "protograf": [
            _file("kitgen", "cards", "deck.csv"),
            Entrant("protograf", [peers_python, PEERS / "with_protograf.py"], "protograf.pdf"),
        ],
        "rulebook": [
            _file("kitgen", "rulebook", "book.md"),
            peer("WeasyPrint", "weasyprint", "book.md"),
        ],
        "start": [
            Entrant("Python and the four imports", [sys.executable, "-c", imports]),
            *map(_command, ("--help", "setup abelian")),
            _command("build abelian"),
            _command("build brain-bugs"),
        ],
        "books": [
            _file("English Markdown", "rulebook", "book.md"),
            _file("The same as DOCX", "rulebook", "book.docx"),
            _file("Arabic", "rulebook", "ar.md", "--lang", "ar"),
            _file("Japanese", "rulebook", "ja.md", "--lang", "ja", "--font", _JAPANESE),
        ],
        "pieces": [
            _file("200 cards of full-bleed art", "cards", "art.csv", "--bleed", "3mm"),
            Entrant("1,000 hex setups", [*_KITGEN, "setup", _HEXES, "--tables", "1000", "--json"]),
            *(
                _command(f"build {game} --format swell,labels,3mf,stl --out touch-{game}")
                for game in ("abelian", "brain-bugs")
            ),
        ],
        # A kit has at most 1,000 tables, so this starts from 100.
        "more-boards": [_boards("100 tables", 100), _boards("1,000 tables", 1000)],
        "more-cards": [
            _file("1,000 cards", "cards", "deck.csv"),
            _file("10,000 cards", "cards", "deck-10.csv"),
        ],
        "more-rulebook": [
            _file("the book", "rulebook", "book.md"),
            _file("ten times as long", "rulebook", "book-10.md"),
        ],
    }


def _boards(name: str, tables: int) -> Entrant:
    options = f"--tables {tables} --only boards --format pdf --seed oak --out boards-{tables}"
    command: list[str | Path] = [*_KITGEN, "build", "abelian", "--paper", "a4", *options.split()]
    return Entrant(name, command, f"boards-{tables}/boards.pdf")


def _file(name: str, verb: str, source: str, *options: str) -> Entrant:
    out = f"kitgen-{source}.pdf"
    return Entrant(name, [*_KITGEN, verb, source, "--paper", "a4", "--out", out, *options], out)


def _command(words: str) -> Entrant:
    return Entrant(f"kitgen {words.partition(' --out')[0]}", [*_KITGEN, *words.split()])
