"""`cards` and `rulebook` write among people's own files."""

from pathlib import Path

import pikepdf
import pytest

DECK = "Name,Text\nRope,Climb.\nLamp,See.\nCoin,Pay.\n"


@pytest.fixture(autouse=True)
def _sources():
    Path("loot.csv").write_text(DECK)
    Path("loot.md").write_text("# Loot\n\nTake it.\n")


def everything():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def revise():
    Path("loot.csv").write_text(DECK.replace("Climb", "Swing"))
    Path("loot.md").write_text("# Loot\n\nLeave it.\n")


@pytest.mark.parametrize(
    ("command", "mine"),
    [
        ("cards loot.csv --out loot.pdf --format pdf,txt", "loot.txt"),
        ("cards loot.csv --out loot.pdf --format html", "loot.html"),
        ("cards loot.csv --out loot.png --dpi 30", "loot-page-1.png"),
        ("cards loot.csv --card Rope", "output/loot-reprint.pdf"),
        ("cards loot.csv", "output/loot.pdf"),
        ("rulebook loot.md --out loot.pdf --booklet", "loot-booklet.pdf"),
        ("calibrate", "output/calibration.pdf"),
    ],
)
def test_a_file_that_was_not_named_is_replaced_only_if_it_is_as_kitgen_wrote_it(run, command, mine):
    def is_refused():
        before, result = everything(), run(*command.split())
        assert (result.exit_code, everything()) == (1, before)
        return f"{Path(mine)}: this file is in the way" in result.stderr

    Path("output").mkdir()
    Path(mine).write_text("my own notes")
    assert is_refused()
    Path(mine).unlink()
    assert run(*command.split()).exit_code == 0
    revise()
    assert run(*command.split()).exit_code == 0
    Path(mine).write_bytes(Path(mine).read_bytes() + b"\n% my note\n")
    assert is_refused()


def test_the_file_that_is_named_is_replaced(run):
    Path("loot.txt").write_text("old")
    assert run("cards", "loot.csv", "--out", "loot.txt").exit_code == 0
    assert "Rope" in Path("loot.txt").read_text()


def test_with_no_record_an_untouched_pdf_and_an_identical_file_are_still_known(run):
    command = "cards", "loot.csv", "--format", "pdf,txt"
    run(*command)
    Path("output/.loot.kitgen").unlink()
    assert run(*command).exit_code == 0
    Path("output/.loot.kitgen").write_text("[oops")
    revise()
    assert run(*command).stderr.startswith(str(Path("output/loot.txt: this file is in the way")))
    Path("output/loot.txt").unlink()
    assert run(*command).exit_code == 0


def test_a_lone_pdf_needs_no_record_and_is_safe_once_another_program_has_saved_it(run):
    run("cards", "loot.csv")
    assert [path.name for path in Path("output").iterdir()] == ["loot.pdf"]
    with pikepdf.open("output/loot.pdf", allow_overwriting_input=True) as pdf:
        pdf.save()
    assert "in the way" in run("cards", "loot.csv").stderr
    Path("output/loot.pdf").unlink()


@pytest.mark.parametrize("target", ["notes.txt", "nothing.txt"])
def test_a_link_does_not_lead_to_a_loss(run, target):
    Path("notes.txt").write_text("mine")
    Path("loot.txt").symlink_to(target)
    before = everything()
    assert run("cards", "loot.csv", "--out", "loot.html", "--format", "html,txt").exit_code == 1
    assert everything() == before


def test_no_file_is_replaced_unless_all_can_be(run):
    command = "cards", "loot.csv", "--out", "loot.txt", "--format", "html,txt"
    run(*command)
    Path("loot.txt").unlink()
    Path("loot.txt").mkdir()
    revise()
    before = everything()
    assert "loot.txt: this file cannot be written" in run(*command).stderr
    assert everything() == before


def test_stale_images_go_and_peoples_own_stay_and_are_named(run):
    command = "cards", "loot.csv", "--out", "up/c.png", "--dpi", 30
    run(*command)
    Path("up/c-card-001-rope-copy.png").write_bytes(Path("up/c-card-001-rope.png").read_bytes())
    Path("up/c-card-002-lamp.png").write_bytes(b"retouched")
    Path("loot.csv").write_text("Name,Text\nCoin,Pay.\n")
    said = run(*command).stdout
    assert sorted(path.name for path in Path("up").glob("c-card-*")) == [
        "c-card-001-coin.png",
        "c-card-001-rope-copy.png",
        "c-card-002-lamp.png",
    ]
    assert "out of date: c-card-001-rope.png and c-card-003-coin.png." in said
    assert "Not from this build: c-card-001-rope-copy.png and c-card-002-lamp.png." in said


def test_an_image_that_has_become_an_input_is_not_stale(run):
    run("cards", "loot.csv", "--out", "c.png", "--dpi", 30)
    Path("loot.csv").write_text("Name,Image,Alt\nMap,c-card-003-coin.png,A plain white card.\n")
    assert run("cards", "loot.csv", "--out", "c.png", "--dpi", 30).exit_code == 0
    assert [Path(f"c-card-00{n}.png").exists() for n in ("2-lamp", "3-coin")] == [False, True]


def test_an_edition_that_was_not_built_again_is_named(run):
    run("rulebook", "loot.md", "--out", "r.pdf", "--booklet")
    run("rulebook", "loot.md", "--out", "r.html")
    said = run("rulebook", "loot.md", "--out", "r.pdf").stdout
    assert "Kept from before, and maybe out of date: r-booklet.pdf and r.html." in said
