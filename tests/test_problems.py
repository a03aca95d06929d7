import pytest

import kitgen
from kitgen.problems import Problem, Report, Source


def test_a_full_stop_in_a_value_stays_in_what_is_wrong(copy_of):
    with pytest.raises(kitgen.KitError) as caught:
        kitgen.build_kit(kitgen.load_game("abelian"), paper="U.S. Letter")
    assert [problem.what for problem in caught.value.problems] == ['"U.S. Letter" is not a paper']

    copy_of("abelian", "boards.yaml", "cell: 35mm", "cell: approx. 35mm")
    with pytest.raises(kitgen.KitError) as caught:
        kitgen.load_game("mine")
    (problem,) = caught.value.problems
    assert problem.what == 'cell: "approx. 35mm" is not a length'
    assert problem.cure.startswith("Write a number")


def test_a_fault_that_recurs_is_told_once_with_its_places():
    fault = Problem("a link is dead", "Mend it.", warning=True, recurs=True)
    report = Report(fault.at(Source("a.md", 3), '"#x"'), fault.at(Source("a.md", 9), '"#y"'))
    report.add(Problem("another", warning=True), fault.at(Source("b.md", 1)))
    assert list(map(str, report.warnings)) == [
        'a.md:3: warning: a link is dead ("#x"), and 2 more, at line 9 and b.md:1. Mend it.',
        "warning: another.",
    ]
