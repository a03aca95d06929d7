from pathlib import Path

import pytest
from PIL import Image


@pytest.mark.parametrize(("out", "victim"), [("r.png", "r-page-1.png"), ("link.txt", "r.md")])
def test_no_output_replaces_a_file_that_the_book_uses(run, out, victim):
    Image.new("RGB", (40, 40), "navy").save("r-page-1.png")
    Path("r.md").write_text("# Rules\n\n![A map of the town.](r-page-1.png)\n")
    Path("link.txt").symlink_to("r.md")
    before = Path(victim).read_bytes()
    result = run("rulebook", "r.md", "--out", out)
    assert result.exit_code == 1
    assert "would overwrite what is being read" in result.output
    assert Path(victim).read_bytes() == before
