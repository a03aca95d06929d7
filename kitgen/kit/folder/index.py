"""What speaks of a whole kit, however many builds made it: its report, index and links."""

import fnmatch
from collections.abc import Collection, Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from kitgen.document.tree import Document, Listed
from kitgen.kit.folder.accessibility import REPORT
from kitgen.kit.folder.contents import INDEX, Earlier
from kitgen.kit.folder.placement import Plan
from kitgen.problems import Report
from kitgen.writers.formats import FOLDED_ENDINGS, FORMATS, Documents, Format, render
from kitgen.writers.output_file import OutputFile


def linked(documents: Documents, formats: Iterable[Format], earlier: Earlier) -> Documents:
    """The documents, each told of all that their folder will hold."""
    titles = {**earlier.titles, **{name: each.title for name, each in documents.items()}}
    names = {f"{name}.{each.name}" for each in formats for name in documents}
    present = {*names, *earlier.files}
    return {n: replace(each, beside=_listed(titles, present, n)) for n, each in documents.items()}


def report_and_index(
    plan: Plan, audit: Document, titles: Mapping[str, str], names: Collection[str]
) -> list[OutputFile]:
    """The accessibility report and, if any of the `names` is HTML or is felt, the index."""
    medium = plan.job.medium
    by_touch: dict[str, list[str]] = {}
    for pattern, about in (each.touch for each in FORMATS.values() if each.touch):
        if own := fnmatch.filter(sorted(names), pattern):
            by_touch.setdefault(getattr(medium.labels, about), []).extend(own)
    if not (by_touch or any(name.endswith(".html") for name in names)):
        return render({REPORT: audit}, [FORMATS["txt"]], medium, Report())
    from kitgen.kit.folder.index_page import index_of
    from kitgen.writers.html.index import write_index

    audit = replace(audit, beside=_listed(titles, names))
    files = render({REPORT: audit}, [FORMATS["txt"], FORMATS["html"]], medium, Report())
    present = {*names, *(file.name for file in files)}
    index = index_of(plan, {**titles, REPORT: audit.title}, partial(_files, present), by_touch)
    return [*files, OutputFile(INDEX, write_index(index, medium))]


def _files(present: Collection[str], name: str) -> tuple[str, ...]:
    kinds = sorted((each.index_order, each.name) for each in FORMATS.values() if each.index_order)
    endings = [*(f".{kind}" for _, kind in kinds), *FOLDED_ENDINGS, ".tts.json", ".vtt"]
    return tuple(name + ending for ending in endings if name + ending in present)


def _listed(
    titles: Mapping[str, str], present: Collection[str], own: str = ""
) -> tuple[Listed, ...]:
    return tuple(
        Listed(title, files, name == own)
        for name, title in titles.items()
        if (files := _files(present, name))
    )
