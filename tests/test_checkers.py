"""The checkers pass what kitgen builds, and fail what is broken."""

import io

import pikepdf
import pytest

from support.checkers import page_validation_failures, verapdf_failures


def _drop_descriptions(file):
    for item in file.objects:
        if isinstance(item, pikepdf.Dictionary) and "/Alt" in item:
            del item["/Alt"]


def _draw_untagged(file):
    file.pages[0].contents_add(b"0 0 50 50 re f")


def _drop_language(file):
    del file.Root["/Lang"]


@pytest.fixture
def broken(kit_of):
    files = {}
    for damage in _drop_descriptions, _draw_untagged, _drop_language:
        with pikepdf.open(kit_of("abelian").folder / "setup.pdf") as file:
            damage(file)
            file.save(content := io.BytesIO())
        files[f"{damage.__name__}.pdf"] = content.getvalue()
    return files


def test_page_validation_fails_pdfs_broken_on_purpose(broken):
    assert all(page_validation_failures(content) for content in broken.values())


def test_verapdf_fails_pdfs_broken_on_purpose(broken, tmp_path_factory):
    folder = tmp_path_factory.mktemp("broken")
    for name, content in broken.items():
        (folder / name).write_bytes(content)
    failures = verapdf_failures(folder.iterdir())
    assert failures["_drop_descriptions.pdf"][0].startswith("7.3-1")
    assert failures["_draw_untagged.pdf"][0].startswith("7.1-3")
    assert failures["_drop_language.pdf"][0].startswith("7.2-")
