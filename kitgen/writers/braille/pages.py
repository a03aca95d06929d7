"""Lines to numbered pages."""

from collections.abc import Sequence

from kitgen.document.medium import BraillePage
from kitgen.writers.braille.lines import BrailleLine, Keep, with_guide_dots
from kitgen.writers.braille.print_pages import PrintPage

_BEFORE_NUMBER = 3


def paginate(lines: Sequence[BrailleLine], page: BraillePage) -> list[list[BrailleLine]]:
    """Fill each page, but for its last line, which is for its number."""
    pages = []
    start, printed = 0, PrintPage(page.cells)
    while start < len(lines):
        if not lines[start].cells:
            start += 1
            continue
        top = printed.top(lines[start])
        start += bool(lines[start].print_page)
        header = [*top, *(lines[start].header if start < len(lines) else ())]
        end = _page_end(lines, start, start + page.lines - 1 - len(header))
        pages.append([*header, *lines[start:end]])
        printed.follow(pages[-1])
        start = end
    return pages


def _page_end(lines: Sequence[BrailleLine], start: int, limit: int) -> int:
    """The last of the places where the lines are kept together least."""
    if limit >= len(lines):
        return len(lines)
    for keep in Keep.FREE, Keep.TOGETHER:
        for end in range(limit, start, -1):
            if lines[end - 1].keep <= keep:
                return end
    return limit


def emboss(
    pages: list[list[BrailleLine]], title: str, numbers: list[str], page: BraillePage
) -> bytes:
    """The pages of one part, each with the part's title and its own number in the footer."""
    numbered = list(zip(pages, numbers, strict=False))
    found = {line.opens: number for lines, number in reversed(numbered) for line in lines}

    def finished(line: BrailleLine) -> str:
        if line.leads_to is None:
            return line.cells
        number = found.get(line.leads_to, "")
        return f"{with_guide_dots(line.cells, page.cells - len(number) - 1)} {number}"

    sheets = []
    for lines, number in numbered:
        spare = [""] * (page.lines - 1 - len(lines))
        texts = [*map(finished, lines), *spare, _footer(title, number, page.cells)]
        sheets.append("".join(f"{text}\r\n" for text in texts) + "\f")
    return "".join(sheets).encode("ascii")


def _footer(title: str, number: str, width: int) -> str:
    """A title that is too long keeps its last words: the game's name is the same on every part."""
    while len(title) > width - 2 * (len(number) + _BEFORE_NUMBER):
        title = title.partition(" ")[2]
    return title.center(width)[: -len(number)] + number
