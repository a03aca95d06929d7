import pytest

import kitgen


@pytest.mark.parametrize(
    ("seed", "table"),
    [("oak", "2"), ("oak", 2.0), ("oak", True), ("oak", 0), (7, 1)],
)
def test_a_setup_is_rolled_only_for_what_the_command_line_could_ask(seed, table):
    with pytest.raises(kitgen.KitError):
        kitgen.roll_setup(kitgen.load_game("abelian"), seed, table)


def test_one_name_stands_for_a_list_of_it():
    game = kitgen.load_game("abelian", "players=2")
    kit = kitgen.build_kit(game, only="rulebook", formats="txt")
    assert game.rules["players"] == 2
    assert set(kit.pages) == {"rulebook.txt", "accessibility.txt", "setup.json"}
