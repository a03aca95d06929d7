"""What a release stored, and what it accepted, holds in every later one.

Each folder here was written by the release that it is named for. Never edit or remake one.
"""

import inspect
import json
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import html5lib
import pytest
from typer.main import get_command

import kitgen
from kitgen.cli import app
from support.reading import Pdf
from support.served import get, post, serving

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/commands.json"))


def stored(pattern):
    paths = [path for release in RELEASES for path in sorted(release.glob(pattern))]
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda p: "/".join(p.parts[-3:]))


def records(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def words(text):
    return re.findall(r"[^\W_]+", text.casefold())


def letters(text):
    return set(re.findall(r"[^\W\d_]+", text.casefold()))


def lost_from(old, new):
    """Where `new` stops holding the words of `old` in their order. It may hold more."""
    rest, wanted = iter(words(new)), words(old)
    lost = next((n for n, word in enumerate(wanted) if word not in rest), None)
    return [] if lost is None else wanted[max(lost - 8, 0) : lost + 1]


def holds(new, old):
    """Whether some JSON has all that the old had. Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def game_of(setup, path):
    """The stored folder of a setup's game."""
    return path.parents[1] / "games" / setup["game"]


def test_the_comparisons_notice_a_loss():
    assert lost_from("one two three", "one and two and three") == []
    assert lost_from("one two three", "one three two") == ["one", "two", "three"]
    assert holds({"a": [{"b": 1, "c": 2}]}, {"a": [{"b": 1}]})
    assert not holds({"a": [{"b": 2}]}, {"a": [{"b": 1}]})


@pytest.mark.slow
@stored("games/*")
def test_a_game_builds_with_the_same_words(path):
    release = path.parents[1]
    setup, said = release / "setups" / f"{path.name}.json", release / "words" / path.name
    kit = kitgen.build_kit(kitgen.load_game(path), setup=setup, table=1, paper="a4", strict=True)
    printed = json.loads((said / "printed.json").read_bytes())
    for name, old in printed.items():
        assert letters(old) - letters(Pdf(kit.folder / name).quick_text) == set(), name
    shown = json.loads(web.read_bytes()) if (web := said / "shown.json").exists() else {}
    for text in said.glob("*.txt"):
        old, new = (p.read_text(encoding="utf-8") for p in (text, kit.folder / text.name))
        assert lost_from(old, new) == [], text.name
        page = html5lib.parse((kit.folder / f"{text.stem}.html").read_bytes())
        # The first release kept no words of its web pages, so those of its print stand in.
        in_both = letters(old) & letters(
            shown.get(f"{text.stem}.html", printed[f"{text.stem}.pdf"])
        )
        assert in_both - letters(" ".join(page.itertext())) == set(), text.stem


@stored("setups/*.json")
def test_a_seed_gives_the_same_setup(path):
    for old in records(path):
        own_rules = "draws" not in old["rules"]
        options = [
            f"{key}={json.dumps(value).strip(chr(34))}" for key, value in old["rules"].items()
        ]
        for game in [game_of(old, path), old["game"]] if own_rules else [game_of(old, path)]:
            loaded = kitgen.load_game(game, options if own_rules else ())
            new = json.loads(kitgen.roll_setup(loaded, old["seed"], old["table"]).to_json())
            assert holds(new, old)


@stored("setups/*.json")
def test_a_setup_is_still_legal_and_is_saved_whole(path):
    old = records(path)
    is_built_in = "draws" not in old[0]["rules"]
    game = kitgen.load_game(old[0]["game"] if is_built_in else game_of(old[0], path))
    kit = kitgen.build_kit(game, setup=path, formats=["txt"], strict=True)
    assert holds(records(kit.folder / "setup.json"), old)


@stored("play/*.json")
@pytest.mark.parametrize("is_built_in", [True, False], ids=["built in", "stored game"])
def test_a_game_in_play_resumes_and_undoes_to_its_start(path, is_built_in, run):
    (old,) = records(path)
    game = old["game"] if is_built_in else game_of(old, path)
    state = Path(shutil.copy(path, "state.json"))
    moves = [step["move"] for step in old["play"]["history"]]

    assert run("play", game, "--state", state, typed="help\n").stdout.startswith("Resuming")
    assert holds(records(state), [old])

    said = run("play", game, "--state", state, typed="undo\n" * len(moves)).stdout
    assert said.splitlines()[1:] == [f"Took back: {move}." for move in reversed(moves)]
    start = records(path.parents[1] / "setups" / path.name)[0]
    assert holds(records(state), [start])

    run("play", game, "--state", state, typed="\n".join(moves))
    old["play"].pop("history")
    if any(move.startswith("swap") for move in moves):  # which now moves ties too
        for card in old["cast"]:
            del card["superior"], card["rival"]
    log = old["play"].pop("log", [])  # which has since grown by each undo and each move
    assert holds(records(state), [old])
    assert records(state)[0]["play"]["log"][: len(log)] == log


@stored("served/*")
def test_a_served_game_resumes_at_the_same_addresses(path):
    state = Path(shutil.copytree(path, "served"), "state.json")
    (old,), keys = records(state), json.loads(next(path.glob(".*.keys")).read_bytes())["keys"]
    with serving(game_of(old, path), state=state) as server:
        assert {seat: urlsplit(at).path.strip("/") for seat, at in server.seats.items()} == keys
        assert holds(records(state), [old])
        *_, referee = server.seats.values()
        assert [get(address)[0] for address in server.seats.values()] == [200] * len(keys)
        for step in reversed(old["play"]["history"]):
            assert post(referee, "undo")[0] < 400
            assert holds(records(state), [{**step["setup"], "play": step["play"]}])


@stored("typed/*")
def test_what_was_typed_in_a_page_is_shown_and_its_export_is_imported(path, browser):
    old = json.loads((path / "export.json").read_bytes())
    game = kitgen.load_game(game_of(old, path))
    kit = kitgen.build_kit(game, seed="oak", only=["kit"], formats=["html"])
    shown = """fields => Object.fromEntries(fields
        .filter(field => field.type.startsWith("text") ? field.value : field.checked)
        .map(field => [field.dataset.field, field.type === "checkbox" || field.value]))"""
    page = browser.open(kit.folder / "kit.html")
    storage = json.loads((path / "storage.json").read_bytes())
    page.evaluate("stored => { Object.assign(localStorage, stored); }", storage)
    page.reload()
    assert page.eval_on_selector_all("[data-field]", shown) == old["fields"]

    page.evaluate("localStorage.clear()")
    page.reload()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import").first.click()
    chooser.value.set_files(path / "export.json")
    page.wait_for_selector(".news:not(:empty)")
    assert page.eval_on_selector_all("[data-field]", shown) == old["fields"]


@stored("kit")
def test_a_kit_is_known_by_its_manifest(path):
    folder = Path(shutil.copytree(path, "kit"))
    old = json.loads((folder / "manifest.json").read_bytes())
    (folder / "cards.txt").write_text("Our own notes", encoding="utf-8")
    game = kitgen.load_game(path.parent / "games" / old["game"])

    kit = kitgen.build_kit(game, folder, seed=old["seed"], paper="a4", formats=["txt"])
    assert kit.set_aside == {"cards.txt": "cards.edited.txt"}
    assert kit.removed == []
    new = json.loads((folder / "manifest.json").read_bytes())
    for each in old, new:  # a title that comes from a piece's key now has a capital
        each["documents"] = {name: title.casefold() for name, title in each["documents"].items()}
    assert holds(new, {key: old[key] for key in old if key not in ("kitgen", "files")})
    assert {file["name"] for file in old["files"]} <= {file["name"] for file in new["files"]}


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}


@stored("*/manifest.json")
@pytest.mark.parametrize("seed", [None, "oak"])
def test_a_part_of_a_kit_is_built_again_with_its_setup_and_the_rest_stays(path, seed, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")  # whose paper is not the kit's
    folder, old = Path(shutil.copytree(path.parent, "kit")), files_in(path.parent)
    game = kitgen.load_game(path.parents[1] / "games" / "tide-pool")

    kit = kitgen.build_kit(game, folder, seed=seed, only=["shore"], formats=["txt"], strict=True)
    assert (kit.folder, kit.paper, kit.removed, kit.kept_setup) == (folder, "A4", [], None)
    assert (kit.kept, kit.outdated) == (
        ["cards.txt", "kit.txt", "rulebook.txt", "table.txt"],
        ["kit.txt"],
    )
    new = files_in(folder)
    assert [name for name in kit.kept if new[name] != old[name]] == []
    assert lost_from(old["shore.txt"].decode(), new["shore.txt"].decode()) == []
    assert holds(records(folder / "setup.json"), records(path.with_name("setup.json")))


@stored("room")
def test_a_table_goes_beside_its_room_and_a_new_kit_keeps_the_rooms_setup(path):
    folder = Path(shutil.copytree(path, "room"))
    game = kitgen.load_game(path.parent / "games" / "tide-pool")

    kit = kitgen.build_kit(game, folder, table=2, formats=["txt"], strict=True)
    assert (kit.folder, files_in(folder)) == (folder / "table-2", files_in(path))
    assert holds(records(kit.folder / "setup.json"), records(path / "setup.json")[1:])

    kit = kitgen.build_kit(game, folder, seed="elm", formats=["txt"])
    assert (folder / kit.kept_setup).read_bytes() == (path / "setup.json").read_bytes()
    assert "this table has an earlier setup" in kit.warnings[0].what


@stored("commands.json")
def test_every_command_and_option_is_still_accepted(path):
    program = get_command(app)
    for name, old in json.loads(path.read_bytes()).items():
        new = (program if name == "kitgen" else program.commands[name]).params
        arguments = iter([each for each in new if each.param_type_name == "argument"])
        options = {
            spelling: each for each in new for spelling in (*each.opts, *each.secondary_opts)
        }
        were_required = []
        for was in old:
            for now in [options[spelling] for spelling in was["names"]] or [next(arguments)]:
                assert bool(getattr(now, "is_flag", False)) == was["flag"], (name, was)
                assert now.multiple or now.nargs == -1 or not was["several"], (name, was)
                if was["required"]:
                    were_required.append(now)
        assert [each for each in new if each.required and each not in were_required] == []


@stored("api.json")
def test_every_function_takes_what_it_took(path):
    for name, old in json.loads(path.read_bytes()).items():
        new = inspect.signature(getattr(kitgen, name)).parameters
        by_position = [key for key, kind in old.items() if kind == "POSITIONAL_OR_KEYWORD"]
        assert list(new)[: len(by_position)] == by_position
        assert {key: new[key].kind.name for key in old} == old
        assert all(new[key].default is not new[key].empty for key in new.keys() - old.keys())
