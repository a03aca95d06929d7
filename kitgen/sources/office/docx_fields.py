"""Word's fields (ECMA-376, part 1, 17.16). Most show the result that Word last gave them."""

import re
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.elements.element import Element
from kitgen.sources.office import references
from kitgen.sources.office.docx_styles import is_on, value
from kitgen.sources.office.markup import Content, Line, Type, whole_number
from kitgen.sources.office.symbols import PRIVATE_PAGE, in_unicode

_MAX_NESTED = 3  # contents hold links, which hold page references
_WORD = re.compile(r'"([^"]*)"|(\S+)')
_RUBY = re.compile(r"\\o(?:\\a\w)?\(\\s\\up ?\d+\((.*?)\)[,;](.*)\)")
_FRACTION = re.compile(r"\s*EQ\s+\\f\((\w+)[,;] ?(\w+)\)\s*", re.IGNORECASE)


@dataclass
class _Field:
    line: Line
    start: int
    form: Xml | None
    code: str = ""
    has_result: bool = False
    blocks: list[Element] = field(default_factory=list)  # the whole paragraphs in its result

    @property
    def words(self) -> list[str]:
        return [quoted or bare for quoted, bare in _WORD.findall(self.code)] or [""]

    @property
    def name(self) -> str:
        """A TOC of captions is an index: it is kept, with new pages."""
        name = self.words[0].upper()
        return "INDEX" if name == "TOC" and {"\\c", "\\a"} & {*self.words} else name

    @property
    def argument(self) -> str:
        return next((word for word in self.words[1:2] if not re.fullmatch(r"\\\w", word)), "")

    def switch(self, name: str) -> str:
        words = [*self.words, ""]
        return words[words.index(name) + 1] if name in words else ""


class Fields:
    """Those that are open. One may run over many paragraphs."""

    def __init__(self) -> None:
        self._open: list[_Field] = []

    def begin(self, line: Line, code: str = "", form: Xml | None = None) -> None:
        self._open.append(_Field(line, len(line.runs), form, code, has_result=bool(code)))

    def read(self, xml: Xml, kind: Type, line: Line) -> None:
        """A fldChar or an instrText."""
        step = xml.get("fldCharType")
        if step == "begin":
            self.begin(line, form=xml.find("ffData"))
        elif step == "end":
            self.end(kind, line)
        elif self._open and not (last := self._open[-1]).has_result:
            last.code += xml.text or ""
            if step == "separate":  # the fields within its code are not shown
                last.has_result = True
                del line.runs[last.start if last.line is line else 0 :]

    def note_paragraph(self, line: Line, blocks: Content) -> None:
        """One that has words of its own before the field is not part of it."""
        for each in self._open[-_MAX_NESTED:]:
            if each.line is not line or not line.text(0, each.start).strip():
                each.blocks += [block for block in blocks if isinstance(block, Element)]

    def end(self, kind: Type, line: Line) -> None:
        if not self._open:
            return
        done = self._open.pop()
        start = done.start if done.line is line else 0
        if done.name == "TOC":
            del line.runs[start:]
            line.after.append(line.element("contents"))
            for block in done.blocks:
                block.tag, block.children = "contents", []
        elif done.name == "INDEX":
            references.mark_index(done.blocks)
            line.mark(references.ENTRY)
        else:
            _read_inline(done, start, kind, line)


def _read_inline(done: _Field, start: int, kind: Type, line: Line) -> None:
    match done.name:
        case "HYPERLINK":
            place = done.switch("\\l")
            line.wrap(start, "a", href=done.argument + (f"#{place}" if place else ""))
        case "PAGEREF":
            references.refer_to_page(line, start, done.argument)
        case "PAGE":
            references.refer_to_own_page(line, start)
        case "REF" if {"\\r", "\\n", "\\w"} & {*done.words}:
            line.wrap(start, references.TO_ITEM, name=done.argument)
        case "REF" if "\\h" in done.words:
            line.wrap(start, references.TO_PLACE, name=done.argument)
        case "NOTEREF":
            line.wrap(start, references.TO_NOTE, name=done.argument)
        case "XE":
            line.mark(references.INDEXED, term=done.argument.rpartition(":")[2])
        case _ if len(line.runs) <= start:
            _draw(done, kind, line)


def _draw(done: _Field, kind: Type, line: Line) -> None:
    """Word draws these itself, and stores no result."""
    if done.name == "SYMBOL":
        base = 16 if done.argument.lower().startswith("0x") else 10
        add_symbol(done.argument, base, done.switch("\\f") or kind.font, kind, line)
    elif done.name == "FORMCHECKBOX":
        ticked = value(done.form, "checkBox/checked") or value(done.form, "checkBox/default")
        line.add(kind, "☒" if is_on(ticked) else "☐")
    elif done.name == "FORMDROPDOWN" and done.form is not None:
        at = whole_number(value(done.form, "ddList/result"), 0)
        for entry in done.form.findall("ddList/listEntry")[at : at + 1]:
            line.add(kind, entry.get("val", ""))
    elif done.name == "MACROBUTTON":
        line.add(kind, " ".join(done.words[2:]))
    elif done.name == "EQ" and (ruby := _RUBY.search(done.code[:1000])):
        line.add(kind, ruby[2])
        line.add(kind, line.element("rt", [ruby[1]]))
    elif parts := _FRACTION.fullmatch(done.code):
        line.add_formula(kind, f"{parts[1]}/{parts[2]}")
    elif done.name in ("EQ", "LISTNUM", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT"):
        line.add(kind, line.element("left-out", title=f"a field of the kind {done.name}"))


def add_symbol(code: str, base: int, font: str, kind: Type, line: Line) -> None:
    try:
        character = in_unicode(chr(int(code, base)), font)
    except (ValueError, OverflowError):
        character = chr(PRIVATE_PAGE[0])
    if character.isprintable():
        line.add(replace(kind, font=""), character)
    else:
        line.add(kind, line.element("left-out", title=f"a symbol of {font}"))
