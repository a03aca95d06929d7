"""The bidirectional algorithm, against Unicode's own test data."""

import pytest

from kitgen.writers.fonts import bidi
from support.fonts import installed


def unicode_data(name):
    lines = installed(f"/usr/share/unicode/{name}", "unicode-data").read_text("utf-8").splitlines()
    return [line.split(";") for line in lines if line and line[0] != "#"]


@pytest.mark.slow
def test_every_case_of_the_character_test_passes():
    cases, failures = unicode_data("BidiCharacterTest.txt"), []
    for codes, _, base, wanted, order in cases:
        text, wanted = "".join(chr(int(code, 16)) for code in codes.split()), wanted.split()
        runs = bidi.level_runs(text, bidi.levels_of(text, int(base)), int(base))
        levels = [level for start, end, level in runs for _ in range(start, end)]
        found = ["x" if w == "x" else str(level) for w, level in zip(wanted, levels, strict=True)]
        seen = [str(index) for index in bidi.visual_order(levels) if wanted[index] != "x"]
        if (found, seen) != (wanted, order.split()):
            failures.append(codes)
    assert len(cases) > 90_000
    assert failures == []


def test_every_pair_of_brackets_keeps_to_the_text_inside_it():
    pairs = [row[:2] for row in unicode_data("BidiBrackets.txt") if row[2].strip()[0] == "o"]
    assert len(pairs) >= 60
    for opener, closer in pairs:
        text = f"a{chr(int(opener, 16))}b{chr(int(closer, 16))}"
        assert list(bidi.levels_of(text, 1)) == [2, 2, 2, 2], opener
