"""What each space of a board holds, from the keys that all its spaces share."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from kitgen.document.board import Contents
from kitgen.document.icons import in_text
from kitgen.document.tree import Drawing, Field, plain_text
from kitgen.pieces.boards.spec import GridSpec
from kitgen.pieces.drawings.icons_in_text import BRACED, icon_in_braces
from kitgen.pieces.scope import Scope
from kitgen.problems import Source, refusal
from kitgen.sources.files import Written
from kitgen.sources.templates.memo import VARIES
from kitgen.sources.templates.numerals import as_numeral

_TEMPLATES = ("text", "spoken", "fill", "token_colour", "icon", "art", "box")


class _RowValue(dict[str, object]):
    """A row of a spreadsheet. It prints and compares as its name, and has its columns."""

    def __str__(self) -> str:
        return as_text(self)

    def __eq__(self, other: object) -> bool:
        return str(self) == other if isinstance(other, str) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def as_text(value: object) -> str:
    """A row of a spreadsheet gives its name, its title or else its first column."""
    if type(value) is int:  # as most are
        return str(value)
    if isinstance(value, Mapping):
        keys = {str(key).casefold(): key for key in value}
        value = value.get(keys.get("name") or keys.get("title") or next(iter(value), None))
    return "" if value is None else " ".join(str(value).split())


class SpaceFiller:
    """Of one board. Spaces of one value share their contents, unless a template reads `space`."""

    def __init__(self, spec: GridSpec, scope: Scope) -> None:
        self._spec, self._scope = spec, scope
        self._has_templates = not spec.model_fields_set.isdisjoint(_TEMPLATES)
        # A box is named for its space, and a translation's colours look into its original.
        self._may_share = not (spec.box or scope.shared.original)
        self._values = {**scope.values, "space": VARIES, "value": None}  # which is in the key

    def contents(
        self, name: str, held: object, token: str, facts: Mapping[str, object]
    ) -> Contents:
        """`facts` are what else its templates may know of the space."""
        spec, scope, value = self._spec, self._scope, as_text(held)
        if not self._has_templates and "{" not in value:
            return _plain(value, token)
        row = _RowValue(held) if isinstance(held, Mapping) else None

        def make() -> Contents:
            space = {**(row or {}), "name": name, "value": value, "token": token, **facts}
            known = {"value": row or as_numeral(value), "space": scope.values.get("space", space)}
            return _rendered(spec, scope.given(**known), name, value, token)

        if row or not self._may_share:
            return make()
        return scope.shared.templates.memo.result((id(spec), value, token), self._values, make)


def _rendered(spec: GridSpec, scope: Scope, name: str, value: str, token: str) -> Contents:
    icon = _icon(spec.icon, scope)
    text = scope.text(spec.text) if spec.text is not None else value
    if not icon:
        icon, text = _without_icon(text, scope, spec.source())
    named, rest = _without_icon(value, scope, spec.source())
    if named:
        value = _listed(plain_text((named,)), rest)
    said = [icon.description] if icon and isinstance(icon.description, str) else []
    if text.casefold() not in (words.casefold() for words in said):
        said.append(text)
    spoken = scope.text(spec.spoken) or _listed(_listed(*said) or value, token)
    return Contents(
        spoken,
        value,
        text,
        token,
        scope.colour(spec.fill),
        scope.colour(spec.token_colour) or "ink",
        icon,
        scope.picture(spec.art),
        _box(spec.box, _listed(name, spoken), scope),
    )


@lru_cache(maxsize=256)  # a thousand boards hold the same few counts
def _plain(value: str, token: str) -> Contents:
    return Contents(_listed(value, token), value, value, token)


def _listed(*words: str) -> str:
    return ", ".join(filter(None, words))


def _icon(template: Written | None, scope: Scope) -> Drawing | None:
    if not template or not (name := scope.text(template)):
        return None
    return in_text(scope.medium.icons.named(name, template.source))


def _without_icon(text: str, scope: Scope, source: Source | None) -> tuple[Drawing | None, str]:
    """The first icon that is named in braces, and the rest of the text."""
    for match in BRACED.finditer(text):
        if icon := icon_in_braces(match[1], scope.medium.icons, source):
            return in_text(icon), " ".join(f"{text[: match.start()]} {text[match.end() :]}".split())
    return None, text


def _box(template: Written | None, words: str, scope: Scope) -> Field | None:
    if not template or not (kind := scope.text(template).casefold()):
        return None
    if kind not in ("tick", "write"):
        hint = "Write tick or write, or a template that gives one of them or nothing."
        raise refusal(f'"{kind}" is not a kind of box', hint, template.source)
    words = words or scope.medium.labels.blank
    field = scope.named_field(Field("", words, words, source=template.source))
    return replace(field, style="checkbox" if kind == "tick" else "box")
