"""A posted form, as a line of `play`."""

import json
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import Request

from kitgen.serve.guard import read_body

_MAX_FIELDS = 100


@dataclass(frozen=True)
class Posted:
    """Each `command` field is some words. `set.KEY` adds KEY="text", unless `was.KEY` is the same.

    So two people who save one card overwrite only what each has changed.
    """

    words: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def line(self) -> str:
        entries = (
            f"{key}={json.dumps(' '.join(text.split()), ensure_ascii=False)}"
            for name, text in self.fields.items()
            if (key := name.removeprefix("set.")) != name and text != self.fields.get(f"was.{key}")
        )
        return " ".join([*self.words, *entries]).strip()


async def read_form(request: Request) -> Posted:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind != "application/x-www-form-urlencoded":
        raise HTTPException(415, "Send a URL-encoded form, with the field named command.")
    try:
        text = (await read_body(request)).decode()
        pairs = parse_qsl(text, keep_blank_values=True, errors="strict", max_num_fields=_MAX_FIELDS)
    except ValueError:
        raise HTTPException(400, f"Send UTF-8, in {_MAX_FIELDS} fields at most.") from None
    return Posted([value for name, value in pairs if name == "command"], dict(pairs))
