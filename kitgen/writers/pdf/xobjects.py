"""Images and large drawings, each embedded once however often it is drawn."""

from io import BytesIO

from kitgen.document.shapes import Raster
from kitgen.writers.pdf.objects import PdfFile

_MIN_SHARED_LENGTH = 500  # characters of operators, below which a copy costs less than a call
_MAX_REMEMBERED = 2**10
_FORM = "/Type/XObject/Subtype/Form/BBox[-14400 -14400 14400 14400]/Resources<<>>"


class XObjects:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._names: dict[bytes, str] = {}
        self._drawings: dict[str, str] = {}
        self._entries: list[str] = []

    def image(self, raster: Raster) -> str:
        if raster.data not in self._names:
            name = self._names[raster.data] = f"Im{len(self._names) + 1}"
            self._entries.append(f"/{name} {self._embed(raster)}")
        return self._names[raster.data]

    def shared(self, operators: str) -> str:
        """A drawing's own operators the first time, and from then on a call to a form XObject."""
        if len(operators) < _MIN_SHARED_LENGTH:
            return operators
        call = self._drawings.get(operators)
        if call is None:
            # Text and images would need resources of their own.
            if len(self._drawings) < _MAX_REMEMBERED and "/" not in operators:
                self._drawings[operators] = ""
            return operators
        if not call:
            name = f"Fm{len(self._entries) + 1}"
            self._entries.append(f"/{name} {self._file.add_stream(operators.encode(), _FORM)}")
            call = self._drawings[operators] = f"/{name} Do"
        return call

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
