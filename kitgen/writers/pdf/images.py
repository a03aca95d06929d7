"""Images, each embedded once, with no more pixels than its largest use can print."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from math import ceil, hypot
from typing import TYPE_CHECKING

from msgspec import Struct

from kitgen.document.geometry.shapes import Group, Raster, Shape
from kitgen.document.geometry.units import INCH, Size
from kitgen.writers.layout.marks import Ink, Mark, Placed
from kitgen.writers.pdf.objects import Name, PdfFile, Reference

if TYPE_CHECKING:
    from PIL.Image import Image

_MIN_EXCESS = 1.2  # below which resampling costs more sharpness than it saves bytes
_JPEG_QUALITY = 90


class _Use(Struct):
    name: str
    raster: Raster
    printed: Size = Size(0, 0)


class Images:
    def __init__(self, dpi: int) -> None:
        """With a `dpi` of 0, images keep every pixel."""
        self._dpi = dpi
        self._uses: dict[bytes, _Use] = {}

    def name(self, raster: Raster) -> str:
        return self._uses.setdefault(raster.data, _Use(f"Im{len(self._uses) + 1}", raster)).name

    def measure(self, marks: Iterable[Mark]) -> None:
        """Note how large the images among some painted marks are printed."""
        if not self._uses:
            return
        for mark in marks:
            if isinstance(mark, Placed):
                self.measure(mark.marks)
            elif isinstance(mark, Ink):
                self._measure(mark.shapes, 1, 1)

    def embed(self, file: PdfFile) -> dict[str, Reference]:
        return {use.name: _embed(file, use, self._dpi) for use in self._uses.values()}

    def _measure(self, shapes: Iterable[Shape], across: float, down: float) -> None:
        for shape in shapes:
            if isinstance(shape, Group):
                a, b, c, d = (n * shape.scale for n in shape.skew)
                stretch = hypot(a * across, b * down), hypot(c * across, d * down)
                self._measure(shape.shapes, *stretch)
            elif isinstance(shape, Raster) and (use := self._uses.get(shape.data)):
                width, height = shape.rect.width * across, shape.rect.height * down
                use.printed = Size(max(use.printed.width, width), max(use.printed.height, height))


def _embed(file: PdfFile, use: _Use, dpi: int) -> Reference:
    from PIL import Image

    data, is_jpeg = use.raster.data, use.raster.media_type == "image/jpeg"
    with Image.open(BytesIO(data)) as original:
        image = _reduced(original, use.printed, dpi)
        grey = {"Type": Name("XObject"), "Subtype": Name("Image"), "BitsPerComponent": 8}
        grey |= {"Width": image.width, "Height": image.height, "ColorSpace": Name("DeviceGray")}
        is_grey = image.mode in ("L", "LA")
        entries = grey | ({} if is_grey else {"ColorSpace": Name("DeviceRGB")})
        if is_jpeg:
            if image is not original:
                image.save(smaller := BytesIO(), "JPEG", quality=_JPEG_QUALITY, subsampling=0)
                data = smaller.getvalue()
            return file.add_stream(data, entries | {"Filter": Name("DCTDecode")}, compress=False)
        if image is original and image.mode in ("L", "RGB") and not image.info.get("interlace"):
            # A PDF can hold a PNG's rows as they are, which saves packing them again.
            rows = {"Predictor": 15, "Colors": len(image.mode), "Columns": image.width}
            entries |= {"Filter": Name("FlateDecode"), "DecodeParms": rows}
            return file.add_stream(b"".join(_pixel_chunks(data)), entries, compress=False)
        if "A" in image.mode:
            entries["SMask"] = file.add_stream(image.getchannel("A").tobytes(), grey)
        return file.add_stream(image.convert("L" if is_grey else "RGB").tobytes(), entries)


def _pixel_chunks(png: bytes) -> Iterator[bytes]:
    at = 8  # past the signature. A chunk is its length, its name, its data and a check.
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at : at + 4])
        if png[at + 4 : at + 8] == b"IDAT":
            yield png[at + 8 : end]
        at = end + 4


def _reduced(image: "Image", printed: Size, dpi: int) -> "Image":
    from PIL.Image import Resampling

    share = max(printed.width / image.width, printed.height / image.height) * dpi / INCH
    if not 0 < share < 1 / _MIN_EXCESS:
        return image
    size = ceil(image.width * share - 0.01) or 1, ceil(image.height * share - 0.01) or 1
    image.draft(None, (2 * size[0], 2 * size[1]))  # so that a JPEG is not decoded in full
    smooth = image.convert("RGB") if image.mode in ("1", "P") else image
    return smooth.resize(size, Resampling.LANCZOS, reducing_gap=3)
