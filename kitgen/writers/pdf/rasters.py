"""Photographs and scans, each embedded once however often it is drawn."""

from io import BytesIO

from kitgen.document.shapes import Raster
from kitgen.writers.pdf.objects import PdfFile


class EmbeddedRasters:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._names: dict[bytes, str] = {}
        self._entries: list[str] = []

    def name(self, raster: Raster) -> str:
        if raster.data not in self._names:
            name = self._names[raster.data] = f"Im{len(self._names) + 1}"
            self._entries.append(f"/{name} {self._embed(raster)}")
        return self._names[raster.data]

    def resources(self) -> str:
        return f"/XObject<<{''.join(self._entries)}>>" if self._entries else ""

    def _embed(self, raster: Raster) -> str:
        from PIL import Image

        with Image.open(BytesIO(raster.data)) as image:
            head = f"/Type/XObject/Subtype/Image/Width {image.width}/Height {image.height}"
            head += "/BitsPerComponent 8/ColorSpace"
            is_grey = image.mode in ("L", "LA")
            entries = head + ("/DeviceGray" if is_grey else "/DeviceRGB")
            if raster.media_type == "image/jpeg":
                return self._file.add_stream(
                    raster.data, f"{entries}/Filter/DCTDecode", compress=False
                )
            if "A" in image.mode:
                mask = self._file.add_stream(image.getchannel("A").tobytes(), f"{head}/DeviceGray")
                entries += f"/SMask {mask}"
            return self._file.add_stream(
                image.convert("L" if is_grey else "RGB").tobytes(), entries
            )
