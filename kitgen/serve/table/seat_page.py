"""A seat's page, from what its rule system says that it sees."""

from collections.abc import Sequence

import segno
from markupsafe import Markup

from kitgen.play.record import last_number
from kitgen.play.saved_game import help_lines
from kitgen.serve.assets import colour_classes, render_template
from kitgen.serve.listener import LOOPBACK
from kitgen.serve.table.forms import Posted
from kitgen.serve.table.served_game import SeatLink, ServedGame
from kitgen.systems.view import SeatPanel


class SeatPage:
    def __init__(self, table: ServedGame, link: SeatLink) -> None:
        self._table, self._link = table, link
        self._colours = colour_classes(table.play.file.position.game.look.theme)
        self._written: dict[str, tuple[SeatPanel, str]] = {}

    def view(self) -> str:
        """The part that changes. A panel that is as it was is not written again."""
        panels = self._table.play.panels(self._link.player)
        for panel in panels:
            if panel.name not in self._written or self._written[panel.name][0] != panel:
                self._written[panel.name] = panel, self._write(panel, Posted())
        return "".join(self._written[panel.name][1] for panel in panels)

    def whole(self, answer: Sequence[str], refused: Posted | None = None) -> str:
        """A form that was refused keeps what was typed into it."""
        table, link = self._table, self._link
        position = table.play.file.position
        own = table.play.views(position)[link.player]
        view = self.view()
        if refused:
            view = "".join(self._write(p, refused) for p in table.play.panels(link.player))
        invited = () if link.player else table.links
        return render_template(
            "seat.html",
            game=position.game,
            table=position.state["table"],
            seat=link.seat,
            colours=self._colours,
            last_move=last_number(table.play.log(position, link.player)),
            view=Markup(view),
            answer=answer,
            commands=help_lines(table.play.session(position, link.player)),
            documents={name: each.title for name, each in own.documents.items()},
            invitations=[(each, _qr_code(each.address)) for each in invited],
            is_on_lan=table.listener.addresses[0] != LOOPBACK,
        )

    def _write(self, panel: SeatPanel, posted: Posted) -> str:
        return render_template("panel.html", panel=panel, posted=posted, colours=self._colours)


def _qr_code(address: str) -> Markup:
    return Markup(segno.make_qr(address).svg_inline(omitsize=True, light="#fff", dark="#000"))
