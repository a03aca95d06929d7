"""Which liblouis table writes which language."""

from kitgen.document.words.languages import primary
from kitgen.problems import Problem, Report

ENGLISH = "en-ueb-g2.ctb"

# Six-dot literary tables. But for English, they are those that any reader of the language knows,
# with few contractions or none. In 3.24, lou_translate cannot look one up by language.
# None is a .tbl file: those only wrap another table, and 3.38 has dropped some of them.
# Dutch is left out because in 3.33 its table gives print letters among the cells.
TABLES = {
    "af": "afr-za-g1.ctb",
    "ar": "ar-ar-g1.utb",
    "be": "bel.utb",
    "bg": "bg.utb",
    "bn": "be-in-g1.utb",
    "ca": "ca-g1.ctb",
    "cs": "cs-g1.ctb",
    "cy": "cy-cy-g1.utb",
    "da": "da-dk-g16.ctb",
    "de": "de-g1.ctb",
    "en": ENGLISH,
    "es": "es-g1.ctb",
    "fi": "fi.utb",
    "fr": "fr-bfu-comp6.utb",
    "ga": "ga-g1.utb",
    "he": "he-IL.utb",
    "hi": "hi-in-g1.utb",
    "hr": "hr-g1.ctb",
    "hu": "hu-hu-g1.ctb",
    "it": "it-it-comp6.utb",
    "ko": "ko-2006-g1.ctb",
    "lt": "lt-6dot.utb",
    "lv": "Lv-Lv-g1.utb",
    "nb": "no-no-g0.utb",
    "nn": "no-no-g0.utb",
    "no": "no-no-g0.utb",
    "pl": "Pl-Pl-g1.utb",
    "pt": "pt-pt-g1.utb",
    "ru": "ru-litbrl.ctb",
    "sk": "sk-g1.ctb",
    "sl": "sl-si-g1.utb",
    "sr": "sr-g1.ctb",
    "sv": "sv-g0.utb",
    "sw": "sw-ke-g1.utb",
    "uk": "uk.utb",
    "vi": "vi-vn-g0.utb",
}
_UNCONTRACTED_ENGLISH = "en-ueb-g1.ctb"


def table_for(language: str, report: Report) -> str:
    if table := TABLES.get(primary(language)):
        return table
    what = (
        f'kitgen knows no braille table for the language "{language}", '
        "so this is in uncontracted English braille"
    )
    hint = "Name one of liblouis's six-dot tables with --braille-table."
    report.add(Problem(what, hint, warning=True))
    return _UNCONTRACTED_ENGLISH
