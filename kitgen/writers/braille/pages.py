"""Lines to numbered pages."""

from collections.abc import Mapping, Sequence

from kitgen.document.medium import BraillePage
from kitgen.writers.braille.lines import BrailleLine, Keep, with_guide_dots, wrap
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
    pages: list[list[BrailleLine]],
    title: str,
    chapters: Mapping[int | None, str],
    numbers: list[str],
    page: BraillePage,
) -> bytes:
    """The pages of one part, numbered. A footer names the chapter that its page ends in, if any.

    The first page is known by the part's title, and no footer has room for both.
    """
    numbered = list(zip(pages, numbers, strict=False))
    found = {line.opens: number for lines, number in reversed(numbered) for line in lines}

    def finished(line: BrailleLine) -> str:
        if line.leads_to is None:
            return line.cells
        number = found.get(line.leads_to, "")
        return f"{with_guide_dots(line.cells, page.cells - len(number) - 1)} {number}"

    sheets: list[str] = []
    chapter = ""
    for lines, number in numbered:
        for line in lines:
            chapter = chapters.get(line.opens, chapter)
        room = page.cells - 2 * (len(number) + _BEFORE_NUMBER)
        name = _first_words(chapter, room) if chapter and sheets else _last_words(title, room)
        footer = name.center(page.cells)[: -len(number)] + number
        spare = [""] * (page.lines - 1 - len(lines))
        texts = [*map(finished, lines), *spare, footer]
        sheets.append("".join(f"{text}\r\n" for text in texts) + "\f")
    return "".join(sheets).encode("ascii")


def _first_words(chapter: str, room: int) -> str:
    return next(wrap(chapter, room))


def _last_words(title: str, room: int) -> str:
    """A title that is too long keeps its last words: the game's name is the same on every part."""
    while len(title) > room:
        title = title.partition(" ")[2]
    return title
