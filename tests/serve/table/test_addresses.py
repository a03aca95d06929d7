"""A served game, by its addresses alone."""

import json
import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import takewhile
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from support.served import FORM, events, get, post, requested, running, send, serving, state

TIDE_POOL = Path(__file__).parents[3] / "docs/tide-pool"


@pytest.fixture
def seats():
    with serving("abelian", "--seed", "oak") as server:
        yield server.seats


def test_a_seat_moves_its_own_pieces_and_the_gm_any(seats):
    assert list(seats) == ["north", "east", "south", "west", "gm"]
    assert len({urlsplit(address).path for address in seats.values()}) == 5
    assert post(seats["north"], "add north A1") == (200, "North A1 now has 2.\n")
    assert state()["boards"]["north"][0][0] == 2
    assert post(seats["east"], "add north A1")[0] == post(seats["east"], "undo")[0] == 403
    assert post(seats["north"], "topple north A1")[0] == 422
    assert post(seats["gm"], "add north A1") == (200, "North A1 now has 3.\n")
    assert seats["gm"] not in get(seats["north"])[1]
    assert all(address in get(seats["gm"])[1] for address in seats.values())


def test_strangers_and_what_is_too_large_are_refused(seats):
    north, before = seats["north"], state()
    origin = north.rsplit("/", 2)[0]
    assert urlsplit(north).hostname == "127.0.0.1"
    assert get(f"{origin}/")[0] == post(f"{origin}/{'0' * 32}/", "add north A1")[0] == 404
    for headers in (
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Host": "other.example"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert post(north, "add north A1", headers)[0] == 403
    assert post(north, "add north A1" + " " * 64_000)[0] == 413
    with requested(north, b"command=%ff", FORM) as response:
        assert response.status == 400
    assert get(f"{north}assets/..%2fstate.json")[0] == 404
    assert state() == before


def test_a_seat_that_asks_too_fast_is_slowed_and_no_other(seats):
    statuses = [post(seats["north"], "")[0] for _ in range(520)]
    assert (statuses[0], statuses[-1]) == (422, 429)
    assert get(seats["east"])[0] == 200


def test_connections_and_streams_past_their_limits_are_let_go(seats):
    with ExitStack() as stack:
        streams = [stack.enter_context(requested(seats["north"] + "events")) for _ in range(9)]
        assert streams[0].read().startswith(b"retry")  # which returns only once it has ended
        place = urlsplit(seats["north"])
        silent = [
            stack.enter_context(socket.create_connection((place.hostname, place.port), 5))
            for _ in range(500)
        ]
        assert post(seats["east"], "add east A1")[0] == 200
        assert silent[0].recv(1) == b""
        assert next(events(streams[-1], "moves"))["last"] == 1


def test_a_move_reaches_the_others_and_a_sleeper_catches_up(seats):
    with requested(seats["east"] + "events") as stream:
        next(events(stream, "view"))
        post(seats["north"], "fail north D2")
        assert next(events(stream, "moves"))["sentences"] == ["North fails: D2 now has 3."]
    post(seats["south"], "fail south A1")
    with requested(seats["east"] + "events?since=1") as stream:
        assert next(events(stream, "moves"))["sentences"] == ["South fails: A1 now has 3."]


def test_five_seats_that_move_at_once_lose_nothing(seats):
    before = state()["boards"]

    def move(seat):
        board, row = ("north", 3) if seat == "gm" else (seat, 1)
        return [post(seats[seat], f"add {board} {column}{row}")[0] for column in "ABCDEFG"]

    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(move, seats)) == [[200] * 7] * 5
    for seat, row in *((seat, 0) for seat in before), ("north", 2):
        before[seat][row] = [count + 1 for count in before[seat][row]]
    assert state()["boards"] == before


def test_after_a_kill_the_same_command_resumes_at_the_same_addresses(run):
    with serving("abelian", "--seed", "oak") as first:
        post(first.seats["north"], "add north A1")
        again = run("serve", "abelian", "--state", "state.json")
        assert "being served already" in again.stderr
        first.kill()
    with serving("abelian", "--seed", "oak") as second:
        assert second.seats == first.seats
        run("play", "abelian", "--state", "state.json", typed="add north A1")
        assert post(second.seats["north"], "show north A1") == (200, "North A1 has 3.\n")


def test_what_a_shared_board_prints_is_seen_by_every_seat(run):
    drawn = json.loads(run("setup", TIDE_POOL, "--seed", "oak", "--json").stdout)["draws"]["crab"]
    sun, moon = (drawn[seat]["name"] for seat in ("sun", "moon"))
    with serving(TIDE_POOL, "--seed", "oak") as server:
        address = server.seats["sun"]
        pages = [get(address + name)[1] for name in ("", "kit/shore.html", "kit/table.html")]
        seen = "".join([*pages, post(address, "show")[1]])
        assert sun in seen
        assert all(moon in each for each in pages[:2])
        assert moon in get(server.seats["gm"])[1]
        assert post(address, "mark table-tide +1") == (200, "The tide is at 1.\n")


def test_deleting_the_keys_gives_new_addresses_at_once():
    with serving("abelian", "--seed", "oak") as server:
        Path(".state.json.1.keys").unlink()
        assert post(server.seats["north"], "add A1")[0] == 404
        renewed = json.loads(server.stdout.readline())["seats"]
        assert set(renewed.values()).isdisjoint(server.seats.values())
        assert post(renewed["north"], "add A1") == (200, "North A1 now has 2.\n")


def test_the_gm_stops_one_address_and_its_open_page_is_told(seats):
    assert send(seats["east"] + "addresses", {"seat": "north"})[0] == 403
    with requested(seats["north"] + "events") as stream:
        assert send(seats["gm"] + "addresses", {"seat": "north"})[0] == 303
        assert next(events(stream, "closed")).startswith("No seat has this address.")
    assert [get(address)[0] for address in seats.values()] == [404, 200, 200, 200, 200]


def test_a_renewal_that_is_sent_twice_acts_once_and_only_its_address_is_printed():
    with running("serve", "abelian", "--state", "state.json", "--seed", "oak", "--port", 0) as run:
        greeting = "".join(takewhile(lambda line: "Ctrl-C" not in line, run.stdout))
        north, east, *_, gm = re.findall(r"http://\S+", greeting)
        for seat, old in ("north", north), ("north", north), ("east", east):
            assert send(gm + "addresses", {"seat": seat, "old": old.split("/")[3]})[0] == 303
        for title in "North", "East":
            said, _, address = run.stdout.readline().strip().partition(": ")
            assert (said, get(address)[0]) == (f"{title} has a new address", 200)


@pytest.mark.parametrize("seed", ["oak", "elm"])
@pytest.mark.parametrize("way", ["play", "copy"])
def test_no_address_opens_the_next_game_in_its_file(run, way, seed):
    options = "--seed", seed, "--set", "players=2"
    with serving("abelian", "--seed", "oak") as server:
        post(server.seats["north"], "add A1")
        if way == "play":
            Path("state.json").unlink()
            run("play", "abelian", "--state", "state.json", *options, typed="add north A1")
        else:
            Path("new.json").write_text(run("setup", "abelian", "--json", *options).stdout)
            Path("new.json").replace("state.json")
        assert {post(address, "show")[0] for address in server.seats.values()} == {404}
        assert list(json.loads(server.stdout.readline())["seats"]) == ["north", "south", "gm"]


def test_a_read_only_folder_is_refused_in_words(run):
    run("play", "abelian", "--state", "kept/state.json", "--seed", "oak")
    Path("kept").chmod(0o555)
    as_a_user = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    command = [*as_a_user, sys.executable, "-m", "kitgen", "serve", "abelian", "--port", "0"]
    ended = subprocess.run(
        [*command, "--state", "kept/state.json"],
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    Path("kept").chmod(0o755)
    assert (ended.returncode, ended.stderr) == (
        1,
        "kept/state.json: this file cannot be written (Permission denied). Choose another place.\n",
    )


@pytest.mark.parametrize("game", ["abelian", "brain-bugs", TIDE_POOL], ids=str)
def test_no_document_holds_a_second_copy_of_the_game(game):
    with serving(game, "--seed", "oak") as server:
        *_, referee = server.seats.values()
        names = re.findall(r'href="(kit/[^"]+)"', get(referee)[1])
        pages = {name: get(referee + name)[1] for name in names}
        assert names[0] == "kit/rulebook.html"
        assert all("Back to the game" in page for page in pages.values())
        assert not any(re.search(r'<input type="radio"', page) for page in pages.values())
        if game == TIDE_POOL:
            assert "The mark is on your seat's page." in pages["kit/table.html"]
        else:
            assert not any(re.search(r"<[^>]* data-field=", page) for page in pages.values())
