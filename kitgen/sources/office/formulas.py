"""Formulas on one line, with the brackets that keep their meaning: (a+1)/2+3².

Plain characters are heard and brailled rightly, which a raised 2 in a PDF is not.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

_RAISED = dict(zip("0123456789+-\u2212()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾", strict=True))
_LOWERED = dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True))
_PRIMES = re.compile("['\u2032-\u2034*°]+")
_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0305", "‾": "\u0305", "→": "\u20d7"}
_OPENING, _CLOSING = "([{⟨⌊⌈", ")]}⟩⌋⌉"
_LOOSE = "+-\u2212±=≠≈<>≤≥→⇒,;:"  # what binds less tightly than a fraction's stroke
# Two letters may be a product, and three are taken for a word.
_ATOM = re.compile(r"(?:[0-9]+(?:[.,][0-9]+)?|[^\W\d_⁰¹²³⁴-⁹₀-₉]{3,}|\S)[⁰¹²³⁴-⁹₀-₉!]*")


@dataclass(frozen=True)
class Term:
    """An `open` one, such as x^n, would take in a letter or digit that came straight after it."""

    text: str
    kind: Literal["plain", "open", "fraction", "binomial", "word"] = "plain"


EMPTY = Term("")


def row(terms: Iterable[Term]) -> Term:
    kept = [term for term in terms if term.text]
    if len(kept) == 1:
        return kept[0]
    texts: list[str] = []
    for index, term in enumerate(kept):
        text, before = term.text, texts[-1].rstrip()[-1:] if texts else ""
        if term.kind == "fraction":
            later = (each.text.strip()[:1] for each in islice(kept, index + 1, None))
            after = next(filter(None, later), "")
            stands_apart = before in _LOOSE + _OPENING and after in _LOOSE + _CLOSING + "."
            is_mixed = before.isdecimal() and re.fullmatch(r"\d+/\d+", text)
            text = f" {text}" if is_mixed else text if stands_apart else f"({text})"
        elif index and _would_join(kept[index - 1], term):
            text = f" {text}"
        texts.append(text)
    return Term("".join(texts), "open" if kept and kept[-1].kind != "plain" else "plain")


def _would_join(first: Term, second: Term) -> bool:
    if first.kind == "open":
        return second.text[0].isalnum() or second.text[0] in _OPENING
    return "word" in (first.kind, second.kind) and (first.text[-1] + second.text[0]).isalnum()


def fraction(above: Term, below: Term) -> Term:
    return Term(f"{_operand(above)}/{_operand(below)}", "fraction")


def binomial(above: Term, below: Term) -> Term:
    """One over the other with no stroke."""
    return Term(f"{above.text}, {below.text}", "binomial")


def root(base: Term, degree: Term) -> Term:
    if sign := _ROOTS.get(degree.text.strip()):
        return Term(sign + _operand(base), "open")
    return scripted(Term(_operand(base)), EMPTY, fraction(Term("1"), degree))


def scripted(base: Term, below: Term, above: Term) -> Term:
    is_compound = base.kind in ("fraction", "open") or base.text[-1:] in (*_RAISED.values(),)
    text = f"({base.text})" if is_compound and above.text else base.text
    is_open = base.kind == "open" and not is_compound
    for script, sign, small in (below, "_", _LOWERED), (above, "^", _RAISED):
        if not (written := script.text.strip()):
            continue
        is_open = False
        if _PRIMES.fullmatch(written):
            text += written
        elif all(each in small for each in written):
            text += "".join(small[each] for each in written)
        else:
            text, is_open = text + sign + _operand(script), True
    return Term(text, "open" if is_open else "plain")


def accented(base: Term, accent: str) -> Term:
    mark = _ACCENTS.get(accent, accent)
    if not re.fullmatch("[\u0300-\u036f\u20d0-\u20ff]", mark):
        return scripted(base, EMPTY, Term(accent))
    if mark == "\u0305":
        return Term("".join(each + mark for each in base.text))
    return Term(_operand(base) + mark)


def applied(operator: Term, argument: Term) -> Term:
    """A function or a sum, and what it acts on."""
    if not argument.text:
        return Term(operator.text, "open")
    is_bare = not (_is_bracketed(argument.text) or any(sign in argument.text for sign in _LOOSE))
    if is_bare:
        return Term(f"{operator.text} {argument.text.strip()}", "open")
    return Term(operator.text + (" " if operator.kind == "open" else "") + _operand(argument))


def fenced(opening: str, terms: Sequence[Term], closing: str, separator: str = ",") -> Term:
    name = "C" if opening == "(" and [term.kind for term in terms] == ["binomial"] else ""
    return Term(name + opening + separator.join(term.text for term in terms) + closing)


def grid(rows: Iterable[Iterable[Term]]) -> Term:
    """A matrix, or several lines."""
    lines = (", ".join(cell.text.strip() for cell in cells if cell.text) for cells in rows)
    return Term("; ".join(filter(None, lines)))


def _operand(term: Term) -> str:
    text = term.text.strip()
    return text if _ATOM.fullmatch(text) or _is_bracketed(text.rstrip("!")) else f"({text})"


def _is_bracketed(text: str) -> bool:
    """(a+b) is, and (a)+(b) is not."""
    depth = 0
    for index, character in enumerate(text):
        depth += (character in _OPENING) - (character in _CLOSING)
        if depth <= 0:
            return 0 < index == len(text) - 1
    return False
