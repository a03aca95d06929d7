"""`kitgen preview`, as a designer edits."""

import io
import json
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.browser import phones
from support.card_games import CARDS, TITLE, deck, mm, write_game
from support.served import get, requested, running


@contextmanager
def previewing(named):
    with running("preview", named, "--port", 0, "--json") as process:
        yield json.loads(process.stdout.readline())["address"]


def test_a_save_changes_one_card_and_a_fault_keeps_its_last_picture():
    write_game({"p": deck(TITLE, {"at": mm(5, 20, 50, 10), "text": "{{ card.flavour }}"})})
    with previewing("g") as address, phones() as phone:
        tab = phone(address)
        axe, hex_card = (tab.page.locator("article").nth(n) for n in range(2))
        expect(axe).to_contain_text("It is sharp.")
        assert tab.violations() == []
        first, other = (card.locator("img").get_attribute("src") for card in (axe, hex_card))

        Path("g/cards.csv").write_text(CARDS.replace("sharp", "blunt"))
        expect(axe).to_contain_text("It is blunt.")
        second = axe.locator("img").get_attribute("src")
        assert (second != first, hex_card.locator("img").get_attribute("src")) == (True, other)

        Path("g/cards.csv").write_text(CARDS.replace("sharp", "very " * 99))
        expect(axe).to_contain_text("cards.csv:2")
        expect(axe.locator("img")).to_have_attribute("src", second)
        expect(hex_card).not_to_contain_text("cards.csv")

        Path("g/game.yaml").write_text("pieces: [")
        expect(tab.page.locator("#general")).to_contain_text("game.yaml:")
        expect(axe.locator("img")).to_have_attribute("src", second)
    assert [path.name for path in Path().iterdir()] == ["g"]


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", "Name,Text\nElf,<b>Quick.\n"), ("a.md", "# Elf\n\n\\<b>Quick.")]
)
def test_a_lone_file_is_shown_and_only_at_its_address(name, text):
    Path(name).write_text(text)
    with previewing(name) as address:
        page = get(address)[1]
        assert "&lt;b&gt;Quick." in page
        with requested(address + re.search(r'src="(pictures/[^"]+)', page)[1]) as response:
            assert Image.open(io.BytesIO(response.read())).convert("L").getextrema()[0] < 99
        assert get(address[:-2] + "x/")[0] == 404
        assert get(address, {"Host": "other.example"})[0] == 403
