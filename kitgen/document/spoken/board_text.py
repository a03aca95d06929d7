"""How a board is heard, in every edition: each space, what it holds, and what lies next to it."""

from kitgen.document.board import Board, Edge, Neighbour, Space
from kitgen.document.words.labels import Labels


def edge_words(edge: Edge, labels: Labels) -> str:
    """Print shows which edge the words belong to by where they stand."""
    text, side = " ".join(edge.words.split()), getattr(labels, edge.side)
    return text if side.casefold() in text.casefold().split() else f"{text} ({side})"


def overview(board: Board, labels: Labels) -> list[str]:
    """What is heard before the spaces of a board of hexes or places."""
    if board.shape == "hex":
        lengths = ", ".join(str(len(row)) for row in board.rows)
        shape = f"{labels.hexes_in_each_row}: {lengths}."
    else:
        shape = f"{labels.places}: {len(board.spaces)}."
    edges = (edge_words(edge, labels) for edge in board.edges if edge.words)
    return [text for text in (board.summary, shape, *edges) if text]


def describe_contents(board: Board, space: Space, labels: Labels) -> str:
    """Such as "B2: wood, 6". A place is something in itself, so it is never called empty."""
    contents = space.contents
    empty = "" if board.shape == "places" or contents.box else labels.empty
    return ": ".join(filter(None, (space.name, contents.spoken or empty)))


def _describe_neighbours(board: Board, space: Space, labels: Labels) -> str:
    """Such as "Next to: C1 north-east, C2 east." They are words clockwise, from the north."""

    def words(neighbour: Neighbour) -> str:
        name = board.spaces[neighbour.index].name
        direction = getattr(labels, f"to_{neighbour.direction}")
        if neighbour.route is None:
            return f"{name} {direction}"
        return ", ".join(filter(None, (name, direction, neighbour.route.name)))

    neighbours = list(map(words, space.site.neighbours))
    if board.shape == "places":
        return f"{labels.routes}: {'; '.join(neighbours) or labels.no_neighbours}."
    return f"{labels.next_to}: {', '.join(neighbours) or labels.no_neighbours}."


def describe_space(board: Board, space: Space, labels: Labels) -> str:
    held = describe_contents(board, space, labels)
    stop = "" if held.endswith((".", "!", "?")) else "."
    return f"{held}{stop} {_describe_neighbours(board, space, labels)}"
