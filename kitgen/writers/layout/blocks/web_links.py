"""Links that only stand in for scrolling, and so mean nothing on paper."""

import re

from kitgen.document.tree import Block, Link, Paragraph, Span, plain_text

_BACK_TO_TOP = re.compile(
    r"(?i)\W*(((go )?back|return|go|jump|up) to (the )?)?top( of (the )?page)?\W*"
    r"|\W*((go )?back|return) to (the )?(index|(table of )?contents|toc|menu)\W*"
    r"|\W*((zurück )?nach oben|zurück zum (inhalt|inhaltsverzeichnis|index)"
    r"|(retour en )?haut de page|retour (en haut|au sommaire)"
    r"|volver (arriba|al índice)|torna (su|all.indice)|voltar ao (topo|índice))\W*"
)


def is_back_to_top(block: Block) -> bool:
    if not isinstance(block, Paragraph) or len(block.inlines) > 3:
        return False
    held = [each for each in block.inlines if not isinstance(each, str)]
    while len(held) == 1 and isinstance(held[0], Span):
        held = [each for each in held[0].inlines if not isinstance(each, str)]
    is_link = len(held) == 1 and isinstance(held[0], Link) and held[0].target.startswith("#")
    return is_link and bool(_BACK_TO_TOP.fullmatch(plain_text(block.inlines)))
