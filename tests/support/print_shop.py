"""What a home printer and a reader's eyes need of a page."""

from itertools import combinations

from PIL import ImageOps

from support.reading import MM

_DPI = 100


def assert_printable(pdf, min_type=9):
    for number, (page, image) in enumerate(zip(pdf.pages, pdf.images(_DPI), strict=True), 1):
        ink = ImageOps.invert(image).getbbox()
        assert ink, f"page {number} is blank"
        clear = min(ink[0], ink[1], image.width - ink[2], image.height - ink[3]) / _DPI * 25.4
        assert clear >= 6, f"page {number} has ink {clear:.1f} mm from its edge"
        darkness = sum((255 - level) * n for level, n in enumerate(image.histogram())) / 255
        assert darkness / (image.width * image.height) < 0.1, f"page {number} is heavy on ink"
        letters = [char for char in page.chars if char["text"].strip()]
        assert min(map(type_size, letters)) >= min_type - 0.01, f"page {number} has small type"
        assert not _overlaps(letters), f"page {number} has overlapping text"


def type_size(char):
    return char["height"] if char["upright"] else char["width"]


def _overlaps(letters):
    """Letters whose middles all but coincide. Neighbours in a word are further apart."""
    squares = {}
    for char in letters:
        x, y = (char["x0"] + char["x1"]) / 2, (char["top"] + char["bottom"]) / 2
        squares.setdefault((x // (3 * MM), y // (3 * MM)), []).append((x, y, char))
    return [
        (a["text"], b["text"], round(ax), round(ay))
        for near in squares.values()
        for (ax, ay, a), (bx, by, b) in combinations(near, 2)
        if a["upright"] and b["upright"] and abs(ax - bx) < 1.5 and abs(ay - by) < 6
    ]
