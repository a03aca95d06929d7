"""Remakes the pictures in these docs from real kits: python docs/make_pictures.py"""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

import kitgen

HERE = Path(__file__).parent
PAGE_HEIGHT, GAP, BACKGROUND = 560, 18, "#d9d6d0"
ROWS = {
    "abelian": [("rulebook", 0), ("boards", 0), ("setup", 0)],
    "brain-bugs": [("rulebook", 0), ("ready-cast", 0), ("setup", 1), ("reference", 0)],
}


def render(path: Path, index: int) -> Image.Image:
    document = pypdfium2.PdfDocument(path.read_bytes())
    page = document[index]
    return page.render(scale=2 * PAGE_HEIGHT / page.get_height()).to_pil().reduce(2)


def contact_sheet(rows: list[list[Image.Image]], name: str) -> None:
    widths = [sum(page.width + GAP for page in row) + GAP for row in rows]
    sheet = Image.new("RGB", (max(widths), len(rows) * (PAGE_HEIGHT + GAP) + GAP), BACKGROUND)
    for index, (row, width) in enumerate(zip(rows, widths, strict=True)):
        x = GAP + (sheet.width - width) // 2
        for page in row:
            sheet.paste(page, (x, GAP + index * (PAGE_HEIGHT + GAP)))
            x += page.width + GAP
    sheet.quantize(128, Image.Quantize.MAXCOVERAGE).save(HERE / name, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        rows = []
        for game, pages in ROWS.items():
            kit = kitgen.build_kit(
                kitgen.load_game(game), Path(scratch, game), seed="oak", paper="a4"
            )
            rows.append([render(kit.folder / f"{name}.pdf", index) for name, index in pages])
        contact_sheet(rows, "kits.png")


if __name__ == "__main__":
    main()
