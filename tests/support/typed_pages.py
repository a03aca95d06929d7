"""The buttons of a web page that keeps what is typed."""

import json
from pathlib import Path


def news(page):
    return page.wait_for_selector(".news:not(:empty)").inner_text()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def question(page):
    return " ".join(page.get_by_role("dialog").inner_text().split())


def answer(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
    return news(page)


def exported(page, name="Export"):
    with page.expect_download() as download:
        press(page, name)
    news(page)
    return json.loads(Path(download.value.path()).read_text(encoding="utf-8"))


def choose_file(page, content):
    Path("import.json").write_bytes(
        content if type(content) is bytes else json.dumps(content).encode()
    )
    with page.expect_file_chooser() as chooser:
        press(page, "Import")
    chooser.value.set_files("import.json")


def imported(page, content):
    choose_file(page, content)
    return news(page)
