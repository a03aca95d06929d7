import hashlib
from collections import Counter

from kitgen.systems.chance import Chance


def test_draws_are_sha256_of_the_labels_and_a_counter():
    digest = hashlib.sha256(b'["oak", 1]' + bytes(8)).digest()
    chance = Chance("oak", 1)
    assert [chance.below(256) for _ in range(3)] == list(digest[::-1][:3])


def test_a_branch_is_not_disturbed_by_its_parent():
    used = Chance("oak")
    used.below(1000)
    assert used.branch("a").below(10**9) == Chance("oak").branch("a").below(10**9)
    assert used.branch("a").below(10**9) != used.branch("b").below(10**9)


def test_a_bound_that_is_no_power_of_two_is_drawn_evenly():
    chance = Chance("even")
    assert all(900 < n < 1100 for n in Counter(chance.below(6) for _ in range(6000)).values())
