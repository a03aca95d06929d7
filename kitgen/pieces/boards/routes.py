"""How each kind of link looks."""

from collections.abc import Iterable

from kitgen.document.board import Route
from kitgen.pieces.boards.spec import GridSpec
from kitgen.pieces.scope import Scope
from kitgen.problems import Problem


def routes_named(names: Iterable[str], spec: GridSpec, scope: Scope) -> dict[str, Route]:
    """By name. One that has no look of its own is told from the rest by its name, on its line."""
    looks = {name.casefold(): look for name, look in spec.routes.items()}
    routes = {}
    for name in names:
        if look := looks.get(name.casefold() or "otherwise"):
            colour = scope.colour(look.colour) or "ink"
            routes[name] = Route(name, scope.text(look.words), look.line, colour)
        else:
            routes[name] = Route(name, name)
    for name, look in spec.routes.items():
        if name.casefold() not in (used.casefold() or "otherwise" for used in routes):
            how = f'write a link as "Place ({name})"' if spec.places else 'name it under "links"'
            what = f'no link takes the route "{name}"'
            scope.report.add(Problem(what, f"Remove it, or {how}.", look.source(), warning=True))
    return routes
