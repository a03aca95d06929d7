"""The templates, scripts, styles and fonts of served pages."""

from functools import cache
from importlib.resources import files

import jinja2
from starlette.exceptions import HTTPException
from starlette.responses import Response

from kitgen.document.contrast import is_dark
from kitgen.document.medium import Theme
from kitgen.writers.html.colours import legible
from kitgen.writers.html.palette import Palette

_FOLDER = files("kitgen.templates") / "serve"
_KINDS = {"css": "text/css", "js": "text/javascript"}
_FONTS = {f"{w.lower()}.ttf": f"AtkinsonHyperlegibleNext-{w}.ttf" for w in ("Regular", "Bold")}


def render_template(name: str, **values: object) -> str:
    return _templates().get_template(f"{name}.jinja").render(values)


def asset(name: str, theme: Theme) -> Response:
    if name == "theme.css":
        return Response(render_template(name, schemes=_schemes(theme)), media_type="text/css")
    if name in _FONTS:
        font = (files("kitgen.data") / "fonts" / _FONTS[name]).read_bytes()
        return Response(font, media_type="font/ttf", headers={"Cache-Control": "max-age=86400"})
    kind = _KINDS.get(name.rpartition(".")[2])
    if not kind or name not in (file.name for file in _FOLDER.iterdir()):
        raise HTTPException(404)
    return Response((_FOLDER / name).read_bytes(), media_type=kind)


def colour_classes(theme: Theme) -> dict[str, str]:
    return {name: f"colour-{slot}" for name, slot in Palette(theme).slots.items()}


def _schemes(theme: Theme) -> list[dict[str, object]]:
    """The page's colours for a light and for a dark device. Each of the theme's can be text."""
    palette, schemes = Palette(theme), list[dict[str, object]]()
    for dark in False, True:
        page = palette.scheme(dark=dark)[":root"]
        own = {
            slot: legible(legible(page[f"theme-{slot}"], page["tint"]), page["paper"])
            for slot in palette.slots.values()
        }
        mode = "dark" if is_dark(page["paper"]) else "light"
        schemes.append({"dark": dark, "mode": mode, "page": page, "own": own})
    return schemes


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (_FOLDER / name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["kind"] = lambda value: type(value).__name__
    return environment
