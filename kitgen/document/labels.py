"""The few words that kitgen adds to a game's own. A game may set any of them under `words:`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Labels:
    contents: str = "Contents"
    copies: str = "copies"
    back: str = "Back"
    table: str = "Table"
    card: str = "Card"
    row: str = "Row"
    page: str = "Page"
    checked: str = "Checked"
    unchecked: str = "Unchecked"
    picture: str = "Picture"
    blank: str = "blank"
    checkbox: str = "checkbox"
    empty: str = "empty"
    start_here: str = "Start here"
    documents: str = "Documents"
    skip: str = "Skip to the text"
    columns: str = "Columns"
    top: str = "top"
    left: str = "left"
    right: str = "right"
    bottom: str = "bottom"
    footnote: str = "Footnote"
    quotation: str = "Quotation"
    end_of_quotation: str = "End of quotation."
    end_of_note: str = "End of note."
    struck_out: str = "struck out"

    @classmethod
    def chosen_from(cls, words: Mapping[str, str]) -> "Labels":
        return cls(**{key.name: words[key.name] for key in fields(cls) if key.name in words})
