"""The templates that stand round the markup, and their stylesheet."""

from base64 import b64encode
from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from kitgen.document.words.languages import direction
from kitgen.sources.templates.compiled import TemplateCache
from kitgen.writers.html.context import Shared
from kitgen.writers.html.fonts import font_rules
from kitgen.writers.html.markup import number, xml_safe
from kitgen.writers.html.pictures import rems


def render_template(template: str, **values: object) -> str:
    """A template with its values, which are escaped unless they are `Markup`."""
    return _templates().get_template(f"{template}.jinja").render(values)


def stylesheet(shared: Shared, text: str, fonts: dict[str, bytes] | None = None) -> str:
    """Call this last: it holds the colours and the letters of whatever has been written."""
    medium = shared.medium
    rules = render_template(
        "book.css" if shared.is_epub else "page.css",
        palette=shared.palette,
        corner=number(min(rems(medium.theme.corner, medium), 1)),
        manner=medium.theme.manner,
        is_dressed=bool(medium.theme.pattern),
        large_print=medium.large_print,
        font=_font,
    )
    return rules + font_rules(medium, text, fonts)


def web_page(shared: Shared, title: str, language: str, main: str, contents: str = "") -> bytes:
    """A whole page, from the markup of its content and of any list that leads into that."""
    shapes = shared.pictures.definitions()
    text = f"{title}{contents}{main}{shapes}{shared.medium.labels}"
    return render_template(
        "page.html",
        title=title.strip() or shared.medium.labels.documents,
        language=language,
        labels=shared.medium.labels,
        contents=Markup(contents),
        main=Markup(main),
        shapes=Markup(shapes),
        stylesheet=Markup(stylesheet(shared, text)),
        scrolls='class="scrolls"' in main,
        saves=' data-origin="' in main,
        searches='<form class="search"' in main,
        kit_links=shared.kit_links,
        is_served=shared.medium.is_served,
    ).encode()


@cache
def _font(weight: str) -> Markup:
    """As `Markup`, which is not searched for forbidden characters on every page."""
    file = files("kitgen.data") / "fonts" / f"AtkinsonHyperlegibleNext-{weight}.ttf"
    return Markup(f"data:font/ttf;base64,{b64encode(file.read_bytes()).decode()}")


@cache
def _templates() -> jinja2.Environment:
    folder = files("kitgen.templates")
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text(encoding="utf-8")),
        bytecode_cache=TemplateCache(),
        autoescape=lambda name: ".css" not in (name or ""),
        finalize=lambda value: xml_safe(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters["direction"] = direction
    return environment
