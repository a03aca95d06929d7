"""A card or a board as a few lines, for a QR code, a virtual table or a preview."""

from msgspec.structs import replace

from kitgen.document.tree import Panel
from kitgen.document.words.labels import Labels
from kitgen.writers.linear.passages import Gap, ListLine, Rule, listed
from kitgen.writers.linear.reading import Reader


def panel_text(panel: Panel, labels: Labels) -> str:
    """Its face, as the plain-text edition has it."""
    passages = listed(Reader(labels).panel(replace(panel, copies=1, back=None)))
    return "\n".join(
        f"{each.marker} {each.text}".strip() if isinstance(each, ListLine) else each.text
        for each in passages
        if not isinstance(each, Gap | Rule)
    )
