"""OpenDocument's formulas, which are presentation MathML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.office import formulas
from kitgen.sources.office.formulas import EMPTY, Term

_UNSEEN = frozenset({"annotation", "annotation-xml", "mphantom", "none", "mprescripts"})
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
# LibreOffice's own font keeps these signs at private code points.
_OPEN_SYMBOL = str.maketrans("\ue083\ue084\ue085\ue086\ue087\ue09e\ue09f", "+<>≤≥()")


def read_mathml(xml: Xml) -> Term:
    if xml.tag in _UNSEEN:
        return EMPTY
    if xml.tag == "mspace":
        return Term(" ")
    if xml.tag in ("mi", "mn", "mo", "mtext", "ms"):
        text = (xml.text or "").translate(_INVISIBLE_OPERATORS | _OPEN_SYMBOL)
        text = text if xml.tag == "mtext" else text.strip()
        return Term(text, "word" if len(text) > 1 and xml.tag != "mn" else "plain")
    if xml.tag == "mtable":
        rows = [[read_mathml(cell) for cell in row] for row in xml]
        return formulas.grid(rows) if sum(map(len, rows)) != 1 else formulas.row(rows[0])
    return _structure(xml, [read_mathml(child) for child in _children(xml)])


def _children(xml: Xml) -> Iterator[Xml]:
    """A row within a row only groups, and would part a mixed number from its fraction."""
    for child in xml:
        is_group = xml.tag == child.tag == "mrow" and all(c.get("fence") != "true" for c in child)
        yield from _children(child) if is_group else [child]


def _structure(xml: Xml, parts: list[Term]) -> Term:
    match xml.tag, parts:
        case "mfrac", [above, below]:
            has_stroke = xml.get("linethickness", "1").strip("0.ptxem") != ""
            return (formulas.fraction if has_stroke else formulas.binomial)(above, below)
        case "msqrt", _:
            return formulas.root(formulas.row(parts), EMPTY)
        case "mroot", [base, degree]:
            return formulas.root(base, degree)
        case "mover", [base, accent] if xml.get("accent") == "true":
            return formulas.accented(base, accent.text)
        case "msup" | "mover", [base, above]:
            return formulas.scripted(base, EMPTY, above)
        case "msub" | "munder", [base, below]:
            return formulas.scripted(base, below, EMPTY)
        case "msubsup" | "munderover", [base, below, above]:
            return formulas.scripted(base, below, above)
        case "mmultiscripts", _:
            return _multiscripts(xml, parts)
        case "mfenced", _:
            separator = xml.get("separators", ",")[:1]
            return formulas.fenced(xml.get("open", "("), parts, xml.get("close", ")"), separator)
        case _, [Term("("), Term(kind="binomial") as inner, Term(")")]:
            return formulas.fenced("(", [inner], ")")
    return formulas.row(parts)


def _multiscripts(xml: Xml, parts: list[Term]) -> Term:
    """A base, pairs of scripts after it, and then pairs before it."""
    at = next((n for n, child in enumerate(xml) if child.tag == "mprescripts"), len(parts))

    def scripted(base: Term, pairs: list[Term]) -> Term:
        return formulas.scripted(base, formulas.row(pairs[::2]), formulas.row(pairs[1::2]))

    before = scripted(EMPTY, parts[at + 1 :])
    return formulas.row([before, scripted(formulas.row(parts[:1]), parts[1:at])])
