"""The Unicode bidirectional algorithm (UAX 9), whose rules are cited by number.

No library for Python gives the levels, which are needed to reorder a line after it is broken.
Each class is one letter here, so that most rules are one substitution.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

_LETTERS = {
    **{"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "ET": "%", "CS": ","},
    **{"NSM": "'", "BN": "x", "B": "\t", "S": "\t", "WS": " ", "ON": "n", "": "L"},
    **{"LRE": "e", "RLE": "E", "LRO": "o", "RLO": "O", "PDF": "p"},
    **{"LRI": "i", "RLI": "I", "FSI": "f", "PDI": "P"},
}
_REMOVED, _ISOLATES = "xeEoOp", "iIf"
_MAX_DEPTH, _MAX_OPEN_BRACKETS = 125, 63
_BRACKETS = (
    "()[]{}\u0f3a\u0f3b\u0f3c\u0f3d\u169b\u169c\u2045\u2046\u207d\u207e\u208d\u208e\u2308\u2309"
    "\u230a\u230b\u27c5\u27c6\u298d\u2990\u298f\u298e\u29d8\u29d9\u29da\u29db\u29fc\u29fd"
    "\uff08\uff09\uff3b\uff3d\uff5b\uff5d\uff5f\uff60\uff62\uff63"
) + "".join(
    chr(code)
    for first, last in (
        *((0x2768, 0x2775), (0x27E6, 0x27EF), (0x2983, 0x298C), (0x2991, 0x2998)),
        *((0x2E22, 0x2E29), (0x2E55, 0x2E5C), (0x3008, 0x3011), (0x3014, 0x301B), (0xFE59, 0xFE5E)),
    )
    for code in range(first, last + 1)
)
_CLOSER_OF = dict(zip(_BRACKETS[::2], _BRACKETS[1::2], strict=True))

_BRACKET = re.compile(f"[{re.escape(_BRACKETS)}]")
_AS_STRONG = str.maketrans("12", "RR")
_AS_NEUTRAL = str.maketrans("+%,\t iIfP", "n" * 9)
_RISES = bytes.maketrans(b"LR12", b"\0\1\2\2"), bytes.maketrans(b"LR12", b"\1\0\1\1")

# Quick to look for. A text with none of these, in a left-to-right paragraph, is all of level 0.
MAY_RUN_LEFTWARDS = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


class _Classes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = _LETTERS[unicodedata.bidirectional(chr(code))]
        return self[code]


_CLASSES = _Classes()


def base_level(text: str, *, right_to_left: bool) -> int:
    """The document's direction, unless all the text's letters run the other way."""
    classes = text.translate(_CLASSES)
    rightwards, leftwards = "L" in classes, "R" in classes or "A" in classes
    return int(right_to_left if rightwards == leftwards else leftwards)


def levels_of(text: str, base: int) -> bytes:
    """For each character of a paragraph. Those of an odd level run right to left."""
    classes = text.translate(_CLASSES)
    if re.search("[xeEoOpiIfP]", classes):
        return _with_controls(text, classes, base)
    return _resolved(text, classes, base, "LR"[base], "LR"[base])


def level_runs(text: str, levels: bytes, base: int) -> list[tuple[int, int, int]]:
    """The start, end and level of each run of a line, in reading order."""
    on_line = bytearray(levels)
    backwards = text.translate(_CLASSES)[::-1]
    for blank in re.finditer("(?:^|\t)[ \txeEoOpiIfP]*", backwards):  # L1
        on_line[len(text) - blank.end() : len(text) - blank.start()] = [base] * len(blank[0])
    return [(*run.span(), run[0][0]) for run in re.finditer(rb"(?s)(.)\1*", on_line)]


def visual_order(levels: Sequence[int]) -> list[int]:
    """L2: the indices of some runs, from left to right."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        start = 0
        for is_reversed, run in groupby(each >= level for each in levels):
            end = start + len(list(run))
            if is_reversed:
                order[start:end] = reversed(order[start:end])
            start = end
    return order


def _with_controls(text: str, classes: str, base: int) -> bytes:
    closers = _matching_isolates(classes)
    embedding, overridden = _explicit_levels(classes, base, closers)
    kept = [index for index, letter in enumerate(classes) if letter not in _REMOVED]  # X9
    around = [base, *(embedding[index] for index in kept), base]
    levels = bytearray(len(text))
    for sequence in _isolating_runs(kept, embedding, closers):  # X10
        indices = [kept[place] for place in sequence]
        level = embedding[indices[0]]
        after = base if classes[indices[-1]] in _ISOLATES else around[sequence[-1] + 2]
        start, end = ("LR"[max(level, other) % 2] for other in (around[sequence[0]], after))
        characters, letters = ("".join(each[i] for i in indices) for each in (text, overridden))
        resolved = _resolved(characters, letters, level, start, end)
        for index, each in zip(indices, resolved, strict=True):
            levels[index] = each
    for index, letter in enumerate(classes):
        if letter in _REMOVED:  # so that a joiner stays in its word
            levels[index] = levels[index - 1] if index else base
    return bytes(levels)


def _matching_isolates(classes: str) -> dict[int, int]:
    """BD9: where each isolate that is closed ends."""
    closers, opened = {}, []
    for found in re.finditer("[iIfP]", classes):
        if found[0] != "P":
            opened.append(found.start())
        elif opened:
            closers[opened.pop()] = found.start()
    return closers


def _starts_leftwards(classes: str, index: int, closers: dict[int, int]) -> bool:
    """P2 and P3, of the isolate that opens at an index."""
    index += 1
    while index < len(classes) and classes[index] not in "LRAP":
        index = closers.get(index, len(classes)) + 1 if classes[index] in _ISOLATES else index + 1
    return classes[index : index + 1] in ("R", "A")


def _explicit_levels(classes: str, base: int, closers: dict[int, int]) -> tuple[list[int], str]:
    """X1 to X8: each character's embedding level, and its class once overridden."""
    stack = _Embeddings(base)
    levels, overridden = [], []
    for index, letter in enumerate(classes):
        if letter in "pP":
            stack.close(is_isolate=letter == "P")
        level, override, _ = stack.open[-1]
        levels.append(level)
        overridden.append(override or letter)
        if letter == "f":
            stack.push("I" if _starts_leftwards(classes, index, closers) else "i")
        elif letter in "eEoOiI":
            stack.push(letter)
    return levels, "".join(overridden)


class _Embeddings:
    def __init__(self, base: int) -> None:
        self.open = [(base, "", False)]  # a level, its override, and whether it is an isolate
        self._isolates = self._excess_isolates = self._excess_embeddings = 0

    def push(self, control: str) -> None:
        level, is_isolate = self.open[-1][0], control in "iI"
        level = (level + 1) | 1 if control.isupper() else (level + 2) & ~1
        if level <= _MAX_DEPTH and not (self._excess_isolates or self._excess_embeddings):
            self.open.append((level, {"o": "L", "O": "R"}.get(control, ""), is_isolate))
            self._isolates += is_isolate
        elif is_isolate:
            self._excess_isolates += 1
        elif not self._excess_isolates:
            self._excess_embeddings += 1

    def close(self, *, is_isolate: bool) -> None:
        if self._excess_isolates:
            self._excess_isolates -= is_isolate
        elif is_isolate:
            if self._isolates:
                self._excess_embeddings, self._isolates = 0, self._isolates - 1
                while not self.open.pop()[2]:
                    pass
        elif self._excess_embeddings:
            self._excess_embeddings -= 1
        elif len(self.open) > 1 and not self.open[-1][2]:
            self.open.pop()


def _isolating_runs(
    kept: list[int], embedding: list[int], closers: dict[int, int]
) -> list[list[int]]:
    """BD13: runs of one level, joined across isolates, as places in `kept`."""
    sequences: list[list[int]] = []
    waiting: dict[int, list[int]] = {}
    for _, group in groupby(range(len(kept)), lambda place: embedding[kept[place]]):
        run = list(group)
        sequence = waiting.pop(kept[run[0]], [])
        if not sequence:
            sequences.append(sequence)
        sequence += run
        if kept[run[-1]] in closers:
            waiting[closers[kept[run[-1]]]] = sequence
    return sequences


def _resolved(text: str, classes: str, level: int, start: str, end: str) -> bytes:
    """The levels of one isolating run sequence, which lies between two strong classes."""
    own = "LR"[level % 2]
    letters = _with_brackets(text, classes, _weak_resolved(start + classes), own) + end
    strong = letters.translate(_AS_STRONG)

    def neutral(run: re.Match[str]) -> str:  # N1 and N2
        before, after = strong[run.start() - 1], strong[run.end()]
        return (before if before == after else own) * len(run[0])

    rises = re.sub("n+", neutral, letters)[1:-1].encode().translate(_RISES[level % 2])  # I1, I2
    return rises.translate(bytes(range(level, level + 3)).ljust(256))


def _weak_resolved(letters: str) -> str:
    """W1 to W7. The first letter is the strong class that comes before the text."""
    if "'" in letters:  # a mark that takes an isolate's class ends up neutral, as W1 asks
        letters = re.sub("[^']'+", lambda m: m[0][0] * len(m[0]), letters)
    if "1" in letters:
        letters = re.sub("A[^LRA1]*+1[^LRA]*", lambda m: m[0].replace("1", "2"), letters)
    letters = re.sub("2,(?=2)", "22", letters.replace("A", "R"))
    if "1" in letters:
        letters = re.sub("1[+,](?=1)", "11", letters)
        letters = re.sub("[%1]{2,}", lambda m: "1" * len(m[0]) if "1" in m[0] else m[0], letters)
        letters = re.sub("L[^R]*", lambda m: m[0].replace("1", "L"), letters)
    return letters.translate(_AS_NEUTRAL)


def _with_brackets(text: str, classes: str, letters: str, own: str) -> str:
    """N0. `letters` is one ahead of the text, as in `_weak_resolved`."""
    pairs = sorted(_bracket_pairs(text, letters))
    if not pairs:
        return letters
    resolved, strong = bytearray(letters.encode()), letters.translate(_AS_STRONG)
    other = "R" if own == "L" else "L"
    before, seen = "", 0  # the last strong class before `seen`, so that no stretch is read twice
    for opener, closer in pairs:
        before = (before + resolved[seen : opener + 1].decode()).rstrip("n")[-1]
        before, seen = before.translate(_AS_STRONG), opener + 1
        inside = strong[opener + 2 : closer + 1]
        if own in inside or other in inside:
            for index in (opener, closer):
                end = index + 1
                while classes[end : end + 1] == "'":
                    end += 1
                direction = own if own in inside else before
                resolved[index + 1 : end + 1] = direction.encode() * (end - index)
    return resolved.decode()


def _bracket_pairs(text: str, letters: str) -> Iterator[tuple[int, int]]:
    """BD16."""
    wanted: list[str] = []
    opened: list[int] = []
    for found in _BRACKET.finditer(text.replace("\u2329", "\u3008").replace("\u232a", "\u3009")):
        if letters[found.start() + 1] != "n":
            continue
        if found[0] in _CLOSER_OF:
            if len(opened) == _MAX_OPEN_BRACKETS:
                return
            wanted.append(_CLOSER_OF[found[0]])
            opened.append(found.start())
        elif found[0] in wanted:
            depth = len(wanted) - 1 - wanted[::-1].index(found[0])
            yield opened[depth], found.start()
            del wanted[depth:], opened[depth:]
