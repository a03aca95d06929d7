"""What one seat's posts do. Each acts once, on the position that its player saw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kitgen.play.saved_game import QUIT, Play, Reply
from kitgen.serve.table.forms import Posted
from kitgen.serve.table.seat_page import SeatPage, clash_note
from kitgen.systems.view import Input


@dataclass(frozen=True)
class Answer:
    reply: Reply
    clashes: Sequence[Input] = ()


class Presses:
    def __init__(self, play: Play, page: SeatPage, seat: str | None) -> None:
        self._play, self._page, self._seat = play, page, seat
        self._last: tuple[Posted, Reply] | None = None

    def answer(self, posted: Posted) -> Answer:
        """Call this with the file held."""
        if posted.words == [""] and "it" in posted.fields:
            return Answer(Reply(["First choose which one, and then press again."], "refused"))
        if not posted.line:
            return Answer(Reply(["Give a command. For a list of them, give: help"], "refused"))
        if posted.line.lower() in QUIT:
            return Answer(Reply(["Every move is saved, so you can just close this page."]))
        if "" in posted.words:
            return Answer(Reply(["Fill in each field first."], "refused"))
        if "seen" in posted.fields and self._last and self._last[0] == posted:
            # A browser with no script shows only the answer to its second try.
            return Answer(replace(self._last[1], move=None))
        form = (
            self._page.form(posted.fields["form"])
            if posted.changes and "form" in posted.fields
            else None
        )
        if form and (clashes := posted.clashes(form)):
            advice = "What you typed is still here, and is not saved. Save again to replace theirs."
            return Answer(Reply([*map(clash_note, clashes), advice], "stale"), clashes)
        before = self._cue()
        reply = self._play.act(posted.line, self._seat, is_stale=self._page.is_stale(posted))
        if reply.move:
            if (cue := self._cue()) not in (before, ""):
                reply = replace(reply, lines=[*reply.lines, cue])
            self._page.moves += 1
            self._last = posted, reply
        return Answer(reply)

    def _cue(self) -> str:
        return self._play.session(self._play.file.position, self._seat).cue()
