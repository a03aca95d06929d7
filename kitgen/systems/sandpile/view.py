"""What a seat sees of the boards, and what a press on each cell does."""

from dataclasses import dataclass
from zlib import crc32

from kitgen.document.words.numerals import column_name
from kitgen.problems import counted, series
from kitgen.systems.cells import cell_name
from kitgen.systems.sandpile.characters import (
    LABELS,
    character_line,
    character_texts,
    most_failure_tokens,
    skills_of,
)
from kitgen.systems.sandpile.events import success
from kitgen.systems.sandpile.position import SandpilePosition
from kitgen.systems.sandpile.toppling import TOWER, Cell
from kitgen.systems.view import (
    Button,
    Buttons,
    Form,
    Input,
    Score,
    Scores,
    SeatPanel,
    Stack,
    Stacks,
    Text,
    Widget,
)


@dataclass(frozen=True)
class _Step:
    """Where a seat is in its turn, and what a press on a cell or on a tower then does, if any."""

    title: str
    advice: str
    doing: str  # as the GM is told, if the turn is open
    on_cell: str = ""
    on_tower: str = ""


def seat_view(now: SandpilePosition, own: str | None) -> list[SeatPanel]:
    tokens = Scores([Score("Tokens in the centre", now.centre, most=TOWER)])
    centre = SeatPanel("centre", "The centre", [tokens])
    if own is None:
        boards = (
            SeatPanel(seat, f"{seat.title()}'s board", _played_for(now, seat))
            for seat in now.boards
        )
        return [_overview(now), centre, *boards]
    others = (
        SeatPanel(seat, f"{seat.title()}'s board", _watched(now, seat))
        for seat in now.boards
        if seat != own
    )
    return [SeatPanel(own, _step(now, own).title, _played(now, own)), centre, *others]


def cue(now: SandpilePosition, own: str | None) -> str:
    return "It is your turn to take its token, on row 1." if own in now.landings else ""


def _step(now: SandpilePosition, seat: str) -> _Step:
    reward, topples = counted(now.rewards[seat], "token"), now.topples_of(seat)
    if seat in now.landings:
        return _Step(
            "Your turn: take a token",
            "The centre has toppled. Press a cell of row 1 to take its token.",
            "is to take the centre's token",
        )
    if now.may_go_on(seat):
        gain = "a total success" if topples == 1 else "another topple"
        stop = f"stop, and place a reward of {reward}" if now.rewards[seat] else "stop here"
        advice = f"So far, {success(topples)}. Press a tower to go on, for {gain}. Or {stop}."
        return _Step(
            "Your turn: go on, or stop?",
            advice,
            f"has {success(topples)}, and may go on",
            on_tower="topple",
        )
    # A press on a tower tries to place too, so that its refusal says why it cannot.
    if now.is_rewarding(seat):
        advice = f"Press a cell for each token of your reward: {reward} to go. New towers wait."
        doing = "has a total success, and places the reward"
        return _Step("Your turn: a total success", advice, doing, "add", "add")
    if topples:
        how = "how it goes right" if topples > 1 else "what it costs"
        advice = f"You have no more to topple or place. Say {how}, and end the turn."
        return _Step(f"Your turn: {success(topples)}", advice, f"has {success(topples)}")
    if seat in now.stopped:
        advice = "The centre's token has come to your board. Now end the turn."
        return _Step("Your turn: take a token", advice, "has taken the centre's token")
    if seat in now.failing:
        if (left := most_failure_tokens(now, seat) - now.failing[seat]) <= 0:
            advice = "You have placed all that you may. Say how it goes wrong, and end the turn."
            return _Step("Your turn: a failure", advice, "has failed")
        skills = series(skills_of(now, seat), "or") or f"up to {left} more"
        advice = f"Press a cell for each skill that applies ({skills}). Then end the turn."
        return _Step("Your turn: a failure", advice, "fails, and adds skills", "skill", "skill")
    return _Step("Fail, or succeed?", _choices(now, seat), "", "fail", "topple")


def _choices(now: SandpilePosition, seat: str) -> str:
    board = now.boards[seat]
    ways = ["press a tower"] if board.towers() else []
    if now.centre >= TOWER:
        ways.append("topple the centre")
    succeed = series(ways, "or") or f"you need a tower: a stack of {TOWER}"
    fail = "use the button" if board.is_full else "press a cell"
    return f"Act when the GM asks. To fail, {fail}. To succeed, {succeed}."


def _overview(now: SandpilePosition) -> SeatPanel:
    acting = [seat for seat in now.boards if _step(now, seat).doing]
    title = series(f"{seat.title()}'s" for seat in acting) + " turn" if acting else ""
    states = [f"{seat.title()} {_step(now, seat).doing}." for seat in acting]
    advice = "When an action is uncertain, ask that player to fail or succeed."
    cast = Text([character_line(now, seat) for seat in now.boards])
    return SeatPanel(
        "turn", title or "Nobody's turn is open", [Text(states or [advice], "lead"), cast]
    )


def _watched(now: SandpilePosition, seat: str) -> list[Widget]:
    cast = [character_line(now, seat)] if seat in now.characters else []
    return [Text([*cast, _summary(now, seat)]), _grid(now, seat, can_be_played=False)]


def _played_for(now: SandpilePosition, seat: str) -> list[Widget]:
    return [*_played(now, seat), Text([_summary(now, seat)], "hint")]


def _played(now: SandpilePosition, seat: str) -> list[Widget]:
    advice = Text([_step(now, seat).advice], "lead")
    return [
        _character(now, seat),
        advice,
        _grid(now, seat, can_be_played=True),
        _buttons(now, seat),
    ]


def _character(now: SandpilePosition, seat: str) -> SeatPanel:
    texts = character_texts(now, seat)
    inputs = [Input(LABELS[key], key, text) for key, text in texts.items()]
    form = Form(f"character-{seat}", [f"character {seat}", *inputs], "Save the character")
    title = "Give the character a name and three skills"
    if any(texts.values()):
        title = (
            f"{texts['name'] or 'No name yet'}: {', '.join(skills_of(now, seat)) or 'no skills'}"
        )
    version = crc32(ascii(texts).encode())  # under a new name it is folded again, as after a save
    return SeatPanel(f"character-{seat}-{version}", title, [form], is_folded=True)


def _buttons(now: SandpilePosition, seat: str) -> Buttons:
    step, board, may_go_on = _step(now, seat), now.boards[seat], now.may_go_on(seat)
    towers = board.towers() if step.on_tower == "topple" else []
    cascade = f"cascade {seat} {cell_name(towers[0])}" if towers else ""
    may_end = now.is_open(seat) and step.on_cell != "add" and seat not in now.landings
    may_begin = step.on_cell == "fail"
    has_centre = may_begin and now.centre >= TOWER and not now.landings
    buttons = [
        Button("Stop here" if may_go_on else "End the turn", f"done {seat}", may_end, is_main=True),
        Button("Topple all", cascade, bool(towers), "until no tower is left"),
        Button("Topple the centre", f"topple centre {seat}", has_centre, _centre_note(now)),
    ]
    if board.is_full:
        buttons.append(Button("Fail, with no room for a token", f"fail {seat}", may_begin))
    return Buttons("turn", buttons)


def _centre_note(now: SandpilePosition) -> str:
    """Whoever another seat has beaten to the centre finds the reason under their thumb."""
    if now.centre >= TOWER:
        return "as a turn's first topple"
    return f"it has {now.centre}, and needs {TOWER}"


def _summary(now: SandpilePosition, seat: str) -> str:
    board = now.boards[seat]
    towers = series(map(cell_name, board.towers()))
    reward = f" A reward of {now.rewards[seat]} to place." if now.rewards[seat] else ""
    standing = f"Towers: {towers}." if towers else "No towers."
    return f"{counted(board.total, 'token')}. {standing}{reward}"


def _grid(now: SandpilePosition, seat: str, *, can_be_played: bool) -> Stacks:
    board, step = now.boards[seat], _step(now, seat)

    def stack(cell: Cell) -> Stack:
        is_tower = board[cell] >= TOWER
        spoken = (
            f"{cell_name(cell)}, {counted(board[cell], 'token')}{', tower' if is_tower else ''}"
        )
        verb = step.on_tower if is_tower else step.on_cell
        if seat in now.landings and not cell.row:
            verb = "add"
        return Stack(spoken, board[cell], is_tower, verb and f"{verb} {seat} {cell_name(cell)}")

    columns = range(board.columns)
    rows = [[stack(Cell(row, column)) for column in columns] for row in range(board.rows)]
    names = list(map(column_name, columns))
    edge = (
        f"Row 1 faces the centre, which has {now.centre}"
        if can_be_played
        else "Row 1 faces the centre"
    )
    return Stacks(f"{seat.title()}'s board", names, rows, edge, can_be_played)
