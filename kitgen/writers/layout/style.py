"""How a book, a handout, a card and large print differ. Gaps are in ems."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document.geometry.shapes import Align
from kitgen.document.geometry.units import INCH, MM
from kitgen.document.medium import MIN_TYPE, Medium
from kitgen.document.tree import Part
from kitgen.writers.fonts.styles import Weight

CHARACTER_WIDTH = 0.435  # in ems, on average, of the body type
_MAX_SIZE_WITH_FULL_MARGINS = 20
_SIDE_OF_COLUMNS = 16 * MM
_LARGE_HEADING_SCALES = 1.5, 1.5, 1.22, 1.17, 1


class LayoutStyle(Struct, frozen=True):
    min_size: float = 12
    leading: float = 1.38
    margins: tuple[float, float, float] = (23 * MM, 19 * MM, 24 * MM)  # side, top, bottom
    max_width: float = 190 * MM
    measure: float | None = None  # the longest line of running text
    heading_scales: tuple[float, ...] = (3, 2.1, 1.55, 1.17, 1)  # the title, then each level
    opener_scale: float | None = None  # of a chapter's heading, in a long book
    min_title_fit: float = 0.8  # how far a title shrinks to stay on one line
    min_title: float = 0  # and the size at which it stops
    has_ornaments: bool = True
    lead_scale: float = 1.2
    footer_ink: str = "muted"
    paragraph_gap: float = 0.55
    exhibit_gap: float = 0.9
    heading_gap: float = 0.45
    section_gaps: tuple[float, float, float] = (1.7, 1.1, 1.2)  # chapter, section, in columns
    field_gap: float = 0.3
    field_weight: Weight = "bold"
    cell_margin: float = 0.3
    max_image_height: float = 0.8  # of the frame, which leaves room for a heading and a line
    image_align: Align = "left"
    column_gap: float = 1.6
    max_unbroken_tiles: float = 0.4  # of a page
    min_last_page: float = 0.08  # of a page: the least that stands before a break, or the end


BOOK = LayoutStyle(leading=1.33, cell_margin=0.24, measure=75 * CHARACTER_WIDTH, opener_scale=2.5)
HANDOUT = LayoutStyle(
    MIN_TYPE, 1.3, (14 * MM, 12 * MM, 16 * MM), heading_scales=(2.1, 2.1, 1.3, 1.17, 1)
)
# Any edge of a page may be the edge of the sheet, which a printer cannot reach.
FOLDED = replace(
    HANDOUT,
    margins=(8 * MM, 8 * MM, 14 * MM),
    heading_scales=(2, 1.6, 1.25, 1.1, 1),
    min_title_fit=0.7,
    section_gaps=(1.1, 0.9, 1),
    min_last_page=0,
)


def page_style(part: Part, medium: Medium) -> LayoutStyle:
    style = BOOK if part.kind == "book" else HANDOUT
    if (columns := part.binding.columns) > 1:
        margins = min(style.margins[0], _SIDE_OF_COLUMNS), *style.margins[1:]
        style = replace(style, margins=margins, max_width=style.max_width * columns)
    style = replace(style, min_size=min(style.min_size, part.type_size))
    return _large(style, part.type_size, medium.large_print) if medium.large_print else style


def _large(ordinary: LayoutStyle, ordinary_size: float, size: float) -> LayoutStyle:
    """Headings stand out less, but none is smaller than it was, and nor is a picture's room."""
    # The usual margins would leave the largest type very few words to a line.
    is_huge = size > _MAX_SIZE_WITH_FULL_MARGINS
    side, top = (0.6 * INCH, 0.55 * INCH) if is_huge else (INCH, 0.8 * INCH)
    shrink = ordinary_size / size
    scales = zip(_LARGE_HEADING_SCALES, ordinary.heading_scales, strict=True)
    return LayoutStyle(
        min_size=size,
        leading=1.2 if is_huge else 1.25,
        margins=(min(side, ordinary.margins[0]), top, 12 * MM + size * (1.8 if is_huge else 2.2)),
        heading_scales=tuple(max(large, usual * shrink) for large, usual in scales),
        min_title=ordinary.heading_scales[0] * ordinary_size,
        lead_scale=max(ordinary.lead_scale * shrink, 1),
        footer_ink="ink",
        max_image_height=0.9,
        column_gap=0.6,
        max_unbroken_tiles=1,
        min_last_page=0.2,
    )


@lru_cache(maxsize=64)
def card_style(page: LayoutStyle, heading_scale: float) -> LayoutStyle:
    """For a zone of any panel, on a page of that style."""
    return replace(
        page,
        heading_scales=(heading_scale,),
        min_title_fit=1,
        paragraph_gap=0.45,
        exhibit_gap=0.75,
        heading_gap=0.3,
        section_gaps=(0, 0, 0),
        field_gap=0,
        field_weight="regular",
        cell_margin=0.2,
        max_image_height=1,
        image_align="centre",
    )
