"""YAML, read so that every value keeps its line and stays as it was typed.

YAML's own guesses at types turn `No` into false and `010` into 8. Here every scalar is text, and
the model that reads it decides what it means.
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from kitgen.problems import KitError, Report, Source, refusal
from kitgen.sources.files import Written, read_text, unfenced

MAX_VALUES = 200_000
MAX_DEPTH = 50
_MERGE, _NULL = "tag:yaml.org,2002:merge", "tag:yaml.org,2002:null"


class WrittenMap(dict[str, object]):
    """A mapping that remembers where it starts, and which keys its reader allows."""

    allowed: tuple[str, ...] = ()

    def __init__(self, source: Source, items: Iterable[tuple[str, object]] = ()) -> None:
        super().__init__(items)
        self.source = source

    def source_of(self, key: str) -> Source:
        return next((k.source for k in self if k == key and isinstance(k, Written)), self.source)


class WrittenList(list[object]):
    def __init__(self, source: Source, items: Iterable[object] = ()) -> None:
        super().__init__(items)
        self.source = source


def as_written(mapping: Mapping[str, object], source: Source) -> WrittenMap:
    """A plain mapping, as though all of it were written at one place."""
    result = WrittenMap(source)
    for key, item in mapping.items():
        result[Written(key, source)] = as_written(item, source) if isinstance(item, dict) else item
    return result


def read_yaml(path: Path, report: Report, named_at: Source | None = None) -> object:
    return parse_yaml(unfenced(read_text(path, report, named_at)))


def parse_yaml(text: Written) -> object:
    """Nested `WrittenMap`, `WrittenList`, `Written` and None."""
    documents = _composed(text)
    if len(documents) > 1:
        place = text.source.below(documents[1].start_mark.line)
        raise refusal("a second YAML document starts here", 'Remove the "---" above it.', place)
    return _Reader(text).value(documents[0], 0) if documents else None


def parse_yaml_documents(text: Written) -> list[object]:
    reader = _Reader(text)
    return [reader.value(document, 0) for document in _composed(text)]


def too_many_values(source: Source) -> KitError:
    what = f"the file holds more than the limit of {MAX_VALUES:,} values"
    return refusal(what, "Split it, or save its records as CSV.", source)


def too_deep(source: Source) -> KitError:
    what = f"this is nested more than the limit of {MAX_DEPTH} deep"
    return refusal(what, "Flatten these values.", source)


def _check_size(events: Iterable[yaml.Event], start: Source) -> None:
    """Before any node is built, since nodes take a hundred times the room of their text."""
    depth = values = 0
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent) and (depth := depth + 1) > MAX_DEPTH:
            raise too_deep(start.below(event.start_mark.line if event.start_mark else 0))
        if isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        elif (values := values + 1) > 2 * MAX_VALUES:  # each may have a key
            raise too_many_values(Source(start.file))


def _composed(text: Written) -> list[yaml.Node]:
    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        _check_size(yaml.parse(str(text), loader), text.source)
        return [node for node in yaml.compose_all(str(text), loader) if node.value != ""]
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text) from None
    except (yaml.YAMLError, UnicodeError):
        lines = text.split("\n")
        line = next((n for n, s in enumerate(lines) if not s.expandtabs().isprintable()), 0)
        what = "this line holds a control character"
        raise refusal(what, "Delete it, or type the line again.", text.source.below(line)) from None


def _syntax_error(error: yaml.MarkedYAMLError, text: Written) -> Exception:
    lines = text.split("\n")
    unclosed = any(word in (error.context or "") for word in ("flow", "quoted", "simple key"))
    mark = error.context_mark if unclosed else error.problem_mark
    index = min(mark.line if mark else 0, len(lines) - 1)
    indentation = lines[index][: len(lines[index]) - len(lines[index].lstrip())]
    # YAML reads on past such a key, and fails on the next line.
    for at in range(max(index - 1, 0), index + 1):
        if re.match(r"[\w -]+:[\xa0\u202f\u3000]", lines[at]):
            what = "the space after this colon is a no-break or wide one"
            return refusal(what, "Type a plain space.", text.source.below(at))
    if "nesting depth" in (error.problem or ""):
        return too_deep(text.source.below(index))
    if indentation.strip(" "):
        hint = "Indent with plain spaces, not tabs or no-break spaces."
    elif "simple key" in (error.context or ""):
        hint = "Write each entry as key: value, with a space after the colon."
    elif unclosed:
        hint = "Close the bracket or quote that opens here."
    else:
        hint = "Check the indentation, and put quotes round text that holds a colon or a brace."
    return refusal(f"this is not valid YAML ({error.problem})", hint, text.source.below(index))


class _Reader:
    def __init__(self, text: Written) -> None:
        self._start, self._lines = text.source, text.split("\n")
        self._values = 0

    def value(self, node: yaml.Node, depth: int) -> object:
        source = self._start.below(node.start_mark.line)
        self._values += 1
        if self._values > MAX_VALUES or depth > MAX_DEPTH:
            what = f"the file expands to over {MAX_VALUES:,} values, or into itself"
            raise refusal(what, "Use fewer aliases, or split it.", source)
        if node.tag.startswith("!") or "python/" in node.tag:
            raise refusal(f"{node.tag} is a YAML tag", "Remove it, or quote the text.", source)
        if isinstance(node, yaml.SequenceNode):
            return WrittenList(source, [self.value(item, depth + 1) for item in node.value])
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, source, depth + 1)
        if node.tag == _NULL:
            return None
        is_block = isinstance(node, yaml.ScalarNode) and node.style in ("|", ">")
        return Written(node.value, source.below(is_block))

    def _refuse_hidden_value(self, key: Written, end: Any) -> None:
        line = "".join(self._lines[end.line : end.line + 1])
        comment = re.match(r"\s*:\s+(#.*)", line[end.column :])
        if comment and (key == "text" or re.match(r"#[0-9a-fA-F]{6}\b|#+ *\{\{", comment[1])):
            what = f'YAML takes all from the # for a comment, so "{key}" is empty'
            raise refusal(what, "Put quotes round it.", key.source)

    def _mapping(self, node: yaml.MappingNode, source: Source, depth: int) -> WrittenMap:
        mapping = WrittenMap(source)
        inherited: list[object] = []
        for key_node, value_node in node.value:
            place = self._start.below(key_node.start_mark.line)
            if not isinstance(key_node, yaml.ScalarNode):
                hint = 'Put quotes round text that starts with a brace: "{{ name }}".'
                raise refusal("YAML takes this for a mapping inside a key", hint, place)
            key, value = Written(key_node.value, place), self.value(value_node, depth)
            if value is None:
                self._refuse_hidden_value(key, key_node.end_mark)
            if key_node.tag == _MERGE:
                inherited += value if isinstance(value, list) else [value]
            elif key in mapping:
                first = mapping.source_of(key)
                raise refusal(f'"{key}" is given twice, first at {first}', "Keep one.", place)
            else:
                mapping[key] = value
        for parent in inherited:
            if not isinstance(parent, dict):
                raise refusal('"<<" merges only mappings', "Point it at a mapping.", source)
            mapping.update({key: value for key, value in parent.items() if key not in mapping})
        return mapping
