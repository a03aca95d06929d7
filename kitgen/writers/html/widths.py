"""How narrow a word or a table can be and still be read, in ems."""

import re
from collections.abc import Iterable
from functools import cache
from unicodedata import category, east_asian_width

from kitgen.document import tree
from kitgen.document.fonts import BODY
from kitgen.document.medium import Medium
from kitgen.writers.fonts.breaks import UNSPACED, pieces
from kitgen.writers.fonts.faces import FontFace, bundled_face
from kitgen.writers.html.pictures import least_rems, rems

_USUAL_LETTER, _WIDE_LETTER = 0.68, 1.05  # in a font of the browser's own
_UNSPACED_WORD = re.compile(f"{UNSPACED}{{6}}")  # only the browser's dictionary knows its end
_NO_BREAK_AFTER = re.compile(r"[/|!](?=\S)")  # Unicode allows one, but Chromium makes none
_PUNCTUATION = 0.3  # which may cling to a word in another style
_PROSE, _PROSE_PER_LETTER = 6, 0.18  # a narrower column has one word to a line
_PADDING, _INDENT, _BLANK, _TICK_BOX, _OTHER_BLOCK = 0.7, 1.6, 3, 1.6, 12


class Widths:
    """By the page's own fonts. A reader may choose others, which the page's script allows for."""

    def __init__(self, medium: Medium) -> None:
        self._medium = medium
        self._faces, self._letter = cache(self._faces_of), cache(self._letter_width)
        self.word = cache(self._word)

    def table(self, table: tree.Table) -> float:
        columns: dict[int, float] = {}
        for first, cell in (placed for row in table.placed() for placed in row):
            width = self._blocks(cell.blocks, bold=bool(cell.heads)) + _PADDING
            if cell.heads != "column":
                words = sum(len(each) for each in cell.text.split()[1:])
                width = max(width, min(words * _PROSE_PER_LETTER, _PROSE))
            for column in range(first, first + cell.columns):
                columns[column] = max(columns.get(column, 0), width / cell.columns)
        return sum(columns.values())

    def _word(self, text: str, *, bold: bool) -> float:
        """The longest run of the text that cannot be broken."""
        text = _UNSPACED_WORD.sub(r"\g<0> ", _NO_BREAK_AFTER.sub("\\g<0>\N{WORD JOINER}", text))
        runs = pieces(text) if text else ()
        return max((sum(self._letter(c, bold) for c in run.rstrip(" ")) for run in runs), default=0)

    def _letter_width(self, letter: str, bold: bool) -> float:
        if face := next((each for each in self._faces(bold) if each.has(letter)), None):
            return face.width(letter) / 1000
        if category(letter) in ("Mn", "Cf", "Cc"):
            return 0
        is_wide = east_asian_width(letter) in "WF" or category(letter).startswith("S")
        return _WIDE_LETTER if is_wide else _USUAL_LETTER

    def _faces_of(self, bold: bool) -> list[FontFace]:
        usual = bundled_face(f"AtkinsonHyperlegibleNext-{'Bold' if bold else 'Regular'}")
        family = None if self._medium.large_print else self._medium.theme.fonts.get(BODY)
        return [FontFace((bold and family.bold) or family.regular), usual] if family else [usual]

    def _blocks(self, blocks: Iterable[tree.Block], *, bold: bool) -> float:
        return max((self._block(block, bold=bold) for block in blocks), default=0)

    def _block(self, block: tree.Block, *, bold: bool) -> float:
        match block:
            case tree.Paragraph():
                return self._inlines(block.inlines, bold=bold)
            case tree.Drawing():
                return self._inline(block, bold=bold)
            case tree.List():
                return _INDENT + self._blocks((b for item in block.items for b in item), bold=bold)
            case tree.Table():
                return self.table(block)
        return _OTHER_BLOCK

    def _inlines(self, inlines: tree.Inlines, *, bold: bool) -> float:
        widest = max((self._inline(inline, bold=bold) for inline in inlines), default=0)
        return widest + _PUNCTUATION if len(inlines) > 1 else widest

    def _inline(self, inline: tree.Inline, *, bold: bool) -> float:
        match inline:
            case str():
                return self.word(inline, bold=bold)
            case tree.Span(role="code"):
                return _USUAL_LETTER * max(map(len, tree.plain_text(inline.inlines).split(" ")))
            case tree.Span() | tree.Link():  # as if bold, which is the widest style
                return self._inlines(inline.inlines, bold=True)
            case tree.Drawing(picture=picture, ems=ems) if ems and picture.size.height:
                return ems * picture.size.width / picture.size.height
            case tree.Drawing():
                return least_rems(inline.picture.size, self._medium)
            case tree.Blank() if all(field.style == "checkbox" for field in inline.fields):
                return _TICK_BOX
            case tree.Blank():
                return max(rems(inline.width or 0, self._medium), _BLANK)
        return 0
