"""Form fields. reportlab's own take only unembedded fonts, and cannot be tagged."""

from collections import Counter

from kitgen.writers.fonts.styles import typing_face
from kitgen.writers.layout.marks import Widget
from kitgen.writers.pdf.font_embedding import embed_for_typing
from kitgen.writers.pdf.objects import Name, PdfFile, Reference, numbers
from kitgen.writers.pdf.paint import Box
from kitgen.writers.pdf.xobjects import FORM

_MULTILINE = 1 << 12
_TICK = "0.14 w 1 J 1 j 0.2 0.5 m 0.42 0.25 l 0.82 0.78 l S"


class AcroForm:
    def __init__(self, file: PdfFile, large_print: float | None) -> None:
        self._file = file
        # A size of 0 lets the viewer shrink what is typed, where a fixed size would clip it.
        self._typing = f"/Typed {large_print or 0:g} Tf 0 g"
        self._fields: list[Reference] = []
        self._names: Counter[str] = Counter()
        self._kinds: dict[object, str] = {}
        self._appearances: dict[object, Reference] = {}

    def add(
        self, widget: Widget, spoken: str, box: Box, page: Reference, key: int, *, turned: bool
    ) -> Reference:
        """A field. `key` is its place in the parent tree.

        One that is `turned`, as on a zine's top row, is filled in upside down, like its page.
        """
        field = widget.field
        # Fields of one name share one value, and a full stop in a name would nest it.
        name = field.name.replace(".", "-")
        self._names[name] += 1
        if self._names[name] > 1:
            name += f"~{self._names[name]}"
        kind = field.style, field.lines, *widget.rect.size, turned
        if kind not in self._kinds:
            look = self._look(widget, turned=turned)
            self._kinds[kind] = self._file.syntax(look).removeprefix("<<")
        own = f"/T{self._file.syntax(name)}/TU{self._file.string(spoken)}/Rect[{numbers(*box)}]"
        self._fields.append(reference := self._file.reserve())
        body = f"<<{own}/P {page}/StructParent {key}{self._kinds[kind]}"
        self._file.put_syntax(reference.number, body)
        return reference

    def _look(self, widget: Widget, *, turned: bool) -> dict[str, object]:
        """The entries that fields of one kind and size share."""
        field, blank = widget.field, self._appearance(widget, "", turned=turned)
        entries: dict[str, object] = {"Type": Name("Annot"), "Subtype": Name("Widget"), "F": 4}
        if turned:
            entries["MK"] = {"R": 180}
        if field.style == "checkbox":
            states = {"Off": blank, "Yes": self._appearance(widget, _TICK, turned=turned)}
            entries |= {"FT": Name("Btn"), "V": Name("Off"), "AS": Name("Off"), "AP": {"N": states}}
        else:
            entries |= {"FT": Name("Tx"), "DA": self._typing, "AP": {"N": blank}}
            entries |= {"Ff": _MULTILINE if field.lines > 1 else 0, "Q": int(field.style == "box")}
        return entries

    def catalog_entries(self) -> dict[str, object]:
        if not self._fields:
            return {}
        resources = {"Font": {"Typed": embed_for_typing(self._file, typing_face())}}
        return {"AcroForm": {"Fields": self._fields, "DA": self._typing, "DR": resources}}

    def _appearance(self, widget: Widget, drawing: str, *, turned: bool) -> Reference:
        """`drawing` is in a unit square."""
        _, _, width, height = widget.rect
        key = width, height, drawing, turned
        if key not in self._appearances:
            entries = FORM | {"BBox": (0, 0, width, height)}
            if turned:
                entries["Matrix"] = -1, 0, 0, -1, width, height
            scale = numbers(width, 0, 0, height)
            content = (f"{scale} 0 0 cm {drawing}" if drawing else "/Tx BMC EMC").encode()
            self._appearances[key] = self._file.add_stream(content, entries, compress=False)
        return self._appearances[key]
