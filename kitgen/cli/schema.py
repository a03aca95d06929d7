"""`kitgen schema`."""

from typer import echo


def schema() -> None:
    """Print the JSON Schema of game.yaml, for an editor.

    Example: kitgen schema
    """
    from kitgen.game.schema import game_schema

    echo(game_schema(), nl=False)
