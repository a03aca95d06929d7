"""What all the nodes of the document tree have in common."""

from dataclasses import dataclass, field

from kitgen.problems import Source


@dataclass(frozen=True)
class Node:
    source: Source | None = field(default=None, kw_only=True, compare=False)
