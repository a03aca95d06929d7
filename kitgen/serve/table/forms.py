"""A posted form, as a line of `play`."""

import json
import unicodedata
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import Request

from kitgen.serve.guard import read_body
from kitgen.systems.view import CHOSEN, Form, Input

_MAX_FIELDS = 100


@dataclass(frozen=True)
class Posted:
    """Each `command` field is some words. `set.KEY` adds KEY="text", unless `was.KEY` is the same.

    So two people who save one card overwrite only what each has changed. `seen` names the position
    on which a press was made, and `it` the card or pawn that was chosen.
    """

    words: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def changes(self) -> dict[str, str]:
        return {
            key: _tidy(text)
            for name, text in self.fields.items()
            if (key := name.removeprefix("set.")) != name and text != self.fields.get(f"was.{key}")
        }

    @property
    def line(self) -> str:
        entries = (f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in self.changes.items())
        return " ".join([*self.words, *entries]).strip()

    def clashes(self, form: Form) -> list[Input]:
        """The fields that someone else has since changed too, and to something else."""
        changes = self.changes
        return [
            each
            for each in form.inputs
            if each.key in changes
            and each.text not in (changes[each.key], self.fields.get(f"was.{each.key}", each.text))
        ]


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


async def read_form(request: Request) -> Posted:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind != "application/x-www-form-urlencoded":
        raise HTTPException(415, "Send a URL-encoded form, with the field named command.")
    try:
        text = (await read_body(request)).decode()
        pairs = parse_qsl(text, keep_blank_values=True, errors="strict", max_num_fields=_MAX_FIELDS)
    except ValueError:
        raise HTTPException(400, f"Send UTF-8, in {_MAX_FIELDS} fields at most.") from None
    words, fields = [value for name, value in pairs if name == "command"], dict(pairs)
    if (chosen := fields.get("it")) is not None:
        words = [
            chosen and each.replace(CHOSEN, chosen) if CHOSEN in each else each for each in words
        ]
    return Posted(words, fields)
