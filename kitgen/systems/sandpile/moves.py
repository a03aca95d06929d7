"""The commands that move tokens on the boards, and those that ask about them."""

import re

from kitgen.document.words.numerals import column_name
from kitgen.problems import counted, refusal, series, suggest
from kitgen.systems.cells import cell_name
from kitgen.systems.sandpile import events
from kitgen.systems.sandpile.characters import Characters, most_failure_tokens
from kitgen.systems.sandpile.describe import board_lines
from kitgen.systems.sandpile.events import MAX_FAILURE_TOKENS, how_to_land, now_has, reward_left
from kitgen.systems.sandpile.position import SandpilePosition
from kitgen.systems.sandpile.toppling import TOWER, Cell, Topple, fed_centre, landing_cell, reward
from kitgen.systems.sandpile.view import cue, seat_view
from kitgen.systems.session import Command, Event, Json, NotYoursError, Session
from kitgen.systems.view import SeatPanel

_CENTRE = ("centre", "center")
_CELL = re.compile(r"[a-z][0-9]+,?.*|row|column", re.IGNORECASE)
_MAX_STACK_SET = 99


class SandpileSession(Session):
    def __init__(self, position: SandpilePosition, seat: str | None) -> None:
        self._now, self._options, self._own = position, position.options, seat

    def commands(self) -> list[Command]:
        middle = landing_cell(self._options.columns).column
        seat = self._own or "north"
        cell = f"{seat} {cell_name(Cell(min(self._options.rows - 1, 1), middle))}"
        return [
            Command(f"show {seat}", "hear a board, a row, a cell, the centre, or all", self._show),
            Command("towers", "hear where the towers are", self._towers),
            Command(f"fail {cell}", "fail, with a token on each of 1 to 4 cells", self._fail),
            Command(f"skill {cell}", "add a skill's token to that failure", self._skill),
            Command(f"add {cell}", "place a token on each cell named", self._add),
            Command(f"topple {cell}", f"topple one tower, or: topple centre {seat}", self._topple),
            Command(f"cascade {cell}", "topple it, then all the rest", self._cascade),
            Command("done", "end a turn, or for one seat of several: done north", self._done),
            Command(f"set {cell} 2", "correct a cell, or the centre", self._set),
            Command(f"remove {cell}", "take a token off each cell named", self._remove),
            *Characters(self._now, self._own).commands(),
        ]

    def state(self) -> tuple[Json, Json]:
        return self._now.to_json()

    def view(self) -> list[SeatPanel]:
        return seat_view(self._now, self._own)

    def cue(self) -> str:
        return cue(self._now, self._own)

    def _show(self, words: list[str]) -> Event:
        now = self._now
        centre = f"The centre has {counted(now.centre, 'token')}."
        if words and words[0].lower() in _CENTRE:
            return Event([centre])
        if words and len(words := self._with_seat(words)) > 1:
            return Event(self._part_of_board(words))
        seats = [self._seat(words[0])] if words and words[0].lower() != "all" else [*now.boards]
        lines = [] if len(seats) < len(now.boards) else [centre]
        for seat in seats:
            lines += board_lines(seat, now.boards[seat].counts)
            if now.rewards[seat]:
                lines.append(reward_left(seat, now.rewards[seat]))
        return Event(lines)

    def _part_of_board(self, words: list[str]) -> list[str]:
        seat, kind = self._seat(words[0]), words[1].lower()
        board = self._now.boards[seat]
        if kind not in ("row", "column"):
            cells = self._seat_and_cells(words)[1]
            return [f"{seat.title()} {cell_name(cell)} has {board[cell]}." for cell in cells]
        lines: dict[str, list[Cell]] = {}
        for cell in board.cells:
            name = str(cell.row + 1) if kind == "row" else column_name(cell.column)
            lines.setdefault(name, []).append(cell)
        if (wanted := " ".join(words[2:]).upper()) not in lines:
            raise refusal(f"name one {kind}, from {next(iter(lines))} to {[*lines][-1]}", "")
        span = f"{cell_name(lines[wanted][0])} to {cell_name(lines[wanted][-1])}"
        stacks = " ".join(str(board[cell]) for cell in lines[wanted])
        return [f"{seat.title()} {kind} {wanted}, {span}: {stacks}"]

    def _towers(self, words: list[str]) -> Event:
        seats = [self._seat(word) for word in words] or list(self._now.boards)
        towers = {seat: list(map(cell_name, self._now.boards[seat].towers())) for seat in seats}
        lines = [f"{seat.title()}: {series(cells)}." for seat, cells in towers.items() if cells]
        if self._now.centre >= TOWER:
            lines.append("The centre is a tower.")
        return Event(lines or ["There are no towers."])

    def _fail(self, words: list[str]) -> Event:
        named = words or [self._own or ""]
        if len(named) == 1 and (seat := named[0].lower()) in self._now.boards:
            self._refuse_while_landing(self._claim(seat))
            if self._now.boards[seat].is_full:
                self._now.end_turn(seat)
                return Event([f"{seat.title()} fails: the board is full."])
        seat, cells = self._own_cells(words)
        self._refuse_before_reward(seat)
        return self._place_failure(seat, cells, 0)

    def _skill(self, words: list[str]) -> Event:
        seat, cells = self._own_cells(words)
        if seat not in self._now.failing:
            raise refusal(f"{seat.title()} has no failure to add to", "Begin one with fail.")
        return self._place_failure(seat, cells, self._now.failing[seat])

    def _place_failure(self, seat: str, cells: list[Cell], earlier: int) -> Event:
        self._refuse_while_landing(seat)
        tokens = earlier + len(cells)
        most = most_failure_tokens(self._now, seat) if self._own else MAX_FAILURE_TOKENS
        if tokens > most:
            what = f"a failure places 1 to {most} tokens, and that makes {tokens}"
            raise refusal(what, "Place one, and one more for each of your skills that applies.")
        for cell in cells:
            self._place(seat, cell)
        self._now.failing[seat] = tokens
        return events.failed(seat, self._stacks(seat, cells), tokens, for_a_skill=earlier > 0)

    def _add(self, words: list[str]) -> Event:
        seat, cells = self._own_cells(words)
        now = self._now
        is_reward = bool(now.rewards[seat]) and seat not in now.landings
        lines = [(self._land if seat in now.landings else self._place)(seat, c) for c in cells]
        return events.placed(seat, lines, self._stacks(seat, cells), is_reward=is_reward)

    def _stacks(self, seat: str, cells: list[Cell]) -> dict[Cell, int]:
        return {cell: self._now.boards[seat][cell] for cell in cells}

    def _place(self, seat: str, cell: Cell) -> str:
        board, rewards = self._now.boards[seat], self._now.rewards
        where = f"{seat.title()} {cell_name(cell)}"
        if board[cell] >= TOWER:
            what = f"{where} has {board[cell]}, and you may not place past {TOWER}"
            raise refusal(what, "Choose a lower stack.")
        board.receive(cell)
        line, earned = f"{now_has(where, board[cell])}.", rewards[seat]
        rewards[seat] = max(earned - 1, 0)
        if earned:
            self._now.stop_toppling(seat, least=2)  # only a total success earns a reward
        else:
            self._now.end_turn(seat)
        if earned > 1 and board.is_full:
            return f"{line} The board has no room for the rest of the reward."
        return f"{line} {reward_left(seat, rewards[seat])}" if earned else line

    def _land(self, seat: str, cell: Cell) -> str:
        if cell.row:
            self._refuse_while_landing(seat)
        self._now.landings.remove(seat)
        if not self._now.is_open(seat):
            self._now.stopped[seat] = 0
        board = self._now.boards[seat]
        if not board.receive(cell):
            return f"{seat.title()} {cell_name(cell)} is full, so the centre's token is lost."
        return f"The centre's token lands. {seat.title()} {cell_name(cell)} now has {board[cell]}."

    def _topple(self, words: list[str]) -> Event:
        if any(word.lower() in _CENTRE for word in words):
            seats = [self._seat(word) for word in words if word.lower() not in _CENTRE]
            return self._topple_centre(self._claim(seats[0]) if seats else self._own)
        seat, cell = self._tower(words)
        return self._aftermath(seat, [self._now.boards[seat].topple(cell)], is_cascade=False)

    def _cascade(self, words: list[str]) -> Event:
        seat, cell = self._tower(words)
        event = self._aftermath(seat, list(self._now.boards[seat].cascade(cell)), is_cascade=True)
        self._now.stop_toppling(seat)
        return event

    def _topple_centre(self, seat: str | None) -> Event:
        now = self._now
        if now.centre < TOWER:
            raise refusal(f"the centre has {now.centre}, and a tower needs {TOWER}", "")
        if now.landings:
            raise refusal("the centre has just toppled", how_to_land(now.landings))
        if seat:
            if seat in now.topples:
                raise refusal("the centre can only be a turn's first topple", "Say done first.")
            if self._own:
                self._refuse_before_reward(seat)
            now.end_turn(seat)
        # A success with no tower left is over, and the centre's token does not open it again.
        for other in [s for s in now.topples if s and not now.may_go_on(s)]:
            now.stop_toppling(other)
        now.topples[seat] = 1
        now.centre -= TOWER
        if self._options.centre_lands == "choice":
            now.landings = list(now.boards)
            return events.centre_toppled(seat, None, dict.fromkeys(now.boards))
        cell = landing_cell(self._options.columns)
        stacks = {name: b[cell] if b.receive(cell) else None for name, b in now.boards.items()}
        return events.centre_toppled(seat, cell, stacks)

    def _aftermath(self, seat: str, topples: list[Topple], *, is_cascade: bool) -> Event:
        """Feed the centre, and count the topples into the turn."""
        now, limit = self._now, self._options.reward_limit
        sent, before = sum(topple.to_centre for topple in topples), now.centre
        now.centre = fed_centre(before, sent, self._options.centre_limit)
        counts_centre = seat not in now.topples and None in now.topples
        earlier = now.topples.pop(None if counts_centre else seat, 0)
        now.topples.pop(None, None)
        now.failing.pop(seat, None)
        now.stopped.pop(seat, None)
        now.topples[seat] = earlier + len(topples)
        now.rewards[seat] += reward(now.topples[seat], limit) - reward(earlier, limit)
        fed = now.centre - before
        return events.toppled(
            now, seat, topples, fed, is_cascade=is_cascade, counts_centre=counts_centre
        )

    def _done(self, words: list[str]) -> Event:
        now = self._now
        named = [self._claim(self._seat(word)) for word in words]
        seats = named or ([self._own] if self._own else list(now.boards))
        acting = [seat for seat in seats if now.is_open(seat) or now.has_reward(seat)]
        if self._own and not acting and any(map(now.is_open, now.boards)):
            raise NotYoursError("the turn that is open is not yours")
        event = events.turns_ended(now, acting)
        for seat in seats:
            if now.has_reward(seat):
                now.stop_toppling(seat, least=2)
            else:
                now.end_turn(seat)
        return event

    def _set(self, words: list[str]) -> Event:
        *place, number = [word for word in words if word.lower() not in ("to", "=")] or [""]
        if not place or not re.fullmatch(r"[0-9]{1,9}", number):
            raise refusal("name a cell and its count, as in: set north A1 2", "")
        if place[0].lower() in _CENTRE:
            return self._correct_centre(int(number))
        seat, cells = self._own_cells(place)
        most = _MAX_STACK_SET if self._options.overflow == "keep" else TOWER
        if int(number) > most:
            raise refusal(f"a cell can be set to {most} at most", "")
        board = self._now.boards[seat]
        for cell in cells:
            board.stacks[board.index(cell)] = int(number)
        return events.corrected(seat, self._stacks(seat, cells))

    def _remove(self, words: list[str]) -> Event:
        if words and words[0].lower() in _CENTRE:
            return self._correct_centre(self._now.centre - 1)
        seat, cells = self._own_cells(words)
        board = self._now.boards[seat]
        for cell in cells:
            if not board[cell]:
                raise refusal(f"{seat.title()} {cell_name(cell)} has no token to remove", "")
            board.stacks[board.index(cell)] -= 1
        return events.corrected(seat, self._stacks(seat, cells))

    def _correct_centre(self, tokens: int) -> Event:
        if self._own:
            raise NotYoursError("only the GM corrects the centre")
        most = self._options.centre_limit or _MAX_STACK_SET
        if not 0 <= tokens <= max(most, self._now.centre):
            raise refusal(f"the centre holds from 0 to {most}", "")
        self._now.centre = tokens
        return Event([f"{now_has('The centre', tokens)}."])

    def _refuse_while_landing(self, seat: str) -> None:
        if seat in self._now.landings:
            raise refusal("the centre has just toppled", how_to_land([seat]))

    def _refuse_before_reward(self, seat: str) -> None:
        if self._now.has_reward(seat):
            what = reward_left(seat, self._now.rewards[seat]).removesuffix(".")
            raise refusal(what, f"Place it first, as in: add {seat} A1.")

    def _tower(self, words: list[str]) -> tuple[str, Cell]:
        seat, (cell, *others) = self._own_cells(words)
        stack = self._now.boards[seat][cell]
        self._refuse_while_landing(seat)
        if self._own and seat not in self._now.topples:  # so a reward's towers wait
            self._refuse_before_reward(seat)
        if others:
            raise refusal("topple one cell at a time", "")
        if stack < TOWER:
            raise refusal(
                f"{seat.title()} {cell_name(cell)} has {stack}, and a tower needs {TOWER}", ""
            )
        return seat, cell

    def _claim(self, seat: str) -> str:
        if self._own not in (seat, None):
            raise NotYoursError(f"that is {seat.title()}'s board", "You move only on your own.")
        return seat

    def _own_cells(self, words: list[str]) -> tuple[str, list[Cell]]:
        seat, cells = self._seat_and_cells(self._with_seat(words))
        return self._claim(seat), cells

    def _with_seat(self, words: list[str]) -> list[str]:
        """A player need not name their own board."""
        return [self._own, *words] if self._own and words and _CELL.fullmatch(words[0]) else words

    def _seat(self, word: str) -> str:
        if word.lower() in _CENTRE:
            raise refusal(
                "only topples feed the centre, and it topples alone", "Say: topple centre."
            )
        seat = next((seat for seat in self._now.boards if seat.startswith(word.lower())), None)
        if seat is None:
            raise refusal(f'"{word}" is not a seat here', suggest(word, self._now.boards))
        return seat

    def _seat_and_cells(self, words: list[str]) -> tuple[str, list[Cell]]:
        seat = self._seat(words[0]) if words else None
        names = re.sub(r"\b([A-Z]) (?=\d)", r"\1", " ".join(words[1:]).upper().replace(",", " "))
        if seat is None or not names.split():
            raise refusal("name a seat and a cell, as in: north A1", "")
        cells = {cell_name(cell): cell for cell in self._now.boards[seat].cells}
        for name in names.split():
            if name not in cells:
                raise refusal(f"there is no cell {name}", f"They run from A1 to {[*cells][-1]}.")
        return seat, [cells[name] for name in names.split()]
