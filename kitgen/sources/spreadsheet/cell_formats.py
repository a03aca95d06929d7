"""A workbook's values as a spreadsheet shows them, under the common cell formats."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from openpyxl.utils.escape import unescape

_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
_TOKEN = re.compile(
    rf"{_LITERAL.pattern}|(General|[#0?][#0?,./ ]*(?<! )\d*|\.[#0]+)", re.IGNORECASE
)
_DATE_TOKEN = re.compile(rf"{_LITERAL.pattern}|(AM/PM|y+|m+|d+|h+|s+)", re.IGNORECASE)
_BY_LOCALE = ("mm-dd-yy", "m/d/yy h:mm")  # each computer shows these its own way
_ANY_LENGTH = Context(prec=400, rounding=ROUND_HALF_UP)


def as_shown(value: object, formats: str) -> str:
    if isinstance(value, str):
        text = unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return re.sub(r"\r\n?", "\n", text)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, formats)
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date(1900, 1, 1), value)
    if isinstance(value, datetime.datetime):
        return _moment(value, formats.split(";")[0])
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        clock = f"{minutes // 60}:{minutes % 60:02}" if "h" in formats.lower() else str(minutes)
        return f"{clock}:{seconds:02}" if "s" in formats.lower() else clock
    return str(value)


def _literal(token: re.Match[str]) -> str:
    return token[1] or token[2] or token[3] or ""


def _number(value: float, formats: str) -> str:
    """A format that is not understood gives the number in full."""
    exact, sections = Decimal(f"{value:.15g}"), formats.split(";")
    index = 1 if value < 0 and len(sections) > 1 else 2 if not value and len(sections) > 2 else 0
    pattern = sections[index]
    syntax = _LITERAL.sub("", pattern)
    places = sum(bool(token[4]) for token in _TOKEN.finditer(pattern))
    if places > 1 or "@" in syntax or re.search(r"\[[<>=]", formats):
        return f"{exact:f}"
    size = (abs(exact) * 100 if "%" in syntax else abs(exact)).normalize()
    text = _TOKEN.sub(lambda t: _digits(size, t[4]) if t[4] else _literal(t), pattern)
    return f"-{text.strip()}" if value < 0 and index == 0 else text.strip()


def _digits(size: Decimal, pattern: str) -> str:
    if "/" in pattern:
        return _fraction(Fraction(size), pattern)
    match = re.fullmatch(r"([#0?,]*(?<!,))(?:\.([#0?]{0,30}))?", pattern)
    if not match:
        return f"{size:f}"
    integer, decimals = match.groups("")
    rounded = size.quantize(Decimal(1).scaleb(-len(decimals)), context=_ANY_LENGTH)
    digits, _, fraction = format(rounded, ",f" if "," in integer else "f").partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    return digits.zfill(integer.count("0")) + (f".{fraction}" if fraction else "")


def _fraction(size: Fraction, pattern: str) -> str:
    above, _, below = pattern.partition("/")
    if re.fullmatch(r"[1-9]\d*", below):
        parts = int(below)
    else:
        parts = size.limit_denominator(10 ** max(len(below), 1) - 1).denominator
    count = round(size * parts)
    whole, rest = divmod(count, parts) if " " in above else (0, count)
    return f"{whole or ''} {rest}/{parts}".strip() if rest else str(whole)


def _moment(moment: datetime.datetime, pattern: str) -> str:
    if pattern in _BY_LOCALE or "F800" in pattern:
        return moment.isoformat(" ", "minutes").removesuffix(" 00:00")
    hour = (moment.hour % 12 or 12) if "am/pm" in pattern.lower() else moment.hour
    numbers = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    names = {"m": f"{moment:%B}", "d": f"{moment:%A}"}

    def part(token: re.Match[str]) -> str:
        if not token[4]:
            return _literal(token)
        code = token[4].lower()
        around = pattern[: token.start()].lower(), pattern[token.end() :].lower()
        if code == "am/pm":
            return "AM" if moment.hour < 12 else "PM"
        if code[0] == "y":
            return str(moment.year)[-2 if len(code) < 3 else 0 :]
        if code[0] == "m" and (re.search(r"h\W*$", around[0]) or re.match(r"\W*s", around[1])):
            return str(moment.minute).zfill(len(code))
        if code[0] in names and len(code) > 2:
            return names[code[0]][: 3 if len(code) == 3 else None]
        return str(numbers[code[0]]).zfill(len(code))

    return _DATE_TOKEN.sub(part, pattern)
