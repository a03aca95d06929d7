"""Rules that are numbered a., (iv) or 2.1, as Pandoc and rules lawyers write them.

Each such marker gives way to a plain one of the same width, so that CommonMark finds the list
and its nesting. The item then gets the author's marker back.
"""

import re
from collections.abc import Iterator, Mapping

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from kitgen.sources.elements.markers import MARKER, Marker, readings

_ITEM = re.compile(rf"(?P<indent>[ \t>]*+)(?P<marker>{MARKER}|#\.)(?P<gap>[ \t]+)\S")
_PLAIN = re.compile(r"\d+[.)]")


def plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.before("block", "subrules", _disguise)
    parser.core.ruler.before("inline", "subrule_markers", _restore)


def _disguise(state: StateCore) -> None:
    lines = state.src.split("\n")
    items = {n: item for n, line in enumerate(lines) if (item := _ITEM.match(line))}
    markers = dict(_in_sequence(items))
    for _ in range(3):
        if not markers:
            return
        text, tokens = "\n".join(_disguised(lines, items, markers)), list[Token]()
        state.md.block.parse(text, state.md, {"brew": state.env.get("brew")}, tokens)
        starts = {t.map[0] for t in tokens if t.type == "list_item_open" and t.map}
        if starts >= markers.keys():
            state.src, state.env["markers"] = text, markers
            return
        markers = {n: marker for n, marker in markers.items() if n in starts}  # the rest are code


def _in_sequence(items: Mapping[int, re.Match[str]]) -> Iterator[tuple[int, str]]:
    """A line that opens with "A. Smith" or "2.5 times" has no neighbour, and is no item."""
    seen = {reading for item in items.values() for reading in readings(item["marker"])}
    numbers = {reading.numbers for reading in seen if reading.numerals == "1"}

    def belongs(marker: Marker, item: re.Match[str]) -> bool:
        if marker.moved(1) in seen or marker.moved(-1) in seen:
            return True
        is_set_off = bool(item["indent"]) or len(item["gap"]) > 1
        return marker.numbers[-1] == 1 and (is_set_off or marker.numbers[:-1] in numbers)

    for line, item in items.items():
        written = item["marker"]
        if not _PLAIN.fullmatch(written) and (
            written == "#." or any(belongs(marker, item) for marker in readings(written))
        ):
            yield line, written


def _disguised(
    lines: list[str], items: Mapping[int, re.Match[str]], markers: Mapping[int, str]
) -> list[str]:
    lines, delimiter = list(lines), "."
    for line, item in items.items():
        if line in markers:
            plain = f"1{delimiter}".zfill(min(len(markers[line]), 10))
            lines[line] = item["indent"] + plain + lines[line][item.end("marker") :]
        elif _PLAIN.fullmatch(item["marker"]):
            delimiter = item["marker"][-1]  # a change of delimiter would end the list
    return lines


def _restore(state: StateCore) -> None:
    markers = state.env.get("markers", {})
    for token in state.tokens:
        if token.type == "list_item_open" and token.info and token.map:
            token.attrs["marker"] = markers.get(token.map[0], f"{int(token.info)}.")
