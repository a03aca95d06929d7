"""Remakes the pictures in these docs from real kits: python docs/make_pictures.py [NAME...]"""

import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy
import pypdfium2
import trimesh
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

import kitgen

HERE = Path(__file__).parent
GAP, BACKGROUND = 18, "#d9d6d0"
GALLERY = HERE / "gallery"
SINGLE = {"layout": "single", "bleed": "0"}
Rows = list[list[Image.Image]]


def build(game: str | Path, scratch: Path, **options: object) -> Path:
    loaded = kitgen.load_game(game)
    out = scratch / loaded.name
    options = {"seed": "oak", "paper": "a4", "formats": ["pdf"], **options}
    return kitgen.build_kit(loaded, out, **options).folder


def render(path: Path, index: int, height: int, keep: float = 1) -> Image.Image:
    """A page so many pixels high, of which the top share `keep` is kept."""
    page = pypdfium2.PdfDocument(path.read_bytes())[index]
    image = page.render(scale=2 * height / page.get_height()).to_pil().reduce(2)
    return image.crop((0, 0, image.width, round(height * keep)))


def kits(scratch: Path) -> Rows:
    abelian, bugs = (
        build(game, scratch, formats=["pdf", "swell"]) for game in ("abelian", "brain-bugs")
    )
    cards = build(GALLERY / "lantern-court", scratch, printing=SINGLE) / "cards.pdf"
    seat = phone(scratch, "abelian", "north", "dark")
    printed = (
        abelian / "rulebook.pdf",
        bugs / "rulebook.pdf",
        build(GALLERY / "honeymoor", scratch) / "moor.pdf",
    )
    return [
        [*(render(path, 0, 400) for path in printed), render(cards, 20, 400)],
        [
            render(abelian / "boards.pdf", 0, 400),
            render(abelian / "boards-swell.pdf", 0, 400),
            seat.resize((seat.width * 400 // seat.height, 400), Image.Resampling.LANCZOS),
        ],
    ]


def example(page: str, name: str, scratch: Path) -> None:
    text = (HERE / page).read_text(encoding="utf-8")
    (rows,) = re.findall(rf"```csv file={name}\n(.*?)```", text, re.DOTALL)
    (scratch / name).write_text(rows, encoding="utf-8")


def run(scratch: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "kitgen", *arguments]
    subprocess.run(command, cwd=scratch, check=True, capture_output=True)


def deck(scratch: Path) -> Rows:
    example("decks.md", "loot.csv", scratch)
    run(scratch, "cards", "loot.csv", "--paper", "a4")
    return [[render(scratch / "output" / "loot.pdf", 0, 800, keep=0.68)]]


SALT_ROAD = """---
title: The Salt Road
subtitle: A game of caravans and rumours
---
## Setting out

Each player takes a caravan, 3 {gem} and 2 {droplet}. Whoever last crossed a bridge goes first.

> [!EXAMPLE]
> Mara spends 1 {droplet} to cross the flats, and keeps the other for the night.

### The weather

| d6 | Weather | Cost |
|---|---|---|
| 1 | Dust storm | 3 |
| 2 | Hot wind | 2 |
| 3 | Haze | 1 |
| 4 | Rain | 0 |

## A turn

1. Roll for the weather, and pay its cost.
2. Move your caravan, or trade at a well.

\\newpage

"""


def themes(scratch: Path) -> Rows:
    example("themes.md", "beasts.csv", scratch)
    (scratch / "road.md").write_text(SALT_ROAD + "The road goes on. " * 250, encoding="utf-8")
    columns = []
    for name in "plain", "modern", "storybook", "fantasy", "antique", "future":
        cards, book = scratch / f"{name}-cards.pdf", scratch / f"{name}.pdf"
        back = "--back", "Ember Wars", "--layout", "single"
        run(scratch, "cards", "beasts.csv", "--theme", name, *back, "--out", cards.name)
        run(scratch, "rulebook", "road.md", "--theme", name, "--paper", "a5", "--out", book.name)
        pages = (cards, 0), (cards, 1), (book, 0), (book, 1)
        columns.append([render(path, index, 330) for path, index in pages])
    first_page = columns[0][2]  # of the plain book, which has no cover
    columns[0][2:] = Image.new("RGB", first_page.size, BACKGROUND), first_page
    return [list(row) for row in zip(*columns, strict=True)]


def shore(scratch: Path) -> Rows:
    return [[render(build(HERE / "tide-pool", scratch) / "shore.pdf", 0, 480)]]


def cards(scratch: Path) -> Rows:
    folder = build(HERE / "tide-pool", scratch, printing=SINGLE)
    return [[render(folder / "cards.pdf", index, 240) for index in (0, 8, 16, 20, 1)]]


def table(scratch: Path) -> Rows:
    return [[render(build(HERE / "tide-pool", scratch) / "table.pdf", 0, 800, keep=0.72)]]


def large_print(scratch: Path) -> Rows:
    folder = build(HERE / "tide-pool", scratch, large_print=18)
    return [[render(folder / f"{name}.pdf", 0, 420) for name in ("rulebook", "shore", "cards")]]


def lantern_court(scratch: Path) -> Rows:
    folder = build(GALLERY / "lantern-court", scratch, printing=SINGLE)
    fronts = [render(folder / "cards.pdf", index, 420) for index in (0, 12, 20, 28)]
    return [fronts, [render(folder / "cards.pdf", 1, 420), render(folder / "box.pdf", 0, 420)]]


def honeymoor(scratch: Path) -> Rows:
    folder = build(GALLERY / "honeymoor", scratch)
    pages = [render(folder / f"{name}.pdf", 0, 560) for name in ("rules", "moor")]
    return [pages, [render(folder / "bees.pdf", 0, 1000, keep=0.28)]]


def salt_post(scratch: Path) -> Rows:
    folder = build(GALLERY / "salt-post", scratch)
    return [[render(folder / "chart.pdf", 0, 560), render(folder / "log.pdf", 0, 800, keep=0.7)]]


def false_light(scratch: Path) -> Rows:
    return [[render(build(GALLERY / "false-light", scratch) / "roles.pdf", 0, 640)]]


def dead_letters(scratch: Path) -> Rows:
    folder = build(GALLERY / "dead-letters", scratch, printing=SINGLE)
    return [[render(folder / "town.pdf", 0, 640, keep=0.88), render(folder / "key.pdf", 0, 360)]]


def garden_bingo(scratch: Path) -> Rows:
    folder = build(GALLERY / "garden-bingo", scratch)
    return [[render(folder / f"{name}.pdf", 0, 640) for name in ("cards", "calls")]]


def swell(scratch: Path) -> Rows:
    boards = {"abelian": "boards", GALLERY / "honeymoor": "moor"}
    return [
        [
            render(build(game, scratch, formats=["swell"]) / f"{name}-swell.pdf", 0, 520)
            for game, name in boards.items()
        ]
    ]


def relief(path: Path, scale: float = 3.6) -> Image.Image:
    """A mesh from above and a little in front, drawn in layers as a printer would lay them."""
    mesh = trimesh.load_mesh(path)
    triangles = (mesh.triangles - mesh.bounds[0]) * 2 * scale
    width, depth, height = (int(extent) + 2 for extent in triangles.max(axis=(0, 1)))
    heights = Image.new("F", (width, depth))
    for corners in sorted(triangles[mesh.face_normals[:, 2] > 0], key=lambda t: t[:, 2].mean()):
        outline = [(x, depth - y) for x, y, _ in corners]
        ImageDraw.Draw(heights).polygon(outline, fill=round(corners[:, 2].mean()))
    picture, levels = Image.new("RGB", (width, depth + height), BACKGROUND), numpy.array(heights)
    for z in range(1, height):
        top = 130 + 100 * z // height
        picture.paste((52, 66, 90), (0, height - z), Image.fromarray(levels > z))
        picture.paste((top - 30, top - 10, top + 20), (0, height - z), Image.fromarray(levels == z))
    return picture.reduce(2)


def trays(scratch: Path) -> Rows:
    abelian, bugs = (build(game, scratch, formats=["stl"]) for game in ("abelian", "brain-bugs"))
    counters = [relief(bugs / f"table-{n}.stl") for n in ("brain-bugs-round", "cyber-minds-square")]
    return [[relief(path) for path in sorted(abelian.glob("boards-tray*.stl"))], counters]


def phone(
    scratch: Path, game: str, seat: str, scheme: str, *moves: str, panel: str = ""
) -> Image.Image:
    command = [sys.executable, "-m", "kitgen", "serve", game, "--seed", "oak", "--json"]
    command += ["--state", f"{Path(game).name}-{scheme}.json", "--port", "0"]
    with subprocess.Popen(command, cwd=scratch, stdout=subprocess.PIPE) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 360, "height": 700}, color_scheme=scheme)
                seats = json.loads(server.stdout.readline())["seats"]
                for move in moves:
                    page.request.post(seats["gm"], form={"command": move})
                page.goto(seats[seat])
                if panel:
                    shown = page.locator(f"[id^=panel-{panel}]")
                    shown.evaluate("each => each.querySelector('[type=radio]')?.click()")
                    shown.evaluate("each => scrollBy(0, each.getBoundingClientRect().top - 8)")
                    page.wait_for_timeout(3000)  # for its pictures
                return Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        finally:
            server.terminate()


def serve(scratch: Path) -> Rows:
    seats = ("abelian", "north", "light"), ("abelian", "north", "dark")
    return [[phone(scratch, *seat) for seat in (*seats, ("brain-bugs", "cyber-1", "light"))]]


def any_game(scratch: Path) -> Rows:
    court, moor, post = (
        str(GALLERY / name) for name in ("lantern-court", "honeymoor", "salt-post")
    )
    hand = [
        "dusk: discard hand",
        *(f"dusk: take {name}" for name in ("fox", "moth", "owl", "heron")),
    ]
    bees = ["amber bee 1 to C2", "amber bee 2 to B4", "plum bee 1 to B3", "moss bee 1 to D3"]
    return [
        [
            phone(scratch, court, "dusk", "light", *hand, panel="hand"),
            phone(scratch, moor, "amber", "light", *(f"move {bee}" for bee in bees), panel="board"),
            phone(scratch, post, "player 1", "light", "player 1: move to Wrack", panel="board"),
        ]
    ]


PICTURES = {
    "kits.png": kits,
    "pictures/themes.png": themes,
    "pictures/deck.png": deck,
    "pictures/tide-pool-shore.png": shore,
    "pictures/tide-pool-cards.png": cards,
    "pictures/tide-pool-table.png": table,
    "pictures/large-print.png": large_print,
    "pictures/lantern-court.png": lantern_court,
    "pictures/honeymoor.png": honeymoor,
    "pictures/salt-post.png": salt_post,
    "pictures/false-light.png": false_light,
    "pictures/dead-letters.png": dead_letters,
    "pictures/garden-bingo.png": garden_bingo,
    "pictures/swell.png": swell,
    "pictures/trays.png": trays,
    "pictures/serve.png": serve,
    "pictures/any-game.png": any_game,
}


def contact_sheet(rows: Rows) -> Image.Image:
    widths = [sum(page.width + GAP for page in row) + GAP for row in rows]
    heights = [max(page.height for page in row) + GAP for row in rows]
    sheet = Image.new("RGB", (max(widths), sum(heights) + GAP), BACKGROUND)
    for index, (row, width) in enumerate(zip(rows, widths, strict=True)):
        x = GAP + (sheet.width - width) // 2
        for page in row:
            sheet.paste(page, (x, GAP + sum(heights[:index])))
            x += page.width + GAP
    return sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)


def main() -> None:
    for name in sys.argv[1:] or PICTURES:
        with tempfile.TemporaryDirectory() as scratch:
            (HERE / name).parent.mkdir(exist_ok=True)
            contact_sheet(PICTURES[name](Path(scratch))).save(HERE / name, optimize=True)


if __name__ == "__main__":
    main()
