"""Running heads, page numbers and watermarks, which are known by their repeating."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise

from kitgen.document.words.numerals import numeral
from kitgen.sources.pdf.page import Line, Omission, Page, has_sound_tags, words_in

_MARGIN, _SIDE = 0.14, 0.09  # of a page
_NEAR, _LARGE = 4, 1.3  # pages, and times the size of the text
_SPREAD, _MAX_IN_A_FOOTER = 0.9, 4  # the least width of two pages, to their height; and lines
_GRID, _MIN_PROSE = 10, 5  # points, and words
_NUMBER = re.compile(r"(?i)\W*(?:\w{1,6}\.? )?(\d{1,4})(?: ?(?:/|\w{1,3}) ?\d{1,4})?\W*")
_AT_AN_END = re.compile(r"^\d{1,4}\b|\b\d{1,4}$|(?<= )\d{1,4}(?= (?:of|/))")
_ROMAN = re.compile(r"[ivx]{1,5}")


def _in_margins(page: Page) -> Iterator[Line]:
    """With hardly any text further out."""
    box, level = page.box, [line for line in page.lines if not line.is_turned]
    tops = sorted({round(line.box.top / 4) for line in level})
    outer = {*tops[:2], *tops[-3:]}
    for line in page.lines:
        is_at_an_end = (
            line.box.bottom < _MARGIN * box.height or line.box.top > (1 - _MARGIN) * box.height
        )
        is_at_a_side = line.box.right < _SIDE * box.width or line.box.left > (1 - _SIDE) * box.width
        if is_at_an_end and round(line.box.top / 4) in outer:
            if sum(other.box.down(line.box) > 0 for other in level) <= _MAX_IN_A_FOOTER:
                yield line
        elif is_at_a_side and _stands_clear(line, level):
            yield line


def _stands_clear(line: Line, lines: Sequence[Line]) -> bool:
    return line.is_turned or not any(
        other is not line and other.box.down(line.box) > 0 and other.box.across(line.box) > -20
        for other in lines
    )


def _wording(line: Line, changing: str = r"\d+") -> str:
    return "".join(re.sub(changing, "#", f"{line.marker}{line.text}").casefold().split())


def _slot(line: Line) -> Hashable:
    return line.is_turned or round(line.box.bottom / 3), line.style.size, line.style.face


def page_names(pages: Sequence[Page]) -> list[str]:
    """As they are printed, where that can be told. A spread goes by its first page."""
    countings = [
        {
            (step, int(number) - step * page.index)
            for number in _numbers_on(page)
            for step in ((1, 2) if page.box.width > _SPREAD * page.box.height else (1,))
        }
        for page in pages
    ]
    votes = Counter(counting for own in countings for counting in own)
    least = max(2, min(len(pages) / 4, 5))
    usual = max(votes, key=lambda each: (votes[each], -each[0]), default=(1, 0))[0]
    sure = {
        index: max(likely, key=lambda each: (votes[each], -each[1]))
        for index, own in enumerate(countings)
        if (likely := [each for each in own if votes[each] >= least and each[0] == usual])
    }
    if len(sure) < len(pages) / 4 or not sure:
        labels = [page.label for page in pages]
        are_real = all(labels) and len(set(labels)) == len(labels)
        return labels if are_real else [str(page.index + 1) for page in pages]
    names, known = [], sorted(sure)
    for index in range(len(pages)):
        step, first = sure[known[min(bisect_left(known, index), len(known) - 1)]]
        names.append(str(n) if (n := first + step * index) > 0 else numeral(index + 1, "i"))
    return names


def _numbers_on(page: Page) -> Iterator[str]:
    for line in (each for each in _in_margins(page) if len(each.text) < 80):
        yield from _AT_AN_END.findall(line.text.strip(" -\u2013|[]"))


def _is_number(line: Line, name: str) -> bool:
    number = _NUMBER.fullmatch(line.marker + line.text)
    return bool((number and number[1] == name) or _ROMAN.fullmatch(line.text))


def _among_the_text(repeated: set[Line], pages: Sequence[Page]) -> set[Line]:
    """A heading such as "Actions" may open several pages, at a height where most have prose."""
    prose = Counter(
        place
        for page in pages
        for place in {
            place
            for line in page.lines
            if line not in repeated and len(line.text.split()) >= _MIN_PROSE
            for place in _places(line)
        }
    )
    repeats = Counter(place for line in repeated for place in _places(line))
    return {x for x in repeated if any(prose[each] > repeats[each] for each in _places(x))}


def _has_text_beyond(line: Line, page: Page, repeated: set[Line]) -> bool:
    """Just between it and the edge of the paper."""
    box, outwards = line.box, -1 if line.box.top < page.box.height / 2 else 1
    return any(
        other not in repeated
        and other.box.across(box) > 0
        and 0.5 < outwards * (other.box.bottom - box.bottom) / box.height < 2
        for other in page.lines
    )


def _places(line: Line) -> Iterator[tuple[int, int]]:
    """The squares of a coarse grid along its middle."""
    box = line.box
    for column in range(round(box.left / _GRID), round(box.right / _GRID) + 1):
        yield column, round((box.top + box.bottom) / 2 / _GRID)


def _resumed_chapters(margins: Iterable[Line], gone: set[Line], body: float) -> Iterator[Line]:
    """A chapter's name that heads its pages is a heading again, after another has come between."""
    last: dict[Hashable, Line] = {}
    for line in (each for each in margins if each.style.size > _LARGE * body):
        above, last[line.style] = last.get(line.style), line
        if (
            above
            and above not in gone
            and above.box.down(line.box) > 0
            and _wording(above) != _wording(line)
        ):
            yield line


def remove_furniture(
    pages: Sequence[Page], names: Sequence[str], body: float, omitted: Counter[Omission]
) -> None:
    margins = {line: page.index for page in pages for line in _in_margins(page)}
    alike: dict[Hashable, list[Line]] = defaultdict(list)
    for line, index in margins.items():
        # "Tier 2" and "Tier 3" may head two pages. In large type, only the page's number changes.
        is_a_name = line.style.size > body and any(map(str.isalpha, line.text))
        changing = rf"\b{re.escape(names[index])}\b" if is_a_name else r"\d+"
        alike[_wording(line, changing), _slot(line)].append(line)
    gone: set[Line] = set()
    for lines in alike.values():
        on = sorted({margins[line] for line in lines})
        near = sum(b - a <= _NEAR for a, b in pairwise(on))
        is_text = lines[0].style.size == body and _wording(lines[0]) != "#"
        if near >= (2 if is_text and len(pages) > 3 else 1) and (
            not is_text or len(on) > len(pages) / 5 or near > 2
        ):
            # A chapter's name that heads each of its pages is a heading on the first.
            is_large = lines[0].style.size > _LARGE * body and "#" not in _wording(lines[0])
            gone.update(lines[is_large:] if lines[0].text == lines[-1].text or not is_large else ())
    gone -= _among_the_text(gone, pages)
    gone -= {line for line in gone if _has_text_beyond(line, pages[margins[line]], gone)}
    used, repeated = Counter(map(_slot, margins)), Counter(map(_slot, gone))
    numbers = {line for line, index in margins.items() if _is_number(line, names[index])}
    for line, index in margins.items():
        is_its_number = line in numbers and len(numbers) >= min(2, len(pages) - 1)
        is_in_a_slot = (
            repeated[_slot(line)] >= max(3, 0.6 * used[_slot(line)])
            and line.style.size <= _LARGE * body
        )
        if (is_its_number or is_in_a_slot) and not _has_text_beyond(line, pages[index], gone):
            gone.add(line)
    inner = [line for page in pages for line in page.lines if line.tagged or line not in margins]
    if has_sound_tags(inner):  # which leave furniture out
        gone.update(line for line in margins if not line.tagged)
    gone -= {*_resumed_chapters(margins, gone, body)}
    faint = Counter(_wording(line) for page in pages for line in page.lines if line.is_faint)
    for page in pages:
        marks = {
            x for x in page.lines if x.is_faint and faint[_wording(x)] >= max(2, len(pages) / 3)
        }
        omitted[Omission.WATERMARK] += words_in(marks)
        omitted[Omission.FURNITURE] += words_in(
            x for x in page.lines if x in gone and x not in marks
        )
        page.lines = [line for line in page.lines if line not in gone and line not in marks]
