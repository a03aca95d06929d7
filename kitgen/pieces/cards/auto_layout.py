"""A card from each row of any list, with no layout given."""

from collections.abc import Callable, Iterator
from functools import cache

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.components import CardValues
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.medium import Medium
from kitgen.document.tree import Blocks, Panel, Paragraph, Zone
from kitgen.document.words.labels import filled
from kitgen.pieces.cards.auto_face import AutoFace
from kitgen.pieces.cards.backs import back_of
from kitgen.pieces.cards.card_frame import CardFrame
from kitgen.pieces.cards.cell_text import emphasised, markdown_blocks, plain_blocks
from kitgen.pieces.cards.colour_names import colour_of
from kitgen.pieces.cards.column_roles import ColumnChoices, Roles, chosen_copies, roles_of
from kitgen.pieces.cards.content import Content, Value
from kitgen.pieces.cards.cut import Cut
from kitgen.pieces.cards.framing import framed
from kitgen.pieces.cards.icon_column import icons_of
from kitgen.pieces.cards.printed_cells import as_printed
from kitgen.pieces.cards.type_looks import look_in, looks_of, softened, usual_look
from kitgen.pieces.cards.values import ValueChoice, usual_values, words_of
from kitgen.problems import Private, Report, Source
from kitgen.sources.files import without_folders
from kitgen.sources.images.folder import IMAGE_FILE, ImageFolder
from kitgen.sources.spreadsheet.read import Row, Spreadsheet

MAX_CROP = 1.08  # a picture that is this near a card's shape fills it


class AutoCards:
    def __init__(
        self,
        sheet: Spreadsheet,
        chosen: ColumnChoices,
        cut: Cut,
        images: ImageFolder,
        medium: Medium,
        report: Report,
        values: ValueChoice | None = None,
    ) -> None:
        self._sheet, self._chosen, self._cut = sheet, chosen, cut
        self._images, self._labels, self._report = images, medium.labels, report
        self.roles: Roles = roles_of(sheet, chosen, values.names if values else ())
        self._printed = as_printed(
            sheet, self.roles, medium.labels, report, markdown=chosen.markdown
        )
        self._icons = icons_of(sheet, self.roles.icon, medium.icons, report)
        for column in set(sheet.hidden).intersection(self.roles.hidden):
            report.leave_out(Private.COLUMN, (sheet.source, column))
        self._medium, self._frame = medium, CardFrame(cut.size, cut.shape, medium.theme)
        self._usual_look = usual_look(medium.theme)
        self._looks = looks_of(
            (_cell(row, self.roles.type) for row in self._printed.rows), medium.theme
        )
        self._backs: dict[str, Panel] = {}
        self._look_in = cache(look_in)
        self._choice = values
        self._named = values.among_columns(sheet, self.roles.printed) if values else {}

    def cards(
        self, back: str = "", is_chosen: Callable[[Row, int], bool] = lambda row, number: True
    ) -> Iterator[tuple[int, Panel, CardValues]]:
        """By the number of their rows. `back` is the words or image for those that have none."""
        copies = chosen_copies(self._sheet, self._chosen, self._report)
        chosen = [
            (number, row, count, self._content(row, number))
            for number, (row, count) in enumerate(zip(self._printed.rows, copies, strict=True), 1)
            if count and is_chosen(self._sheet.rows[number - 1], number)
        ]
        contents = [each for *_, each in chosen if isinstance(each, Content)]
        face = AutoFace(self._frame, contents, self._medium)
        for number, row, count, content in chosen:
            own = _cell(row, self.roles.back)
            place = row.source if own or IMAGE_FILE.fullmatch(back) else Source("--back")
            reverse = self._back(own or back, place) if own or back else None
            front = face.front(content) if isinstance(content, Content) else content
            yield number, replace(front, copies=count, back=reverse), self._card_values(row)

    def _card_values(self, row: Row) -> CardValues:
        roles, headers = self.roles, self._printed.columns

        def printed(column: int) -> tuple[str, str]:
            text = row.cells[column]
            if self._chosen.markdown and column not in roles.numbers:
                text = words_of(self._blocks(text, row.source))
            return headers[column], str(text)

        if self._choice:
            return self._choice.of((), {key: printed(n) for key, n in self._named.items()})
        others = tuple(n for n in roles.numbers if row.cells[n]) or (roles.type,)
        return usual_values(printed(n) for n in (roles.cost, *others) if n is not None)

    def _content(self, row: Row, number: int) -> Content | Panel:
        """A card that is only a picture needs no layout."""
        roles, name = self.roles, filled(self._labels.card_number, number=number)
        art = self._image(_cell(row, roles.image), _cell(row, roles.description), row.source)
        values = {n: each for n in roles.values if (each := self._value(row, n))}
        icon = None if art else self._icons.get(_cell(self._sheet.rows[number - 1], roles.icon))
        if icon:
            art, values = (icon,), {n: each for n, each in values.items() if n != roles.icon}
        cost, kind = self._value(row, roles.cost), self._value(row, roles.type)
        words = " ".join(_cell(row, roles.title).split())
        title = self._blocks(words, row.source)
        text = self._blocks(_cell(row, roles.body), row.source)
        flavour = emphasised(self._blocks(_cell(row, roles.flavour), row.source))
        text += tuple(replace(b, role="small") if isinstance(b, Paragraph) else b for b in flavour)
        if not (title or text or values or cost or kind or icon) and (
            whole := self._filled_with(art)
        ):
            return replace(whole, name=name)
        match title:
            case (Paragraph(inlines),) if tree.plain_text(inlines):
                heading = tree.Heading(inlines, source=row.source)
            case _:
                heading = tree.Heading((words or name,), source=row.source)
        look = self._looks.get(_cell(row, roles.type).casefold(), self._usual_look)
        if colour := colour_of(_cell(row, roles.colour)):
            look = self._look_in(softened(_cell(row, roles.colour), colour), look.pattern)
        if art and isinstance(art[0], tree.Drawing):
            return Content(heading, art[0], text, values, cost, kind, look, row.source)
        return Content(heading, None, art + text, values, cost, kind, look, row.source)

    def _value(self, row: Row, column: int | None) -> Value | None:
        if column is None or not (text := row.cells[column]):
            return None
        is_number = column in self.roles.numbers
        blocks = plain_blocks(text, row.source) if is_number else self._blocks(text, row.source)
        return Value(self._printed.columns[column], text, blocks, is_number)

    def _blocks(self, text: str, source: Source) -> Blocks:
        if self._chosen.markdown:
            return markdown_blocks(text, source, self._images, self._labels, self._report)
        return plain_blocks(text, source)

    def _back(self, text: str, source: Source) -> Panel:
        if text not in self._backs:
            art = self._image(text, tree.DECORATION, source) if IMAGE_FILE.fullmatch(text) else ()
            whole = self._filled_with(art)
            self._backs[text] = whole or back_of(
                self._frame, art or self._blocks(text, source), self._medium.icons, source
            )
        return self._backs[text]

    def _filled_with(self, art: Blocks) -> Panel | None:
        """A face that is all picture, if the picture has the shape of a card, bled or not."""
        size, shape, bleed = self._cut.size, self._cut.shape, self._cut.bleed
        match art:
            case (tree.Drawing(picture) as drawing,):
                stretch = picture.size.width * size.height / picture.size.height / size.width
                if 1 / MAX_CROP < stretch < MAX_CROP:
                    area = Rect(0, 0, *size).inset(-bleed)
                    whole = replace(drawing, picture=framed(picture, Size(*area[2:])))
                    return Panel(size, (Zone(area, (whole,)),), outline=shape, source=whole.source)
        return None

    def _image(self, name: str, words: str | tree.Decoration, source: Source) -> Blocks:
        words = " ".join(words.split()) if isinstance(words, str) else words
        if name:
            from kitgen.sources.elements.images import described_image  # most decks need no parser

            if art := described_image(name, words, self._images, source, self._report):
                scale = self._cut.size.width / art.picture.size.width  # it gives way to the text
                return (replace(art, picture=art.picture.scaled(scale)),)
        if not (stand_in := without_folders(words if words and isinstance(words, str) else name)):
            return ()
        return (Paragraph((f"[{self._labels.picture}: {stand_in}]",), "small", source=source),)


def _cell(row: Row, column: int | None) -> str:
    return "" if column is None else row.cells[column]
