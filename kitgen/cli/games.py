"""`kitgen games`."""

from kitgen.cli.terminal import say


def games() -> None:
    """List the built-in games.

    Example: kitgen games
    """
    from kitgen.game.load import load_game
    from kitgen.game.ruleset import built_in_games

    for game in map(load_game, built_in_games()):
        say(f"{game.name}: {game.title}. {game.summary}")
