"""A game's jinja2 templates: sandboxed, traced to their lines, and with values kept as text."""

import re
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, cast

import jinja2
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context
from markupsafe import Markup

from kitgen.document.geometry.shapes import Picture
from kitgen.problems import Report, Source, counted, refusal, series
from kitgen.sources.elements.placeholders import EMBEDDED, placeholder, protected, restored
from kitgen.sources.elements.reader import Embedded
from kitgen.sources.files import Written, read_text
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.markdown.read import Markdown
from kitgen.sources.spreadsheet.rich_text import RichText
from kitgen.sources.templates.compiled import compiled
from kitgen.sources.templates.errors import Unknown, template_error
from kitgen.sources.templates.memo import Memo
from kitgen.sources.templates.numerals import as_number
from kitgen.sources.templates.sandbox import Sandbox

# Unicode keeps these noncharacters for a program's own use. They bracket "template:line".
_LINE_MARK = re.compile("\ufdd0(\\d+):(\\d+)\ufdd1")
_FILE_NAME = re.compile(r"template (\d+)")
_SPACES = re.compile(r"[\s\ufdd0-\ufdd3]+", re.ASCII)
_OPEN_ADDRESS = re.compile(r"\]\([^\s)]*\Z")
_CARET = re.compile(r"(?<!\S)\^\Z")  # or a value after it would be an Obsidian block's name
_IN_ADDRESS = {  # {{ x }} becomes {{ (x) | _address }}
    "variable_begin": [("variable_begin", "{{"), ("lparen", "(")],
    "variable_end": [("rparen", ")"), ("pipe", "|"), ("name", "_address"), ("variable_end", "}}")],
}
_BRACED = re.compile(r"\{([^\s{}][^{}\n]{0,120})\}")
_ONE_WORD = re.compile(r"[\w-]+")  # which must name an icon, where icons are asked for
ICON_IN_BRACES = "the icon in braces"  # a function of the page, which gives None for mere text
_EMBEDDED = "the embedded nodes"  # no template can spell this name
_TAGS = {"strong": "b", "emphasis": "i", "strike": "s", "subscript": "sub", "superscript": "sup"}
_NUMBER_WORDS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)


class _Marks(Extension):
    """Ends each line of output with its line in the template, and keeps addresses whole."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        index, before = (stream.filename or "").removeprefix("template "), ""
        for token in stream:
            if token.type == "data":
                before = (before + token.value)[-200:]
                *lines, rest = _CARET.sub(placeholder, token.value).split("\n")
                numbered = enumerate(lines, token.lineno)
                marked = "".join(f"{line}\ufdd0{index}:{n}\ufdd1\n" for n, line in numbered)
                yield token._replace(value=marked + rest)
            elif token.type in _IN_ADDRESS and _OPEN_ADDRESS.search(before):
                yield from (Token(token.lineno, *each) for each in _IN_ADDRESS[token.type])
            else:
                yield token


def _of_the_page(context: Context, name: str) -> Any:
    """A macro that is imported has a context of its own, which lacks the page's values."""
    sandbox = cast(Sandbox, context.environment)
    sandbox.memo.names_read.add(name)
    return sandbox.rendering[-1][name]


@jinja2.pass_context
def _as_markdown(context: Context, value: object) -> Markup:
    """A value is text, whatever it holds. Only nodes, pictures and macros' output are not."""
    if isinstance(value, Markup):
        return value
    if isinstance(value, Embedded):
        (embedded := _of_the_page(context, _EMBEDDED)).append(value)
        address = f"{EMBEDDED}{len(embedded) - 1}"
        return Markup(address if isinstance(value, Picture) else f"![]({address})")
    if isinstance(value, RichText):
        return _filtered(context, value)
    return Markup(_escaped(_as_text(value).strip("\n")))


@jinja2.pass_context
def _as_address(context: Context, value: object) -> Markup:
    """A space would end it. One before a quotation mark is a macro's, and opens a title."""
    return Markup(re.sub(r"""(?<=\S) (?![ "']|$)""", placeholder, _as_markdown(context, value)))


class _Filtered(Markup):
    """A filter's result, which keeps what it was made from so that filters work in any order."""

    origin: tuple[object, bool, bool] | None = None  # not once it has been changed


def _filtered(
    context: Context, value: object, *, has_icons: bool = False, is_markdown: bool = False
) -> Markup:
    if isinstance(value, _Filtered) and value.origin:
        value, had_icons, was_markdown = value.origin
        has_icons, is_markdown = has_icons or had_icons, is_markdown or was_markdown

    def words(text: str) -> str:
        if is_markdown:  # its HTML is still text
            return re.sub(r"\\?<", placeholder, _LINE_MARK.sub("", text))
        return text if isinstance(value, Markup) else _escaped(text)

    def with_icons(text: str) -> str:
        parts, start = [], 0
        for match in _BRACED.finditer(text if has_icons else ""):
            function = "icon" if _ONE_WORD.fullmatch(match[1]) else ICON_IN_BRACES
            if icon := _of_the_page(context, function)(match[1]):
                parts += [words(text[start : match.start()]), _as_markdown(context, icon)]
                start = match.end()
        return "".join([*parts, words(text[start:])])

    if isinstance(value, RichText):
        text = "".join(_tagged(with_icons(run), sorted(roles)) for run, roles in value.runs)
    else:
        text = _as_text(value)
        text = with_icons(text if is_markdown or isinstance(value, Markup) else text.strip("\n"))
    result = _Filtered(text)
    result.origin = value, has_icons, is_markdown
    return result


def _escaped(text: str) -> str:
    """A filter may have made the text of a macro's output, which has marks of its own."""
    lines = restored(_LINE_MARK.sub("", text)).split("\n")
    return protected("\n".join(_SPACES.sub(" ", line) for line in lines))


def _tagged(text: str, roles: Iterable[str]) -> str:
    for role in roles:
        text = f"<{_TAGS[role]}>{text}</{_TAGS[role]}>"
    return text


def _as_text(value: object) -> str:
    if callable(value) and not isinstance(value, jinja2.Undefined):
        raise refusal("this prints a function, and not its result", "Put () after its name.")
    return "" if value is None else str(value)


def _bare(expression: str) -> str:
    return expression.strip().removeprefix("{{").removesuffix("}}")


def _in_words(number: int) -> str:
    digits = str(number := as_number(number))
    return _NUMBER_WORDS[number] if 0 <= number < len(_NUMBER_WORDS) else digits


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
    """Renders the templates of one game's folder. `constants` are values that never change."""

    def __init__(
        self, folder: GameFolder, report: Report, constants: Iterable[object] = ()
    ) -> None:
        self.memo = Memo(constants)
        self.folder, self.images = folder, ImageFolder(folder.path, report, folder)
        self._loader = _Loader(folder, report)
        self._markdown = self._environment(
            autoescape=True, finalize=_as_markdown, extensions=[_Marks]
        )
        self._markdown.filters.update(e=_as_markdown, escape=_as_markdown, _address=_as_address)
        self._plain = self._environment(finalize=_as_text)
        self._compiled: dict[tuple[object, str, Source], Any] = {}
        self._source = cache(self._place)
        self._files: dict[str, Written] = {}

    def file(self, name: Written) -> Written:
        if name not in self._files:
            path = self.folder.file(name, name.source)
            self._files[name] = read_text(path, self._loader.report, name.source)
        return self._files[name]

    def markdown(
        self, template: Written, values: Mapping[str, object], breaks: bool = False
    ) -> Markdown:
        embedded: list[Embedded] = []
        with self._explained(template, values):
            output = self._render(self._markdown, template, {**values, _EMBEDDED: embedded})
        last = template.source.below(template.rstrip("\n").count("\n"))
        marks = map(_LINE_MARK.search, output.split("\n"))
        sources = [self._source(int(mark[1]), int(mark[2])) if mark else last for mark in marks]
        if embedded and (loose := re.search(rf"(?<!\(){EMBEDDED}", output)):
            hint = "Write ![what it shows]({{ it }}), or ![]({{ it }}) for decoration."
            place = sources[output.count("\n", 0, loose.start())]
            raise refusal("a drawing has no description", hint, place)
        return Markdown(_LINE_MARK.sub("", output), sources, embedded, self.images, breaks)

    def text(self, template: Written, values: Mapping[str, object]) -> str:
        """One line of plain text."""
        if "{" not in template:
            return " ".join(template.split())
        return self.memo.result(template, values, lambda: self._line(template, values))

    def _line(self, template: Written, values: Mapping[str, object]) -> str:
        with self._explained(template, values):
            return _SPACES.sub(" ", self._render(self._plain, template, values)).strip()

    def value(self, expression: Written, values: Mapping[str, object]) -> object:
        key = None, expression, expression.source
        with self._explained(expression, values):
            if key not in self._compiled:
                bare = _bare(expression)
                self._compiled[key] = self._plain.compile_expression(bare, undefined_to_none=False)
            self._plain.begin()
            result = self._compiled[key](values)
            if isinstance(result, jinja2.Undefined):
                result._fail_with_undefined_error()
            return list(result) if isinstance(result, Iterator | range) else result

    def names(self, expression: Written) -> set[str]:
        """Those that it reads."""
        with self._explained(expression, {}):
            parsed = self._plain.parse(f"{{{{ {_bare(expression)} }}}}")
        return {node.name for node in parsed.find_all(jinja2.nodes.Name)}

    @property
    def work(self) -> int:
        """What the last expression took, in about the time that one item of a list does."""
        return 40 * self._plain.steps + 4 * self._plain.items_made

    def _environment(self, **options: Any) -> Sandbox:
        environment = Sandbox(
            self.memo,
            loader=self._loader,
            undefined=Unknown,
            optimized=False,  # folding constants takes longer than it saves
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            **options,
        )
        environment.filters.update(
            counted=counted,
            series=series,
            in_words=_in_words,
            icons=jinja2.pass_context(partial(_filtered, has_icons=True)),
            markdown=jinja2.pass_context(partial(_filtered, is_markdown=True)),
        )
        return environment

    def _render(self, sandbox: Sandbox, text: Written, values: Mapping[str, object]) -> str:
        key = sandbox, text, text.source
        if key not in self._compiled:
            place = self.folder.path, text.source, sandbox is self._markdown
            code = compiled(sandbox, str(text), place, self._loader.register(text))
            self._compiled[key] = jinja2.Template.from_code(sandbox, code, sandbox.globals)
        sandbox.begin()
        sandbox.rendering.append(values)
        try:
            return sandbox.concat(self._compiled[key].generate(values))
        finally:
            sandbox.rendering.pop()

    def _place(self, template: int, line: int) -> Source:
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
            raise template_error(error, values, place) from None
