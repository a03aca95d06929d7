"""Gathers letters into lines, in the order of their drawing."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from kitgen.sources.pdf.contents import Glyph
from kitgen.sources.pdf.page import ICON, SOFT_HYPHEN, Box, Line, Run, Style, around

BULLET = "•"
# In ems.
_WIDE_GAP, _WIDE_SPACE, _WORD_GAP, _GUESSED_GAP = 1.0, 1.5, 0.17, 0.08
_CELL_GAP, _MAX_ROW_PITCH = 0.5, 2.5
_MIN_COLUMNS = 3
_BULLETS = "•◦▪▫■□●○◆◇♦◊❖‣\u2043∙·►▶▸➢➤➔→⇒★☆✦✧✓✔❧»>*-\u2013\u2014"
_NUMBER = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)]")
# Word on a Mac draws each hyphen three times over.
_IDLE_HYPHEN = re.compile(f"(?<=-){SOFT_HYPHEN}?\u2010|{SOFT_HYPHEN}(?=.)")
_LEADER, _MIN_LEADER = ".…·_", 4
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


def stretches_of(glyphs: Iterable[Glyph]) -> list[list[Glyph]]:
    """Letters that follow each other along a baseline, with no wide gap."""
    stretches: list[list[Glyph]] = []
    for glyph in _without_leaders(glyphs):
        if stretches and _is_a_drop_cap(stretches[-1], glyph):
            box = stretches[-1][0].box._replace(top=glyph.box.top, bottom=glyph.box.bottom)
            stretches[-1] = [
                glyph._replace(text=stretches[-1][0].text, box=box._replace(right=glyph.box.left))
            ]
            glyph = glyph._replace(gap=0)
        if stretches and follows(stretches[-1][-1], glyph):
            stretches[-1].append(glyph)
        else:
            stretches.append([glyph])
    return stretches


def _without_leaders(glyphs: Iterable[Glyph]) -> Iterator[Glyph]:
    for is_dots, group in groupby(glyphs, lambda glyph: glyph.text in _LEADER):
        run = list(group)
        if not is_dots or len(run) <= _MIN_LEADER or run[-1].text == "_":
            yield from run


def _is_a_drop_cap(stretch: list[Glyph], glyph: Glyph) -> bool:
    first, size = stretch[0], glyph.setting.style.size
    is_large = len(stretch) == 1 and first.text.isupper() and first.setting.style.size > 2 * size
    return (
        is_large
        and glyph.text.isalpha()
        and abs(first.box.across(glyph.box)) < size
        and first.box.down(glyph.box) > 0
    )


def follows(last: Glyph, glyph: Glyph) -> bool:
    size = max(last.setting.style.size, glyph.setting.style.size)
    if glyph.setting.angle != last.setting.angle:
        return False
    if glyph.setting.angle:
        return (
            max(-last.box.across(glyph.box), -last.box.down(glyph.box)) < size
            and glyph.setting.drawn - last.setting.drawn < 3
        )
    if abs(glyph.baseline - last.baseline) > 0.5 * size:
        return False
    if glyph.box.left < last.box.left - size / 2:  # which is forwards in Arabic and Hebrew
        return -last.box.across(glyph.box) < 4 * size and _is_right_to_left(glyph.text + last.text)
    is_a_space = glyph.gap == 2 and glyph.setting is last.setting
    return glyph.box.left - last.box.right < size * (_WIDE_SPACE if is_a_space else _WIDE_GAP)


def _is_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def lines_of(stretches: Sequence[list[Glyph]], address_of: Callable[[Glyph], str]) -> list[Line]:
    """A list's marker joins its item, however far off it stands."""
    joined: list[list[Glyph]] = []
    for stretch in stretches:
        if joined and (follows(joined[-1][-1], stretch[0]) or _marks(joined[-1], stretch[0])):
            joined[-1] += stretch
        else:
            joined.append(list(stretch))
    return [_line(each, address_of) for each in _in_columns(joined)]


def _in_columns(stretches: Sequence[list[Glyph]]) -> Iterator[list[Glyph]]:
    """Cells that stand close are cut apart, if that gives one under each of the row above."""
    above: list[list[Glyph]] = []
    for _, level in groupby(stretches, lambda each: round(each[0].baseline)):
        row = list(level)
        if len(above) >= _MIN_COLUMNS and len(row) < len(above):
            gaps = [(a[-1].box.right, b[0].box.left) for a, b in pairwise(above)]
            cells = [cell for each in row for cell in _cut_at(each, gaps)]
            drop = (row[0][0].baseline - above[0][0].baseline) / row[0][0].setting.style.size
            row = cells if len(cells) == len(above) and 0 < drop < _MAX_ROW_PITCH else row
        yield from (above := row)


def _cut_at(stretch: list[Glyph], gaps: Sequence[tuple[float, float]]) -> Iterator[list[Glyph]]:
    start = 0
    for n, (a, b) in enumerate(pairwise(stretch), 1):
        is_wide = b.box.left - a.box.right > _CELL_GAP * b.setting.style.size
        if is_wide and any(left < b.box.left and a.box.right < right for left, right in gaps):
            yield stretch[start:n]
            start = n
    yield stretch[start:]


def _marks(stretch: list[Glyph], first: Glyph) -> bool:
    size, last = first.setting.style.size, stretch[-1]
    is_level = abs(last.baseline - first.baseline) < 0.6 * size
    is_near = is_level and 0 < first.box.left - last.box.right < 3.5 * size
    return is_near and len(stretch) < 8 and bool(_marker(stretch, first))


def _marker(word: Sequence[Glyph], following: Glyph) -> str:
    text = "".join(glyph.text for glyph in word)
    is_foreign = word[0].setting.style.face != following.setting.style.face
    gap = (following.box.left - word[-1].box.right) / following.setting.style.size
    if len(text) == 1 and (
        text in _BULLETS
        or (
            is_foreign
            and not text.isalnum()
            and text != ICON
            and unicodedata.category(text) == "So"
        )
        or (text in "ou" and (is_foreign or gap > _WIDE_GAP))
    ):
        return BULLET
    return text if _NUMBER.fullmatch(text) else ""


def _line(glyphs: list[Glyph], address_of: Callable[[Glyph], str]) -> Line:
    glyphs = list(_with_hyphens_shown(glyphs))
    starts = _word_starts(glyphs)
    marker = _marker(glyphs[: starts[0]], glyphs[starts[0]]) if starts else ""
    first, spaced = starts[0] if marker else 0, set(starts)
    runs, usual = list[Run](), sorted(glyphs, key=lambda g: g.setting.style.size)[len(glyphs) // 2]
    for (style, address, _), group in groupby(
        enumerate(glyphs[first:], first),
        lambda pair: (
            _style(pair[1], usual),
            address_of(pair[1]),
            pair[0] if pair[1].text == ICON else 0,
        ),
    ):
        own = list(group)
        if own[0][0] in spaced and runs:
            runs.append(
                Run(
                    " ",
                    runs[-1].style,
                    address if address == runs[-1].address and ICON not in runs[-1].text else "",
                )
            )
        text = own[0][1].text + "".join(f" {g.text}" if n in spaced else g.text for n, g in own[1:])
        runs.append(Run(unicodedata.normalize("NFC", text.translate(_LIGATURES)), style, address))
    runs = [run._replace(text=_IDLE_HYPHEN.sub("", run.text)) for run in runs]
    middle, whole = glyphs[len(glyphs) // 2], around(glyph.box for glyph in glyphs)
    setting, size = middle.setting, middle.setting.style.size
    if not setting.angle:  # fonts' own heights cannot be trusted
        whole = Box(
            whole.left, middle.baseline - 0.8 * size, whole.right, middle.baseline + 0.2 * size
        )
    first_word = glyphs[(starts[0] if starts else 0) - 1].box.right - whole.left
    dash = glyphs[0].text if marker and glyphs[0].text in "*-\u2013\u2014" else ""
    is_turned = bool(setting.angle)
    return Line(whole, runs, first_word, marker, setting.tagged, is_turned, setting.is_faint, dash)


def _with_hyphens_shown(glyphs: Sequence[Glyph]) -> Iterator[Glyph]:
    """Some fonts call every hyphen a soft one. Within a line, one that takes up room is real."""
    for n, (glyph, following) in enumerate(pairwise(glyphs)):
        room = (following.box.left - glyph.box.left) / glyph.setting.style.size
        is_shown = glyph.text == SOFT_HYPHEN and room > _WORD_GAP
        yield glyph._replace(text="-") if is_shown and glyphs[n - 1].text != "-" else glyph
    yield glyphs[-1]


def _style(glyph: Glyph, usual: Glyph) -> Style:
    style, size = glyph.setting.style, usual.setting.style.size
    is_raised = style.size < 0.85 * size and usual.baseline - glyph.baseline > 0.2 * size
    return style._replace(is_raised=True) if is_raised and not glyph.setting.angle else style


def _word_starts(glyphs: Sequence[Glyph]) -> list[int]:
    """A gap is measured against that between letters, so that s p a c e d words stay whole."""
    if glyphs[0].setting.angle or _is_right_to_left(glyphs[len(glyphs) // 2].text):
        return [n for n, glyph in enumerate(glyphs) if n and glyph.gap]
    gaps = [(b.box.left - a.box.right) / b.setting.style.size for a, b in pairwise(glyphs)]
    is_words = sum(len(g.text) == 1 and g.text.isalpha() for g in glyphs) > max(
        3, 0.8 * len(glyphs)
    )
    usual = max(median(gaps), -0.1) if is_words else 0
    # A leaning letter's box takes in its overhang.
    guessed = [_GUESSED_GAP / (4 if each.setting.style.is_italic else 1) for each in glyphs]
    is_spaced = is_words and sum(glyph.gap == 2 for glyph in glyphs) > 0.7 * len(gaps)
    return [
        n
        for n, gap in enumerate(gaps, 1)
        if (glyphs[n].gap == 2 and not is_spaced and gap > _least_space(glyphs, n))
        or gap - usual > (guessed[n] if glyphs[n].gap and not usual > _GUESSED_GAP else _WORD_GAP)
    ]


def _least_space(glyphs: Sequence[Glyph], n: int) -> float:
    """Some programs pad a ligature with a space that takes no room."""
    before = "".join(glyph.text for glyph in glyphs[max(n - 2, 0) : n]).translate(_LIGATURES)
    return _GUESSED_GAP if before.endswith(("fi", "fl")) else -0.3
