"""Getting in: past other connections, from a network, by a QR code, or with half an address."""

import asyncio
import io
import json
import selectors
import shutil
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image

from kitgen.serve.changes import Changes
from support.checkers import program
from support.served import events, get, post, requested, running, serving

SERVE = [sys.executable, "-m", "kitgen", "serve", "abelian", "--state", "s.json", "--seed", "oak"]
linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's own networking")


@contextmanager
def served_by(*prefix, options=()):
    """Gives the seats of a server that another command starts."""
    command = [*prefix, *SERVE, "--port", "0", "--json", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield json.loads(process.stdout.readline() or process.stderr.read())["seats"]
        finally:
            process.terminate()
            errors = process.communicate(timeout=60)[1]
    assert errors == ""


@contextmanager
def crowding(address, openings, count=300):
    """Holds connections that send these bytes and no more, and reopens each that is closed."""
    place, stop, crowded = urlsplit(address), threading.Event(), threading.Event()

    def reopen(watched, opening):
        connection = socket.create_connection((place.hostname, place.port))
        watched.register(connection, selectors.EVENT_READ, opening)
        with suppress(ConnectionError):
            connection.sendall(opening)

    def crowd():
        with selectors.DefaultSelector() as watched:
            for number in range(count):
                reopen(watched, openings[number % len(openings)])
            while not stop.is_set():
                for key, _ in watched.select(0.05):
                    with suppress(ConnectionError):
                        if key.fileobj.recv(65536):
                            continue
                    watched.unregister(key.fileobj).fileobj.close()
                    reopen(watched, key.data)
                    crowded.set()
            for key in watched.get_map().values():
                key.fileobj.close()

    thread = threading.Thread(target=crowd)
    thread.start()
    try:
        assert crowded.wait(8)  # sooner than any would be closed for being idle
        yield
    finally:
        stop.set()
        thread.join()


@linux
def test_no_crowd_keeps_a_seat_out_or_ends_its_stream_though_few_files_may_be_open():
    with served_by("sh", "-c", 'ulimit -n 256 && exec "$@"', "sh") as seats, ExitStack() as stack:
        host, key = urlsplit(seats["west"])[1:3]
        head = f" HTTP/1.1\r\nHost: {host}\r\n"
        form = "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\n"
        crowds = (
            ["", "GET /ha", f"GET /{head}X-Slow: a", f"GET /{head}\r\nG", f"POST /a/{head}{form}"],
            [f"POST {key}{head}{form}comm"],  # even a seat's own
        )
        streams = [stack.enter_context(requested(seats[s] + "events")) for s in ("east", "west")]
        for number, openings in enumerate(crowds, 1):
            with crowding(seats["north"], [each.encode() for each in openings]):
                assert [get(seats["south"])[0] for _ in range(3)] == [200] * 3
                assert post(seats["north"], f"add north A{number}")[0] == 200
                assert [next(events(each, "moves"))["last"] for each in streams] == [number] * 2


@linux
@pytest.mark.slow
def test_a_phone_that_is_slow_to_ask_outlasts_a_crowd_from_another_device():
    with serving("abelian", "--seed", "oak") as server:
        place = urlsplit(server.seats["north"])
        with socket.create_connection((place.hostname, place.port), 5, ("127.0.0.2", 0)) as slow:
            slow.sendall(f"GET {place.path} HTTP/1.1\r\n".encode())
            with crowding(server.seats["north"], [b""], 520):
                slow.sendall(f"Host: {place.netloc}\r\n\r\n".encode())
                assert slow.recv(12) == b"HTTP/1.1 200"


@pytest.mark.slow
def test_headers_that_never_end_are_cut_off_and_a_quiet_stream_is_not():
    with (
        serving("abelian", "--seed", "oak") as server,
        requested(server.seats["east"] + "events") as stream,
    ):
        place = urlsplit(server.seats["north"])
        with socket.create_connection((place.hostname, place.port), 1) as slow:
            slow.sendall(b"GET / HTTP/1.1\r\n")
            for _ in range(30):
                with suppress(TimeoutError):
                    try:
                        slow.sendall(b"X-More: a\r\n")
                        assert slow.recv(1) == b""
                    except ConnectionError:
                        pass
                    break
            else:
                pytest.fail("it is still open")
        post(server.seats["north"], "add north A1")
        assert next(events(stream, "moves"))["last"] == 1


def network(route=None, **adapters):
    """The start of a command that runs where there are only these adapters, which lead nowhere."""
    alone = ["unshare", "--map-root-user", "--net"]
    ip = program("ip")
    trial = [*alone, ip, "link", "add", "type", "veth"]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("this machine cannot make a network namespace with a veth pair")
    steps = ["link set lo up"]
    for number, (name, address) in enumerate(adapters.items()):
        steps += [
            f"link add name {name} type veth peer name end{number}",
            f"address add {address}/24 dev {name}",
            f"link set dev {name} up",
            f"link set dev end{number} up",
        ]
    if route:
        steps.append(f"route add default dev {route}")
    script = " && ".join([*(f"{ip} {step}" for step in steps), 'exec "$@"'])
    return [*alone, "sh", "-c", script, "sh"]


VIRTUAL = {"docker0": "172.17.0.1", "vboxnet0": "192.168.56.1"}
# Starts the server, asks for a seat's page at its address, and stops it.
VISIT = """
import re, subprocess, sys, urllib.request
with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, text=True) as server:
    try:
        said = ""
        for line in server.stdout:
            said += line
            if "Ctrl-C" in line:
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                print(said, direct.open(re.findall("http://.*", said)[-1]).read().decode())
                break
    finally:
        server.terminate()
"""


def visit(inside, *options):
    command = [*inside, sys.executable, "-c", VISIT, *SERVE, *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)


@linux
@pytest.mark.parametrize(
    ("route", "adapters", "expected"),
    [
        ("wlan0", {"eth0": "192.168.1.7", "wlan0": "10.4.0.9"}, "10.4.0.9"),
        (None, {"wlan0": "172.20.10.2"}, "172.20.10.2"),  # on a phone's hotspot
        (None, {"wlan0": "10.42.0.1"}, "10.42.0.1"),  # being the hotspot
        (None, {"eth0": "169.254.3.4"}, "169.254.3.4"),
        ("tun0", {"tun0": "192.168.0.6", "wlan0": "10.4.0.9"}, "10.4.0.9"),
    ],
)
def test_the_address_for_phones_is_that_of_a_real_network(route, adapters, expected):
    code = "from kitgen.serve.lan import lan_addresses; print(*lan_addresses())"
    command = [*network(route, **VIRTUAL, **adapters), sys.executable, "-c", code]
    assert subprocess.check_output(command, text=True).split()[0] == expected


@linux
@pytest.mark.parametrize(
    ("options", "given", "other"),
    [
        (["--lan"], "10.4.0.9", "172.17.0.1 (docker0)"),
        (["--address", "192.168.56.1"], "192.168.56.1", "--address 10.4.0.9 (wlan0)"),
    ],
)
def test_every_seat_is_given_one_address_which_answers(options, given, other):
    result = visit(network("wlan0", **VIRTUAL, wlan0="10.4.0.9"), *options)
    said, page = result.stdout.split("Ctrl-C")
    assert said.count("http://") == said.count(f"http://{given}:8000/") == 5
    assert f'href="http://{given}:8000/' in page
    assert (other in said, result.stderr) == (True, "")


@linux
@pytest.mark.slow
def test_having_no_real_network_is_said():
    assert "only on virtual networks" in visit(network(**VIRTUAL), "--lan").stderr
    assert "--lan: this computer is on no network" in visit(network(), "--lan").stderr


@linux
@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "what"),
    [
        ("10.4.0.9:8000", "is not an IPv4 address"),
        ("10.4.0.8", "does not have the address 10.4.0.8"),
        ("127.0.0.1", "phones cannot reach"),
    ],
)
def test_a_bad_address_is_refused_before_a_game_is_begun(address, what):
    errors = visit(network(wlan0="10.4.0.9"), "--address", address).stderr
    assert errors.startswith("--address: ")
    assert what in errors
    assert "Give 10.4.0.9 (wlan0)." in errors
    assert list(Path().iterdir()) == []


def test_a_seats_qr_code_on_the_gms_screen_holds_its_address(phone):
    with serving("abelian", "--seed", "oak") as server:
        page = phone(server.seats["gm"]).page
        for seat, scheme in ("north", "light"), ("west", "dark"):
            page.emulate_media(color_scheme=scheme)
            code = page.locator(f"details .code[aria-label*='{seat}' i]")
            for closed in code.locator("xpath=ancestor::details[not(@open)]").all():
                closed.evaluate("details => details.open = true")
            (read,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(code.screenshot())))
            assert read.text == server.seats[seat]


def test_the_bare_address_says_what_to_do_and_a_lost_slash_does_no_harm(phone):
    Path("a.csv").write_text("Name\nElf\n")
    with (
        serving("abelian", "--seed", "oak") as server,
        running("preview", "a.csv", "--port", 0, "--json") as preview,
    ):
        previewed = json.loads(preview.stdout.readline())["address"]
        for address, advice in (server.seats["gm"], "QR code"), (previewed, "kitgen preview"):
            origin, key, _ = address.rsplit("/", 2)
            tab = phone(origin, is_mobile=True)
            assert advice in tab.page.inner_text("main")
            assert key not in tab.page.content()
            assert (tab.page.evaluate("innerWidth"), tab.violations()) == (360, [])
            tab.page.goto(address[:-5])
            assert "address" in tab.page.inner_text("main")
            assert tab.page.goto(address[:-1]).ok
            assert tab.page.url == address


def test_a_page_that_opens_as_the_server_stops_does_not_keep_it_waiting():
    changes = Changes()
    response = changes.stream("gm", lambda: [("view", 1)])
    changes.close()

    async def first_two():
        return [await anext(response.body_iterator, None) for _ in range(2)]

    with ThreadPoolExecutor(1) as apart:  # a browser's tests keep a loop in this thread
        assert apart.submit(asyncio.run, first_two()).result() == ["retry: 1000\n\n", None]
