"""A workbook's values as a spreadsheet shows them (ECMA-376 part 1, 18.8.31).

No well-kept library follows these format codes. Padding, which only aligns a column, is left out.
"""

import datetime
import operator
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from kitgen.problems import Problem

_MAX_CODE_LENGTH = 255  # as in Excel
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|[_*].|\[\$(?P<currency>[^\]-]*)[^\]]*\]'
    r"|(?P<code>general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|\[[^\]]*\]|.)",
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[(<>|[<>]=?|=) ?(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
    **{">": operator.gt, ">=": operator.ge, "<>": operator.ne},
}
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|colou?r ?\d+)\]")
_TIME = re.compile(r"\[?([ymdhs])\1*\]?")
_BY_COUNTRY = re.compile(r"\[\$-(F[48]00|x-sys\w+)\]|^mm-dd-yy$", re.IGNORECASE)
_NOT_ENGLISH = re.compile(r"\[\$-(?!\w*09\]|en\b)", re.IGNORECASE)
_PLACES = ("0", "#", "?")
_ANY_LENGTH = Context(prec=1000, rounding=ROUND_HALF_UP)

_AS_TEXT = "To choose what is printed, format the column as text and type it again."
_UNKNOWN = Problem("holds a number in a format that cannot be followed", _AS_TEXT)
_SIGN = Problem("holds a number whose minus sign some spreadsheets hide", _AS_TEXT)
_LOCAL_DATE = Problem("holds a date or time that each country shows its own way", _AS_TEXT)
_FOREIGN_DATE = Problem("holds a date in another language", _AS_TEXT)
_YEARLESS_DATE = Problem(
    "holds a date", "If a fraction or range was meant, format the column as text and type it again."
)


class _Token(NamedTuple):
    code: str  # in lower case, and empty for text that is only printed
    text: str


_Section = Sequence[_Token]


@lru_cache(maxsize=256)
def _sections(code: str) -> tuple[_Section, ...]:
    sections: list[list[_Token]] = [[]]
    for match in _TOKEN.finditer(code[:_MAX_CODE_LENGTH]):
        if match["code"] == ";":
            sections.append([])
        elif not match["code"]:
            sections[-1].append(_Token("", match["quoted"] or match["escaped"] or match[3] or ""))
        elif not _COLOUR.fullmatch(match[0].lower()):
            sections[-1].append(_Token(match[0].lower(), match[0]))
    return tuple(sections)


def text_as_shown(text: str, code: str | None) -> str:
    sections = _sections(code or "General")
    is_for_text = len(sections) > 3 or any(token.code == "@" for token in sections[-1])
    if not is_for_text:
        return text
    shown = "".join(text if token.code == "@" else token.text for token in sections[-1])
    return text if shown == text else shown  # the same object, which may be rich


def number_as_shown(
    value: float, code: str | None, epoch: datetime.datetime
) -> tuple[str, Problem | None]:
    """With a doubt, if a spreadsheet may show something else. `code` is None if it is unknown."""
    exact = Decimal(f"{value:.15g}")
    if code is None or len(code) > _MAX_CODE_LENGTH:
        return f"{exact:f}", _UNKNOWN
    if code == "General":
        return f"{exact:f}", None if abs(value) < 1e15 else _UNKNOWN
    section, is_signed = _section_for(exact, _sections(code))
    try:
        if any(_TIME.fullmatch(token.code) for token in section):
            section = _sections("yyyy-mm-dd")[0] if code == "mm-dd-yy" else section
            return _moment(exact, section, epoch), _doubt_of_date(code, section)
        text = " ".join(_number(abs(exact), section).split())
    except (ValueError, LookupError, ArithmeticError):  # no spreadsheet would accept the code
        return f"{exact:f}", _UNKNOWN
    if not (is_signed and re.search("[1-9]", text.partition("/")[0])):
        return text, None
    return f"-{text}", _SIGN if len(_sections(code)) > 2 and _CONDITION.search(code) else None


def _section_for(value: Decimal, sections: Sequence[_Section]) -> tuple[_Section, bool]:
    """Also whether a minus sign must be added, since a section for negatives brings its own."""
    numeric = [s for s in sections[:3] if not any(token.code == "@" for token in s)]
    for index, section in enumerate(numeric):
        stated = [match for token in section if (match := _CONDITION.fullmatch(token.code))]
        plain = [token for token in section if not _CONDITION.fullmatch(token.code)]
        if stated:
            bound = Decimal(stated[0][2])
            if _COMPARISONS[stated[0][1]](value, bound):
                return plain, value < 0 and not (stated[0][1] in ("<", "<=", "=") and bound <= 0)
        elif index == 0:
            if len(numeric) == 1 or value > 0 or (value == 0 and len(numeric) == 2):
                return plain, value < 0
        elif value < 0 or index == len(numeric) - 1:
            is_rest = any(_CONDITION.fullmatch(token.code) for token in numeric[0])
            return plain, value < 0 and is_rest and index == len(numeric) - 1
    return [_Token("general", "")], value < 0


def _number(size: Decimal, section: _Section) -> str:
    codes = [token.code for token in section]
    if any(code.startswith("[") or code in ("e", "g", "b") for code in codes):
        raise ValueError("other numerals, or another calendar")
    size *= 100 ** codes.count("%")
    if "general" in codes:
        return "".join(f"{size.normalize():f}" if t.code == "general" else t.text for t in section)
    if not set(codes) & set(_PLACES):
        return "".join(token.text for token in section)
    if "/" in codes:
        return _fraction(Fraction(size), section)
    if marks := [n for n, code in enumerate(codes) if code in ("e+", "e-")]:
        return _scientific(size, section[: marks[0]], section[marks[0]], section[marks[0] + 1 :])
    return _decimal(size, section)


def _rounded(size: Decimal, decimals: int) -> Decimal:
    return size.quantize(Decimal(1).scaleb(-decimals), context=_ANY_LENGTH)


def _decimal(size: Decimal, section: _Section) -> str:
    codes = [token.code for token in section]
    places = [n for n, code in enumerate(codes) if code in _PLACES]
    point = codes.index(".") if "." in codes else len(codes)
    commas = [n for n, code in enumerate(codes) if code == "," and n > places[0]]
    grouping = [n for n in commas if any(n < place < point for place in places)]
    decimals = sum(place > point for place in places)
    size = size.scaleb(-3 * (len(commas) - len(grouping)))  # each last comma divides by 1,000
    whole, _, fraction = f"{_rounded(size, decimals):f}".partition(".")
    before = [token for n, token in enumerate(section[:point]) if n not in commas]
    digits = iter(fraction.rstrip("0"))
    after = [
        (next(digits, "0" if code == "0" else ""), True) if code in _PLACES else (text, False)
        for n, (code, text) in enumerate(section)
        if n > point and n not in commas
    ]
    has_point = any(is_digit and text for text, is_digit in after) or not decimals
    mark = "." if has_point and point < len(codes) else ""
    return _whole(int(whole), before, grouped=bool(grouping)) + mark + "".join(t for t, _ in after)


def _whole(number: int, section: _Section, *, grouped: bool = False) -> str:
    """Digits fill the places from the right, and the first place takes all that are left."""
    codes = [token.code for token in section if token.code in _PLACES]
    least = len(codes) - codes.index("0") if "0" in codes else 0
    digits = list(str(number or "").zfill(least))
    if grouped:
        for index in range(len(digits) - 4, -1, -3):
            digits[index] += ","
    parts = [] if codes else digits[::-1]
    for code, text in reversed(section):
        if code in _PLACES:
            codes.pop()
            kept = max(len(digits) - 1, 0) if codes else 0
            text, digits = "".join(digits[kept:]), digits[:kept]
        parts.append(text)
    return "".join(reversed(parts))


def _scientific(size: Decimal, mantissa: _Section, mark: _Token, exponent: _Section) -> str:
    before, _, after = "".join(t.code for t in mantissa if t.code in (*_PLACES, ".")).partition(".")
    step = max(len(before), 1)
    power = size.adjusted() // step * step if size else 0
    if _rounded(size.scaleb(-power), len(after)) >= 10**step:
        power += step
    sign = "-" if power < 0 else mark.code[1].strip("-")
    return (
        _decimal(size.scaleb(-power), mantissa) + mark.text[0] + sign + _whole(abs(power), exponent)
    )


def _fraction(size: Fraction, section: _Section) -> str:
    shape = "".join(token.code[:1] or "t" for token in section)
    found = re.search(r"(?:([#0?][#0?,]*)[t ]+)?[#0?]+/([1-9]\d{0,8}|[#0?]{1,9})", shape)
    if not found:
        raise ValueError("no fraction")
    below = found[2]
    nearest = size.limit_denominator(10 ** len(below) - 1)
    parts = int(below) if below[0] not in _PLACES else nearest.denominator
    count = int(size * parts + Fraction(1, 2))
    whole, rest = divmod(count, parts) if found[1] else (0, count)
    lead = _whole(whole, _sections(found[1])[0], grouped="," in found[1]) if found[1] else ""
    middle = f"{lead} {rest}/{parts}".strip() if rest or not found[1] else lead or "0"
    texts = [token.text for token in section]
    return "".join([*texts[: found.start()], middle, *texts[found.end() :]])


def _doubt_of_date(code: str, section: _Section) -> Problem | None:
    codes = [token.code for token in section]
    if _BY_COUNTRY.search(code):
        return _LOCAL_DATE
    if _NOT_ENGLISH.search(code) and any(each[:3] in ("mmm", "ddd") for each in codes):
        return _FOREIGN_DATE
    letters = {each[:1] for each in codes}
    return _YEARLESS_DATE if "d" in letters and "y" not in letters else None


def _moment(days: Decimal, section: _Section, epoch: datetime.datetime) -> str:
    codes = [token.code for token in section]
    if days < 0 or any(
        c in ("e", "g", "b") or (c[:1] == "[" and not _TIME.match(c)) for c in codes
    ):
        raise ValueError("another calendar")
    seconds = (days * 86400).quantize(Decimal(1).scaleb(-codes.count("0") or -3))
    moment = epoch + datetime.timedelta(seconds=int(seconds))
    is_by_halves = "am/pm" in codes or "a/p" in codes
    units = {n: code.strip("[]") for n, code in enumerate(codes) if _TIME.fullmatch(code)}
    letters = " " + "".join(unit[0] for unit in units.values()) + " "
    half = "AM" if moment.hour < 12 else "PM"
    tenths = iter(f"{seconds:f}".partition(".")[2])
    texts = [
        next(tenths) if code == "0" else {"am/pm": half, "a/p": half[0].lower()}.get(code, text)
        for code, text in section
    ]
    for order, (n, unit) in enumerate(units.items(), 1):
        is_minute = unit in ("m", "mm") and (letters[order - 1] == "h" or letters[order + 1] == "s")
        if codes[n][0] == "[":
            texts[n] = str(int(seconds) // {"h": 3600, "m": 60}.get(unit[0], 1)).zfill(len(unit))
        elif is_minute or unit[0] in "hs":
            hour = (moment.hour % 12 or 12) if is_by_halves else moment.hour
            number = {"h": hour, "m": moment.minute, "s": moment.second}[unit[0]]
            texts[n] = str(number).zfill(min(len(unit), 2))
        else:
            texts[n] = _part_of_date(moment, unit)
    return "".join(texts)


def _part_of_date(moment: datetime.datetime, unit: str) -> str:
    if unit[0] == "y":
        return f"{moment:%y}" if len(unit) < 3 else str(moment.year)
    if len(unit) < 3:
        return str(moment.month if unit[0] == "m" else moment.day).zfill(len(unit))
    name = f"{moment:%B}" if unit[0] == "m" else f"{moment:%A}"
    return name[0] if unit == "mmmmm" else name[:3] if len(unit) == 3 else name
