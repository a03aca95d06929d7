"""The options that any command which writes documents takes, and the medium that they make."""

import locale
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kitgen.document.labels import Labels
from kitgen.document.medium import PAPERS, BraillePage, FontFile, Medium, Paper, Theme, parse_paper
from kitgen.pieces.cards.deck import PrintingSpec
from kitgen.problems import Problem, Report, Source, refusal
from kitgen.sources.config.specs import validate
from kitgen.sources.config.yaml_text import WrittenMap
from kitgen.sources.files import Written
from kitgen.sources.fonts import read_font

_LARGE_PRINT = 16, 36
_DPI = 30, 1200


@dataclass(frozen=True)
class Output:
    """`printing` holds any of a deck's printing keys, as they are typed: {"bleed": "3mm"}."""

    paper: str | None = None
    large_print: float | None = None
    fonts: Sequence[str | Path] = ()
    printing: Mapping[str, str] = field(default_factory=dict)
    braille_table: str = BraillePage.table
    braille_size: str = f"{BraillePage.cells}x{BraillePage.lines}"
    dpi: int = 150
    strict: bool = False
    verify: bool = False

    def medium(self, theme: Theme, words: Labels, game_fonts: Sequence[FontFile] = ()) -> Medium:
        report, fonts, paper = Report(), [], PAPERS["a4"]
        with report.attempt():
            paper = choose_paper(self.paper)
        for path in map(Path, self.fonts):
            with report.attempt():
                fonts.append(read_font(path, Source("--font")))
        for option, value, (least, most) in (
            ("--large-print", self.large_print, _LARGE_PRINT),
            ("--dpi", self.dpi, _DPI),
        ):
            if value is not None and not least <= value <= most:
                report.add(
                    Problem(
                        f"{value:g} is out of range", f"Give {least} to {most}.", Source(option)
                    )
                )
        size = re.fullmatch(r"\s*([0-9]{1,4})\s*[x×]\s*([0-9]{1,4})\s*", self.braille_size.lower())
        if not size:
            what = f'"{self.braille_size}" is not a page size'
            report.add(Problem(what, "Give cells by lines: 40x25.", Source("--braille-size")))
        report.stop_if_failed()
        braille = BraillePage(self.braille_table, *map(int, size.groups() if size else ()))
        return Medium(
            paper, theme, self.large_print, words, (*fonts, *game_fonts), braille, self.dpi
        )

    def printing_spec(self) -> PrintingSpec:
        typed = (
            (Written(key, place), Written(value, place))
            for key, value in self.printing.items()
            for place in [Source(f"--{key}")]
        )
        return validate(PrintingSpec, WrittenMap(Source("printing"), typed), Source("printing"))


def choose_paper(name: str | None) -> Paper:
    """The paper of this name or, with none, of the locale: Letter in the US and Canada."""
    if name is not None:
        try:
            return parse_paper(name)
        except ValueError as error:
            what, _, cure = str(error).partition(". ")
            raise refusal(what, cure, Source("--paper")) from None
    variables = (os.environ.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    # Windows sets none of the variables, and spells its locales out.
    place = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    return PAPERS["letter" if re.search(r"[_-](US|CA|United States|Canada)\b", place) else "a4"]
