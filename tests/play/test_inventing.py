"""A Brain Bugs group that invents its own setting and cast."""

import json
from pathlib import Path

import pikepdf
import pytest

from support.reading import Pdf

RANKS = [5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1]


def play(run, *commands, options=()):
    result = run("play", "brain-bugs", "--state", "a.json", *options, typed="\n".join(commands))
    assert result.exit_code == 0, result.stderr
    return result.stdout.splitlines()


def test_the_ready_cast_is_announced(run):
    assert "This is the ready cast" in play(run, options=["--seed", "oak"])[0]


def test_a_card_and_the_setting_are_written_a_part_at_a_time_and_kept(run):
    said = play(
        run,
        *("setting place: The Abbey", "name 1 Łucja Vane", "phrase Łucja: the abbess"),
        *("traits Łucja: proud, wise, lame", "stats Łucja 5 5", "stats Łucja 2 4"),
        options=["--blank"],
    )
    assert "a card splits 6 points" in said[-2]
    assert said[-1].endswith("14 cards are unfinished.")
    assert play(run, "show 1", "setting")[1:] == [
        "Rank 5. Łucja Vane: the abbess. Traits: proud; wise; lame. Physical 2, Mental 4.",
        "Setting: The Abbey.",
    ]


def typed_cast():
    for number, rank in enumerate(RANKS, 1):
        above = f"Łucja {chr(65 + RANKS.index(rank + 1))}" if rank < 5 else ""
        card = {"name": f"Łucja {chr(64 + number)}", "phrase": "a nun", "answers-to": above}
        card |= {"trait-1": "shy", "trait-2": "old", "trait-3": "kind"}
        card |= {"physical": "2", "mental": "4"}
        yield from ((f"table-1-cast-card-{number}-{key}", text) for key, text in card.items())


def filled_pdf(kit):
    typed = dict(typed_cast())
    with pikepdf.open(kit.folder / "cast.pdf") as pdf:
        for field in pdf.Root.AcroForm.Fields:
            if start := next((name for name in typed if str(field.T).startswith(name)), None):
                field.V = typed.pop(start)
        assert not any(typed.values())
        pdf.save("ours.form")
    return Path("ours.form").rename("ours.pdf")


def export(kit):
    fields = {name: text for name, text in typed_cast() if text}
    saved = {"format": 1, "game": "brain-bugs", "table": 1, "setup": "oak", "fields": fields}
    (path := Path("ours.json")).write_text(json.dumps(saved))
    return path


@pytest.mark.parametrize("filled", [filled_pdf, export])
def test_what_was_typed_in_the_blank_cards_is_played_and_printed(run, kit_of, filled):
    path = filled(kit_of("brain-bugs"))
    assert play(run, "show 2", options=["--seed", "oak", "--cast", path])[1] == (
        "Rank 4. Łucja B: a nun. Traits: shy; old; kind. Physical 2, Mental 4. Answers to Łucja A."
        " Łucja D, Łucja E and Łucja F answer to Łucja B."
    )
    options = "--only", "ready-cast", "--format", "pdf", "--out", "k"
    assert run("build", "brain-bugs", "--set", f"cast={path}", *options).exit_code == 0
    assert "Łucja O" in Pdf("k/ready-cast.pdf").text
    path.unlink()
