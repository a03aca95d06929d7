"""Every seat has a name of its own, by which its key is stored."""

import kitgen


def test_the_referee_gives_way_to_players_of_its_name(tmp_path):
    (tmp_path / "game.yaml").write_text(
        "format: 1\nname: a\ntitle: A\nrules: {seats: [gm, gm-referee]}\n"
        "pieces: {one: {kind: board, sheets: [{cell: 20mm, rows: 2, columns: 2}]}}\n"
    )
    seats = kitgen.load_game(tmp_path).system.all_seats()
    assert [(player, seat.name) for player, seat in seats.items()] == [
        ("gm", "gm"),
        ("gm-referee", "gm-referee"),
        (None, "gm-referee-referee"),
    ]
