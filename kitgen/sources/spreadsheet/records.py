"""JSON or YAML as a table: a list of records, a mapping of them, or named groups of either."""

from collections.abc import Iterator, Sequence

from kitgen.problems import Problem, Report, Source, refusal, series, suggest
from kitgen.sources.spreadsheet.column_names import role_of
from kitgen.sources.spreadsheet.header import is_sentence
from kitgen.sources.spreadsheet.rows import ALL_SHEETS, RawRow, filled, within_limits

_MAX_NAMES_LISTED = 6
_MIN_PAIRS = 4


def split_records(
    data: object, start: Source, wanted: Sequence[str], report: Report
) -> tuple[RawRow | None, list[RawRow]]:
    """The header, unless the file is a plain list of rows, and the rows."""
    if not isinstance(data, dict | list):
        hint = 'Write a list of records, such as [{"name": "Rope", "text": "Climb down."}].'
        raise refusal("this holds no list of records", hint, start)
    if isinstance(data, list) and all(isinstance(row, list) for row in data):
        rows = (RawRow(_place(row, start), filled(enumerate(map(_text, row)))) for row in data)
        return None, within_limits(row for row in rows if row.cells)
    groups = _groups(data, start, wanted, report) if isinstance(data, dict) else {"": data}
    columns: dict[str, int] = {}

    def lines() -> Iterator[RawRow]:
        for name, group in groups.items():
            for place, fields in _records(group, name if len(groups) > 1 else "", start):
                given = ((key, text) for key, text in fields.items() if text.strip())
                if cells := filled((columns.setdefault(k, len(columns)), t) for k, t in given):
                    yield RawRow(place, cells)

    body = within_limits(lines())
    return RawRow(_place(data, start), dict(enumerate(columns))), body


def _place(value: object, otherwise: Source) -> Source:
    return getattr(value, "source", otherwise)


def _groups(
    data: dict[str, object], start: Source, wanted: Sequence[str], report: Report
) -> dict[str, object]:
    """What holds the records, without the version, author and such that stand beside it."""
    if wanted and list(wanted) != [ALL_SHEETS]:
        for name in wanted:
            if name not in data:
                raise refusal(f'there is no list named "{name}"', suggest(name, data), start)
        return {name: data[name] for name in wanted}
    groups = {key: value for key, value in data.items() if _holds_records(value)}
    singles = {k: v for k, v in data.items() if isinstance(v, dict) and k not in groups}
    if not wanted:
        groups = {k: v for k, v in groups.items() if role_of(k) == "deck"} or groups
    if len(singles) > len(groups) and not any(role_of(key) == "deck" for key in groups):
        kept = {k: v for k, v in data.items() if isinstance(v, dict) or not _text(v)}
        groups, used = {"": kept}, set(kept)
    elif _is_record(data) and not groups and any(role_of(key) == "text" for key in data):
        return {"": [data]}
    else:
        groups = groups or {k: v for k, v in data.items() if isinstance(v, list)} or {"": data}
        used = set(data if "" in groups else groups)
    if unused := [f'"{key}"' for key in data if key not in used and data[key]]:
        what = f"what stands beside the records was left out: {series(unused[:_MAX_NAMES_LISTED])}"
        hint = "To read a list among them, name it with --sheet."
        report.add(Problem(what, hint, start, warning=True))
    return groups


def _is_record(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    plain = {
        k: v
        for k, v in value.items()
        if (role_of(k) or v not in (None, "", {}, [])) and not _holds_records(v, loosely=True)
    }
    if any(role_of(key) for key, item in plain.items() if not isinstance(item, list)):
        return True
    sentences = (is_sentence(f"{_text(v)}.") for v in plain.values())
    are_pairs = len(plain) >= _MIN_PAIRS and all(sentences)
    return bool(plain) and not are_pairs


def _holds_records(value: object, *, loosely: bool = False) -> bool:
    if isinstance(value, list):
        return any(isinstance(item, dict) for item in value)
    return isinstance(value, dict) and bool(value) and (loosely or not _is_record(value))


def _records(holder: object, group: str, start: Source) -> Iterator[tuple[Source, dict[str, str]]]:
    """A mapping's key names the record under it, or else the group."""
    items: list[tuple[str, object]] = []
    if isinstance(holder, dict):
        items = list(holder.items())
    elif isinstance(holder, list):
        items = [("", item) for item in holder]
    for key, item in items:
        place, fields = _place(key, _place(item, start)), {}
        if isinstance(item, dict) and _is_record(item):
            fields = dict(_fields(item))
        elif isinstance(item, dict | list) and (_text(item) or _has_names(item)):
            yield from _records(item, key or group, place)
            continue
        elif item is not None:
            fields = {"text": _text(item)}
        elif not key:
            continue
        if key:
            has_title = any(role_of(name) == "title" for name in fields)
            fields = {"id" if has_title else "name": key, **fields}
        if group:
            fields.setdefault("group", group)
        yield place, fields


def _has_names(blank: object) -> bool:
    """With no values, its keys are those of a card's fields, or else the names of cards."""
    return isinstance(blank, dict) and bool(blank) and not any(map(role_of, blank))


def _fields(record: dict[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    """`stats: {attack: 2}` is the column "stats attack". A `cost` stays one, whatever its parts."""
    for key, value in record.items():
        if isinstance(value, dict) and not role_of(key):
            yield from _fields(value, f"{prefix}{key} ")
        else:
            yield f"{prefix}{key}", _text(value)


def _text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {text}" for key, item in value.items() if (text := _text(item)))
    if isinstance(value, list):
        texts = [text for item in value if (text := _text(item))]
        are_long = any(is_sentence(text) or ", " in text or text[-1] == "." for text in texts)
        return ("\n" if are_long else ", ").join(texts)
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
