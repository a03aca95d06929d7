"""Chromium, with axe-core, for looking at web pages as their readers do."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support.checkers import program

_AXE = Path(__file__).parents[2] / ".ci/tools/node_modules/axe-core/axe.min.js"
_RUN_AXE = """async (only) => {
    const rules = {"target-size": {enabled: true}, "color-contrast-enhanced": {enabled: true}};
    const options = only ? {runOnly: only} : {rules};
    const {violations} = await axe.run({...options, resultTypes: ["violations"]});
    return violations.flatMap(v => v.nodes.map(n => `${v.id}: ${n.html} ${n.failureSummary}`));
}"""


def axe_source():
    """The script at $AXE_CORE, or where CI installs it. Without it a test skips, or fails CI."""
    path = Path(os.environ.get("AXE_CORE", _AXE))
    if path.is_file():
        return path.read_text(encoding="utf-8")
    if os.environ.get("CI"):
        pytest.fail("axe-core is not installed, and CI may not skip it")
    return pytest.skip("axe-core is not installed")


class Browser:
    """One tab. `requests` holds every address that the open page has asked for."""

    def __init__(self, page):
        self.page, self.requests = page, []
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, path, width=1100, scheme="light", forced="none"):
        self.requests.clear()
        self.show(width, scheme, forced)
        self.page.goto(Path(path).resolve().as_uri())
        self.page.evaluate("document.fonts.ready.then(() => null)")
        return self.page

    def show(self, width=1100, scheme="light", forced="none"):
        self.page.set_viewport_size({"width": width, "height": 800})
        self.page.emulate_media(color_scheme=scheme, forced_colors=forced)

    def violations(self, only=None):
        """What axe-core finds, by its default rules and those for target size and AAA contrast."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(axe_source())
        return self.page.evaluate(_RUN_AXE, only)

    def sideways_scroll(self):
        return self.page.evaluate(
            "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        )


@contextmanager
def launched():
    executable = program("chromium")
    expect.set_options(timeout=15_000)  # the machine may be busy
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        yield browser
        browser.close()
