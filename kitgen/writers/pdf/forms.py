"""Form fields. reportlab's own take only unembedded fonts, and cannot be tagged."""

from collections import Counter

from kitgen.writers.pdf.embedding import embed_for_typing
from kitgen.writers.pdf.fonts import typeface
from kitgen.writers.pdf.marks import Widget
from kitgen.writers.pdf.objects import PdfFile, array, numbers, text_string

_MULTILINE = 1 << 12
# A size of 0 lets the viewer shrink what is typed, where a fixed size would clip it.
_TYPING = "(/Typed 0 Tf 0 g)"


class Form:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._fields: list[str] = []
        self._names: Counter[str] = Counter()
        self._blanks: dict[str, str] = {}

    def add(self, widget: Widget, placement: str) -> str:
        """A field. `placement` holds the entries that every annotation has."""
        field = widget.field
        # Fields of one name share one value, and a full stop in a name would nest it.
        name = field.name.replace(".", "-")
        self._names[name] += 1
        if self._names[name] > 1:
            name += f"~{self._names[name]}"
        self._fields.append(
            self._file.add(
                f"<</Subtype/Widget{placement}/FT/Tx/T{text_string(name)}"
                f"/TU{text_string(field.spoken)}/Ff {_MULTILINE if field.lines > 1 else 0}"
                f"/Q {int(field.style == 'box')}/DA{_TYPING}/AP<</N {self._blank(widget)}>>>>"
            )
        )
        return self._fields[-1]

    def finish(self) -> str | None:
        if not self._fields:
            return None
        font = embed_for_typing(self._file, typeface().first)
        return self._file.add(
            f"<</Fields{array(self._fields)}/DA{_TYPING}/DR<</Font<</Typed {font}>>>>>>"
        )

    def _blank(self, widget: Widget) -> str:
        box = numbers(0, 0, widget.rect.width, widget.rect.height)
        if box not in self._blanks:
            entries = f"/Type/XObject/Subtype/Form/BBox[{box}]/Resources<<>>"
            self._blanks[box] = self._file.add_stream(b"/Tx BMC EMC", entries, compress=False)
        return self._blanks[box]
