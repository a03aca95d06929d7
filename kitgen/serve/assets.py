"""The templates, scripts, styles and fonts of served pages."""

from importlib.resources import files

import jinja2
from starlette.exceptions import HTTPException
from starlette.responses import Response

from kitgen.document.fonts import HEADING
from kitgen.document.geometry.contrast import is_dark
from kitgen.document.theme import Theme
from kitgen.writers.fonts.subsets import web_font
from kitgen.writers.html.colours import legible
from kitgen.writers.html.palette import Palette

_FOLDER = files("kitgen.templates") / "serve"
_KINDS = {"css": "text/css", "js": "text/javascript"}
_FONTS = {f"{w.lower()}.ttf": f"AtkinsonHyperlegibleNext-{w}.ttf" for w in ("Regular", "Bold")}
# Players' names are typed later, so a served heading face keeps the European alphabets.
_LETTERS = "".join(map(chr, (*range(0x20, 0x500), *range(0x2010, 0x2027))))

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(str(_FOLDER)),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters["kind"] = lambda value: type(value).__name__


def render_template(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{name}.jinja").render(values)


def asset(name: str, theme: Theme) -> Response:
    if name == "theme.css":
        css = "".join(_colour_scheme(Palette(theme), dark=dark) for dark in (False, True))
        looks = render_template("looks.css", theme=theme, has_face=HEADING in theme.fonts)
        return Response(css + looks, media_type="text/css")
    if name == "heading.font" and (family := theme.fonts.get(HEADING)):
        content, media_type = web_font(family.regular, _LETTERS)
        return Response(content, media_type=media_type)
    if name in _FONTS:
        font = (files("kitgen.data") / "fonts" / _FONTS[name]).read_bytes()
        return Response(font, media_type="font/ttf", headers={"Cache-Control": "max-age=86400"})
    kind = _KINDS.get(name.rpartition(".")[2])
    if not kind or name not in (file.name for file in _FOLDER.iterdir()):
        raise HTTPException(404)
    return Response((_FOLDER / name).read_bytes(), media_type=kind)


def colour_classes(theme: Theme) -> dict[str, str]:
    return {name: f"colour-{slot}" for name, slot in Palette(theme).slots.items()}


def _colour_scheme(palette: Palette, *, dark: bool) -> str:
    """The page's colours for a light or a dark device. Each of the theme's can be text."""
    page = palette.scheme(dark=dark)[":root"]
    own = {
        slot: legible(legible(page[f"theme-{slot}"], page["tint"]), page["paper"])
        for slot in palette.slots.values()
    }
    mode = "dark" if is_dark(page["paper"]) else "light"
    return render_template("theme.css", dark=dark, mode=mode, page=page, own=own) + "\n"
