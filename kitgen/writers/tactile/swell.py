"""Boards, tracks and counters for swell paper, on which only black rises."""

from collections.abc import Iterator
from dataclasses import replace
from html import escape

from kitgen.document.components import PlayingBoard, Track
from kitgen.document.geometry import shapes
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.medium import Medium, sheet_room
from kitgen.document.tree import Bundle, Document, Drawing, Panel, Part, Sheets, Zone
from kitgen.document.words.labels import filled
from kitgen.problems import Report
from kitgen.writers.braille.writer import ensure_available as ensure_available
from kitgen.writers.formats import Advance, Documents, pieces_of
from kitgen.writers.output_file import OutputFile
from kitgen.writers.pdf import writer as pdf
from kitgen.writers.tactile.calibration import TITLE, calibration
from kitgen.writers.tactile.components import Tangible, boards_on_cards, or_left_out, tangibles
from kitgen.writers.tactile.counters import CounterShapes
from kitgen.writers.tactile.dots import Translator
from kitgen.writers.tactile.raised_boards import raised_board
from kitgen.writers.tactile.raised_tiles import raised_counters, raised_track
from kitgen.writers.tactile.swell_pages import Pages, SwellPage, shared

_BLACK = "#000000"
_FLAT = "#0055cc"  # bright enough that a printer mixes no black into it
_DOT = 1.2 * MM  # it spreads as it swells
_PRINT_SIZE = 9


def write_files(
    documents: Documents, medium: Medium, report: Report, advance: Advance
) -> Iterator[OutputFile]:
    colours = dict.fromkeys(medium.theme.colours, _FLAT) | {"paper": "#ffffff"}
    medium = replace(medium, theme=replace(medium.theme, colours=colours), large_print=None)
    paper, has_pages = medium.paper.size, False
    for name, document in pieces_of(documents).items():
        if components := [*tangibles(document), *boards_on_cards(document)]:
            maker = Pages(paper, Translator(document.language, medium, report), medium.labels)
            if pages := _pages(components, maker, report):
                title = filled(medium.labels.raised, title=document.title)
                yield from _files(f"{name}-swell", title, document.language, pages, medium, report)
                has_pages = True
        advance(1 / len(documents))
    if has_pages:
        maker = Pages(paper, Translator("en", medium, report), medium.labels)
        yield from _files("swell-calibration", TITLE, "en", calibration(maker), medium, report)


def _pages(components: list[tuple[Tangible, str]], maker: Pages, report: Report) -> list[SwellPage]:
    pages: list[SwellPage] = []
    may_share, keys = False, set[tuple[str, ...]]()  # one key serves boards that are alike
    counter_shapes, width = CounterShapes(), sheet_room(maker.paper).width
    for each, table in components:
        title, summary = ", ".join(filter(None, (each.title, table))), tuple[str, ...]()
        with or_left_out(each, "the swell paper", report):
            if isinstance(each, PlayingBoard):
                relief = raised_board(each.board, maker.braille, maker.labels)
                summary = (each.board.summary,) if each.board.summary else ()
            elif isinstance(each, Track):
                relief = raised_track(each.tiles, maker.braille, width)
            else:
                outline = counter_shapes.outline(each.title, each.tiles.panels[0])
                relief = raised_counters(each.tiles, outline, maker.braille, width)
            first, *others = maker.of(title, relief)
            first = replace(first, description=summary + first.description)
            is_small = not (others or isinstance(each, PlayingBoard))
            if may_share and is_small and (both := shared(pages[-1], first)):
                pages[-1] = both
            else:
                pages += (
                    first,
                    *(p for p in others if not p.description or p.description not in keys),
                )
                keys.update(page.description for page in others)
            may_share = is_small
    return pages


def _files(
    name: str, title: str, language: str, pages: list[SwellPage], medium: Medium, report: Report
) -> Iterator[OutputFile]:
    drawings = [_drawing(page, medium) for page in pages]
    panels = (
        Panel(page.size, (Zone(Rect(0, 0, *page.size), (drawing,)),), tab=page.title)
        for page, drawing in zip(pages, drawings, strict=True)
    )
    part = Part(title, "", tuple(Sheets((panel,), None) for panel in panels), "sheets")
    document = Document(title, language, (Bundle((part,)),))
    yield from pdf.write_files({name: document}, medium, report)
    for number, drawing in enumerate(drawings, 1):
        yield OutputFile(f"{name}-{number:0{len(str(len(pages)))}}.svg", _svg(drawing, language))


def _drawing(page: SwellPage, medium: Medium) -> Drawing:
    drawn: list[shapes.Shape] = []
    for stroke in page.relief.strokes:
        pen = shapes.Pen(_BLACK if stroke.width else _FLAT, width=stroke.width or 0.3)
        drawn.append(shapes.line(stroke.start, stroke.end, pen=pen))
    for dots in page.relief.braille:
        drawn += (shapes.circle(at, _DOT / 2, shapes.Pen(None, _BLACK)) for at in dots.centres())
        x, y, _, height = dots.rect
        at = x, y + height + 2 * MM
        drawn.append(shapes.Lettering(dots.text, at, _PRINT_SIZE, _FLAT, align="left"))
    description = (filled(medium.labels.raised, title=page.title), *page.description)
    words = " ".join(text if text.endswith(".") else f"{text}." for text in description)
    return Drawing(shapes.Picture(page.size, tuple(drawn), true_size=True), words)


def _svg(drawing: Drawing, language: str) -> bytes:
    """Plain lines, circles and text, in millimetres, as programs for embossers expect."""

    def mm(*lengths: float) -> list[str]:
        return [f"{length / MM:.2f}" for length in lengths]

    width, height = mm(*drawing.picture.size)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm"'
        f' viewBox="0 0 {width} {height}" xml:lang="{escape(language)}" role="img">',
        f"<title>{_text(str(drawing.description))}</title>",
    ]
    for shape in drawing.picture.shapes:
        match shape:
            case shapes.Path((start, end), pen):
                *ends, thickness = mm(*start.points[0], *end.points[0], pen.width)
                ink = f'stroke="{pen.stroke}" stroke-width="{thickness}"'
                lines.append(f'<path d="M{" ".join(ends)}" fill="none" {ink}/>')
            case shapes.Oval(rect):
                x, y, radius = mm(rect.x + _DOT / 2, rect.y + _DOT / 2, _DOT / 2)
                lines.append(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{_BLACK}"/>')
            case shapes.Lettering(text, (left, middle), size):
                x, y, em = mm(left, middle + size / 3, size)
                font = f'font-family="sans-serif" font-size="{em}" fill="{_FLAT}"'
                lines.append(f'<text x="{x}" y="{y}" {font}>{_text(text)}</text>')
    return "\n".join([*lines, "</svg>\n"]).encode()


def _text(text: str) -> str:
    return escape("".join(filter(str.isprintable, text)))
