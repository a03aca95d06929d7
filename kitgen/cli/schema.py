"""`kitgen schema`."""

from kitgen.cli.terminal import show


def schema() -> None:
    """Print the JSON Schema of game.yaml, for an editor.

    Example: kitgen schema
    """
    from kitgen.game.schema import game_schema

    show(game_schema().rstrip())
