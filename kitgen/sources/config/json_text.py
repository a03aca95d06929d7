"""JSON objects from a file: one a line, spread over many lines, or in a list."""

import json
import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from kitgen.problems import KitError, Source, blaming, refusal
from kitgen.sources.config.yaml_text import (
    MAX_DEPTH,
    MAX_VALUES,
    WrittenMap,
    parse_yaml,
    too_deep,
    too_many_values,
)
from kitgen.sources.files import Written, unfenced

_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")
_SPACE = re.compile(r"\s*")
_STRUCTURE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{},]')


class JsonObject(Struct, frozen=True):
    data: dict[str, Any]
    text: Written

    def source(self, path: Sequence[str | int] = ()) -> Source:
        """Where a value is, or else the nearest thing that holds it."""
        place = self.text.source
        if "\n" not in self.text:
            return place
        try:  # JSON is YAML, and the YAML reader keeps lines.
            node = parse_yaml(Written(self.text.replace("\t", " "), place))
        except KitError:
            return place
        for step in path:
            if isinstance(node, WrittenMap) and isinstance(step, str) and step in node:
                place, node = node.source_of(step), node[step]
            elif isinstance(node, list) and isinstance(step, int) and step < len(node):
                node = node[step]
                place = getattr(node, "source", place)
        return place


def parse_objects(text: Written) -> list[JsonObject]:
    text = unfenced(text)
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_number)
    objects: list[JsonObject] = []
    end, place = 0, text.source
    while (start := end + len(_BETWEEN_OBJECTS.match(text, end)[0])) < len(text):  # type: ignore[index]
        place = place.below(text.count("\n", end, start))
        try:
            with blaming(place):
                data, end = decoder.raw_decode(text, start)
            json.dumps(data, ensure_ascii=False).encode()  # fails on half a surrogate pair
        except json.JSONDecodeError as error:
            raise _syntax_error(error, text) from None
        except (ValueError, RecursionError):
            what = "this JSON is nested too deeply, or holds an impossible number or character"
            raise refusal(what, "Start again from a file that kitgen wrote.", place) from None
        if not isinstance(data, dict):
            raise refusal("this is not a JSON object", "Start it with {.", place)
        objects.append(JsonObject(data, Written(text[start:end], place)))
        place = place.below(text.count("\n", start, end))
    return objects


def parse_json_values(text: Written) -> list[object]:
    """As YAML is read: every scalar is the text that was typed, and a mapping knows its line."""
    places = iter(_places_of_objects(text))

    def mapping(pairs: list[tuple[str, object]]) -> WrittenMap:
        with blaming(place := next(places)):
            return WrittenMap(place, _without_repeats(pairs).items())

    decoder = json.JSONDecoder(
        object_pairs_hook=mapping, parse_float=str, parse_int=str, parse_constant=str, strict=False
    )
    values, end = [], 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            value, end = decoder.raw_decode(text, space.end())
            values.append(value)
            if len(values) > MAX_VALUES:
                raise too_many_values(Source(text.source.file))
        json.dumps(values, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise _syntax_error(error, text) from None
    except UnicodeError:
        what = "this JSON holds half of a character, such as \\ud83d alone"
        raise refusal(what, "Delete it, or type the character.", Source(text.source.file)) from None
    return values


def _places_of_objects(text: Written) -> list[Source]:
    """Where each starts, in the order in which they end. `json` tells a hook no position."""
    places, unclosed = [], []
    line = counted_to = values = 0
    for index, token in enumerate(_STRUCTURE.finditer(text)):
        mark = text[token.start()]
        if mark in "[{":
            line += text.count("\n", counted_to, token.start())
            counted_to = token.start()
            unclosed.append(text.source.below(line))
        elif mark in "]}" and unclosed:
            start = unclosed.pop()
            if mark == "}":
                places.append(start)
        if len(unclosed) > MAX_DEPTH:
            raise too_deep(unclosed[-1])
        values += mark in ",[{"
        if values > MAX_VALUES or index > 4 * MAX_VALUES:
            raise too_many_values(Source(text.source.file))
    return places


def _syntax_error(error: json.JSONDecodeError, text: Written) -> KitError:
    hint = "Look for a missing or spare comma, a curly quote or a comment."
    what = f"this is not valid JSON at column {error.colno} ({error.msg})"
    return refusal(what, hint, text.source.below(error.lineno - 1))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    mapping = {}
    for key, value in pairs:
        if key in mapping:
            raise refusal(f'"{key}" is given twice', "Keep one.")
        mapping[key] = value
    return mapping


def _number(text: str) -> float:
    """JSON has one kind of number, and some tools write 2 as 2.0."""
    return int(float(text)) if float(text).is_integer() else float(text)
