"""Images and large drawings, each embedded once however often it is drawn."""

from io import BytesIO

from kitgen.document.shapes import Raster
from kitgen.writers.pdf.objects import Name, PdfFile, Reference

_MIN_SHARED_LENGTH = 500  # characters of operators, below which a copy costs less than a call
_MAX_REMEMBERED = 2**10
FORM: dict[str, object] = {"Type": Name("XObject"), "Subtype": Name("Form"), "Resources": {}}
_ANY_SIZE = FORM | {"BBox": (-14400, -14400, 14400, 14400)}


class XObjects:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._names: dict[bytes, str] = {}
        self._drawings: dict[str, str] = {}
        self.by_name: dict[str, Reference] = {}

    def image(self, raster: Raster) -> str:
        if raster.data not in self._names:
            name = self._names[raster.data] = f"Im{len(self._names) + 1}"
            self.by_name[name] = self._embed(raster)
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
            name = f"Fm{len(self.by_name) + 1}"
            self.by_name[name] = self._file.add_stream(operators.encode(), _ANY_SIZE)
            call = self._drawings[operators] = f"/{name} Do"
        return call

    def _embed(self, raster: Raster) -> Reference:
        from PIL import Image

        with Image.open(BytesIO(raster.data)) as image:
            grey = {"Type": Name("XObject"), "Subtype": Name("Image"), "BitsPerComponent": 8}
            grey |= {"Width": image.width, "Height": image.height, "ColorSpace": Name("DeviceGray")}
            is_grey = image.mode in ("L", "LA")
            entries = grey | ({} if is_grey else {"ColorSpace": Name("DeviceRGB")})
            if raster.media_type == "image/jpeg":
                entries["Filter"] = Name("DCTDecode")
                return self._file.add_stream(raster.data, entries, compress=False)
            if "A" in image.mode:
                entries["SMask"] = self._file.add_stream(image.getchannel("A").tobytes(), grey)
            pixels = image.convert("L" if is_grey else "RGB").tobytes()
            return self._file.add_stream(pixels, entries)
