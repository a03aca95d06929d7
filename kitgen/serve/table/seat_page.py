"""A seat's page, from what its rule system says that it sees."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256

import segno
from markupsafe import Markup

from kitgen.play.record import last_number
from kitgen.play.saved_game import help_lines
from kitgen.play.state_file import TablePosition
from kitgen.serve.assets import colour_classes, render_template
from kitgen.serve.listener import LOOPBACK
from kitgen.serve.table.documents import rules_among
from kitgen.serve.table.forms import Posted
from kitgen.serve.table.pictures import ShownPictures
from kitgen.serve.table.served_game import SeatLink, ServedGame
from kitgen.systems.view import CardFace, Form, Input, SeatPanel

# No text that is escaped can hold these.
_SEEN, _NEWS = Markup("<seen>"), Markup("<news>")


class SeatPage:
    """Each form names the position that it was made for: its panel, and this seat's moves so far.

    So another seat's move spoils only a press that it bears on.
    """

    def __init__(self, table: ServedGame, link: SeatLink) -> None:
        self._table, self._link = table, link
        self._colours = colour_classes(table.play.file.position.game.look.theme)
        self._panels: tuple[TablePosition | None, list[SeatPanel]] = None, []
        self._written: dict[str, tuple[SeatPanel, str, str]] = {}
        self.moves = 0
        self.pictures = ShownPictures()

    def panels(self) -> list[SeatPanel]:
        if (position := self._table.play.file.position) is not self._panels[0]:
            self._panels = position, self._table.play.panels(position, self._link.player)
        return self._panels[1]

    def form(self, name: str | None) -> Form | None:
        forms = (form for panel in self.panels() for form in panel.forms)
        return next((form for form in forms if form.name == name), None)

    def is_stale(self, posted: Posted) -> bool:
        seen = posted.fields.get("seen")
        return seen is not None and all(seen != self._html(each)[1] for each in self.panels())

    def view(self) -> str:
        """The part that changes. The page keeps its own news."""
        written = map(self._html, self.panels())
        return "".join(html.replace(_SEEN, seen) for html, seen in written).replace(_NEWS, "")

    def whole(self, answer: Sequence[str], refused: Posted, renewed: str = "") -> str:
        """A form that was refused keeps its typing. The seat that was `renewed` shows its code."""
        table, link = self._table, self._link
        form = self.form(refused.fields.get("form"))
        clashes = refused.clashes(form) if form else ()
        position = table.play.file.position
        documents = table.play.views(position)[link.player].documents
        log, session = (
            table.play.log(position, link.player),
            table.play.session(position, link.player),
        )
        news = Markup("<p>{}</p>").format(log[-1].news if log else "No move has been made.")
        view = "".join(
            self._write(panel, refused, clashes).replace(_SEEN, self._html(panel)[1])
            for panel in self.panels()
        )
        invited = () if link.player else table.links
        return render_template(
            "seat.html",
            game=position.game,
            table=position.state["table"],
            seat=link.seat,
            colours=self._colours,
            last_move=last_number(log),
            view=Markup(view.replace(_NEWS, news)),
            answer=answer,
            typed=refused.line if refused.fields.keys() == {"command"} else "",
            drafts_name=self._drafts_name(),
            renewed=renewed,
            commands=help_lines(session),
            documents={name: each.title for name, each in documents.items()},
            rules=rules_among(documents),
            invitations=[(each, _qr_code(each.address)) for each in invited],
            has_begun=bool(log),
            is_on_lan=table.listener.addresses[0] != LOOPBACK,
        )

    def _drafts_name(self) -> str:
        """Like the referee's key, it changes with the game, and not with a seat's new address."""
        return sha256(f"{self._table.links[-1].key} {self._link.player}".encode()).hexdigest()[:12]

    def _html(self, panel: SeatPanel) -> tuple[str, str]:
        """With the position that it names. A panel that is as it was is not written again."""
        written = self._written.get(panel.name)
        if not written or written[0] != panel:
            html = self._write(panel, Posted(), ())
            written = panel, html, sha256(html.encode(errors="replace")).hexdigest()[:12]
            self._written[panel.name] = written
        return written[1], f"{written[2]}-{self.moves}"

    def _write(self, panel: SeatPanel, posted: Posted, clashes: Sequence[Input]) -> str:
        return render_template(
            "panel.html",
            panel=panel,
            posted=posted,
            clashes={each.key: clash_note(each) for each in clashes},
            colours=self._colours,
            seen=_SEEN,
            news=_NEWS,
            written_face=_written_face,
            address_of=self.pictures.address_of,
        )


def clash_note(field: Input) -> str:
    now = f"made it “{field.shown}”" if field.text else "emptied it"
    return f"{field.label}: someone else has just {now}."


@lru_cache(maxsize=5_000)
def _written_face(group: str, face: CardFace, address: str | None) -> Markup:
    """Most of a pile is as it was before the move."""
    return Markup(render_template("face.html", id=group, face=face, address=address))


@lru_cache(maxsize=2_000)
def _qr_code(address: str) -> Markup:
    return Markup(segno.make_qr(address).svg_inline(omitsize=True, light="#fff", dark="#000"))
