"""The page that lists a kit's documents and says which to open first."""

from collections.abc import Mapping, Sequence

from kitgen.document.medium import Medium
from kitgen.problems import Report
from kitgen.writers.html.context import Shared
from kitgen.writers.html.templates import render_template, web_page


def write_index(
    title: str,
    language: str,
    whose: str,
    documents: Sequence[tuple[str, Sequence[str]]],
    by_touch: Mapping[str, Sequence[str]],
    medium: Medium,
) -> bytes:
    """Each document has a title and files. The first of each is the one to open first.

    `by_touch` holds the files of tactile pieces, under the words for what they are.
    """
    shared = Shared(medium, Report())
    main = render_template(
        "index.html",
        title=title,
        whose=whose,
        documents=documents,
        by_touch=by_touch,
        shared=shared,
    )
    return web_page(shared, title, language, main)
