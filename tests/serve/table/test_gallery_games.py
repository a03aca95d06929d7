"""Each game of the manual is played to its end by its own rules, with only what a page shows."""

import re
from collections import Counter
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.served import post, serving, state

DOCS = Path(__file__).parents[3] / "docs"


class Seated:
    def __init__(self, player):
        self.player, self.page = player, player.page

    def press(self, name, within="main"):
        """A press that is meant: by keyboard, with no wait for a double tap to pass."""
        news = self.page.get_by_role("log")
        news.evaluate("news => news.replaceChildren()")
        button = self.page.locator(within).get_by_role("button", name=name).first
        expect(button).not_to_have_attribute("aria-disabled", "true")
        self.page.dispatch_event("h1", "input")
        button.press("Enter")
        expect(news).not_to_be_empty()
        self.player.settle()
        said = news.inner_text()
        assert not re.search("did nothing|Nothing has changed|First choose", said)
        return said

    def hand(self):
        return self.page.locator("#panel-hand label b").all_inner_texts()

    def use(self, card, verb):
        self.page.locator("#panel-hand").get_by_role("radio", name=card).check()
        return self.press(re.compile(f"^{verb}$"), "#panel-hand")

    def count(self, counter, change):
        while change:
            step = -1 if change < 0 else max(n for n in (1, 2, 5) if n <= change)
            label = f"{step:+}".replace("-", "\N{MINUS SIGN}")
            self.press(label, f"[role=group]:below(.legend:text('{counter}:')) >> nth=0")
            change -= step

    def draw(self, refill):
        if "The deck is empty" in self.page.inner_text("main"):
            self.press(refill)
        self.press("Draw a card")

    def roll(self):
        return list(map(int, re.search(r": (\d) and (\d),", self.press("Roll 2d6")).groups()))

    def spaces(self):
        return self.page.locator(".spaces button").evaluate_all("all => all.map(b => b.ariaLabel)")

    def catch_up(self):
        """With the last move, whoever made it."""
        number = state().get("play", {}).get("log", [[0]])[-1][0]
        if number:
            expect(self.page.locator("#fold-moves p").first).to_contain_text(f"{number}. ")
        return self


@pytest.fixture
def seated(phone):
    return lambda server: {s: Seated(phone(a)) for s, a in server.seats.items() if s != "gm"}


def counters():
    return state()["play"]["counters"]


def test_tide_pool(seated):
    with serving(DOCS / "tide-pool", "--seed", "oak") as server:
        seats, tide, shells, taken = seated(server), 0, Counter(), Counter()
        for (name, seat), column in zip(seats.items(), "AF", strict=True):
            edge = [s for s in seat.catch_up().spaces() if s[0] == column and "rock" not in s]
            at = min(edge, key=lambda space: "pool" not in space)
            assert f"{name.title()} moves their crab to {at}" in seat.press(at)
        for name, seat in cycle(seats.items()):
            seat.catch_up().player.reads("Your turn")
            card = min(seat.hand(), key=lambda card: card not in ("Scuttle", "Pinch"))
            has_wave = "wave" in seat.use(card, "Read")
            seat.use(card, "Play")  # each card lets a crab stay where it is
            (here,) = (s for s in seat.spaces() if f"{name.title()}'s crab" in s)
            if "pool" in here and taken[here[:2]] < 2:
                taken[here[:2]] += 1
                shells[f"shells/{name}"] += 1
                seat.count("Shells", 1)
            if has_wave:
                seat.press(re.compile(f"^{(tide := tide + 1)}"), ".track")
            if tide == 9:
                break
            seat.draw("Shuffle the played cards in")
            seat.press("End my turn")
        for seat in seats.values():
            expect(seat.catch_up().page.locator(".track [aria-pressed=true]")).to_contain_text(
                "High tide"
            )
        assert counters() == shells != {}


def test_lantern_court(seated):
    with serving(DOCS / "gallery/lantern-court") as server:
        seats, flames, lanterns = seated(server), Counter(dusk=3, dawn=3), Counter()
        assert all("5 cards" in seat.page.inner_text("#panel-everyone") for seat in seats.values())
        while max(lanterns.values(), default=0) < 5:
            might = Counter()
            for name, seat in seats.items():
                seat.catch_up().count("Flames", 1)
                flames[name] += 1
                seat.draw("Shuffle the played cards in")
                faces = seat.page.locator("#panel-hand label").all_inner_texts()
                offered = [
                    (
                        int((re.findall(r"Might (\d)", face) or [0])[0]),
                        -cost,
                        face.split("\n")[0].strip(" ,"),
                    )
                    for face in faces
                    if (cost := int(re.search(r"Cost (\d)", face)[1])) <= flames[name]
                ]
                if offered:  # Dusk plays to win, and Dawn to lose
                    might[name], cost, card = (max if name == "dusk" else min)(offered)
                    seat.use(card, "Play face down")
                    seat.count("Flames", cost)
                    flames[name] += cost
            for name in might:
                seat = seats[name].catch_up()
                theirs = seat.page.locator("#panel-table label", has_text="face down")
                assert all(
                    "Face-down card" in each or name.title() in each
                    for each in theirs.all_inner_texts()
                )
                theirs.filter(has_text=f"from {name.title()}").get_by_role("radio").check()
                assert "face up" in seat.press("Flip")
            if might["dusk"] != might["dawn"]:
                lanterns[winner := max(might, key=might.get)] += 1
                seats[winner].catch_up().count("Lanterns", 1)
        for name in seats:
            assert counters().get(f"lanterns/{name}", 0) == lanterns[name]
            assert counters().get(f"flames/{name}", 3) == flames[name]


def test_honeymoor(seated):
    """It is taken up near its end, since nectar comes slowly."""
    with serving(DOCS / "gallery/honeymoor", "--seed", "oak") as server:
        seats, nectar, bees = seated(server), Counter(), {}
        for name in seats:
            for line in "score 8", "clover 2", "heather 2", "poppy 2":
                post(server.seats["gm"], f"{name}: {line}")
            nectar.update({(name, flower): 2 for flower in ("clover", "heather", "poppy")})
        for bee in 1, 2:
            for name, seat in seats.items():
                free = [s for s in seat.catch_up().spaces() if "with" not in s and "pond" not in s]
                space = min(free, key=lambda space: abs(7 - int(space.split(", ")[1])))
                seat.page.get_by_role("radio", name=f"Bee {bee}").check()
                seat.press(space)
                bees[name, bee] = re.split("[:,] ", space)[1:]
        for name, seat in cycle(seats.items()):
            total = sum(seat.catch_up().roll())
            for (owner, _), (flower, number) in bees.items():
                if int(number) == total:
                    seats[owner].catch_up().count(flower.title(), 1)
                    nectar[owner, flower] += 1
            orders = {card: seat.catch_up().use(card, "Read") for card in seat.hand()}
            costs = {
                c: re.findall(r"(\d) (clover|heather|poppy)", text) for c, text in orders.items()
            }
            if able := [c for c in costs if all(nectar[name, f] >= int(n) for n, f in costs[c])]:
                break
            seat.press("End my turn")
        seat.use(able[0], "Discard")
        for number, flower in costs[able[0]]:
            seat.count(flower.title(), -int(number))
            nectar[name, flower] -= int(number)
        seat.count("Score", int(re.search(r"Points: (\d)", orders[able[0]])[1]))
        assert counters()[f"score/{name}"] >= 10
        assert all(counters()[f"{flower}/{owner}"] == n for (owner, flower), n in nectar.items())


def test_the_salt_post(seated):
    with serving(DOCS / "gallery/salt-post") as server:
        seats, days, storms, scores = seated(server), 0, 0, Counter()
        first = seats["player 1"]
        while days < 12 and storms < 3:
            dice = first.catch_up().roll()
            first.count("Days", 1)
            first.count("Storms", int(dice[0] == dice[1]))
            days, storms = days + 1, storms + (dice[0] == dice[1])
            for name, seat in seats.items():
                ways = re.findall(r"by \w+, ([\w ]+): (\d)", seat.catch_up().press("What is near?"))
                harbour, number = min(ways, key=lambda way: int(way[1]) not in dice)
                assert f"to {harbour}" in seat.press(re.compile(f"^{harbour}"))
                if int(number) in dice:
                    seat.count("Score", letter := sum(dice) - int(number))
                    scores[f"score/{name}"] += letter
        assert counters() == +Counter(scores, days=days, storms=storms)


def test_the_starter_is_served_as_it_is(seated, run):
    run("new", "mine")
    with serving("mine") as server:
        left = seated(server)["left"]
        assert "Left plays" in left.use(left.hand()[0], "Play")
        left.count("Tokens", 3)
        assert "Left: 2 cards, tokens 3" in left.page.inner_text("#panel-everyone")
