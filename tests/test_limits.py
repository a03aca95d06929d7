"""Each limit in the manual is passed, and must then be refused in words that name it."""

import io
import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pikepdf
import pytest
from PIL import Image

from support.archives import cell, ods, odt, row
from support.checkers import program

MANUAL = (Path(__file__).parents[1] / "docs/limits.md").read_text(encoding="utf-8")
LIMITS = dict(re.findall(r"(?m)^\| (?!What \|)(.+) \| (.+) \|$", MANUAL))
BOARD = "{kind: board, sheets: [{cell: 20mm, rows: 2, columns: 2}]}"


def saved(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def book(text="# Rules", *options):
    return "rulebook", saved("a.md", text), "--out", "a.txt", "--strict", *options


def cards(content="Name,Text\nElf,Quick.\n", *options, name="a.csv"):
    return "cards", saved(name, content), "--out", "a.txt", *options


def game(piece=BOARD, more=""):
    text = f"format: 1\nname: a\ntitle: A\npieces:\n  one: {piece}\n{more}\n"
    return "build", saved("game.yaml", text), "--format", "txt", "--only", "one"


def sheet(template):
    saved("a.md", f"# A\n\n{template}\n")
    return game("{kind: sheet, file: a.md}")


def draw(keys, more=""):
    return game(more=f"rules:\n  {more}\n  draws:\n    one: {{{keys}}}")


def played(keys):
    return "check", game(more=f"play:\n  {keys}")[1]


def image(name, content):
    return book(f"# Rules\n\n![A map of the coast.]({saved(name, content)})")


def svg(content):
    return image(
        "a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{content}</svg>'
    )


def png(pixels):
    Image.new("1", (10_000, pixels // 10_000)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def padded_workbook(size):
    openpyxl.Workbook().save(file := io.BytesIO())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * size)
    return file.getvalue()


def table(rows, columns):
    return (
        "# A\n\n"
        + "|a" * columns
        + "|\n"
        + "|-" * columns
        + "|\n"
        + ("|b" * columns + "|\n") * rows
    )


def grid(rows, columns):
    header = ",".join(f"c{n}" for n in range(columns))
    return header + "\n" + ("x," * (columns - 1) + "x\n") * rows


def braille(size):
    program("lou_translate")
    return *book()[:3], "a.brf", "--braille-size", size


def numbered(line, count):
    return "".join(line.format(n) for n in range(count))


def repeated(text, times):
    return row(cell(text), attributes=f'table:number-rows-repeated="{times}"')


def workbook(**sheets):
    return cards(ods(**sheets), name="a.ods")


def document(text):
    return "rulebook", saved("a.odt", odt(text)), "--out", "a.txt"


def chapters(count):
    Path(folder := f"book-{count}").mkdir()
    for n in range(count):
        saved(f"{folder}/{n}.md", f"## C{n}")
    return "rulebook", folder, "--out", "a.txt"


def nested_includes(depth):
    for n in range(depth):
        saved(f"{n}.md", f"![[{n + 1}]]" if n < depth - 1 else "End.")
    return book("# A\n\n![[0]]")


def includes(count, length=1):
    saved("b.md", "a" * length)
    return book("# A" + "\n\n![[b]]" * count)


def places(count):
    saved(
        "a.csv",
        "Name,X,Y\n"
        + "".join(f"P{n},{9 + n % 40 * 14},{9 + n // 40 * 14}\n" for n in range(count)),
    )
    return game("{kind: board, sheets: [{size: 580x400mm, places: a.csv, connected: false}]}")


def tray(wells, *options):
    program("lou_translate")
    sheets = BOARD.replace("rows: 2, columns: 2", f"rows: 20, columns: {-(-wells // 20)}")
    return *game(sheets), "--format", "stl", *options


def font(megabytes):
    with Path("a.ttf").open("wb") as file:
        file.truncate(megabytes * 10**6)
    return book("# A", "--font", "a.ttf")


def large_pdf(megabytes):
    with Path("a.book").open("wb") as file:
        file.write(b"%PDF-1.7\n")
        file.truncate(megabytes * 10**6)
    return "rulebook", "a.book"


def long_pdf(pages):
    with pikepdf.new() as pdf:
        for _ in range(pages):
            pdf.add_blank_page()
        pdf.save("a.book")
    return "rulebook", "a.book"


def icon_set(length=100, aliases=0):
    body = '<path d="M0 0h9v9z"/>'.ljust(length)
    chain = {f"n{n + 1}": {"parent": f"n{n}"} for n in range(aliases)}
    content = json.dumps({"prefix": "s", "icons": {"n0": {"body": body}}, "aliases": chain})
    return book(f"# A\n\n{{s:n{aliases}}}", "--icons", saved("s.json", content))


def icons(count):
    saved("a.md", f"# A\n\n{{{{ icon('dot', {count}) }}}}\n")
    art = "art: {dot: {size: 9x9mm, shapes: [{circle: [4, 4, 4]}]}}"
    return game(
        "{kind: sheet, file: a.md}", f"{art}\nicons: {{dot: {{picture: dot, spoken: dot}}}}"
    )


def seats(count):
    return f"seats: [{numbered('s{}, ', count)}]"


NESTING = "Nesting in the XML of a workbook, DOCX or ODT"
ELEMENTS = "Elements in a part of a workbook, DOCX or ODT"
# What asks for n of the thing, in the unit of the manual. Each is tried just past its limit.
MOST = {
    "A PDF that is read": large_pdf,
    "Pages in a PDF that is read": long_pdf,
    "Any file that is read, but a font or a PDF": lambda n: book("a" * n * 10**6),
    "A font file": font,
    "Columns of text": lambda n: book("# A", "--columns", n),
    "Pixels in one PNG": lambda n: (
        *book()[:3],
        "a.png",
        "--dpi",
        1000,
        "--paper",
        f"20x{n / 2e7 + 0.01}in",
    ),
    "Places on a map": places,
    "Wells in a tray": lambda n: tray(n, "--strict"),
    "Boxes in a row": lambda n: sheet(f"{{{{ boxes('Hits', {n}) }}}}"),
    "Repeats of an icon": icons,
    "Repeats of a zone": lambda n: game(
        f"{{kind: sheet, zones: [{{each: range({n}), at: [9mm, 9mm, 20mm, 20mm], text: A}}]}}"
    ),
    "Sheets or boards that share a page": lambda n: game(
        f"{{kind: sheet, file: {saved('a.md', '# A')}, per_sheet: {n}}}"
    ),
    "Characters in one icon of a set": icon_set,
    "Aliases that lead to one icon of a set": lambda n: icon_set(aliases=n),
    "Characters in a spreadsheet, with repeats": lambda n: workbook(
        A=repeated("a" * 10_000, -(-n // 10_000))
    ),
    "Sheets in a workbook": lambda n: workbook(
        A=row(cell("Name")) + row(cell("Elf")), **{f"S{each}": "" for each in range(n - 1)}
    ),
    NESTING: lambda n: document(
        f"<text:p>{'<text:span>' * (n - 3)}a{'</text:span>' * (n - 3)}</text:p>"
    ),
    ELEMENTS: lambda n: document("<text:p/>" * n),
    "Repeated rows and cells in an ODT": lambda n: document(
        f"<table:table>{repeated('a', n)}</table:table>"
    ),
    "Chapters in a book": chapters,
    "Includes within includes": nested_includes,
    "Includes in a book": includes,
    "Characters that includes bring": lambda n: includes(100, n // 100),
    "Tables in a kit": lambda n: ("setup", "abelian", "--tables", n),
    "Games in a simulation": lambda n: ("simulate", "abelian", "--games", n),
    "Dice in a pool of Brain Bugs": lambda n: ("odds", f"{n}d6"),
    "Dice in a roll of any other game": lambda n: played(f"dice: {{a: {n}d6}}"),
    "Entries under `require`": lambda n: game(more=f"require: {['1 < 2'] * n}"),
    "Spaces of a path": lambda n: game(
        f"{{kind: board, paper: 1000x1000mm, sheets: [{{spaces: {n}}}]}}"
    ),
    "Sides of a die": lambda n: played(f"dice: {{a: d{n}}}"),
    "Piles, pawns, counters or dice under `play`": lambda n: played(
        f"dice: {json.dumps({f'a{k}': 'd6' for k in range(n)})}"
    ),
    "Cards in a deck, with copies": lambda n: cards(f"Name,Copies\nElf,{n}\n"),
    "A printer's offset": lambda n: ("calibrate", "--offset", f"{n}mm,0"),
    "Cells along a side of a board": lambda n: game(BOARD.replace("rows: 2", f"rows: {n}")),
    "Lines in a field": lambda n: sheet(f"{{{{ field('Notes', lines={n}) }}}}"),
    "Shapes in a piece of art": lambda n: game(
        more=f"art:\n  a: {{size: 9x9mm, shapes: [{'{circle: [1, 1, 1]},' * 200}]}}\n"
        f"  b: {{size: 9x9mm, shapes: [{'{use: a},' * (n // 200)}"
        f"{'{circle: [1, 1, 1]},' * (n % 200)}]}}"
    ),
    "Rows in a spreadsheet": lambda n: cards("Name,Text\n" + numbered("Elf {},Quick.\n", n)),
    "Filled columns in a spreadsheet": lambda n: cards(grid(1, n)),
    "Filled cells in a spreadsheet": lambda n: cards(grid(n // 100, 100)),
    "A workbook, DOCX or ODT, unpacked": lambda n: cards(padded_workbook(n * 10**6), name="a.xlsx"),
    "Lists within lists in Markdown": lambda n: book("# A\n\n" + "- " * n + "a"),
    "Columns in a Markdown table": lambda n: book(table(1, n)),
    "Cells in a Markdown table": lambda n: book(table(n // 50, 50)),
    "Pixels in an image": lambda n: image("a.png", png(n * 10**6)),
    "Elements in an SVG": lambda n: svg("<g/>" * (n - 1)),
    "Repeats (`use`) in an SVG": lambda n: svg('<use href="#a"/>' * n),
    "Nesting in an SVG": lambda n: svg("<g>" * (n - 1) + "</g>" * (n - 1)),
    "Shapes and text in an SVG": lambda n: svg(f"<text>{'a' * 10**6}</text>" * n),
    "Values in a YAML or JSON file, with aliases expanded": lambda n: game(
        more=f"rules:\n  a: &a [{'1,' * 999}]\n  b: [{'*a,' * (n // 1000)}]"
    ),
    "Nesting in YAML or JSON": lambda n: game(more=f"rules:\n  a: {'[' * n}{']' * n}"),
    "Loop turns and calls in a template": lambda n: sheet(
        f"{{% for a in range({n // 1000}) %}}"
        "{% for b in range(1000) %}{% endfor %}{% endfor %}"
    ),
    "Characters that a template makes": lambda n: sheet(f"{{{{ 'a' * {n} }}}}"),
    "Items that an expression lists": lambda n: game(
        BOARD.replace("cell:", f'each: "range({n})", cell:')
    ),
    "Seats in a random setup": lambda n: game(more=f"rules:\n  {seats(n)}"),
    "Draws in a random setup": lambda n: game(
        more="rules:\n  draws:\n" + numbered("    d{}: {{range: [1, 6]}}\n", n)
    ),
    "Cells along a side of a draw's grid": lambda n: draw(
        f"range: [1, 6], grid: {{rows: {n}, columns: 1}}"
    ),
    "Items of one draw, over all seats": lambda n: draw(
        f"range: [1, 6], per: seat, count: {-(-n // 4)}", seats(4)
    ),
    "Items in a bag, a list or a table": lambda n: draw(f"bag: {{a: {n - 9}, b: 9}}"),
}
LEAST = {
    "Smallest type in a zone": lambda n: game(
        f"{{kind: deck, cards: [{{zones: [{{at: [0, 0, 5cm, 5cm], text: A, size: {n}}}]}}]}}"
    ),
    "Shortest side of a printer's bed": lambda n: tray(20, "--bed", f"{n}x200mm"),
    "Smallest running text": lambda n: game(
        f"{{kind: sheet, file: {saved('a.md', '# A')}, size: {n}}}"
    ),
    "Shortest side of a card": lambda n: cards("Name\nA\n", "--size", f"{n}x40mm"),
    "Smallest cell of a board": lambda n: game(BOARD.replace("20mm", f"{n}mm")),
}
BETWEEN = {
    "A counter": lambda n: played(f"counters: {{a: {{start: {n}}}}}"),
    "A side of the paper": lambda n: book(
        "# A", "--paper", f"{n}x150mm" if n < 150 else f"9x{n}in"
    ),
    "Large print": lambda n: book("# A", "--large-print", n),
    "PNG resolution": lambda n: book("# A", "--dpi", n),
    "Braille cells in a line": lambda n: braille(f"{n}x25"),
    "Braille lines in a page": lambda n: braille(f"40x{n}"),
    "The ends of a range": lambda n: draw(f"range: {sorted([0, n])}"),
}
# At the limit itself, these take too long or cannot be met exactly.
ONLY_PAST = {
    "Any file that is read, but a font or a PDF",
    "A PDF that is read",
    "Pages in a PDF that is read",
    "A font file",
    "Pixels in one PNG",
    "Wells in a tray",
    "Characters in a spreadsheet, with repeats",
    ELEMENTS,
    "Repeated rows and cells in an ODT",
    "Characters that includes bring",
    "Games in a simulation",
    "Rows in a spreadsheet",
    "Filled cells in a spreadsheet",
    "A workbook, DOCX or ODT, unpacked",
    "Cells in a Markdown table",
    "Pixels in an image",
    "Shapes and text in an SVG",
    "Values in a YAML or JSON file, with aliases expanded",
    "Nesting in YAML or JSON",
    "Loop turns and calls in a template",
    "Characters that a template makes",
    "Items that an expression lists",
}
PNG_PIXELS, UNDOS = "Pixels in one document's PNG pages, or its cards", "Moves that can be undone"


def figures(what):
    return [int(figure.replace(",", "")) for figure in re.findall(r"-?\d[\d,]*", LIMITS[what])]


def ends():
    """Each limit, what tries it, and the step that passes it."""
    for what, ask in MOST.items():
        yield what, ask, figures(what)[0], 1
    for what, ask in LEAST.items():
        yield what, ask, figures(what)[0], -1
    for what, ask in BETWEEN.items():
        yield from (
            (what, ask, limit, step) for limit, step in zip(figures(what), (-1, 1), strict=True)
        )


def names(said, limit):
    return re.search(rf"(?<![\d,])({abs(limit):,}|{abs(limit)})(?!,?\d)", said)


def test_every_limit_in_the_manual_is_tried():
    assert set(LIMITS) == {*MOST, *LEAST, *BETWEEN, PNG_PIXELS, UNDOS}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("what", "ask", "limit", "step"),
    [pytest.param(*end, id=f"{end[0]}: {end[2]}") for end in ends()],
)
def test_a_limit_is_met_and_what_is_past_it_is_refused(run, what, ask, limit, step):
    refused = run(*ask(limit + step))
    assert refused.exit_code == 1
    assert names(refused.stderr, limit), refused.stderr
    assert "None" not in refused.stderr
    if what not in ONLY_PAST:
        met = run(*ask(limit))
        assert met.exit_code == 0, met.stderr


def test_too_many_pixels_of_pages_are_refused(run):
    (limit,) = figures(PNG_PIXELS)
    sheets = BOARD.replace("cell:", f'each: "range({int(limit / (8.5 * 11 * 600**2)) + 1})", cell:')
    refused = run(*game(sheets), "--format", "png", "--dpi", 600, "--paper", "letter")
    assert names(refused.stderr, limit), refused.stderr


def test_undo_forgets_the_moves_before_its_limit(run):
    (limit,) = figures(UNDOS)
    typed = "bank bugs +1\n" * (limit + 1) + "undo\n" * (limit + 1)
    said = run("play", "brain-bugs", "--seed", "oak", "--state", "a.json", typed=typed).stdout
    assert said.count("Took back") == limit
    assert json.loads(Path("a.json").read_bytes())["play"]["banked"]["bugs"] == 7
