"""Word's formulas (ECMA-376, part 1, 22.1)."""

from collections.abc import Callable
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.office import formulas
from kitgen.sources.office.docx_styles import is_on, value
from kitgen.sources.office.formulas import EMPTY, Term


def read_omml(xml: Xml, words_of: Callable[[Xml], str]) -> Term:
    """`words_of` gives what a run, or a tracked deletion, shows."""
    shown: list[Term] = []

    def each(tag: str, parent: Xml = xml) -> list[Term]:
        terms = [read_omml(child, words_of) for child in parent.findall(tag)]
        shown.extend(terms)
        return terms

    def part(tag: str) -> Term:
        return formulas.row(each(tag))

    def scripted(base: Term) -> Term:
        return formulas.scripted(base, part("sub"), part("sup"))

    def setting(name: str, otherwise: str = "") -> str:
        given = xml.find(f"{xml.tag}Pr/{name}")
        return otherwise if given is None else given.get("val", "")

    if xml.tag in ("r", "del", "moveFrom"):
        return Term(words_of(xml))
    if xml.tag.endswith("Pr") or (xml.tag == "phant" and not is_on(setting("show", "1") or "1")):
        return EMPTY
    if any(xml.find(f"{xml.tag}Pr/ctrlPr/{change}") is not None for change in ("del", "moveFrom")):
        return part("*")
    stack = formulas.binomial if value(xml, "fPr/type") == "noBar" else formulas.fraction
    readers: dict[str, Callable[[], Term]] = {
        "f": lambda: stack(part("num"), part("den")),
        "d": lambda: formulas.fenced(
            setting("begChr", "("), each("e"), setting("endChr", ")"), setting("sepChr", "|")
        ),
        "rad": lambda: formulas.root(part("e"), part("deg")),
        **dict.fromkeys(("sSub", "sSup", "sSubSup"), lambda: scripted(part("e"))),
        "sPre": lambda: formulas.row([scripted(EMPTY), part("e")]),
        "limLow": lambda: formulas.scripted(part("e"), part("lim"), EMPTY),
        "limUpp": lambda: formulas.scripted(part("e"), EMPTY, part("lim")),
        "nary": lambda: formulas.applied(scripted(Term(setting("chr", "∫"))), part("e")),
        "func": lambda: formulas.applied(part("fName"), part("e")),
        "acc": lambda: formulas.accented(part("e"), setting("chr", "^")),
        "bar": lambda: formulas.accented(part("e"), "¯"),
        "m": lambda: formulas.grid(each("e", row) for row in xml.findall("mr")),
        "eqArr": lambda: formulas.grid([Term(line.text.replace("&", ""))] for line in each("e")),
    }
    if xml.tag not in readers:
        return part("*")
    term = readers[xml.tag]()
    # A structure whose every run is hidden leaves no brackets behind.
    return term if any(each.text for each in shown) or xml.find(".//r") is None else EMPTY
