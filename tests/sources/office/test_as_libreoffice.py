"""kitgen prints what LibreOffice does. support/office_cases.py holds the documents."""

import json

import pytest

from support.office_cases import ANSWERS, PICTURES, TEXTS, seen

PRINTED = json.loads(ANSWERS.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", TEXTS)
def test_the_words_and_numbers_are_the_same(read, name):
    # A PDF's text does not always have a space after an item's number.
    assert read(TEXTS[name]).words.replace(" ", "") == PRINTED[name].replace(" ", "")


@pytest.mark.parametrize("name", PICTURES)
def test_pictures_are_cropped_turned_and_flipped_alike(read, name):
    read(PICTURES[name], "pdf")
    assert seen("a.pdf") == PRINTED[name]
