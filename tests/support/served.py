"""A real `kitgen serve` or `kitgen preview` on loopback, and requests to it."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import html5lib

from support.forked import Forked

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@contextmanager
def running(*arguments):
    """Gives the process, which must have nothing to complain of when it is stopped."""
    process = Forked(list(map(str, arguments)))
    try:
        yield process
    finally:
        errors = process.stop()
    assert "Traceback" not in errors, errors


@contextmanager
def serving(game, *options, state="state.json"):
    """Gives the process, with each seat's address in `seats`."""
    with running("serve", game, "--state", state, "--port", 0, "--json", *options) as process:
        line = process.stdout.readline()
        assert line, process.stderr.read()
        process.seats = json.loads(line)["seats"]
        yield process


@contextmanager
def requested(address, body=None, headers=None):
    parts = urlsplit(address)
    with closing(HTTPConnection(parts.netloc, timeout=60)) as connection:
        path = parts._replace(scheme="", netloc="").geturl()
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        with connection.getresponse() as response:
            yield response


def get(address, headers=None):
    with requested(address, None, headers) as response:
        return response.status, response.read().decode(errors="replace")


def post(address, command, headers=None):
    return send(address, {"command": command}, headers)


def events(response, kind):
    """The data of each server-sent event of one kind."""
    for line in response:
        if line == f"event: {kind}\n".encode():
            yield json.loads(response.readline().removeprefix(b"data: "))


def state(name="state.json"):
    return json.loads(Path(name).read_bytes())


def form_data(page, command):
    """What a browser sends from a page, for the button or the form of this command."""
    document = html5lib.parse(page, namespaceHTMLElements=False)
    (form,) = (f for f in document.iter("form") if f.find(f".//*[@value='{command}']") is not None)
    fields = {each.get("name"): each.get("value") for each in form.iter("input")}
    return fields | {"command": command}


def send(address, data, headers=None):
    with requested(address, urlencode(data), FORM | (headers or {})) as response:
        return response.status, response.read().decode()
