"""What is repaired in someone's Markdown. Each kind is told once, however often it is met."""

from functools import partial

from kitgen.problems import Problem

_repaired = partial(Problem, warning=True, topic="repair", recurs=True)
to_review = partial(Problem, warning=True, topic="review", recurs=True)

SKIPPED_LEVEL = _repaired("a skipped heading level was closed up", "Go down one # at a time.")
EMPTY_HEADING = _repaired("an empty heading was left out", "Give it some words.")
NO_TITLE = _repaired(
    "no heading is the title, so one was added",
    "Start with one top heading, or give --title or a title in front matter.",
)
BAD_FRONT_MATTER = to_review(
    "the front matter is not valid YAML or TOML, so only its plain lines were read",
    "Put quotes round its values.",
)
EMPTY_HEADER = _repaired("a table's empty header row was left out", "Name the columns.")
RAGGED_ROW = _repaired("a table's uneven rows were padded", "Give every row as many cells.")
EMPTY_TABLE = _repaired("a table with nothing in it was left out", "Name its columns.")
DRAWN_TABLE = to_review(
    "a table drawn with dashes is printed as it is typed, and is not heard as a table",
    "Write it with pipes. From Pandoc, use -t gfm.",
)
DEAD_LINK = _repaired("a link that leads nowhere is printed as text", "Correct its address.")
EMPTY_LINK = _repaired("a link with no text or no address is no longer a link", "Give it both.")
SCRIPT = _repaired("a script or style sheet was left out", "Remove it.")
GUESSED_HEADER = to_review(
    "a table has no header, so one was guessed: a first row that is bold or is die rolls, "
    "or else the first column",
    "Name the columns.",
)
NO_DESCRIPTION = to_review(
    "an image with no description is treated as decoration", "If it means something, describe it."
)
WEAK_DESCRIPTION = to_review(
    "an image's description says nothing about it", "Say what a listener would miss."
)
MISSING_IMAGE = to_review(
    "an image cannot be shown, so any description stands in for it",
    "Put a PNG, JPEG or SVG where it is named. kitgen never uses the network.",
)
OPEN_COMMENT = to_review(
    "a private comment is never closed, so the rest of the file was left out", "Close it with %%."
)
LEFT_OUT = to_review("something that kitgen cannot show was left out", "Write it out as text.")
DIAGRAM = to_review(
    "a diagram cannot be drawn, so its labels are given in one line",
    "Insert it as a picture, and describe it.",
)
NOT_INCLUDED = to_review("a file was not included", "Correct its name, or paste its text here.")
NOT_A_CHAPTER = to_review(
    "a file was left out, since it is about the project",
    "To print it, name the book's files one by one.",
)
GUESSED_TITLE = to_review(
    "the title is a guess", "If it is wrong, give --title, or a title in front matter."
)
GUESSED_HEADING = to_review(
    "a big or bold line was taken for a heading", "To be sure of it, give it a Heading style."
)
