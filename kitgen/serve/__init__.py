"""A web server on the user's own computer, for a game at the table and for a preview."""

from importlib.util import find_spec

from kitgen.problems import refusal


def require_extra(extra: str, *packages: str) -> None:
    if missing := [name for name in packages if find_spec(name) is None]:
        hint = f"To add it, run: pip install {' '.join(missing)}"
        raise refusal(f"this command needs the extra named {extra}", hint)
