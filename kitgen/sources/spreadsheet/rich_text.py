"""A workbook's cell in which some words are struck out, raised or bold."""

import unicodedata
from collections.abc import Iterable
from typing import Literal, Self

Role = Literal["strong", "emphasis", "strike", "subscript", "superscript"]
Run = tuple[str, frozenset[Role]]


class RichText(str):
    runs: tuple[Run, ...]

    def __new__(cls, runs: Iterable[Run]) -> Self:
        runs = tuple(runs)
        text = super().__new__(cls, "".join(words for words, _ in runs).strip())
        text.runs = runs
        return text


def from_runs(runs: Iterable[Run]) -> str:
    """Bold or italic over a whole cell dresses the sheet, and says nothing of the words."""
    runs = [(unicodedata.normalize("NFC", words), roles) for words, roles in runs if words]
    seen = [roles for words, roles in runs if words.strip()]
    dressing = {role for role in ("strong", "emphasis") if all(role in roles for roles in seen)}
    if any(roles - dressing for roles in seen):
        return RichText((words, roles - dressing) for words, roles in runs)
    return "".join(words for words, _ in runs)
