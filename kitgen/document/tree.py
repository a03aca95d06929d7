"""The document tree: the closed set of nodes that every piece makes and every writer reads.

Accessibility lives in the types. A drawing is described or marked as decoration, a field has a
label, heading levels come from nesting, and whatever is placed by position is listed in reading
order. Editions that reflow ignore every size and rectangle.
"""

from kitgen.document.blocks import *  # noqa: F403
from kitgen.document.board import Board as Board
from kitgen.document.inlines import *  # noqa: F403
from kitgen.document.node import Node as Node
from kitgen.document.parts import *  # noqa: F403
