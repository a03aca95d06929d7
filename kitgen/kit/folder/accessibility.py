"""A kit's accessibility report. It claims no check that did not run."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.document import tree
from kitgen.kit.job.verapdf import Verdict
from kitgen.problems import Problem, series
from kitgen.sources.files import without_folders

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
    """With no path of the author's disk, since the kit goes to other people."""
    told = re.sub('"([^"]+)"', _file_name_only, str(replace(warning, warning=False)))
    for folder in Path(warning.source.file).parents[:-1] if warning.source else ():
        told = re.sub(rf'(?<![^\s"(]){re.escape(f"{folder}{os.sep}")}', "", told)
    return told


def _file_name_only(quoted: re.Match[str]) -> str:
    name = without_folders(quoted[1])
    is_cut_short = name != quoted[1] and "." not in name  # so this may be a folder's name
    return '"…"' if is_cut_short else f'"{name}"'


def _section(title: str, lines: Iterable[str]) -> tree.Section:
    items = tuple((tree.Paragraph((line,)),) for line in lines)
    return tree.Section(tree.Heading((title,)), (tree.List(items),))
