"""Form fields. reportlab's own take only unembedded fonts, and cannot be tagged."""

from collections import Counter

from kitgen.writers.layout.marks import Widget
from kitgen.writers.layout.text.fonts import Face
from kitgen.writers.pdf.font_embedding import embed_for_typing
from kitgen.writers.pdf.objects import PdfFile, array, numbers, text_string

_MULTILINE = 1 << 12
_TICK = "0.14 w 1 J 1 j 0.2 0.5 m 0.42 0.25 l 0.82 0.78 l S"


class Form:
    def __init__(self, file: PdfFile, face: Face, large_print: float | None) -> None:
        self._file, self._face = file, face
        # A size of 0 lets the viewer shrink what is typed, where a fixed size would clip it.
        self._typing = f"(/Typed {large_print or 0:g} Tf 0 g)"
        self._fields: list[str] = []
        self._names: Counter[str] = Counter()
        self._appearances: dict[object, str] = {}

    def add(self, widget: Widget, placement: str) -> str:
        """A field. `placement` holds the entries that every annotation has."""
        field = widget.field
        # Fields of one name share one value, and a full stop in a name would nest it.
        name = field.name.replace(".", "-")
        self._names[name] += 1
        if self._names[name] > 1:
            name += f"~{self._names[name]}"
        blank = self._appearance(widget, "")
        if field.style == "checkbox":
            kind = (
                f"/Btn/V/Off/AS/Off/AP<</N<</Off {blank}/Yes {self._appearance(widget, _TICK)}>>>>"
            )
        else:
            flags, centred = _MULTILINE if field.lines > 1 else 0, int(field.style == "box")
            kind = f"/Tx/Ff {flags}/Q {centred}/DA{self._typing}/AP<</N {blank}>>"
        names = f"/T{text_string(name)}/TU{text_string(field.spoken)}"
        self._fields.append(self._file.add(f"<</Subtype/Widget{placement}{names}/FT{kind}>>"))
        return self._fields[-1]

    def finish(self) -> str | None:
        if not self._fields:
            return None
        font = embed_for_typing(self._file, self._face)
        return self._file.add(
            f"<</Fields{array(self._fields)}/DA{self._typing}/DR<</Font<</Typed {font}>>>>>>"
        )

    def _appearance(self, widget: Widget, drawing: str) -> str:
        """`drawing` is in a unit square."""
        size = widget.rect.width, widget.rect.height
        if (size, drawing) not in self._appearances:
            entries = f"/Type/XObject/Subtype/Form/BBox[0 0 {numbers(*size)}]/Resources<<>>"
            content = (
                f"{numbers(size[0], 0, 0, size[1])} 0 0 cm {drawing}" if drawing else "/Tx BMC EMC"
            )
            self._appearances[size, drawing] = self._file.add_stream(
                content.encode(), entries, compress=False
            )
        return self._appearances[size, drawing]
