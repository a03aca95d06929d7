"""Jinja's sandbox keeps a template from Python. This also keeps it from running on and on."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from functools import wraps
from typing import Any, cast

from jinja2 import nodes
from jinja2.runtime import Context, markup_join, str_join
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer
from markupsafe import Markup

from kitgen.problems import InvalidValueError
from kitgen.sources.elements.placeholders import protected
from kitgen.sources.templates.memo import Memo
from kitgen.sources.templates.numerals import Numeral, as_number, as_numeral, tidied
from kitgen.sources.templates.printed import Typed, made_of, unwatched

MAX_STEPS = 200_000
MAX_TEXT_LENGTH = 5_000_000
_MAX_PADDING = 10_000
_PADDING_FILTERS = ("center", "indent", "batch", "slice", "wordwrap", "round", "tojson")
_GROWING_FILTERS = ("join", "replace", "format")
_PADDING_METHODS = ("ljust", "rjust", "center", "zfill", "expandtabs", "to_bytes")
_WIDE_FORMAT = re.compile(r"[%{][^%{}a-z]*(\d{5}|\*|:\{)")


def _too_much(what: str) -> InvalidValueError:
    return InvalidValueError(f"this template {what}", "Make it simpler, or split it.")


def _refuse_size(size: float) -> None:
    if size > MAX_TEXT_LENGTH:
        raise _too_much(f"makes a text or list of over {MAX_TEXT_LENGTH:,} items")


def _size(value: object, depth: int = 0) -> int:
    """Roughly how long a value is when printed."""
    if not isinstance(value, list | tuple | dict):
        return len(value) if isinstance(value, Sized) else 1
    total = 0
    for item in value.values() if isinstance(value, dict) else value:
        total += 2 if type(item) is int else _size(item, depth + 1) + 1
        _refuse_size(float("inf") if depth > 20 else total)
    return total


def _refuse_growth(name: str, arguments: Iterable[object]) -> None:
    values = list(arguments)
    values[1:] = map(as_number, values[1:])
    if name in _PADDING_FILTERS or name in _PADDING_METHODS:
        widest = max((abs(value) for value in values[1:] if isinstance(value, int)), default=1)
        _refuse_size(widest * MAX_TEXT_LENGTH / _MAX_PADDING)
    elif name == "format" and _WIDE_FORMAT.search(str(values[0])):
        _refuse_size(float("inf"))
    elif name in _GROWING_FILTERS:
        sizes = sorted(map(_size, values))
        _refuse_size(sizes[-1] * max(sizes[-2:-1], default=1) / 10)


def _passing_on(function: Callable[..., object]) -> Callable[..., object]:
    @wraps(function)
    def passed(*arguments: object, **named: object) -> object:
        return made_of(function(*map(unwatched, arguments), **named), *arguments)

    return passed


def _through(name: str, node: nodes.Node) -> nodes.Expr:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)


class _TypedSigns(NodeTransformer):
    """Tells the author's signs from a value's. What a function is given stays plain."""

    def visit(self, node: nodes.Node, *rest: Any, **named: Any) -> Any:
        if isinstance(node, nodes.Const) and isinstance(text := node.value, str):
            return _through("_typed", node) if protected(text) != text else node
        return node if isinstance(node, nodes.Call) else self.generic_visit(node)


class _NotingContext(Context):
    def resolve_or_missing(self, key: str) -> Any:
        cast(Sandbox, self.environment).memo.names_read.add(key)
        return super().resolve_or_missing(key)


class Sandbox(ImmutableSandboxedEnvironment):
    """Counts the turns of loops and the calls of one rendering, and limits what they build."""

    intercepted_binops = frozenset(["*", "**", "+", "%"])
    context_class = _NotingContext

    def __init__(self, memo: Memo, **options: Any) -> None:
        super().__init__(**options)
        self.memo = memo
        self.steps = self.items_made = 0
        self.rendering: list[Mapping[str, object]] = []  # the values of each open template
        # None of these repeats from one build to the next, or has a bound on its output.
        del self.filters["random"], self.filters["pprint"], self.globals["lipsum"]
        self.filters.update({name: _passing_on(each) for name, each in self.filters.items()})
        self.tests["number"] = lambda value: isinstance(as_number(value), int | float)
        self.filters.update(_counted=self._counted, _sized=self._sized)
        self.filters.update(_joined=self._joined, _typed=Typed)
        for name in (*_PADDING_FILTERS, *_GROWING_FILTERS):
            self.filters[name] = self._guarded(name, self.filters[name])

    def begin(self) -> None:
        self.steps = self.items_made = 0

    def getattr(self, obj: Any, attribute: str) -> Any:
        """A column named "values" or "items" wins over the dictionary's method."""
        if isinstance(obj, dict) and attribute in obj:
            return as_numeral(obj[attribute])
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if not isinstance(obj, dict):
            return made_of(super().getitem(obj, argument), obj, argument)
        if isinstance(argument, Numeral) and argument not in obj and argument.number in obj:
            argument = argument.number
        return made_of(as_numeral(super().getitem(obj, argument)), argument)

    def concat(self, parts: Iterable[str]) -> str:
        kept, length = [], 0
        for part in parts:
            kept.append(part)
            _refuse_size(length := length + len(part))
        return "".join(kept)

    def call(self, context: Context, function: Any, /, *arguments: Any, **named: Any) -> Any:
        self._step()
        method = getattr(function, "__wrapped__", function)
        if isinstance(owner := getattr(method, "__self__", None), str | int):
            _refuse_growth(method.__name__, (owner, *arguments))
        result = super().call(context, function, *arguments, **named)
        self.items_made += len(result) if isinstance(result, range | list) else 0
        return made_of(result, *arguments) if isinstance(result, range) else made_of(result, owner)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator != "+" and (isinstance(left, Numeral) or isinstance(right, Numeral)):
            is_format = operator == "%" and isinstance(as_number(left), str)
            if not is_format:
                return tidied(self.call_binop(context, operator, as_number(left), as_number(right)))
        numbers = [abs(side) for side in (left, right) if isinstance(side, int)]
        if len(numbers) == 2 and operator in ("*", "**"):
            bits = left.bit_length() * numbers[1] if operator == "**" else max(numbers).bit_length()
            _refuse_size(bits * 1000)
        elif operator == "*" and numbers:
            _refuse_size(numbers[0] * max(_size(left), _size(right)))
        elif operator == "%" and isinstance(left, str):
            _refuse_growth("format", (left, right))
        elif operator == "+":
            left, right = self._mixed([left, right])
        result = super().call_binop(context, operator, unwatched(left), unwatched(right))
        return made_of(self._sized(result), left, right)

    def _generate(self, source: nodes.Template, *rest: Any, **named: Any) -> str:
        for found in list(source.find_all((nodes.For, nodes.Assign, nodes.Concat))):
            if isinstance(found, nodes.For):
                found.iter = _through("_counted", found.iter)
            elif isinstance(found, nodes.Assign):
                found.node = _through("_sized", found.node)
            elif isinstance(found, nodes.Concat):
                found.nodes = [_through("_joined", nodes.List(found.nodes))]
        if self.autoescape:
            _TypedSigns().visit(source)
        source.set_environment(self)
        return super()._generate(source, *rest, **named)

    def _step(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise _too_much(f"takes over {MAX_STEPS:,} steps")

    def _counted(self, items: Iterable[object]) -> Iterator[object]:
        for item in items:
            self._step()
            yield item

    def _sized(self, value: object) -> object:
        _refuse_size(size := _size(value))
        self._step(size // 1000)
        return value

    def _joined(self, parts: list[object]) -> str:
        join = markup_join if self.autoescape else str_join
        return join(self._mixed([self._sized(p) if unwatched(p) is p else str(p) for p in parts]))

    def _mixed(self, parts: Sequence[Any]) -> list[Any]:
        """A value stays text when it is joined to Markdown, such as a macro's."""
        if not (self.autoescape and any(isinstance(part, Markup) for part in parts)):
            return list(parts)
        return [
            protected(str(p)) if isinstance(p, str) and not isinstance(p, Markup | Typed) else p
            for p in parts
        ]

    def _guarded(self, name: str, function: Callable[..., object]) -> Callable[..., object]:
        @wraps(function)
        def guarded(*arguments: object, **named: object) -> object:
            listed = [list(a) if isinstance(a, Iterator) else a for a in arguments]
            _refuse_growth(name, (*listed, *named.values()))
            if name == "join" and isinstance(items := listed[1], list | tuple):
                listed[1] = self._mixed(items)
            elif name == "replace":
                listed[3:] = self._mixed([listed[1], *listed[3:]])[1:]
            elif name == "format" and isinstance(listed[0], Markup):
                listed = self._mixed(listed)
            return function(*listed, **named)

        return guarded
