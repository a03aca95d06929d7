"""The PDF/UA checkers."""

import json
import os
import shutil
import subprocess

import page
import pytest


def program(name):
    """The path of a checker. Without it a test is skipped, except under CI, where it fails."""
    if path := shutil.which(name):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed, and CI may not skip it")
    return pytest.skip(f"{name} is not installed")


def page_validation_failures(content):
    report = page.validate_pdf_bytes(content, profile="ua1", limits=page.SafetyLimits.unlimited())
    return [f"{failure.rule_id}: {failure.message}" for failure in report.failures]


def verapdf_failures(paths):
    """The clauses that each file fails, by file name. A file that passes has an empty list."""
    command = [program("verapdf"), "--flavour", "ua1", "--format", "json", *map(str, paths)]
    output = subprocess.run(command, capture_output=True, check=False).stdout
    failures = {}
    for job in json.loads(output)["report"]["jobs"]:
        (result,) = job["validationResult"]
        rules = result["details"].get("ruleSummaries", [])
        assert result["compliant"] == (not rules)
        name = job["itemDetails"]["name"].replace("\\", "/").rpartition("/")[2]
        failures[name] = [f"{r['clause']}-{r['testNumber']}: {r['description']}" for r in rules]
    return failures
