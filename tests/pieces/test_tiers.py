"""The lines between tiers, for those who cannot see them."""

from pathlib import Path

import pytest

from support.card_games import build

CREW = (
    "[[['a', 'Ann', ''], ['b', 'Bo', '']], [['c', 'Anna', 'a'], ['d', 'Di, who serves Bo', 'b']]]"
)


@pytest.mark.parametrize("edition", ["txt", "html"])
def test_a_box_that_does_not_name_its_parent_is_heard_with_it(edition):
    tiers = {
        **{"kind": "tiers", "rows": CREW, "members": "row", "heading": "Deck", "size": "30x20mm"},
        **{"key": "{{ member[0] }}", "text": "{{ member[1] }}", "parent": "{{ member[2] }}"},
    }
    sheet = {"kind": "sheet", "file": "s.md", "insets": {"crew": tiers}}
    pdf, _ = build(sheet, {"s.md": "# Crew\n\n{{ crew }}\n"}, formats=("pdf", edition))
    heard = " ".join(Path(f"k/p.{edition}").read_text(encoding="utf-8").split())
    assert "Under Ann: Anna" in heard
    assert "Under Bo" not in heard
    assert "Under Ann:" in pdf.text
