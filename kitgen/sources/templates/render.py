"""A game's jinja2 templates: sandboxed, traced to their lines, and with values kept as text."""

import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

import jinja2
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context
from jinja2.utils import missing
from markupsafe import Markup

from kitgen.document.shapes import Picture
from kitgen.problems import KitError, Report, Source, counted, refusal, series, suggest
from kitgen.sources.files import Written, read_text
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.markdown import Embedded, Markdown
from kitgen.sources.templates.sandbox import Sandbox

# Unicode keeps these noncharacters for a program's own use. They bracket "template:line".
_LINE_MARK = re.compile("\ufdd0(\\d+):(\\d+)\ufdd1")
_FILE_NAME = re.compile(r"template (\d+)")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_BREAKS = re.compile(r"[\s\ufdd0\ufdd1]+", re.ASCII)
_ICON = re.compile(r"\{([\w-]+)\}")
_EMBEDDED = "the embedded nodes"  # no template can spell this name
_NUMBER_WORDS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)


class _LineMarks(Extension):
    """Ends each line of output with the line of the template that it came from."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        index = (stream.filename or "").removeprefix("template ")
        for token in stream:
            if token.type == "data":
                *lines, rest = token.value.split("\n")
                marked = (
                    f"{s}\ufdd0{index}:{n}\ufdd1\n" for n, s in enumerate(lines, token.lineno)
                )
                token = Token(token.lineno, "data", "".join(marked) + rest)
            yield token


class _UnknownNameError(jinja2.UndefinedError):
    def __init__(self, name: str, owner: object, message: str) -> None:
        super().__init__(message)
        self.name, self.owner = name, owner


class _Unknown(jinja2.StrictUndefined):
    """Fails with the name that was asked for, and the object that lacks it."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        if not self._undefined_hint and isinstance(name := self._undefined_name, str):
            self._undefined_exception = cast(
                Any, partial(_UnknownNameError, name, self._undefined_obj)
            )


@jinja2.pass_context
def _as_markdown(context: Context, value: object) -> Markup:
    """A value is text, whatever it holds. Only nodes, pictures and macros' output are not."""
    if isinstance(value, Markup):
        return value
    if isinstance(value, Embedded):
        embedded = context[_EMBEDDED]
        embedded.append(value)
        address = f"kitgen:{len(embedded) - 1}"
        return Markup(address if isinstance(value, Picture) else f"![]({address})")
    lines = _as_text(value).strip("\n").split("\n")
    escaped = (_PUNCTUATION.sub(r"\\\g<0>", _BREAKS.sub(" ", line)) for line in lines)
    return Markup("<br>".join(escaped))


@jinja2.pass_context
def _with_icons(context: Context, value: object) -> Markup:
    """Turns each `{name}` into that icon."""
    if isinstance(value, Markup):
        return Markup(_ICON.sub(lambda m: _as_markdown(context, context["icon"](m[1])), str(value)))
    parts = _ICON.split(_as_text(value))
    items = (context["icon"](part) if n % 2 else part for n, part in enumerate(parts))
    return Markup("".join(_as_markdown(context, item) for item in items))


def _marked_up(value: object) -> Markup:
    """Lets a value's Markdown take effect. Its HTML is still text."""
    return Markup(_LINE_MARK.sub("", _as_text(value)).replace("<", "\\<"))


def _as_text(value: object) -> str:
    if callable(value) and not isinstance(value, jinja2.Undefined):
        raise refusal("this prints a function, and not its result", "Put () after its name.")
    return "" if value is None else str(value)


def _in_words(number: int) -> str:
    return _NUMBER_WORDS[number] if 0 <= number < len(_NUMBER_WORDS) else str(number)


@dataclass(eq=False)
class _Loader(jinja2.BaseLoader):
    """Knows every template by number, so that a mark or a traceback leads back to its source."""

    folder: GameFolder
    report: Report
    texts: list[Written] = field(default_factory=list)

    def register(self, text: Written) -> str:
        self.texts.append(text)
        return f"template {len(self.texts) - 1}"

    def get_source(self, environment: object, template: str) -> tuple[str, str, None]:
        text = read_text(self.folder.file(template, None), self.report)
        return text, self.register(text), None


class Templates:
    """Renders the templates of one game's folder."""

    def __init__(self, folder: GameFolder, report: Report) -> None:
        self.folder, self.images = folder, ImageFolder(folder.path, report, folder)
        self._loader = _Loader(folder, report)
        self._markdown = self._environment(
            autoescape=True, finalize=_as_markdown, extensions=[_LineMarks]
        )
        self._plain = self._environment(finalize=_as_text)
        self._compiled: dict[tuple[object, str, Source], Any] = {}
        self._files: dict[str, Written] = {}

    def file(self, name: Written) -> Written:
        if name not in self._files:
            path = self._loader.folder.file(name, name.source)
            self._files[name] = read_text(path, self._loader.report, name.source)
        return self._files[name]

    def markdown(self, template: Written, values: Mapping[str, object]) -> Markdown:
        embedded: list[Embedded] = []
        with self._explained(template, values):
            output = self._render(self._markdown, template, {**values, _EMBEDDED: embedded})
        if embedded and (
            loose := re.search(r"(?<!\()kitgen:\d.*?\ufdd0(\d+):(\d+)|(?<!\()kitgen:\d", output)
        ):
            place = self._source(int(loose[1]), int(loose[2])) if loose[1] else template.source
            hint = "Write ![what it shows]({{ it }}), or ![]({{ it }}) for decoration."
            raise refusal("a drawing has no description", hint, place)
        last = template.source.below(template.rstrip("\n").count("\n"))
        marks = map(_LINE_MARK.search, output.split("\n"))
        sources = [self._source(int(mark[1]), int(mark[2])) if mark else last for mark in marks]
        return Markdown(_LINE_MARK.sub("", output), sources, embedded, self.images)

    def text(self, template: Written, values: Mapping[str, object]) -> str:
        """One line of plain text."""
        if "{" not in template:
            return " ".join(template.split())
        with self._explained(template, values):
            return _BREAKS.sub(" ", self._render(self._plain, template, values)).strip()

    def value(self, expression: Written, values: Mapping[str, object]) -> object:
        key = None, expression, expression.source
        with self._explained(expression, values):
            if key not in self._compiled:
                bare = expression.strip().removeprefix("{{").removesuffix("}}")
                self._compiled[key] = self._plain.compile_expression(bare, undefined_to_none=False)
            self._plain.begin()
            result = self._compiled[key](values)
            if isinstance(result, jinja2.Undefined):
                result._fail_with_undefined_error()
            return list(result) if isinstance(result, Iterator | range) else result

    def _environment(self, **options: Any) -> Sandbox:
        environment = Sandbox(
            loader=self._loader,
            undefined=_Unknown,
            optimized=False,  # folding constants takes longer than it saves
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            **options,
        )
        filters: dict[str, Callable[..., str]] = {"counted": counted, "series": series}
        environment.filters.update(
            filters, in_words=_in_words, icons=_with_icons, markdown=_marked_up
        )
        return environment

    def _render(self, sandbox: Sandbox, text: Written, values: Mapping[str, object]) -> str:
        key = sandbox, text, text.source
        if key not in self._compiled:
            code = sandbox.compile(str(text), filename=self._loader.register(text))
            self._compiled[key] = jinja2.Template.from_code(sandbox, code, sandbox.globals)
        sandbox.begin()
        return sandbox.concat(self._compiled[key].generate(values))

    def _source(self, template: int, line: int) -> Source:
        return self._loader.texts[template].source.below(line - 1)

    @contextmanager
    def _explained(self, template: Written, values: Mapping[str, object]) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # A template can cause any error that Python has.
            place = template.source
            for frame in traceback.extract_tb(error.__traceback__):
                if match := _FILE_NAME.fullmatch(frame.filename):
                    place = self._source(int(match[1]), frame.lineno or 1)
            raise _template_error(error, values, place) from None


def _template_error(error: Exception, values: Mapping[str, object], place: Source) -> KitError:
    if isinstance(error, KitError):
        return KitError(*(problem.at(problem.source or place) for problem in error.problems))
    if isinstance(error, _UnknownNameError):
        owner = values if error.owner is missing else error.owner
        names = owner if isinstance(owner, Mapping) else (n for n in dir(owner) if n[0] != "_")
        what = f'"{error.name}" is not a known name'
        return refusal(what, suggest(error.name, map(str, names)), place)
    message = getattr(error, "message", None) or str(error)
    what = f"this template fails: {message.rstrip('.')}"
    return refusal(what, "Mend the {{ }} or {% %} here.", place)
