"""Every PDF that a test leaves in its folder is checked as PDF/UA-1."""

import gc
import hashlib
import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

import kitgen
from kitgen.cli import app
from kitgen.game.ruleset import built_in_games
from support.checkers import page_validation_failures, verapdf_failures
from support.orca import listening
from support.reading import Pdf

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
gc.set_threshold(100_000, 20, 100)  # a kit is many small objects, with few cycles to find
os.environ["KITGEN_FONT_PATH"] = ""  # so that no test depends on the fonts of its machine
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each child process compiles kitgen afresh
# veraPDF ends before Java's optimising compiler pays, and the other cores are busy.
# It makes much short-lived garbage.
os.environ.setdefault("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms512m -Xmn384m")


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="Rewrite the reading orders.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "orca" in item.fixturenames:
            item.add_marker("slow")
            item.add_marker("by_ear")
        elif "chromium" in item.fixturenames:
            item.add_marker("slow")
            item.add_marker("in_browser")


@pytest.fixture(scope="session")
def built_pdfs(tmp_path_factory):
    """veraPDF is slow to start, so it is given all that a process's tests built, as they end."""
    folder = tmp_path_factory.mktemp("built")
    yield folder
    names = {path.name for path in folder.iterdir()}
    if names and (shutil.which("verapdf") or os.environ.get("CI")):
        failures = verapdf_failures([folder])
        assert set(failures) == names
        assert {name: rules for name, rules in failures.items() if rules} == {}


@pytest.fixture(scope="session")
def validate_folder(built_pdfs):
    def validate(folder):
        for path in folder.rglob("*.pdf"):
            content = path.read_bytes() if path.is_file() else b""
            copy = built_pdfs / f"{path.stem}-{hashlib.sha256(content).hexdigest()[:12]}.pdf"
            if content.startswith(b"%PDF") and not copy.exists():
                assert page_validation_failures(content) == [], path
                copy.write_bytes(content)

    return validate


@pytest.fixture(autouse=True)
def _work_in_a_checked_folder(tmp_path, monkeypatch, validate_folder):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    yield
    validate_folder(tmp_path)


class Built:
    """A kit's folder. `kit["boards"]` is one of its PDFs."""

    def __init__(self, folder):
        self.folder = folder
        self._read = cache(lambda name: Pdf(folder / f"{name}.pdf"))

    def __getitem__(self, name):
        return self._read(name)


@pytest.fixture(scope="session")
def kit_of(tmp_path_factory, validate_folder):
    """Builds a built-in game's kit with the seed "oak", once for each set of options."""

    @cache
    def build(game, *overrides, paper="a4", only=()):
        folder = tmp_path_factory.mktemp(game)
        loaded = kitgen.load_game(game, overrides)
        kitgen.build_kit(
            loaded, folder, seed="oak", paper=paper, only=only, formats=["pdf"], strict=True
        )
        validate_folder(folder)
        return Built(folder)

    return build


@pytest.fixture
def run():
    """Runs the command line. A traceback fails the test."""

    def invoke(*arguments, typed=None):
        return CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)

    return invoke


@pytest.fixture
def book(run):
    """Makes a rulebook of some Markdown, and gives the PDF and the warnings."""

    def make(text, *options):
        Path("book.md").write_text(text, encoding="utf-8")
        out = f"book-{len(list(Path().glob('*.pdf')))}.pdf"
        result = run("rulebook", "book.md", "--out", out, *options)
        assert result.exit_code == 0, result.stderr
        return Pdf(out), result.stderr

    return make


@pytest.fixture
def copy_of(tmp_path):
    """Copies a built-in game to the folder "mine", and replaces one text in one of its files."""

    def copy(game, file="game.yaml", old="", new=""):
        folder = tmp_path / "mine"
        if not folder.exists():
            shutil.copytree(built_in_games()[game], folder)
        text = (folder / file).read_text(encoding="utf-8")
        assert old in text
        (folder / file).write_text(text.replace(old, new, 1), encoding="utf-8")
        return text[: text.index(old)].count("\n") + 1

    return copy


@pytest.fixture(scope="session")
def chromium():
    from support.browser import launched  # the fast tests do without Playwright

    with launched() as browser:
        yield browser


@pytest.fixture
def new_tab(chromium):
    """Opens a tab that shares nothing with any other, and closes it after the test."""
    from support.browser import Browser

    earlier = set(chromium.contexts)
    yield lambda **options: Browser(chromium.new_context(**options).new_page())
    for context in set(chromium.contexts) - earlier:
        context.close()


@pytest.fixture
def browser(new_tab):
    """A tab for files, with no network."""
    return new_tab(offline=True)


@pytest.fixture
def phone(new_tab):
    """Opens a loopback address on a new phone."""

    def open_address(address, **options):
        tab = new_tab(viewport={"width": 360, "height": 740}, **options)
        tab.page.goto(address)
        return tab

    return open_address


@pytest.fixture
def orca():
    """A real screen reader, on a desktop of its own."""
    with listening() as listener:
        yield listener
