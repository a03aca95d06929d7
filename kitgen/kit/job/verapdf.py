"""Asks veraPDF, the reference validator, whether PDFs are PDF/UA-1."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from kitgen.problems import Problem, Source, refusal
from kitgen.writers.output_file import OutputFile

_OPTION = Source("--verify")


class Verdict(Struct, frozen=True):
    """The rules that each file failed. A file that passed has none."""

    version: str
    failures: dict[str, list[str]]

    @property
    def problems(self) -> list[Problem]:
        hint = "This is a fault in kitgen. Please report it, with the files that caused it."
        return [
            Problem(f"veraPDF fails it on {rule.rstrip('.')}", hint, Source(name))
            for name, rules in self.failures.items()
            for rule in rules
        ]


def find_verapdf(formats: set[str]) -> str:
    if formats.isdisjoint(("pdf", "swell", "labels")):  # the last two have PDFs too
        raise refusal("there is no PDF to verify", "Ask for one, or leave this out.", _OPTION)
    program = shutil.which("verapdf")
    if program is None:
        hint = "Install it from verapdf.org, or with: conda install -c conda-forge verapdf"
        raise refusal("veraPDF is not on the PATH", f"{hint}.", _OPTION)
    return str(Path(program).absolute())


def verdict_on(program: str, files: Sequence[OutputFile]) -> Verdict:
    pdfs = [file for file in files if file.name.endswith(".pdf")]
    with tempfile.TemporaryDirectory() as folder:
        for index, file in enumerate(pdfs):
            Path(folder, f"{index}.pdf").write_bytes(file.content)
        try:
            command = [program, "--flavour", "ua1", "--format", "json", "."]
            # In the C locale, Java cannot start in a folder whose name is not ASCII.
            variables = os.environ | {"LC_ALL": "C.UTF-8"}
            done = subprocess.run(
                command, capture_output=True, cwd=folder, env=variables, check=False
            )
            report = json.loads(done.stdout.decode(errors="replace"))["report"]
            results = {
                Path(job["itemDetails"]["name"]).stem: job["validationResult"][0]
                for job in report["jobs"]
            }
            failures = {file.name: _failed_rules(results[str(n)]) for n, file in enumerate(pdfs)}
            return Verdict(report["buildInformation"]["releaseDetails"][0]["version"], failures)
        except (OSError, ValueError, LookupError, TypeError):
            hint = "Check that verapdf --version runs, and that it is 1.28 or later."
            raise refusal("veraPDF gave no verdict", hint, _OPTION) from None


def _failed_rules(result: Any) -> list[str]:
    summaries = result["details"].get("ruleSummaries", [])
    rules = [f"clause {each['clause']}: {each['description']}" for each in summaries]
    return rules or ([] if result["compliant"] else ["a rule that it does not name"])
