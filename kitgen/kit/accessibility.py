"""A kit's accessibility report. It claims no check that did not run."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.document import tree
from kitgen.kit.verapdf import Verdict
from kitgen.problems import Problem, Source, series

REPORT = "accessibility"


def accessibility_report(
    title: str,
    warnings: Sequence[Problem],
    formats: Sequence[str],
    verdict: Verdict | None,
    older_files: Sequence[str],
) -> tree.Document:
    def found(topic: str) -> list[str]:
        return [_told(warning) for warning in warnings if warning.topic == topic]

    checked = [
        "kitgen checked the setup against the game's rules.",
        "kitgen looked for images with no description or a useless one, text of low contrast on "
        "cards, tables with no header, skipped heading levels and dead links.",
    ]
    unchecked = [
        "Whether each description says what its picture shows, and whether the reading order makes "
        "sense. Only a person can judge these.",
        "This kit has not been tried with a screen reader, a braille display or an embosser.",
    ]
    if "pdf" in formats:
        checked.append("kitgen checked that every text fits its place in the PDFs, and has a font.")
    if verdict:
        for name, rules in verdict.failures.items():
            result = f"failed {'; '.join(rules)}" if rules else "passed"
            checked.append(f"veraPDF {verdict.version}, as PDF/UA-1: {name} {result}.")
    elif "pdf" in formats:
        unchecked.insert(0, "veraPDF was not run on these PDFs. To run it, build with --verify.")
    if others := [name for name in formats if name not in ("pdf", "png")]:
        unchecked.insert(0, f"No validator was run on these editions: {', '.join(others)}.")
    if older_files:
        older = series([name for name in older_files if not name.endswith(".png")] or ["images"])
        unchecked.insert(0, f"This report does not cover what earlier builds left here: {older}.")
    sections = (
        _section("Repaired", found("repair") or ["Nothing needed repair."]),
        _section("Needs a person", found("review") or ["Nothing was found."]),
        _section("Checked", checked),
        _section("Not checked", unchecked),
    )
    heading = f"{title}: accessibility report"
    part = tree.Part(heading, "", (tree.Section(tree.Heading((heading,)), sections),), "handout")
    return part.alone("en")


def _told(warning: Problem) -> str:
    """With the file's name alone, since the kit goes to people who do not have its folder."""
    place = warning.source and Source(Path(warning.source.file).name, warning.source.line)
    return str(replace(warning, source=place, warning=False))


def _section(title: str, lines: Iterable[str]) -> tree.Section:
    items = tuple((tree.Paragraph((line,)),) for line in lines)
    return tree.Section(tree.Heading((title,)), (tree.List(items),))
