"""The few words that kitgen adds to a game's own. A game may set any of them under `words:`."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict

from kitgen.document.words.catalogues import catalogue_for
from kitgen.problems import Problem, Report, Source

SINGULARS = {"copies": "{count} copy"}  # of the messages that have a plural
_NUMBERED = "card", "table", "row", "footnote"
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Words(Struct, frozen=True):
    """Whole messages, in English. Each is translated in every catalogue of `data/locales`."""

    contents: str = "Contents"
    index_title: str = "Index"
    search_label: str = "Look up a rule"
    search_button: str = "Search"
    search_found: str = "Best passages: {count}."
    search_none: str = "Nothing was found for “{text}”."
    copies: str = "{count} copies"
    back: str = "Back"
    table: str = "Table"
    card: str = "Card"
    row: str = "Row"
    page: str = "Page"
    checked: str = "Checked"
    unchecked: str = "Unchecked"
    yes: str = "Yes"
    no: str = "No"
    picture: str = "Picture"
    blank: str = "blank"
    checkbox: str = "checkbox"
    empty: str = "empty"
    picture_on_page: str = "Not described, from page {number} of the original"
    labels_in_picture: str = "Words in the picture:"
    icon_number: str = "icon {number}"
    read_from_a_picture: str = (
        "A machine read page {number} from its picture, so it may have mistakes."
    )
    card_number: str = "Card {number}"
    table_number: str = "Table {number}"
    row_number: str = "Row {number}"
    footnote_number: str = "Footnote {number}"
    original_page: str = "original page {number}"
    original_pages: str = "Original pages"
    part_of: str = "{number} of {count}"
    under_parent: str = "Under {name}:"
    glue: str = "Glue"
    how_to_fold: str = "Cut along the solid lines, fold along the dashed ones, and glue the tab."
    to_fill_in: str = "To fill in"
    fields_as_before: str = "The same to fill in as before."
    all_documents: str = "All documents"
    print_this_file: str = "To print at true size, use {file}."
    print_the_pdf: str = "To print at true size, use the PDF edition."
    page_saves: str = "What you enter is saved in this browser."
    page_cannot_save: str = "This page cannot save what you enter."
    export_button: str = "Export"
    import_button: str = "Import"
    clear_button: str = "Clear"
    clear_question: str = "Clear all that was entered in “{title}”?"
    clear_scope: str = "Other documents and tables keep their entries."
    page_not_saved: str = "Not saved. Export before you leave this page."
    nothing_entered: str = "Nothing has been entered here."
    nothing_to_export: str = "The fields are empty, so no file was written."
    nothing_changed: str = "Nothing was changed."
    empty_export: str = "That export is empty. Nothing was changed."
    cancel_button: str = "Cancel"
    entry_count: str = "Entries: {count}."
    would_fill: str = "To go in empty fields: {count}"
    would_replace: str = "To replace what is there: {count}"
    now_holds: str = "Now: {text}"
    field_unsure: str = "Check where these go: {count}"
    put_in: str = "Put in"
    leave_out: str = "No field: leave it out"
    replace_button: str = "Replace"
    fill_button: str = "Fill only empty fields"
    already_here: str = "Already the same: {count}."
    kept_elsewhere: str = "Kept for other documents: {count}."
    left_out: str = "Left out: {count}."
    entered_earlier: str = "Entered in an earlier version of this page"
    seed_name: str = "Seed {seed}"
    fields_changed: str = "Fields that have moved or changed"
    bring_button: str = "Bring over"
    page_brought: str = "Brought over. Fields filled here: {count}."
    delete_button: str = "Delete"
    delete_question: str = "Delete these entries from this browser?"
    page_deleted: str = "Deleted."
    unmark_button: str = "Remove the mark"
    page_unmarked: str = "No space is marked."
    page_cleared: str = "Cleared."
    page_exported: str = "Exported as {file}."
    page_imported: str = "Imported. Fields filled here: {count}."
    not_an_export: str = "That file is not an export from this game. Nothing was changed."
    key: str = "Key"
    raised: str = "{title}, raised"
    labels_for: str = "Labels for {title}"
    braille_label: str = "Braille label"
    number_on_label: str = "The card’s number, for looking it up. It is not a value."
    sticker: str = "Sticker"
    sticker_for: str = "QR code of the text of {title}"
    how_to_label: str = (
        "Put each label and sticker on the front of its card's sleeve, always in the same corner. "
        "Put nothing on the back."
    )
    virtual_hand: str = "Your hand"
    virtual_discards: str = "Discards"
    virtual_recall: str = "Recall all and shuffle"
    virtual_reshuffle: str = "Shuffle back in"
    by_touch: str = "By touch"
    about_swell: str = (
        "Print these on swell paper at actual size, and heat them in a fuser. "
        "Schools and libraries for blind people often have one."
    )
    about_labels: str = (
        "Emboss the BRF file on clear sticker sheets, or ask a braille transcription service. "
        "The PDF tells a sighted friend which label goes on which card."
    )
    about_prints: str = (
        "Trays and counters for a 3D printer. Many public libraries and makerspaces have one."
    )
    gm_folder: str = (
        "This folder is the GM’s, and holds every secret. "
        "Give each player the folder of their seat."
    )
    seat_folder: str = "This folder is for one seat: {title}."
    drawn_for_seat: str = "Drawn for this seat"
    about_rulebook: str = "How to play."
    about_sheet: str = "A sheet to read or fill in."
    about_board: str = "What to play on, and what is on each space."
    about_deck: str = "Cards or tiles, to read or to cut out."
    about_tuckbox: str = "A box for the cards, to cut out and fold."
    about_kit: str = "The documents together in one file, to print in one go."
    about_report: str = "What was checked for accessibility, and what was not. In English."
    start_here: str = "Start here"
    documents: str = "Documents"
    skip: str = "Skip to the text"
    columns: str = "Columns"
    top: str = "top"
    left: str = "left"
    right: str = "right"
    bottom: str = "bottom"
    hexes_in_each_row: str = "Hexes in each row"
    places: str = "Places"
    path_of: str = "A path of spaces, numbered from 1 to {count}. Empty ones are not listed."
    leads_to: str = "leads to {name}"
    next_to: str = "Next to"
    routes: str = "Routes"
    no_neighbours: str = "none"
    to_north: str = "north"
    to_north_east: str = "north-east"
    to_east: str = "east"
    to_south_east: str = "south-east"
    to_south: str = "south"
    to_south_west: str = "south-west"
    to_west: str = "west"
    to_north_west: str = "north-west"
    footnote: str = "Footnote"
    quotation: str = "Quotation"
    end_of_quotation: str = "End of quotation."
    end_of_note: str = "End of note."
    struck_out: str = "struck out"


_ENGLISH: Mapping[str, str] = asdict(Words())


class Labels(Words, frozen=True):
    """The words in force: those of a language's catalogue, under a game's own."""

    language: str = "en"

    @classmethod
    def chosen_from(cls, words: Mapping[str, str], language: str = "en") -> "Labels":
        english = dict(_ENGLISH)
        own = {key: words[key] for key in english if key in words}
        numbered = {f"{key}_number": f"{own[key]} {{number}}" for key in _NUMBERED if key in own}
        if catalogue := catalogue_for(language):
            uncounted = english.keys() - SINGULARS
            english |= {key: catalogue.pgettext(key, english[key]) for key in uncounted}
        return cls(**english | numbered | own, language=language)

    def counted(self, key: str, count: int) -> str:
        """A message of `SINGULARS`, in the form that suits the count."""
        message: str = getattr(self, key)
        if message == _ENGLISH[key]:
            if catalogue := catalogue_for(self.language):
                message = catalogue.npgettext(key, SINGULARS[key], message, count)
        elif "{count}" not in message:
            message = f"{{count}} {message}"
        return filled(message, count=count)


def filled(message: str, **values: object) -> str:
    """A message with its values. A game may have written it, so other braces stay as they are."""
    return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), message)


def numbers_in(message: str, text: str) -> list[str]:
    """What was filled in, wherever the text has a message about a `{number}`."""
    return re.findall(re.escape(message).replace(r"\{number\}", r"([\w-]+)", 1), text)


def labels_for(
    language: str, words: Mapping[str, str], source: Source | None, report: Report
) -> Labels:
    """Warns of a language for which neither kitgen nor the game has words."""
    if not catalogue_for(language) and _ENGLISH.keys().isdisjoint(words):
        what = f'kitgen has no words in "{language}", so those that it adds are in English'
        hint = 'In a game.yaml, give your own for "Contents", "Row" and the like under "words".'
        report.add(Problem(what, hint, source, warning=True))
    return Labels.chosen_from(words, language)
