"""Goes through a file's pages, and keeps of each only its lines and pictures."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO

import pypdfium2
from PIL import Image, ImageChops

from kitgen.document.geometry.shapes import Picture
from kitgen.problems import Report, Source
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.images.read import decode_image
from kitgen.sources.pdf import icons, ocr
from kitgen.sources.pdf.contents import Contents, Glyph, Shape
from kitgen.sources.pdf.ink import Look, gathered, unexplained
from kitgen.sources.pdf.lines import BULLET, lines_of, stretches_of
from kitgen.sources.pdf.page import (
    ICON,
    UNREADABLE,
    Box,
    Figure,
    Line,
    Omission,
    Page,
    Run,
    Style,
    around,
)
from kitgen.sources.pdf.tables import with_tables
from kitgen.sources.pdf.tags import page_tags

_SCALE, _MAX_PIXELS, _MAX_SCANNED_PIXELS = 2, 2_200_000, 20_000_000  # pixels a point, and a page
_RGB = pypdfium2.raw.FPDFBitmap_BGR  # with its bytes reversed
_NEIGHBOURS = 2  # pages each way, with which ornaments are compared
_MIN_LETTERS, _MAX_UNREADABLE, _MIN_CONTRAST = 20, 0.4, 10


class PdfImages(ImageFolder):
    """Those that were cut from the pages."""

    def __init__(self, report: Report) -> None:
        super().__init__(None, report)
        self._files: dict[str, bytes] = {}
        self.icons: dict[str, int] = {}

    def keep(self, image: Image.Image) -> str:
        is_flat = image.getcolors(1024) is not None
        image.save(
            file := BytesIO(), *(["PNG"] if is_flat else ["JPEG"]), quality=82, compress_level=3
        )
        self._files[address := f"picture-{len(self._files) + 1}"] = file.getvalue()
        return address

    def _load(self, address: str, named_at: Source | None) -> Picture:
        return decode_image(self._files.pop(address), address, self._report, named_at)


@dataclass
class _Seen:
    """A page that waits for its neighbours."""

    page: Page
    image: Image.Image | None = None
    look: Look | None = None
    taken: list[Box] = field(default_factory=list)
    described: Sequence[Shape] = ()


class Scanner:
    def __init__(self, images: PdfImages, omitted: Counter[Omission]) -> None:
        self._images, self._omitted, self._icons = images, omitted, icons.IconSet(images.keep)
        self.unread: list[int] = []  # pages that have ink and no text

    def pages(self, opened: Iterator[tuple[pypdfium2.PdfPage, str]]) -> list[Page]:
        window, pages = deque[_Seen](maxlen=2 * _NEIGHBOURS + 1), list[Page]()
        for index, (source, label) in enumerate(opened):
            unseen = self._omitted[Omission.UNSEEN]
            window.append(self._seen(source, index, label))
            window[-1].page.hides_words = self._omitted[Omission.UNSEEN] > unseen
            pages.append(window[-1].page)
            if len(window) > _NEIGHBOURS:
                self._cut_figures(window[-1 - _NEIGHBOURS], window)
        for seen in list(window)[-_NEIGHBOURS:]:
            self._cut_figures(seen, window)
        return pages

    def _seen(self, source: pypdfium2.PdfPage, index: int, label: str) -> _Seen:
        contents = Contents(source, page_tags(source))
        glyphs, page = contents.glyphs(), Page(index, contents.box, [], label)
        scale = min(_SCALE, (_MAX_PIXELS / max(page.box.area, 1)) ** 0.5)
        unreadable = sum(map(icons.is_an_icon, glyphs))
        is_garbled = unreadable > _MAX_UNREADABLE * len(glyphs) > _MIN_LETTERS
        page.is_scanned = sum(g.setting.is_invisible for g in glyphs) > len(glyphs) / 2
        if not (contents.shapes or unreadable):
            visible = (
                g for g in glyphs if not g.setting.is_invisible and min(g.setting.style.colour) < 5
            )
            stretches = stretches_of(kept := list(visible))
            self._omitted[Omission.UNSEEN] += _words(glyphs) - _words(kept)
            page.lines, page.is_scanned = (
                self._lines(self._visible(stretches, contents, None), contents, None),
                False,
            )
            return _Seen(page)
        image = _drawn(source, scale)
        if is_garbled or (len(glyphs) < _MIN_LETTERS and not page.is_scanned):
            read = self._recognised(source, page)
            glyphs, page.is_scanned = read or ([] if is_garbled else glyphs), bool(read)
            self.unread += [] if glyphs else [index]
        if glyphs and not page.is_scanned:
            contents.hide_text()
            bare = _drawn(source, scale / 2)
        else:
            bare = image.reduce(2)
        text = (
            None if page.is_scanned else ImageChops.difference(image.reduce(2), bare).convert("L")
        )
        stretches = self._visible(stretches_of(glyphs), contents, text)
        loose = list(icons.placed(icons.small_drawings(contents.shapes), stretches))
        if not page.is_scanned:
            icons.fill_gaps(stretches, partial(_cut, bare, scale / 2))
        page.lines = self._lines(stretches, contents, partial(_cut_icon, image, scale))
        tables = [each.box for each in with_tables(page.lines) if not isinstance(each, Line)]
        for box in (
            box
            for box in loose
            if min(box.width, box.height) > 4
            and any(box.share_in(t._replace(right=t.right + 30)) > 0.5 for t in tables)
        ):
            if address := self._icons.of_drawing(partial(_cut_icon, image, scale, box)):
                page.loose_icons.append(Line(box, [Run(ICON, Style("", box.height), address)]))
        taken = [*tables, *(g.box for each in stretches for g in each if g.text == ICON)]
        taken += (line.box for line in page.lines if page.is_scanned)
        described = [
            shape for shape in contents.shapes if shape.tagged and shape.tagged.description
        ]
        return _Seen(page, image, Look.of(bare, bare.width / page.box.width), taken, described)

    def _recognised(self, source: pypdfium2.PdfPage, page: Page) -> list[Glyph]:
        if not ocr.has_tesseract():
            return []
        scale = min(ocr.DPI / 72, (_MAX_SCANNED_PIXELS / max(page.box.area, 1)) ** 0.5)
        return ocr.recognised(_drawn(source, scale), scale, self._omitted)

    def _visible(
        self, stretches: Sequence[list[Glyph]], contents: Contents, text: Image.Image | None
    ) -> list[list[Glyph]]:
        """`text` is what the letters add to the page."""
        boxes = [around([each[0].box, each[-1].box]) for each in stretches]
        covers = [shape for shape in contents.shapes if shape.covers and shape.box.height > 5][
            -300:
        ]
        kept: list[list[Glyph]] = []
        printed: dict[str, list[tuple[Box, int]]] = {}
        for stretch, box in zip(stretches, boxes, strict=True):
            windows = {each.setting.window or contents.box for each in (stretch[0], stretch[-1])}
            is_unseen = box.area > 0 and box.share_in(around(windows)) < 0.3
            if text and not is_unseen:
                contrast = _cut(text, text.width / contents.box.width, box).getextrema()[1]
                is_unseen = stretch[0].setting.is_invisible or contrast < _MIN_CONTRAST  # type: ignore[operator]
            if text and not is_unseen:  # other words may be printed over its cover
                over = (
                    s
                    for s in covers
                    if s.drawn > stretch[-1].setting.drawn and box.share_in(s.box) > 0.9
                )
                is_unseen = any(
                    box.share_in(its_box) > 0.4
                    and other[0].setting.drawn > cover.drawn
                    and not (other[0].setting.angle or other[0].setting.is_faint)
                    for cover in over
                    for other, its_box in zip(stretches, boxes, strict=True)
                )
            alike = printed.setdefault("".join(glyph.text for glyph in stretch), [])
            if is_unseen:
                self._omitted[Omission.UNSEEN] += _words(stretch)
            elif any(box.share_in(other) > 0.6 for other, _ in alike):
                self._omitted[Omission.DOUBLED] += _words(stretch)
            else:
                alike.append((box, len(kept)))
                kept.append(stretch)
        return kept

    def _lines(
        self,
        stretches: Sequence[list[Glyph]],
        contents: Contents,
        cut: Callable[[Box], Image.Image] | None,
    ) -> list[Line]:
        links, addresses = list(contents.links()), dict[Box, str]()
        for stretch in stretches if cut else ():
            for n, glyph in enumerate(stretch):
                if cut and (glyph.text == ICON or icons.is_an_icon(glyph)):
                    draw = partial(cut, glyph.box)
                    address = (
                        self._icons.of_drawing(draw)
                        if glyph.text in (ICON, UNREADABLE)
                        else self._icons.of_letter(glyph, draw)
                    )
                    addresses[glyph.box] = address
                    is_a_bullet = not n and glyph.text != ICON and glyph.text in "\uf0b7\uf0a7"
                    stretch[n] = glyph._replace(
                        text=BULLET if is_a_bullet else ICON if address else ""
                    )
            stretch[:] = [glyph for glyph in stretch if glyph.text]

        def address_of(glyph: Glyph) -> str:
            if glyph.text == ICON:
                return addresses.get(glyph.box, "")
            return (
                next((to for box, to in links if glyph.box.share_in(box) > 0.4), "")
                if links
                else ""
            )

        return lines_of(list(filter(None, stretches)), address_of)

    def _cut_figures(self, seen: _Seen, window: Sequence[_Seen]) -> None:
        page, image, seen.image = seen.page, seen.image, None
        if not (image and seen.look):
            return
        # Ornament is on an earlier page, or on two later ones, so a picture is kept at least once.
        others = [each for each in window if each is not seen and each.look]
        looks = [
            each.look
            for each in others
            if each.look and (len(others) > 1 or each.page.index < page.index)
        ]
        for box in gathered(unexplained(seen.look, looks, page.lines, seen.taken), page.lines):
            address = self._images.keep(_cut(image, image.width / page.box.width, box))
            tags = (
                s.tagged
                for s in seen.described
                if min(s.box.share_in(box), 2 * box.share_in(s.box)) > 0.5
            )
            page.figures.append(Figure(box, address, next((t.description for t in tags if t), "")))


def _drawn(page: pypdfium2.PdfPage, scale: float) -> Image.Image:
    bitmap = page.render(
        scale=scale,
        may_draw_forms=False,
        draw_annots=False,
        rev_byteorder=True,
        force_bitmap_format=_RGB,
    )
    image: Image.Image = bitmap.to_pil()
    return image


def _cut(image: Image.Image, scale: float, box: Box) -> Image.Image:
    left, top = (
        min(max(int(box.left * scale), 0), image.width - 1),
        min(max(int(box.top * scale), 0), image.height - 1),
    )
    right, bottom = (
        min(round(box.right * scale), image.width),
        min(round(box.bottom * scale), image.height),
    )
    return image.crop((left, top, max(right, left + 1), max(bottom, top + 1)))


def _cut_icon(image: Image.Image, scale: float, box: Box) -> Image.Image:
    """To a fraction of a pixel, so that it looks the same wherever it stands."""
    sides = (box.left, box.top, box.right, box.bottom)
    ends = (image.width, image.height) * 2
    left, top, right, bottom = (min(max(a * scale, 0), b) for a, b in zip(sides, ends, strict=True))
    size = max(round(2 * (right - left)), 1), max(round(2 * (bottom - top)), 1)
    return image.resize(size, Image.Resampling.BICUBIC, (left, top, right, bottom))


def _words(glyphs: Sequence[Glyph]) -> int:
    return sum(bool(glyph.gap or not n) for n, glyph in enumerate(glyphs))
