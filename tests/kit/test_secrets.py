"""No byte that a seat can get holds another's secret."""

import json
import math
import re
import zipfile
from pathlib import Path

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kitgen
from kitgen.game.setup import new_seed
from kitgen.play.opening import Opening
from kitgen.play.saved_game import Play
from kitgen.serve.table.documents import document_page
from support.card_games import mm, write_game
from support.reading import Pdf
from support.served import events, get, post, requested, serving

SEATS = "north", "south", "east"
SEED = "CANARYseed"
TRACK = {"t": {"kind": "track", "spaces": "range(3)", "size": "20x20mm"}}


def canaries(name, count=5):
    return [f"CANARY{name}{letter}" for letter in "abcdefgh"[:count]]


def sheet(text, **keys):
    Path("g").mkdir(exist_ok=True)
    name = f"{len(list(Path('g').glob('*.md')))}.md"
    Path("g", name).write_text(f"# Notes\n\n{text}\n")
    return {"kind": "sheet", "file": name, **keys}


def cards(text, **keys):
    zones = [{"at": mm(4, 4, 55, 70), "text": f"# Card\n\n{text}"}]
    return {"kind": "deck", "cards": [{"each": "seats", "zones": zones, **keys}]}


def game_of(draws, pieces, files=()):
    rules = {"seats": list(SEATS), "draws": draws}
    write_game(pieces, files, rules=rules, imprint="Table {{ table }}, seed {{ short_seed }}")
    return kitgen.load_game("g")


def everything_in(folder):
    for path in folder.rglob("*"):
        yield path.name
        if path.suffix == ".pdf":
            with pikepdf.open(path) as pdf:
                yield from map(repr, pdf.objects)
            yield from (page.extract_text() for page in Pdf(path).pages)
        elif zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                yield from (archive.read(name).decode("latin-1") for name in archive.namelist())
        elif path.is_file():
            yield path.read_bytes().decode("latin-1")


def canaries_in(texts):
    return {found.lower() for text in texts for found in re.findall(r"(?i)CANARY[a-z]+", text)}


def at_the_table(play, seat):
    position = play.file.position
    own = play.views(position)[seat]
    yield from (document_page(position.game, own, name).decode() for name in own.documents)
    yield repr(play.session(position, seat).view())
    asked = "show", "help", "history", "undo", "look", "hand", "where", "rule notes", "rule"
    for line in *asked, "mark none 1", "read none", "read Ca", "take Ca", "look Ca", "play Ca":
        yield from play.answer(line, seat).lines


PRINTS = "{{ X }}", "{{ X | upper }}", "{{ [X] | series }}", '{{ "It is " ~ X }}', "{{ X.lower() }}"
HINTS = (
    "{% if X == item %}You.{% endif %}",
    "{% set low = X | lower %}{{ 'Yes' if low == item else 'No' }}",
    "{{ X | length }} letters",
    "%%{{ X }}%%",
    "{{ [X] | select('eq', 'wolf') | list | length }} wolves",
)


@st.composite
def secrets(draw):
    """Each is whether it is drawn for each seat, who is given it, and how."""
    readers = st.sampled_from([None, "", "gm", "each", "each, unsaid", *SEATS])
    ways = st.tuples(st.booleans(), readers, st.sampled_from(PRINTS), st.sampled_from(HINTS))
    return draw(st.lists(ways, min_size=1, max_size=3))


@pytest.mark.slow
@settings(max_examples=25)
@given(secrets(), st.integers(1, 9))
def test_a_seat_gets_the_canaries_that_are_printed_for_it_and_no_other(
    tmp_path_factory, plan, table
):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("game"))
        draws, pieces = {}, {"all": sheet("Seed {{ seed }}."), "gm": sheet("{{ seed }}", seat="gm")}
        for name, (is_per_seat, reader, printing, hint) in zip("xyz", plan, strict=False):
            draws[name] = {"pick": canaries(name), "per": "seat" if is_per_seat else None}
            one = f"{name}.north" if is_per_seat else name
            pieces[f"hint-{name}"] = cards(hint.replace("X", one), seat="{{ item }}")
            if reader and reader.startswith("each"):
                text = printing.replace("X", f"{name}[item]" if is_per_seat else name)
                pieces[name] = cards(text, **({"seat": "{{ item }}"} if reader == "each" else {}))
            elif reader is not None:
                pieces[name] = sheet(printing.replace("X", one), seat=reader)
        game = game_of(draws, pieces)
        drawn = kitgen.roll_setup(game, SEED, table).start.draws
        play = Play(game, Path("state.json"), Opening(seed=SEED, table=table))
        known = {seat: set() for seat in SEATS}
        for name, (is_per_seat, reader, _, _) in zip("xyz", plan, strict=False):
            for seat in SEATS:
                if is_per_seat:
                    known[seat].add(drawn[name][seat].lower())
                if reader in ("", seat) or (not is_per_seat and str(reader).startswith("each")):
                    known[seat].add((drawn[name]["north"] if is_per_seat else drawn[name]).lower())
        every = canaries_in([json.dumps(drawn)])
        for seat in SEATS:
            kit = kitgen.build_kit(game, "k", seed=SEED, table=table, seat=seat, formats=["html"])
            in_folder, in_play = map(
                canaries_in, (everything_in(kit.folder), at_the_table(play, seat))
            )
            if any(each != every for each in known.values()):
                assert in_folder == in_play == known[seat]
            else:  # nothing is secret, so the seed is printed
                assert in_play == every | {SEED.lower()}
        assert canaries_in(at_the_table(play, None)) == every | {SEED.lower()}


@pytest.fixture
def mystery():
    deck = "Name,Text\n" + "".join(f"{name},**Dive** {name}.\n" for name in canaries("card"))
    draws = {
        "role": {"per": "seat", "pick": canaries("role")},
        "hand": {"per": "seat", "deck": "cards.csv"},
        "key": {"grid": {"rows": 1, "columns": 2}, "bag": canaries("key", 2), "seen_by": "south"},
        "culprit": {"pick": canaries("culprit")},
    }
    board = {"cell": "60mm", "cells": "key", "values": "middle"}
    pieces = {
        "roles": cards("{{ role[item] }} {{ seed }}", seat="{{ item }}"),
        "pack": {"kind": "deck", "seat": "gm", "cards": [{"from": "cards.csv", "markdown": True}]},
        "key": {"kind": "board", "seat": "south", "sheets": [board]},
        "plot": sheet("## {{ role.south }}\n\n{{ t }}", seat="south", insets=TRACK),
        "clock": sheet("## Clock\n\n{{ t }}", insets=TRACK),
        "gm": sheet("{{ culprit }} {{ seed }}", seat="gm"),
    }
    game = game_of(draws, pieces, {"cards.csv": deck})
    drawn = kitgen.roll_setup(game, SEED).start.draws
    return game, canaries_in([drawn["role"]["north"], drawn["hand"]["north"]["name"]])


def test_no_edition_in_a_seats_folder_holds_a_secret(mystery):
    game, own = mystery
    whole = kitgen.build_kit(game, "k", seed=SEED, formats=["html"])
    formats = ["pdf", "html", "txt", "epub", "labels", "vtt", "tts", "swell"]
    kit = kitgen.build_kit(game, "k", seat="north", formats=formats)
    assert canaries_in(everything_in(kit.folder)) == own
    assert "This folder is for one seat: north." in (kit.folder / "index.html").read_text()
    assert "This folder is the GM’s" in Path("k/index.html").read_text(encoding="utf-8")
    code = re.search(r"#\d{3}-\d{3}", " ".join(whole.remarks))[0]
    assert f"seed {code}" in Pdf(kit.folder / "clock.pdf").pages[0].extract_text()
    assert [SEED in Path(f"k/{name}.html").read_text() for name in ("gm", "clock")] == [True, False]
    assert kitgen.build_kit(game, "k", seed=SEED, formats=["html"]).warnings == ()
    assert "has an earlier setup" in str(kitgen.build_kit(game, "k", formats=["html"]).warnings[0])


def test_no_address_of_a_seat_tells_of_a_secret_or_of_a_private_move(mystery):
    _, own = mystery
    with serving("g", "--seed", SEED) as server:
        north, south, gm = (server.seats[seat] for seat in ("north", "south", "gm"))
        with requested(f"{north}events") as stream:
            for address, line in (south, "mark plot-t 1"), (gm, "undo"), (south, "mark clock-t 2"):
                assert post(address, line)[0] == 200
            assert next(events(stream, "moves"))["sentences"] == ["South: Clock is at 2."]
        page = get(north)[1]
        pages = [get(north + name)[1] for name in re.findall(r'href="[^"]*(kit/\w+.html)', page)]
        lines = "show", "history", "undo", "mark plot-t 2", "read CANARY", "help"
        assert canaries_in([page, *pages, *(post(north, line)[1] for line in lines)]) == own
        assert post(north, "history")[1] == "1. Clock is at 2.\n"
        assert post(south, "history")[1].count("CANARYrole") == 2
        assert [get(f"{north}kit/{name}.html")[0] for name in ("key", "gm", "plot")] == [404] * 3


def test_a_dealt_card_is_heard_by_its_name_and_its_wording_on_request(mystery, run):
    game, _ = mystery
    name = kitgen.roll_setup(game, SEED).start.draws["hand"]["north"]["name"]
    assert f"Hand for north: {name}.\n" in run("setup", "g", "--seed", SEED).stdout
    play = Play(game, Path("s.json"), Opening(seed=SEED))
    assert play.answer(f"read {name[3:]}", "north").lines == [name, f"Dive {name}."]
    assert f"Dive {name}." in run("play", "g", "--state", "s.json", typed=f"read {name}").stdout


def test_a_card_for_each_seat_that_tells_a_secret_by_its_words_is_that_seats():
    text = "{% if spy == item %}CANARYspy{% else %}{{ place }}{% endif %}"
    game = game_of(
        {"spy": {"pick": list(SEATS)}, "place": {"pick": canaries("p")}}, {"p": cards(text)}
    )
    drawn = kitgen.roll_setup(game, SEED).start.draws
    for seat in SEATS:
        folder = kitgen.build_kit(game, "k", seed=SEED, seat=seat, formats=["txt"]).folder
        told = "CANARYspy" if seat == drawn["spy"] else drawn["place"]
        assert canaries_in(everything_in(folder)) == {told.lower()}
        assert "spy" not in json.loads((folder / "setup.json").read_text())["draws"]


def test_a_log_that_does_not_say_who_may_hear_it_is_kept_from_other_seats(mystery):
    game, _ = mystery
    state = json.loads(kitgen.roll_setup(game, SEED).to_json())
    state["play"] = {"format": 1, "marks": {"plot-t": 1}, "log": [[1, "CANARYold is at 1."]]}
    Path("s.json").write_text(json.dumps(state))
    play = Play(game, Path("s.json"), Opening())
    heard = [play.answer("history", seat).lines for seat in ("north", "south", None)]
    assert heard == [["No move has been made."], *[["1. CANARYold is at 1."]] * 2]


@pytest.mark.parametrize("printing", ["{{ x }}", "{{ x | first }}", "{{ words.get(x, x) }}"])
@pytest.mark.parametrize(("seat", "named"), [("", "all"), ("north", '"north"')])
def test_a_piece_that_prints_a_draw_for_a_seat_that_may_not_see_it_is_an_error(
    run, printing, seat, named
):
    game_of({"x": {"pick": ["a", "b"], "seen_by": ["south"]}}, {"p": sheet(printing, seat=seat)})
    result = run("build", "g", "--out", "k")
    assert re.match(
        rf'g/game.yaml:\d+: this prints "x" for {named}, but it is for south and gm', result.stderr
    )
    assert (result.exit_code, Path("k").exists()) == (1, False)


def test_a_secret_may_be_tested_on_a_seats_piece_but_not_on_everyones(run):
    draws, text = {"x": {"pick": ["a", "b"], "seen_by": "gm"}}, '{{ "A" if x == "a" else "B" }}'
    for seat, status in ("north", 0), ("", 1):
        game_of(draws, {"p": sheet(text, seat=seat)})
        assert run("check", "g").exit_code == status


@pytest.mark.parametrize(("seat", "is_told"), [("nort", 1), ("north, east", 1), ("narrator", 0)])
def test_a_piece_for_a_misspelt_seat_is_warned_of(run, seat, is_told):
    game_of({}, {"p": sheet("Hello.", seat=seat)})
    assert run("check", "g").stderr.count("is not among the seats") == is_told


def test_seen_by_names_seats_and_outlasts_a_saved_setup(run):
    draws, pieces = {"x": {"pick": canaries("x"), "seen_by": "all"}}, {"p": sheet("Hello.")}
    game_of(draws, pieces)
    Path("s.json").write_text(run("setup", "g", "--json").stdout)
    for readers, count in ("all", 1), ("gm", 0), (["north"], 1), (["south"], 0):
        draws["x"]["seen_by"] = readers
        play = Play(game_of(draws, pieces), Path("s.json"), Opening())
        assert len(canaries_in(play.answer("show", "north").lines)) == count
    with pytest.raises(kitgen.KitError, match=r'"nort" is no seat\. Did you mean "north"'):
        game_of({"x": {"pick": ["a"], "seen_by": "nort"}}, pieces)


def test_only_a_game_with_a_secret_gets_a_long_seed():
    draws = {"x": {"pick": ["a", "b"]}}
    seeds = [
        kitgen.build_kit(game_of(draws, {"p": sheet("{{ x }}", seat=seat)}), formats=["txt"]).seed
        for seat in ("", "gm")
    ]
    assert [len(seed.split("-")) for seed in seeds] == [3, 9]
    assert seeds[1] in Path("output/g/p.txt").read_text(encoding="utf-8")
    parts = zip(*(new_seed(guards_a_secret=True).split("-") for _ in range(20_000)), strict=True)
    assert math.prod(len(set(each)) for each in parts) > 2**69


def test_a_seats_copy_is_no_setup_and_its_folder_takes_no_kit(mystery, run):
    run("build", "g", "--seed", SEED, "--seat", "east", "--format", "txt", "--out", "k")
    assert "one seat's copy" in run("check", "g", "k/table-1-east/setup.json").stderr
    assert 'is for the seat "east"' in run("build", "g", "--out", "k/table-1-east").stderr


def test_building_a_seat_again_takes_every_secret_out_of_its_old_folder(mystery, run):
    game, own = mystery
    kitgen.build_kit(game, "k", seed=SEED, formats=["txt"])
    kitgen.build_kit(game, "k/table-1-north", seed=SEED, formats=["txt"])
    assert "holds every secret" in str(
        kitgen.build_kit(game, "k", seed=SEED, formats=["txt"]).warnings[0]
    )
    assert canaries_in(everything_in(kitgen.build_kit(game, "k", seat="north").folder)) == own


@pytest.mark.parametrize("comment", ["%%{{ x }}%%", "<!-- {{ x }} -->", "[{{ x }}]{.hidden}"])
def test_a_comment_gives_no_draw_away_though_its_words_are_in_the_text(
    comment, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    suspects = canaries("x")
    game = game_of({"x": {"pick": suspects}}, {"all": sheet(f"{' '.join(suspects)}\n\n{comment}")})
    play = Play(game, Path("state.json"), Opening(seed=SEED))
    assert not canaries_in(play.answer("show", "north").lines)
    assert canaries_in(play.answer("show", None).lines)


def deck(text="Hello.", when=None, **keys):
    zones = [{"at": mm(4, 4, 55, 70), "text": f"# Card\n\n{text}", "when": when}]
    return {"kind": "deck", "cards": [{"zones": zones, **keys}]}


def board(cells, **keys):
    return {"kind": "board", "sheets": [{"cell": "60mm", "cells": cells}], **keys}


def track(spaces, **keys):
    inset = {"kind": "track", "spaces": spaces, "size": "60x30mm", "first": "Start"}
    return sheet("{{ t }}", insets={"t": inset}, **keys)


ROUNDABOUT_PRINTS = {
    "a shown card": lambda seat: sheet('{{ show_card("Card", deck="gm") }}', seat=seat),
    "a track with a caption": lambda seat: track("[x, 2]", seat=seat),
    "a board's expression": lambda seat: board('[["It is " ~ x]]', seat=seat),
    "the items of each": lambda seat: deck("{{ item }}", each='["It is " ~ x]', seat=seat),
}
ROUNDABOUT_TESTS = {
    "when": lambda seat: deck(when='x != "c"', seat=seat),
    "where": lambda seat: deck(each="['a', 'b']", where="item != x", seat=seat),
    "where, of rows": lambda seat: deck(where="card.name != x", seat=seat, **{"from": "c.csv"}),
    "each": lambda seat: deck(each="['a', 'b'] | reject('eq', x)", seat=seat),
    "a method": lambda seat: sheet('{{ 1 if x.startswith("a") else 2 }}', seat=seat),
    "cells": lambda seat: board('[[1 if x == "a" else 2]]', seat=seat),
}


@pytest.mark.parametrize("way", [*ROUNDABOUT_PRINTS, *ROUNDABOUT_TESTS])
def test_seen_by_holds_however_a_piece_reaches_the_draw(run, way):
    piece = (ROUNDABOUT_PRINTS | ROUNDABOUT_TESTS)[way]
    for seat, is_refused in ("", True), ("north", way in ROUNDABOUT_PRINTS), ("gm", False):
        pieces = {"gm": {**deck("{{ x }}"), "seat": "gm"}, "p": piece(seat)}
        game_of({"x": {"pick": ["a", "b"], "seen_by": "gm"}}, pieces, {"c.csv": "Name\na\nb\n"})
        result = run("build", "g", "--format", "txt")
        assert (result.exit_code, "but it is for gm" in result.stderr) == (is_refused, is_refused)


def test_a_shown_card_brings_neither_the_seed_nor_the_secrets_of_the_rest_of_its_deck():
    faces = [deck("{{ x }}", name="a"), deck("Seed {{ seed }}", name="b", seat="gm")]
    pieces = {
        "gm": {"kind": "deck", "seat": "gm", "cards": [each["cards"][0] for each in faces]},
        "p": sheet('{{ show_card("b") }}'),
    }
    game = game_of({"x": {"pick": canaries("x"), "seen_by": "gm"}}, pieces)
    kitgen.build_kit(game, "k", seed=SEED, formats=["txt"])
    own, shown = (Path(f"k/{name}.txt").read_text(encoding="utf-8") for name in ("gm", "p"))
    assert (SEED in own, "Seed #" in shown, canaries_in([shown])) == (True, True, set())


def test_a_dealt_card_comes_without_the_designers_notes():
    rows = "Name,Text,GM notes\n" + "".join(f"Key {n},Opens a door.,CANARY\n" for n in range(3))
    draws = {"hand": {"per": "seat", "deck": "cards.csv"}}
    game = game_of(draws, {"rules": sheet("Hello.")}, {"cards.csv": rows})
    kit = kitgen.build_kit(game, "k", seat="north", formats=["html"], seed="oak")
    play = Play(game, Path("s.json"), Opening(seed="oak"))
    assert "CANARY" not in "".join([*everything_in(kit.folder), *at_the_table(play, "north")])
    assert play.answer("read key", "north").lines[0].endswith("; text: Opens a door.")
    assert "CANARY" in Path("s.json").read_text()
