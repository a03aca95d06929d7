"""What pdfplumber reads from a page, sooner: qpdf parses it, and letters take a short cut."""

import io
from collections import defaultdict
from decimal import Decimal
from functools import cached_property

import pdfplumber
import pikepdf
from pdfminer.layout import LTChar
from pdfminer.pdfdevice import PDFDevice
from pdfminer.pdffont import PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter
from pdfminer.pdftypes import stream_value
from pdfminer.psparser import LIT
from pdfplumber.page import PDFPageAggregatorWithMarkedContent

_METHOD_NAMES = str.maketrans({"*": "_a", '"': "_w", "'": "_q"})
_FOR_TEXT = "BDC BMC EMC Do Tf Tj TJ ' \" q Q"
_OF_A_LETTER = ("matrix", "fontname", "adv", "upright", "size", "mcid", "tag")
_OF_ITS_BOX = ("x0", "y0", "x1", "y1", "width", "height")


def _plain(operand):
    if isinstance(operand, Decimal):
        return float(operand)
    if not isinstance(operand, pikepdf.Object):
        return operand
    if isinstance(operand, pikepdf.String):
        return bytes(operand)
    if isinstance(operand, pikepdf.Name):
        return LIT(str(operand)[1:])
    if isinstance(operand, pikepdf.Array):
        return list(map(_plain, operand))
    return {key[1:]: _plain(value) for key, value in operand.items()}


def _interpret(page, device, only=""):
    class Interpreter(PDFPageInterpreter):
        def execute(self, streams):
            for stream in streams:
                content = page.file.get_object(stream_value(stream).objid, 0)
                for step in pikepdf.parse_content_stream(content, only):
                    method = getattr(self, f"do_{step.operator}".translate(_METHOD_NAMES))
                    self.argstack = list(map(_plain, step.operands))
                    method(*self.pop(method.__code__.co_argcount - 1))

    Interpreter(page.pdf.rsrcmgr, device).process_page(page.page_obj)
    return device


class _MarkedTexts(PDFDevice):
    def __init__(self, resources):
        super().__init__(resources)
        self.mcid, self.texts = None, defaultdict(str)

    def begin_tag(self, tag, props=None):
        self.mcid = props.get("MCID") if isinstance(props, dict) else None

    def end_tag(self):
        self.mcid = None

    def render_string(self, textstate, seq, *_):
        font = textstate.font
        for cid in (cid for each in seq if isinstance(each, bytes) for cid in font.decode(each)):
            try:
                self.texts[self.mcid] += font.to_unichr(cid)
            except PDFUnicodeNotDefined:
                self.texts[self.mcid] += f"(cid:{cid})"


class _Page(pdfplumber.page.Page):
    def __init__(self, page, file):
        super().__init__(page.pdf, page.page_obj, page.page_number, page.initial_doctop)
        self.file = file

    @cached_property
    def marked_texts(self):
        """The text of each marked-content ID."""
        return _interpret(self, _MarkedTexts(self.pdf.rsrcmgr), _FOR_TEXT).texts

    @cached_property
    def layout(self):
        device = PDFPageAggregatorWithMarkedContent(self.pdf.rsrcmgr, self.page_number)
        return _interpret(self, device).get_result()

    def process_object(self, obj):
        if not isinstance(obj, LTChar) or any(self.mediabox[:2]):
            return super().process_object(obj)
        state, top = obj.graphicstate, self.height - obj.y1
        stroke, fill = (c if isinstance(c, tuple) else (c,) for c in (state.scolor, state.ncolor))
        return {key: getattr(obj, key) for key in _OF_A_LETTER + _OF_ITS_BOX} | {
            "object_type": "char",
            "page_number": self.page_number,
            "ncs": obj.ncs.name,
            "text": obj.get_text(),
            "stroking_color": stroke,
            "non_stroking_color": fill,
            "top": top,
            "bottom": self.height - obj.y0,
            "doctop": self.initial_doctop + top,
        }


def pages_of(content, file):
    """`file` is the same content, opened by pikepdf."""
    return [_Page(page, file) for page in pdfplumber.open(io.BytesIO(content)).pages]
