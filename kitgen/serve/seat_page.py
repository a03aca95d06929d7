"""A seat's page, from what its rule system says that it sees."""

from collections.abc import Sequence

import segno
from markupsafe import Markup

from kitgen.play.saved_game import help_lines, may_undo
from kitgen.serve.assets import colour_classes, render_template
from kitgen.serve.forms import Posted
from kitgen.serve.listener import LOOPBACK
from kitgen.serve.table import Chair, Table
from kitgen.systems.view import Button, Buttons, Panel, Text

_MOVES_SHOWN = 5


class SeatPage:
    def __init__(self, table: Table, chair: Chair) -> None:
        self._table, self._chair = table, chair
        self._colours = colour_classes(table.play.file.position.game.look.theme)
        self._written: dict[str, tuple[Panel, str]] = {}

    def view(self) -> str:
        """The part that changes. A panel that is as it was is not written again."""
        panels = self._panels()
        for panel in panels:
            if panel.name not in self._written or self._written[panel.name][0] != panel:
                self._written[panel.name] = panel, self._write(panel, Posted())
        return "".join(self._written[panel.name][1] for panel in panels)

    def whole(self, answer: Sequence[str], refused: Posted | None = None) -> str:
        """A form that was refused keeps what was typed into it."""
        table, chair = self._table, self._chair
        position = table.play.file.position
        own = table.play.views(position)[chair.player]
        view = "".join(self._write(p, refused) for p in self._panels()) if refused else self.view()
        return render_template(
            "seat.html",
            game=position.game,
            table=position.state["table"],
            seat=chair.seat,
            colours=self._colours,
            last_move=max(
                (said.number for said in table.play.log(position, chair.player)), default=0
            ),
            view=Markup(view),
            answer=answer,
            commands=help_lines(table.play.session(position, chair.player))[:-1],
            documents={name: each.title for name, each in own.documents.items()},
            invitations=[] if chair.player else [(c, _qr_code(c.address)) for c in table.chairs],
            is_on_lan=table.listener.addresses[0] != LOOPBACK,
        )

    def _panels(self) -> list[Panel]:
        play, player = self._table.play, self._chair.player
        position = play.file.position
        first, *others = play.session(position, player).view()
        latest = [said.sentence for said in reversed(play.log(position, player)[-_MOVES_SHOWN:])]
        undo = Button("Undo the last move", "undo", may_undo(position.state, player))
        moves = Panel("latest", "Latest moves", [Buttons([undo]), Text(latest or ["None yet."])])
        return [first, *others[:2], moves, *others[2:]]

    def _write(self, panel: Panel, posted: Posted) -> str:
        return render_template("panel.html", panel=panel, posted=posted, colours=self._colours)


def _qr_code(address: str) -> Markup:
    return Markup(segno.make_qr(address).svg_inline(omitsize=True, light="#fff", dark="#000"))
