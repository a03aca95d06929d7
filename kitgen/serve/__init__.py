"""A web server on the user's own computer, for a game at the table and for a preview."""

from importlib.util import find_spec

from kitgen.problems import refusal, to_install


def require_extra(*also: str) -> None:
    if missing := [
        name for name in ("starlette", "uvicorn", "ifaddr", *also) if find_spec(name) is None
    ]:
        hint = to_install(*missing)
        raise refusal("this command needs the extra named serve", hint)
