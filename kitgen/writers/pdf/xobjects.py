"""Large drawings, each embedded once however often it is drawn."""

from kitgen.writers.pdf.objects import Name, PdfFile, Reference

_MIN_SHARED_LENGTH = 500  # characters of operators, below which a copy costs less than a call
_MAX_REMEMBERED = 2**10
FORM: dict[str, object] = {"Type": Name("XObject"), "Subtype": Name("Form"), "Resources": {}}
ANYWHERE = -14400, -14400, 14400, 14400


class XObjects:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._drawings: dict[str, str] = {}
        self.by_name: dict[str, Reference] = {}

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
            call = self._drawings[operators] = self.form(operators)
        return call

    def form(self, operators: str) -> str:
        """The operator that calls a new form XObject."""
        name = f"Fm{len(self.by_name) + 1}"
        self.by_name[name] = self._file.add_stream(operators.encode(), FORM | {"BBox": ANYWHERE})
        return f"/{name} Do"
