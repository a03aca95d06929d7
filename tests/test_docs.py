"""The manual's examples run, and its tables name what the code accepts: no more and no less.

A page's fenced blocks are followed in order, in an empty folder that has a copy of docs/:
`sh` must succeed, `console` must print what it shows, and `python` must not raise. A block marked
`file=PATH` is saved there, and one marked `append=PATH` is added after a blank line.
"""

import inspect
import json
import re
import runpy
import shlex
import shutil
from dataclasses import fields
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import jinja2
import pytest
import yaml
from markdown_it import MarkdownIt
from typer.main import get_command

import kitgen
from kitgen.cli import app
from kitgen.document.geometry.units import parse_size
from kitgen.document.words.labels import Words
from kitgen.game import saved_setups as setup_files
from kitgen.game import setup as setups
from kitgen.game.ruleset import GAME_FORMAT
from kitgen.game.schema import game_schema
from kitgen.kit.folder import manifest as manifest_file
from kitgen.pieces.cards.cut import CARD_SIZES
from kitgen.pieces.kinds import KINDS
from kitgen.play import simulation
from kitgen.problems import Report
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.templates.render import ICON_IN_BRACES, Templates
from kitgen.systems import SYSTEMS
from kitgen.writers import formats as editions
from support.checkers import program

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
# The README's commands install kitgen, and .ci/run runs them. The timings take minutes.
# tests/systems/test_draws.py runs the examples of random setups.
RUN_ELSEWHERE = ("README.md", "performance.md", "random-setups.md")
# These never end or start Java, so they are only parsed.
NOT_RUN = {"serve", "preview", "--watch", "--verify"}
COMMAND_LINE = get_command(app)


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse((DOCS / page).read_text(encoding="utf-8"))


def inlines(page, kind):
    return [child for token in tokens(page) for child in token.children or () if child.type == kind]


@cache
def sections(page):
    """For each heading, the body rows of the tables under it. A cell is an inline token."""
    found, rows, previous = {}, [], None
    for token in tokens(page):
        if previous == "heading_open":
            rows = found.setdefault(token.content, [])
        elif token.type == "td_open" and previous == "tr_open":
            rows.append([])
        elif previous == "td_open":
            rows[-1].append(token)
        previous = token.type
    return found


def codes(cell):
    return [child.content for child in cell.children if child.type == "code_inline"]


def first_word(code):
    return re.match(r"[\w-]+", code)[0]


def names(page, *headings):
    """The names in the first column of the tables under these headings."""
    rows = (row for heading in headings for row in sections(page)[heading])
    return {first_word(code) for row in rows for code in codes(row[0])}


def described(page, heading, name):
    """The code spans in the second column of a name's row."""
    return next(codes(row[1]) for row in sections(page)[heading] if name in codes(row[0]))


def carry_out(line, run):
    """Run a line of shell, and give what it printed."""
    words, typed, target = shlex.split(line, comments=True), None, None
    if words[0] == "cp":
        (shutil.copytree if "-r" in words else shutil.copy)(*words[-2:])
        return ""
    if words[0] == "printf":
        typed, words = words[1].replace("\\n", "\n"), words[3:]
    if words[-2:-1] == [">"]:
        words, target = words[:-2], Path(words[-1])
    assert words[0] == "kitgen", line
    if NOT_RUN & set(words):
        COMMAND_LINE.commands[words[1]].make_context(words[1], words[2:])
        return ""
    if "brf" in line or "swell" in line:
        program("lou_translate")
    result = run(*words[1:], typed=typed)
    assert result.exit_code == 0, f"{line}\n{result.output}"
    if target:
        target.write_text(result.stdout, encoding="utf-8")
    return result.stderr + result.stdout


def follow(block, run):
    language, _, placing = block.info.partition(" ")
    if placing:
        verb, path = placing.split("=")
        before = Path(path).read_text(encoding="utf-8") + "\n" if verb == "append" else ""
        Path(path).parent.mkdir(exist_ok=True)
        Path(path).write_text(before + block.content, encoding="utf-8")
    elif language == "sh":
        for line in block.content.splitlines():
            carry_out(line, run)
    elif language == "console":
        for exchange in re.split(r"(?m)^\$ ", block.content)[1:]:
            line, _, shown = exchange.partition("\n")
            assert carry_out(line, run) == shown
    elif language == "python":
        exec(block.content, {})
    else:
        assert language == "text", f"nothing runs this block:\n{block.content}"


def blocks(page):
    return [token for token in tokens(page) if token.type == "fence"]


@pytest.mark.parametrize(
    "page", [page.name for page in PAGES if page.name not in RUN_ELSEWHERE and blocks(page)]
)
@pytest.mark.slow
def test_the_examples_run(page, run):
    shutil.copytree(DOCS, "docs")
    shutil.copy(ROOT / "data/fonts/DejaVuSans.ttf", "NotoSansJP-Regular.ttf")  # a reader's own font
    for block in blocks(page):
        follow(block, run)


def test_the_tutorial_ends_with_the_game_in_the_docs(run):
    for block in blocks("tutorial.md"):
        if "=" in block.info:
            follow(block, run)
    shutil.copy(DOCS / "tide-pool/rulebook.md", "tide-pool")

    def files(game):
        return {path.name: path.read_text(encoding="utf-8") for path in game.iterdir()}

    assert files(Path("tide-pool")) == files(DOCS / "tide-pool")


def test_the_page_on_secret_roles_ends_with_the_gallerys_game(run):
    for block in blocks("secret-roles.md"):
        if "=" in block.info:
            follow(block, run)
    written = {path.name: path.read_bytes() for path in Path("false-light").iterdir()}
    assert written == {
        n: (DOCS / "gallery/false-light" / n).read_bytes() for n in ("game.yaml", "role.md")
    }


def accepted_options():
    return {
        (name, option)
        for name, command in {"kitgen": COMMAND_LINE, **COMMAND_LINE.commands}.items()
        for parameter in command.params
        for option in (*parameter.opts, *parameter.secondary_opts)
        if option.startswith("--")
    }


def test_the_commands_and_their_options():
    assert names("commands.md", "Commands") == set(COMMAND_LINE.commands)
    documented = {
        (command, first_word(code))
        for rows in sections("commands.md").values()
        for row in rows
        for code in codes(row[0])
        if code.startswith("--")
        for command in row[1].content.split(", ")
    }
    assert documented == accepted_options()


@pytest.mark.parametrize("page", [page.name for page in PAGES[1:] if page.stem != "performance"])
def test_an_option_named_in_passing_exists(page):
    spans = (span.content for span in inlines(page, "code_inline"))
    named = {first_word(span) for span in spans if span.startswith("--")}
    assert named <= {"--help", *(option for _, option in accepted_options())}


def test_the_formats_kinds_and_systems():
    assert names("accessibility.md", "Editions") == set(editions.FORMATS)
    assert set(described("game-yaml.md", "Pieces", "kind")) == set(KINDS)
    assert set(described("game-yaml.md", "The game", "system")) == set(SYSTEMS)


# Each mapping in the schema, with the headings whose tables together hold its keys.
MAPPINGS = {
    "game.yaml": ["The game"],
    "TranslationSpec": ["Translations"],
    "ThemeSpec": ["Theme"],
    "FamilySpec": ["Typefaces"],
    "ColourBy": ["Colour by value"],
    "ArtSpec": ["Art"],
    "ShapeSpec": ["Shapes"],
    "IconSpec": ["Icons"],
    "RulebookSpec": ["Pieces", "Rulebooks and sheets", "Rulebooks"],
    "SheetSpec": ["Pieces", "Repeating", "Rulebooks and sheets", "Sheets"],
    "TrackSpec": ["Tracks"],
    "CountersSpec": ["Counters"],
    "TiersSpec": ["Tiers"],
    "BoardSpec": ["Pieces", "Boards"],
    "BoardSheetSpec": ["Repeating", "Sheets of a board", "Grids"],
    "BoardInset": ["Boards among text", "Grids"],
    "GridSpec": ["Grids"],
    "RouteSpec": ["Routes"],
    "EdgeSpec": ["Edges"],
    "NoteSpec": ["Notes"],
    "DeckSpec": ["Pieces", "Decks"],
    "PrintingSpec": ["Printing"],
    "FaceSpec": ["Repeating", "Cards", "Sides"],
    "BackSpec": ["Backs", "Sides"],
    "SideSpec": ["Sides"],
    "ZoneSpec": ["Zones"],
    "TuckboxSpec": ["Pieces", "Tuck boxes"],
}
RULES = {
    "SandpileOptions": ("built-in-games.md", "Abelian"),
    "PyramidOptions": ("built-in-games.md", "Brain Bugs vs Cyber Minds"),
    "DrawsOptions": ("random-setups.md", "Keys under `rules:`"),
    "DrawSpec": ("random-setups.md", "Keys of a draw"),
    "RequireSpec": ("random-setups.md", "Any other rule"),
    "PlaySpec": ("any-game.md", "Add to the table"),
    "PileSpec": ("any-game.md", "Piles"),
    "PawnSpec": ("any-game.md", "Pawns"),
    "CounterSpec": ("any-game.md", "Counters"),
}
WITHIN_A_ROW = {
    "RiderCounts": {"bugs", "cyber"},
    "DrawGridSpec": {"rows", "columns"},
    "DrawHexesSpec": {"radius", "rows", "columns"},
}


@cache
def schema_mappings():
    schema = json.loads(game_schema())
    parsed = (
        "Size",
        "BoxSize",
        "MapSize",
        "Paper",
        "Step",
    )  # what sizes and paths become; nobody writes these as mappings
    written = {name: each for name, each in schema["$defs"].items() if name not in parsed}
    return {"game.yaml": schema, **written}


def test_every_key_of_a_game_and_its_rules():
    documented = {name: names("game-yaml.md", *headings) for name, headings in MAPPINGS.items()}
    documented |= {name: names(*place) for name, place in RULES.items()} | WITHIN_A_ROW
    assert documented == {name: set(each["properties"]) for name, each in schema_mappings().items()}
    assert names("game-yaml.md", "Words") == set(Words.__struct_fields__)


@pytest.mark.parametrize("mapping", MAPPINGS)
def test_required_keys_are_in_bold(mapping):
    rows = (row for heading in MAPPINGS[mapping] for row in sections("game-yaml.md")[heading])
    bold = {key for row in rows for key in re.findall(r"\*\*`(\w+)`", row[0].content)}
    assert bold == set(schema_mappings()[mapping].get("required", ()))


BUILT_IN = [
    ("abelian", "Abelian", "Abelian", "Sandpile"),
    ("brain-bugs", "Brain Bugs vs Cyber Minds", "Brain Bugs", "Pyramid"),
]


@pytest.mark.parametrize(("name", "title", "short_title", "system_name"), BUILT_IN)
def test_a_built_in_games_defaults_moves_and_values(name, title, short_title, system_name):
    game = kitgen.load_game(name)
    rows = sections("built-in-games.md")[title]
    assert {codes(row[0])[0]: yaml.safe_load(codes(row[1])[0]) for row in rows} == game.rules
    setup = kitgen.roll_setup(game, "oak")
    moves = game.system.session(json.loads(setup.to_json())).commands()
    headings = [short_title, *["A cast of your own"] * (name == "brain-bugs")]
    assert names("running-a-game.md", *headings) == {move.example.split()[0] for move in moves}
    values = {*game.system.rule_values(), *game.system.start_values(setup.start)}
    assert names("templates.md", system_name) == values


def parameters(function):
    return list(inspect.signature(function).parameters)


def signatures(page, heading):
    """Each function in the first column, with the names of its parameters."""
    calls = (re.fullmatch(r"(\w+)\((.*)\)", codes(row[0])[0]) for row in sections(page)[heading])
    return {call[1]: re.findall(r"(?:^\*?|, )(\w+)", call[2]) for call in calls if call}


def test_what_every_template_is_given(monkeypatch):
    given, render = {}, Templates.markdown

    def watched(self, template, values, breaks):
        given.update(values)
        return render(self, template, values, breaks)

    monkeypatch.setattr(Templates, "markdown", watched)
    game = kitgen.load_game("abelian")
    kitgen.build_kit(game, tables=2, only=["setup", "packing"], formats=["txt"])
    assert names("templates.md", "Values", "Functions", "Sandpile") == set(given) - {ICON_IN_BRACES}
    for name, documented in signatures("templates.md", "Functions").items():
        assert documented == [p for p in parameters(given[name]) if p != "source"], name


def test_the_filters():
    filters = Templates(GameFolder(Path()), Report())._markdown.filters
    added = {name for name in filters.keys() - jinja2.Environment().filters if name[0] != "_"}
    assert names("templates.md", "Filters") == added


def test_the_sizes_of_cards():
    sizes = {
        codes(name)[0]: parse_size(size.content) for name, size in sections("decks.md")["Sizes"]
    }
    assert sizes == CARD_SIZES


def test_the_python_api():
    page = "python-api.md"
    assert names(page, "Names") == set(kitgen.__all__)
    documented = signatures(page, "Names")
    keywords = names(page, "Keywords of build_kit")
    assert {*documented.pop("build_kit"), *keywords} == set(parameters(kitgen.build_kit))
    assert documented == {name: parameters(getattr(kitgen, name)) for name in documented}
    game = kitgen.load_game(DOCS / "tide-pool")
    kit = kitgen.build_kit(game, only=["rulebook"], formats=["txt"])
    assert names(page, "A kit") == {field.name for field in fields(kit)}
    for heading, value in (
        ("A game", game),
        ("A setup", kitgen.roll_setup(game, "oak")),
        ("A problem", kitgen.Problem("")),
    ):
        assert names(page, heading) <= set(dir(value))


def test_the_file_formats(run):
    page = "file-formats.md"
    assert [int(row[1].content) for row in sections(page)["File formats"]] == [
        GAME_FORMAT,
        setups.SETUP_FORMAT,
        setup_files.PLAY_FORMAT,
        manifest_file.MANIFEST_FORMAT,
        simulation.SIMULATION_FORMAT,
    ]
    run("build", DOCS / "tide-pool", "--only", "rulebook", "--format", "txt", "--out", "kit")
    run("play", "abelian", "--seed", "oak", "--state", "a.json", typed="add north A1\n")
    run("play", "brain-bugs", "--seed", "oak", "--state", "b.json", typed="roll d4\n")
    run("play", DOCS / "tide-pool", "--state", "c.json")
    manifest, drawn, one, other, third = (
        json.loads(Path(name).read_bytes())
        for name in ("kit/manifest.json", "kit/setup.json", "a.json", "b.json", "c.json")
    )
    assert names(page, "manifest.json") == set(manifest)
    assert names(page, "Play state") == {*one.pop("play"), *other.pop("play"), *third["play"]}
    assert names(page, "setup.json") == {*drawn, *one, *other}


def anchors(page):
    """As GitHub makes them from the headings."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in sections(page)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in inlines(page, "link_open"):
        address = urlsplit(link.attrs["href"])
        target = page.parent / address.path if address.path else page
        if not address.scheme:
            assert target.exists(), address.path
            assert not address.fragment or address.fragment in anchors(target), address.geturl()


def test_the_readme_lists_every_page():
    rows = sections(PAGES[0])["The manual"]
    assert {ROOT / row[0].children[0].attrs["href"] for row in rows} == set(PAGES[1:])


def test_the_map_names_real_files():
    spans = (span.content for span in inlines("code-map.md", "code_inline"))
    paths = [span for span in spans if re.fullmatch(r"(kitgen|tests)/\S+", span)]
    assert paths
    assert [path for path in paths if not any(ROOT.glob(path))] == []


def test_every_picture_is_shown_described_and_remade():
    shown = {
        page.parent / image.attrs["src"]: image.content
        for page in PAGES
        for image in inlines(page, "image")
    }
    remade = {DOCS / name for name in runpy.run_path(str(DOCS / "make_pictures.py"))["PICTURES"]}
    assert set(shown) == remade == set(DOCS.rglob("*.png"))
    assert [path for path, description in shown.items() if len(description.split()) < 10] == []
