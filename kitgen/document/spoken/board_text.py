"""How a board is heard, in every edition: each space, what it holds, and what lies next to it."""

from kitgen.document.board import Board, Edge, Neighbour, Space
from kitgen.document.words.labels import Labels, filled


def edge_words(edge: Edge, labels: Labels) -> str:
    """Print shows which edge the words belong to by where they stand."""
    text, side = " ".join(edge.words.split()), getattr(labels, edge.side)
    return text if side.casefold() in text.casefold().split() else f"{text} ({side})"


def overview(board: Board, labels: Labels) -> list[str]:
    """What is heard before the spaces of any board but one of squares."""
    if board.shape == "hex":
        lengths = ", ".join(str(len(row)) for row in board.rows)
        shape = f"{labels.hexes_in_each_row}: {lengths}."
    elif board.shape == "path":
        shape = filled(labels.path_of, count=len(board.spaces))
    else:
        shape = f"{labels.places}: {len(board.spaces)}."
    edges = (edge_words(edge, labels) for edge in board.edges if edge.words)
    return [text for text in (board.summary, shape, *edges) if text]


def listed_spaces(board: Board) -> list[Space]:
    """The numbers of a path say where each space lies, so an empty one has nothing to tell."""
    return [space for space in board.spaces if board.shape != "path" or is_notable(space)]


def is_notable(space: Space) -> bool:
    has_link = any(neighbour.route for neighbour in space.site.neighbours)
    return bool(space.contents.spoken or space.contents.box or has_link)


def _describe_path_space(board: Board, space: Space, labels: Labels) -> str:
    """Such as "4: ladder, leads to 14". A link is heard from its start, and not from its end."""
    said = [space.contents.spoken.rstrip(".")]
    for link in space.site.neighbours:
        if link.route:
            end = filled(labels.leads_to, name=board.spaces[link.index].name)
            said.append(", ".join(filter(None, (link.route.name, end))))
    return ": ".join(filter(None, (space.name, "; ".join(filter(None, said)))))


def describe_contents(board: Board, space: Space, labels: Labels) -> str:
    """Such as "B2: wood, 6". A place is something in itself, so it is never called empty."""
    if board.shape == "path":
        return _describe_path_space(board, space, labels)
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
    if board.shape == "path":
        return held + stop
    return f"{held}{stop} {_describe_neighbours(board, space, labels)}"
