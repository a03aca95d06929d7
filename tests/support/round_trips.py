"""Reads a book, writes it as Markdown and reads that, to compare the two."""

import re
from pathlib import Path

from msgspec import Struct

from kitgen.document import tree
from kitgen.kit.job.options import OutputOptions
from kitgen.kit.standalone.document import job_for
from kitgen.kit.standalone.rulebook import BookOptions, make_rulebook, rulebook_part
from kitgen.problems import Report
from kitgen.writers.markdown.places import inlines_in


def read_book(path):
    job = job_for(Path("book.txt"), OutputOptions())
    part, job = rulebook_part([Path(path)], BookOptions(), job, Report())
    return [part.title, job.medium.labels.language, *described(part.body)]


def there_and_back(source, out="again.md"):
    make_rulebook([Path(source)], Path(out), BookOptions(), OutputOptions())
    return read_book(source), read_book(out)


def described(blocks):  # noqa: C901 (one case a node)
    """A line to a node. Places are numbered, as their names are the reader's own."""
    places = [b for b, _ in tree.walk(blocks) if isinstance(b, tree.Section | tree.Footnote)]
    places += [each for each in inlines_in(blocks) if isinstance(each, tree.Target)]
    numbers = {f"#{place.anchor}": number for number, place in enumerate(places)}

    def styled(inlines, styles):
        for each in inlines:
            match each:
                case str():
                    yield from ((c, frozenset() if c == " " else styles) for c in each)
                case tree.Span():
                    yield from styled(each.inlines, styles | {each.role + each.language})
                case tree.Link(target, inner, to_footnote, to_page):
                    link = f"link {numbers.get(target, target)} {to_footnote} {to_page}"
                    yield from styled(inner, styles | {link})
                case _:
                    yield f"<{' '.join(lines(each, 0))}>", frozenset()

    def text(inlines):
        """However its emphasis is nested or cut up, and with spaces as they print."""
        written, now = "", frozenset()
        for character, styles in styled(inlines, frozenset()):
            written += character if styles == now else f"{sorted(styles) or ''}|{character}"
            now = styles
        written += "|" * bool(now)
        words = " ".join(filter(None, written.split(" ")))
        return re.sub(" ?<LineBreak> ?", "\n", words).strip("\n")

    def lines(node, depth):
        if isinstance(node, tree.Drawing):
            width, height = node.picture.size
            size = f"{node.ems} em" if node.ems else f"{width:.0f} wide"
            yield f"Drawing {node.description} {size} {width / height:.1f}"
        elif isinstance(node, Struct):
            yield " " * depth + type(node).__name__
            for name in node.__struct_fields__:
                if name in ("inlines", "caption"):
                    yield text(getattr(node, name))
                elif name not in ("source", "anchor", "written_level"):
                    yield from lines(getattr(node, name), depth + 1)
        elif isinstance(node, tuple):
            yield from (line for each in node for line in lines(each, depth + 1))
            yield " " * depth + "end"
        else:
            yield repr(node)

    return list(lines(blocks, 0))
