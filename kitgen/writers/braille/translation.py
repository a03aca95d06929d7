"""Print to Braille ASCII, with a stand-in and a warning for each character that a table lacks."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from kitgen.problems import Problem, Report, Source, refusal
from kitgen.writers.braille.louis import BLANK_CELL, translate
from kitgen.writers.linear.passages import BULLET

# The 64 six-dot cells, in the order of Unicode's braille patterns.
BRAILLE_ASCII = " A1B'K2L@CIF/MSP\"E3H9O6R^DJG>NTQ,*5<-U8V.%[$+X!&;:4\\0Z7(_?W]#Y)="
_TO_ASCII = {ord(BLANK_CELL) + dots: cell for dots, cell in enumerate(BRAILLE_ASCII)}
_SIX_DOT = frozenset(map(chr, _TO_ASCII)) | {" "}
_UNASSIGNED = "\u0378"  # shows what a table does with a character that it lacks
_ESCAPE_LENGTH = len(r"'\x0378'")
_MAX_NAMED = 8
_SAMPLE = "Aa 1."
_LOOK_ALIKES = {
    **dict.fromkeys(f"{BULLET}\u2010\u2011\u2013\u2212\u05be", "-"),
    **dict.fromkeys("’\u2018\u201a\u05f3", "'"),
    **dict.fromkeys("“”„«»\u05f4", '"'),
    "—": "--",
    "\u0964": ".",
}
# NFC takes these Devanagari and Bengali letters apart, and a table may know only the whole ones.
_WITH_NUKTA = {
    unicodedata.normalize("NFC", letter): letter
    for letter in map(chr, (*range(0x958, 0x960), 0x9DC, 0x9DD, 0x9DF))
}
_LETTER_AND_NUKTA = re.compile("|".join(_WITH_NUKTA))
_DIGIT = re.compile(r"[^\D0-9]")
_THOUSANDS_SPACE = re.compile(r"(?<=\d)[\u2009\u202f](?=\d{3}(?!\d))")
_HYPHEN_CELL = "\u2824"  # dots 3 and 6. The Italian table of liblouis 3.24 has no hyphen.


def check_table(table: str) -> None:
    if not _SIX_DOT.issuperset(translate([_SAMPLE], table)[_SAMPLE]):
        what = f'the braille table "{table}" does not give six-dot braille, which is all BRF holds'
        raise refusal(what, "Choose a literary table, such as en-ueb-g2.ctb.")


def to_braille(texts: Mapping[str, Source | None], table: str, report: Report) -> dict[str, str]:
    """Each text in Braille ASCII. `texts` gives the line that each comes from."""
    composed = {text: _composed(text) for text in texts}
    stand_ins = _stand_ins(set().union(*composed.values()), table)
    _warn({composed[text]: source for text, source in texts.items()}, stand_ins, table, report)
    swaps = str.maketrans(stand_ins)
    safe = {text: composed[text].translate(swaps) for text in texts}
    cells = translate(safe.values(), table)
    return {text: _ascii(cells[safe[text]], text, table, texts[text]) for text in texts}


def lacks_most_letters(texts: Mapping[str, Iterable[str]]) -> bool:
    """Whether most letters would be written by their codes. `texts` gives each table's."""
    letters = {
        table: Counter(filter(str.isalpha, _composed("".join(some))))
        for table, some in texts.items()
    }
    half = sum(counts.total() for counts in letters.values()) / 2
    if sum(n for counts in letters.values() for c, n in counts.items() if not c.isascii()) <= half:
        return False  # without the cost of running liblouis
    coded = (
        counts[letter]
        for table, counts in letters.items()
        for letter, stand_in in _stand_ins(set(counts), table).items()
        if stand_in == _name(letter)
    )
    return sum(coded) > half


def page_numbers(last: int, table: str) -> list[str]:
    """The numbers from 1, which not every braille code writes alike."""
    cells = translate(map(str, range(1, last + 1)), table)
    return [_ascii(braille, number, table, None) for number, braille in cells.items()]


def _composed(text: str) -> str:
    """Every script's digits have the same cells, but a table may give only 0 to 9 a number sign."""
    text = _DIGIT.sub(lambda digit: str(int(digit[0])), unicodedata.normalize("NFC", text))
    text = _THOUSANDS_SPACE.sub("", text)
    return _LETTER_AND_NUKTA.sub(lambda pair: _WITH_NUKTA[pair[0]], text)


def _ascii(braille: str, text: str, table: str, source: Source | None) -> str:
    if not _SIX_DOT.issuperset(braille):
        what = f'the braille table "{table}" cannot write "{text[:40]}" in six dots'
        raise refusal(what, "Reword it, or choose another table.", source)
    return braille.translate(_TO_ASCII)


def _stand_ins(characters: set[str], table: str) -> dict[str, str]:
    """What to write for each character that the table lacks."""
    spaces = {c: " " for c in characters if c.isspace() and c != " "}
    unseen = {c: "" for c in characters if _is_invisible(c)}
    seen = characters - {" ", BLANK_CELL, *spaces, *unseen}
    plain = {c: _LOOK_ALIKES.get(c) or _plainer(c) for c in seen}
    small = {c: c.lower() for c in seen}
    probed = seen.union(*plain.values(), *small.values(), "-", _UNASSIGNED)
    probes = translate(sorted(probed), table)
    lacking = {c for c in probes if c != " " and _lacks(c, probes[c], probes[_UNASSIGNED])}
    hyphen, unusable = _HYPHEN_CELL if "-" in lacking else "-", lacking - {"-"}

    def stand_in(character: str) -> str:
        usable = filter(unusable.isdisjoint, (small[character], plain[character]))
        return next(usable, _name(character)).replace("-", hyphen)

    named = {c: stand_in(c) for c in seen & lacking}
    return spaces | unseen | named


def _plainer(character: str) -> str:
    """A power or a fraction is kept from running into the number before it."""
    kind = unicodedata.decomposition(character).partition(" ")[0]
    before = {"<super>": "^", "<fraction>": " "}.get(kind, "")
    return before + unicodedata.normalize("NFKD", character)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def _lacks(character: str, braille: str, unassigned: str) -> bool:
    """Tables give an escape, a sign of their own (often their question mark), or a blank."""
    if not braille.strip(f" {BLANK_CELL}") or not _SIX_DOT.issuperset(braille):
        return True
    if len(unassigned) >= _ESCAPE_LENGTH:
        return len(braille) >= _ESCAPE_LENGTH and braille[:2] == unassigned[:2]
    return braille == unassigned and not character.isascii()


def _name(character: str) -> str:
    is_symbol = unicodedata.category(character)[0] in "SP"
    name = unicodedata.name(character, "").lower() if is_symbol else ""
    return f"({name or f'U+{ord(character):04X}'})"


def _reads_alike(character: str, stand_in: str) -> bool:
    alike = character, character.lower(), _LOOK_ALIKES.get(character)
    return stand_in.replace(_HYPHEN_CELL, "-") in alike


def _warn(
    texts: Mapping[str, Source | None], stand_ins: Mapping[str, str], table: str, report: Report
) -> None:
    """Each character is reported once, where it is first used."""
    untold = {c for c, new in stand_ins.items() if new.strip() and not _reads_alike(c, new)}
    found: dict[Source | None, list[str]] = defaultdict(list)
    for text, source in texts.items():
        if here := untold.intersection(text):
            found[source] += sorted(here)
            untold -= here
    for source, characters in found.items():
        named = [f'"{c}", written as "{stand_ins[c]}"' for c in characters]
        if len(named) > _MAX_NAMED:
            named[_MAX_NAMED:] = [f"and {len(named) - _MAX_NAMED} more"]
        what = f'the braille table "{table}" lacks {"; ".join(named)}'
        report.add(Problem(what, "Use words instead, or another table.", source, warning=True))
