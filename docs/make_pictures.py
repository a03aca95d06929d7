"""Remakes the pictures in these docs from real kits: python docs/make_pictures.py"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

import kitgen

HERE = Path(__file__).parent
GAP, BACKGROUND = 18, "#d9d6d0"
Rows = list[list[Image.Image]]


def build(game: str | Path, scratch: Path, **options: object) -> Path:
    loaded = kitgen.load_game(game)
    out = scratch / loaded.name
    return kitgen.build_kit(loaded, out, seed="oak", paper="a4", formats=["pdf"], **options).folder


def render(path: Path, index: int, height: int, keep: float = 1) -> Image.Image:
    """A page so many pixels high, of which the top share `keep` is kept."""
    page = pypdfium2.PdfDocument(path.read_bytes())[index]
    image = page.render(scale=2 * height / page.get_height()).to_pil().reduce(2)
    return image.crop((0, 0, image.width, round(height * keep)))


def kits(scratch: Path) -> Rows:
    shown = {
        "abelian": [("rulebook", 0), ("boards", 0), ("setup", 0)],
        "brain-bugs": [("rulebook", 0), ("ready-cast", 0), ("setup", 1), ("reference", 0)],
    }
    return [
        [render(folder / f"{name}.pdf", index, 560) for name, index in pages]
        for game, pages in shown.items()
        for folder in [build(game, scratch)]
    ]


def deck(scratch: Path) -> Rows:
    page = (HERE / "decks.md").read_text(encoding="utf-8")
    (rows,) = re.findall(r"```csv file=loot.csv\n(.*?)```", page, re.DOTALL)
    (scratch / "loot.csv").write_text(rows, encoding="utf-8")
    command = [sys.executable, "-m", "kitgen", "cards", "loot.csv", "--paper", "a4"]
    subprocess.run(command, cwd=scratch, check=True, capture_output=True)
    return [[render(scratch / "output" / "loot.pdf", 0, 800, keep=0.68)]]


def shore(scratch: Path) -> Rows:
    return [[render(build(HERE / "tide-pool", scratch) / "shore.pdf", 0, 480)]]


def cards(scratch: Path) -> Rows:
    folder = build(HERE / "tide-pool", scratch, printing={"layout": "single", "bleed": "0"})
    return [[render(folder / "cards.pdf", index, 240) for index in (0, 8, 16, 20, 1)]]


def table(scratch: Path) -> Rows:
    return [[render(build(HERE / "tide-pool", scratch) / "table.pdf", 0, 800, keep=0.72)]]


def large_print(scratch: Path) -> Rows:
    folder = build(HERE / "tide-pool", scratch, large_print=18)
    return [[render(folder / f"{name}.pdf", 0, 420) for name in ("rulebook", "shore", "cards")]]


PICTURES = {
    "kits.png": kits,
    "pictures/deck.png": deck,
    "pictures/tide-pool-shore.png": shore,
    "pictures/tide-pool-cards.png": cards,
    "pictures/tide-pool-table.png": table,
    "pictures/large-print.png": large_print,
}


def contact_sheet(rows: Rows) -> Image.Image:
    widths = [sum(page.width + GAP for page in row) + GAP for row in rows]
    pitch = rows[0][0].height + GAP
    sheet = Image.new("RGB", (max(widths), len(rows) * pitch + GAP), BACKGROUND)
    for index, (row, width) in enumerate(zip(rows, widths, strict=True)):
        x = GAP + (sheet.width - width) // 2
        for page in row:
            sheet.paste(page, (x, GAP + index * pitch))
            x += page.width + GAP
    return sheet.quantize(128, Image.Quantize.MAXCOVERAGE)


def main() -> None:
    for name, draw in PICTURES.items():
        with tempfile.TemporaryDirectory() as scratch:
            (HERE / name).parent.mkdir(exist_ok=True)
            contact_sheet(draw(Path(scratch))).save(HERE / name, optimize=True)


if __name__ == "__main__":
    main()
