"""Each game from start to finish on five slow phones, with double taps, against its rulebook.

The models here share no code with kitgen.
"""

import random
from collections import Counter

from playwright.sync_api import expect

from support.phone import DOUBLE_TAP
from support.served import post, serving, state

AIMS = "Jump", "Prepare", "Sabotage", "Rank change"
GAPS = None, 60, 200, 400  # of a double tap, in milliseconds
PRESS_AS_IT_IS_REWORDED = """button => {
  const words = button.textContent;
  window.told = "";
  new MutationObserver((_, observer) => {
    if (button.textContent === words) return;
    observer.disconnect();
    button.click();
    window.told = document.getElementById("not-taken").textContent || "nothing";
  }).observe(button, { subtree: true, childList: true, characterData: true });
}"""


class Sandpile:
    def __init__(self, start):
        self.centre = start["centre"]
        self.boards = {
            seat: {(c, r): n for r, row in enumerate(rows) for c, n in enumerate(row)}
            for seat, rows in start["boards"].items()
        }
        self.seen = Counter()

    def cells(self, seat, *, towers):
        return [cell for cell, tokens in self.boards[seat].items() if (tokens >= 4) == towers]

    def topple(self, seat, cell):
        board, (column, row) = self.boards[seat], cell
        board[cell] -= 4
        for near in (column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1):
            if near in board:
                board[near] += 1
        self.centre = min(self.centre + (row == 0), 4)

    def place(self, seat, tokens):
        """Near the centre, so that it fills."""
        for _ in range(tokens):
            cell = min(self.cells(seat, towers=False), key=lambda c: (c[1], abs(c[0] - 3)))
            self.boards[seat][cell] += 1
            yield named(cell)

    def turns(self, seat, dice):
        """The names of the buttons that this seat presses."""
        while True:
            if self.centre >= 4:
                self.centre -= 4
                for board in self.boards.values():
                    board[3, 0] += 1
                self.seen["centre"] += 1
                yield from self.success(seat, dice, "Topple the centre")
            elif self.cells(seat, towers=True) and dice.random() < 0.7:
                yield from self.success(seat, dice, self.topple_any(seat, dice))
            else:
                yield from self.place(seat, dice.randint(2, 4))
                yield "End the turn"

    def topple_any(self, seat, dice):
        self.topple(seat, cell := dice.choice(self.cells(seat, towers=True)))
        return named(cell)

    def success(self, seat, dice, first):
        """Once no tower is left, one that another seat's move makes waits for a later turn."""
        topples, towers = 1, self.cells(seat, towers=True)
        yield first
        while towers and dice.random() < 0.8:
            name = self.topple_any(seat, dice)
            topples, towers = topples + 1, self.cells(seat, towers=True)
            yield name
        self.seen["total" if topples > 1 else "partial"] += 1
        if towers:
            yield "Stop here"
        yield from self.place(seat, topples - 1)
        if topples > 1 or not towers:
            yield "End the turn"


def named(cell):
    return f"{'ABCDEFG'[cell[0]]}{cell[1] + 1},"


def test_abelian(phone):
    dice = random.Random(5)
    with serving("abelian", "--seed", "oak") as server:
        players = {seat: phone(address, delay=300) for seat, address in server.seats.items()}
        gm, model = players.pop("gm"), Sandpile(state())
        for seat, player in players.items():
            player.unfold("Give the character a name")
            for label in "Name", "Skill 1", "Skill 2", "Skill 3":
                player.field(label).fill(f"{label} of {seat}")
            player.tap("Save the character", again_after=200)
        for seat, player in players.items():
            expect(player.page.get_by_label("Skill 1")).to_be_hidden()
            gm.reads(f"plays Name of {seat}: Skill 1 of {seat}, Skill 2 of {seat} and Skill 3")
        turns = {seat: model.turns(seat, dice) for seat in players}
        for _ in range(22):
            for seat, player in players.items():
                # They overlap, but a press that the centre's change would spoil waits to see it.
                player.settle()
                player.reads(f"which has {(before := model.centre)}")
                name = next(turns[seat])
                player.tap(name, again_after=dice.choice(GAPS))
                if model.centre != before:
                    player.settle()
            for player in players.values():
                player.settle()
            now = Sandpile(state())
            assert (now.boards, now.centre) == (model.boards, model.centre)
        assert set(model.seen) == {"centre", "total", "partial"}


def test_whoever_loses_the_race_for_the_centre_is_told(phone):
    with serving("abelian", "--seed", "oak") as server:
        post(server.seats["gm"], "set centre 4")
        north, held = phone(server.seats["north"]), []
        north.page.route(server.seats["north"], lambda route: held.append(route))
        north.tap("Topple the centre")
        post(server.seats["east"], "topple centre")
        expect(north.button("Topple the centre")).to_contain_text("it has 0, and needs 4")
        held[0].continue_()
        north.hears("That press did nothing")
        north.hears("East topples the centre")


class Pyramid:
    def __init__(self, start):
        self.cast = {person["name"]: person for person in start["cast"]}
        self.ranks = {name: person["rank"] for name, person in self.cast.items()}
        self.hosts = [[f"{r['side']}-{r['player']}", r["host"]] for r in start["riders"]]
        self.banked = start.get("play", {}).get("banked", {"bugs": 6, "cyber": 6})
        self.countdown = start.get("play", {}).get("countdown", start["rules"]["countdown"])

    @property
    def facts(self):
        return self.ranks, self.hosts, self.banked, self.countdown

    def rider_in(self, name):
        return next((rider for rider in self.hosts if rider[1] == name), None)

    def settle(self, rolled, spent):
        """Gives each party's successes, and the winner."""
        tally = Counter(
            "bugs" if face < 3 else "cyber" if face > 4 or sides == face else "humans"
            for sides, face in rolled
        )
        leaders = [party for party in tally if tally[party] == max(tally.values())]
        winner = leaders[0] if len(leaders) == 1 else None
        for side in self.banked:
            self.banked[side] += (tally[side] if side != winner else 0) - spent[side]
        self.countdown -= winner != "humans"
        return tally, winner


def choose(player, label, name):
    options = player.field(label).locator("option").all_inner_texts()
    player.field(label).select_option(label=next(o for o in options if o.startswith(name)))


def frame(model, player, aim, rider, press):
    """Gives whom the scene aims at."""
    host, rank = rider[1], model.ranks[rider[1]]
    press(player, aim)
    if aim == "Jump":
        whom = [next(n for n, r in model.ranks.items() if r == rank + 1)]
        choose(player, f"New host, from {host} (Rank {rank})", whom[0])
        press(player, f"Jump from {host}")
        return whom
    whom = [host]
    if aim == "Sabotage":
        whom = [next(h for seat, h in model.hosts if h and seat[0] != rider[0][0])]
        other = "Cyber Minds" if rider[0].startswith("bugs") else "Brain Bugs"
        choose(player, f"Which host of the {other}", whom[0])
    elif aim == "Rank change":
        whom.append(next(n for n, r in model.ranks.items() if r == rank + 1))
        choose(player, "Who swap Ranks", f"{whom[1]} (Rank {rank + 1}) and {host}")
    choose(player, "Who acts", host)
    press(player, "Frame the scene")
    return whom


def test_brain_bugs(phone):
    dice, won = random.Random(2), set()

    def press(player, name):
        player.press(name, again_after=dice.choice(GAPS))

    # With this seed, each aim is won before so short a countdown ends.
    with serving("brain-bugs", "--seed", "fir", "--set", "countdown=8") as server:
        players = {seat: phone(address, delay=300) for seat, address in server.seats.items()}
        model, order = Pyramid(state()), ["cyber-1", "bugs-1", "cyber-2", "bugs-2"]
        for scene in range(30):
            seat, next_seat = order[scene % 4], order[(scene + 1) % 4]
            side, other = seat.partition("-")[0], next_seat.partition("-")[0]
            player, opponent = players[seat], players[next_seat]
            aim = next((aim for aim in AIMS if aim not in won), "Jump")
            rider = min(
                (r for r in model.hosts if r[0] == seat and r[1]), key=lambda r: model.ranks[r[1]]
            )
            player.reads("Your turn: choose an aim")
            whom = frame(model, player, aim, rider, press)
            stat = max("physical", "mental", key=model.cast[rider[1]].get)
            press(player, stat.title())
            press(player, "A trait")
            spent = {side: min(model.banked[side], 2), other: min(model.banked[other], scene % 2)}
            for spender, party in (player, side), (opponent, other):
                if count := spent[party]:
                    opponent.reads(f"The {'Brain Bugs' if side == 'bugs' else 'Cyber Minds'} add")
                    if spender is opponent:
                        player.button("Roll ").evaluate(PRESS_AS_IT_IS_REWORDED)
                    press(spender, f"{count}d{4 if party == 'bugs' else 8}")
                    spender.reads(f"spend {count} of")
                    if spender is opponent:
                        player.page.wait_for_function("() => window.told")
                        assert "just changed" in player.page.evaluate("window.told")
                        player.page.wait_for_timeout(1000 * DOUBLE_TAP)
            pool = Counter({side: model.cast[rider[1]][stat] + 1}) + Counter(spent)
            met = next(
                (n for n in whom if (r := model.rider_in(n)) and r[0].startswith(other)), None
            )
            pool[other] += model.cast[met][stat] if met else 0
            stake = max(model.ranks[name] for name in whom)
            sizes = +Counter({4: pool["bugs"], 6: stake, 8: pool["cyber"]})
            for sides, count in sizes.items():
                player.reads(f"{count}d{sides}")
            press(player, "Roll ")
            rolled = state()["play"]["last_roll"]
            assert Counter(sides for sides, _ in rolled) == sizes
            tally, winner = model.settle(rolled, spent)
            if winner == side and (aim != "Jump" or tally[side] >= stake):
                won.add(aim)
                carry_out(model, aim, rider, whom, side, other)
            assert Pyramid(state()).facts == model.facts
            if not model.countdown:
                break
        assert (len(won), state()["play"]["rolls"]) == (4, scene + 1)
        for player in players.values():
            player.reads("The game is over: the humans win.")


def carry_out(model, aim, rider, whom, side, other):
    if aim == "Jump":
        if ousted := model.rider_in(whom[0]):
            ousted[1] = None
        rider[1] = whom[0]
    elif aim == "Rank change":
        model.ranks[whom[0]], model.ranks[whom[1]] = model.ranks[whom[1]], model.ranks[whom[0]]
    elif aim == "Prepare":
        model.banked[side] += 2
    else:
        model.banked[other] = max(model.banked[other] - 2, 0)


def test_a_blank_game_is_invented_and_opened_by_following_the_top_of_the_page(phone):
    with serving("brain-bugs", "--seed", "oak", "--blank") as server:
        players = [phone(address) for address in server.seats.values()]
        players[4].press(players[4].page.get_by_role("link", name="Write the setting"))
        players[4].page.keyboard.type("The Abbey")
        for side in "Brain Bugs'", "Cyber Minds'":
            for kind in "advantage", "hindrance":
                players[4].field(f"{side} {kind}").fill(kind)
        players[4].press("Save the setting")
        for number in range(1, 16):
            player = players[(number - 1) % 5]
            link = f"Write card {number}" if number <= 5 else f"Next: card {number}"
            player.press(player.page.get_by_role("link", name=link).last)
            for text in f"Nun {chr(64 + number)}", "a nun", "old", "wise", "kind":
                player.page.keyboard.insert_text(text)
                player.page.keyboard.press("Tab")
            player.page.keyboard.press("2")
            player.tap(f"Save card {number}")
        for player, hosts in zip(players, ("DK", "EL", "GH", "IJ"), strict=False):
            player.reads("Your turn: take your first hosts")
            if hosts[0] > "F":
                choose(player, "Two hosts of Rank 2", f"Nun {hosts[0]} (Rank 2) and Nun {hosts[1]}")
                player.press("Take two of Rank 2")
            else:
                choose(player, "Host of Rank 3", f"Nun {hosts[0]}")
                choose(player, "Host of Rank 1", f"Nun {hosts[1]}")
                player.press("Take Ranks 3 and 1")
        players[1].hears("It is your turn: choose an aim")
        assert [rider["host"][-1] for rider in state()["riders"]] == list("DKELGHIJ")

        # The framer ends the scene first, and the Human Host's question goes with it.
        host = players[4]
        host.press("End Cyber Mind 1's scene with no roll")
        expect(host.button("Yes, end it")).to_be_visible()
        post(server.seats["cyber-1"], "pass")
        expect(host.button("Yes, end it")).to_be_hidden()
        host.press("End Brain Bug 1's scene with no roll")
        assert state()["play"]["scenes"] == 1
        host.press("Yes, end it")
        assert state()["play"]["scenes"] == 2
