"""Which liblouis table writes which language."""

from kitgen.document.languages import primary
from kitgen.problems import Problem, Report

ENGLISH = "en-ueb-g2.ctb"

# Six-dot literary tables. But for English, they are those that any reader of the language knows,
# with few contractions or none. In 3.24, lou_translate cannot look one up by language.
# Dutch is left out because in 3.33 its table gives print letters among the cells.
TABLES = {
    "af": "afr-za-g1.ctb",
    "ar": "ar-ar-g1.utb",
    "be": "bel.utb",
    "bg": "bg.utb",
    "bn": "bn.tbl",
    "ca": "ca.tbl",
    "cs": "cs.tbl",
    "cy": "cy-cy-g1.utb",
    "da": "da-dk-g16.ctb",
    "de": "de-g1.ctb",
    "en": ENGLISH,
    "es": "es.tbl",
    "fi": "fi.utb",
    "fr": "fr-bfu-comp6.utb",
    "ga": "ga-g1.utb",
    "he": "he-IL.utb",
    "hi": "hi.tbl",
    "hr": "hr-g1.tbl",
    "hu": "hu.tbl",
    "it": "it.tbl",
    "ko": "ko-2006-g1.ctb",
    "lt": "lt-6dot.tbl",
    "lv": "lv.tbl",
    "nb": "no-no-g0.utb",
    "nn": "no-no-g0.utb",
    "no": "no-no-g0.utb",
    "pl": "pl.tbl",
    "pt": "pt-pt-g1.utb",
    "ru": "ru-litbrl.ctb",
    "sk": "sk-g1.ctb",
    "sl": "sl.tbl",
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
