"""Forms as a browser sends them: twice, late, and from two seats at once."""

import pytest

from support.served import events, form_data, get, post, requested, send, serving, state


@pytest.fixture
def seats():
    with serving("abelian", "--seed", "oak") as server:
        yield server.seats


def press(address, command):
    """Gives a function that sends the press, as its page is now."""
    data = form_data(get(address)[1], command)
    return lambda: send(address, data)


def test_a_form_that_is_sent_twice_acts_once_and_a_bare_command_twice(seats):
    fail, other = press(seats["north"], "fail north A1"), press(seats["north"], "fail north A2")
    assert fail() == fail()
    assert other()[0] == 409
    assert [row[0] for row in state()["boards"]["north"]] == [2, 2, 1]
    assert [post(seats["north"], "add A1")[0] for _ in range(2)] == [200, 200]
    undo = press(seats["north"], "undo")
    assert undo() == undo()
    assert state()["boards"]["north"][0][0] == 3


def test_a_late_undo_takes_back_nobody_elses_move(seats):
    post(seats["north"], "add A1")
    undo = press(seats["gm"], "undo")
    post(seats["south"], "add A1")
    before = state()
    status, said = undo()
    assert (status, "Latest: South places 1 token" in said, state()) == (409, True, before)
    said = press(seats["gm"], "undo")()[1]
    assert said.startswith("GM takes back this move: South places 1 token")


def test_another_seats_move_spoils_only_a_press_that_it_bears_on(seats):
    early, late = press(seats["north"], "fail north A1"), press(seats["east"], "fail east A1")
    post(seats["south"], "fail A1")
    post(seats["gm"], "set east A1 3")
    assert (early()[0], late()[0]) == (200, 409)


def test_news_says_who_acted_and_whose_turn_it_is():
    with (
        serving("brain-bugs", "--seed", "oak") as server,
        requested(server.seats["bugs-1"] + "events") as stream,
    ):
        news = (each["sentences"] for each in events(stream, "moves"))
        post(server.seats["host"], "countdown 9")
        assert next(news) == ["Human Host: The countdown is at 9."]
        post(server.seats["cyber-1"], "pass")
        assert next(news) == [
            "Cyber Mind 1 ends the scene with no roll.",
            "It is your turn: choose an aim for your scene.",
        ]


def test_two_seats_that_save_one_card_are_merged_and_a_clash_is_shown():
    with serving("brain-bugs", "--seed", "oak", "--blank") as server:
        bug, cyber = server.seats["bugs-1"], server.seats["cyber-1"]
        blank = form_data(get(bug)[1], "card 1")
        assert send(bug, blank | {"set.name": "Ada", "set.trait2": "wise"})[0] == 200
        assert send(cyber, blank | {"set.name": "Ada ", "set.trait1": "old"})[0] == 200
        late = blank | {"set.name": "Bo", "set.phrase": "a monk"}
        assert send(cyber, late, {"Accept": "text/html"})[0] == 303
        page = get(cyber + "?refused")[1]
        assert "Name: someone else has just made it “Ada”." in page
        card = state()["cast"][0]
        assert (card["name"], card["phrase"], card["traits"]) == ("Ada", "", ["old", "wise"])
        assert send(cyber, form_data(page, "card 1"))[0] == 200
        assert state()["cast"][0] == card | {"name": "Bo", "phrase": "a monk"}
