"""Plain lines for the terminal: results on stdout, and problems on stderr."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any

import typer

from kitgen.problems import KitError, NothingToDoError, Problem, counted, refusal
from kitgen.sources.inputs import noting_inputs

if TYPE_CHECKING:
    from kitgen.kit.standalone.document import Result

_MAX_PROBLEMS_SHOWN = 200


def _harmless(text: str) -> str:
    """Users' text cannot move the cursor or recolour the terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)


def say(*lines: str) -> None:
    for line in lines:
        show(_harmless(line))


def say_json(line: str) -> None:
    """JSON is UTF-8, whatever the terminal's encoding."""
    show(line.encode())


def show(text: str | bytes) -> None:
    try:
        typer.echo(text)
    except BrokenPipeError:  # its reader has had enough, which typer takes quietly
        raise
    except OSError as error:
        sys.stdout = io.StringIO()  # or Python tries the rest again as it ends
        what = f"the output cannot be written ({error.strerror})"
        raise refusal(what, "Send it to a place with room.") from None


@contextmanager
def progress_bar(label: str, *, wanted: bool) -> Iterator[Callable[[float], None]]:
    """Gives a function to tell the share that is done. Only a terminal is shown anything."""
    hidden = not (wanted and sys.stderr.isatty())
    with typer.progressbar(length=100, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield lambda share: bar.update(round(100 * share) - bar.pos)


def show_problems(problems: Iterable[Problem]) -> None:
    problems = list(problems)
    for problem in problems[:_MAX_PROBLEMS_SHOWN]:
        typer.echo(_harmless(str(problem)), err=True)
    if len(problems) > _MAX_PROBLEMS_SHOWN:
        typer.echo(f"There are {len(problems) - _MAX_PROBLEMS_SHOWN:,} more.", err=True)


def reporting(command: Callable[..., None]) -> Callable[..., None]:
    """Make a command end on bad input with its problems and exit status 1."""

    @wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        try:
            with noting_inputs():
                command(*args, **kwargs)
        except NothingToDoError as outcome:
            say(str(outcome))
        except KitError as error:
            show_problems(error.problems)
            raise typer.Exit(1) from None

    return run


def summarise(result: "Result") -> None:
    show_problems(result.warnings)
    say(*result.remarks)
    (path, file), *others = result.files.items()
    paper = f"for {result.paper} paper" if result.paper else "at the size of a card"
    pages = f", {counted(file.pages, 'page')} {paper}" if file.pages else ""
    more = others[0][0] if len(others) == 1 else f"{len(others):,} more"
    say(f"Wrote {path}{pages}{f', and {more}' if others else ''}.")
    if result.verified:
        say("veraPDF passed it as PDF/UA-1.")
    for path, file in result.files.items():
        if file.flip or file.fold:
            say(how_to_print(path.name if others else "it", file.flip, file.fold))


_HOW_TO_FOLD = {
    "booklet": "Each sheet is two pages wide. Fold them together, and staple the fold.",
    "zine": "Crease the dashed lines and cut the solid one. Fold it lengthwise with the print "
    "outside, push the ends together, and close it with page 1 in front.",
    "trifold": "Fold at the marks: the narrow third in first, and then the front over it.",
}


def how_to_print(name: object, flip: str, fold: str) -> str:
    advice = f"Print {name} single-sided, at actual size."
    if flip:
        advice = (
            f"Print {name} double-sided at actual size, flipping on the {flip.replace('-', ' ')}."
        )
    return f"{advice} {_HOW_TO_FOLD[fold]}" if fold else advice
