"""The options of any command that writes documents: as they are typed, and once checked."""

import locale
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from kitgen.document.geometry.units import MM, parse_size
from kitgen.document.medium import PAPERS, BraillePage, Look, Medium, Paper, parse_paper
from kitgen.document.theme import Theme
from kitgen.document.tree import Printing
from kitgen.kit.job.shops import SHOP_DPI, Shop, shop_named
from kitgen.kit.job.verapdf import find_verapdf
from kitgen.problems import Problem, Report, Source, blaming, refusal, suggest
from kitgen.sources.files import Written
from kitgen.sources.fonts import NamedFont, read_fallbacks, read_typefaces
from kitgen.sources.icons.emoji_set import EmojiSet
from kitgen.writers.formats import FORMATS, Format, chosen_formats

_LARGE_PRINT = 16, 36
_DPI = 30, 1200
_MIN_BED = 80 * MM
# The regions that CLDR gives US Letter, by their codes and as Windows spells them.
_LETTER_REGIONS = (
    "BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE|Belize|Canada|Chile|Colombia|Costa Rica|Guatemala|"
    "Mexico|Nicaragua|Panama|Philippines|Puerto Rico|El Salvador|United States|Venezuela"
)


@dataclass(frozen=True, kw_only=True)
class OutputOptions:
    """`printing` holds any of a deck's printing keys, as they are typed: {"bleed": "3mm"}."""

    formats: Sequence[str] = ()
    paper: str | None = None
    large_print: float | None = None
    theme: str | None = None
    fonts: Sequence[str | Path] = ()
    typefaces: Sequence[str | Path] = ()
    icons: Sequence[str | Path] = ()
    hyphenate: bool = False
    printing: Mapping[str, str] = field(default_factory=dict)
    braille_table: str | None = BraillePage.table
    braille_size: str = f"{BraillePage.cells}x{BraillePage.lines}"
    dpi: int = Medium.dpi
    image_dpi: int = Medium.image_dpi
    bed: str = "220x220mm"
    base_url: str | None = None
    shop: str | None = None
    draft: bool = False
    cards: Sequence[str] = ()
    changed: bool = False
    strict: bool = False
    verify: bool = False

    @property
    def is_reprint(self) -> bool:
        return bool(self.cards or self.changed)

    @property
    def format_names(self) -> list[str]:
        if self.shop:
            return [*self.formats, "png"]
        return list(self.formats) or [name for name, each in FORMATS.items() if each.by_default]


@dataclass(frozen=True)
class Job:
    """Options that have been checked, on a machine that has all that they need."""

    options: OutputOptions
    medium: Medium
    formats: tuple[Format, ...]
    printing: Callable[[Printing], Printing]  # lays the options over a deck's own
    verapdf: str | None
    shop: Shop | None


def prepare_job(options: OutputOptions, look: Look, folder: Path = Path()) -> Job:
    """`folder` is where the files will go."""
    if shop := shop_named(options.shop) if options.shop else None:
        options = _for_shop(options, shop)
    report = Report(*unknown_names(options.formats, FORMATS, "a format", Source("--format")))
    with report.attempt():
        medium = _medium(options, look, folder)
        formats = chosen_formats(options.formats, medium)
        verapdf = find_verapdf({each.name for each in formats}) if options.verify else None
    with report.attempt():
        printing = _printing(options.printing)
    report.stop_if_failed()
    return Job(options, medium, formats, printing, verapdf, shop)


def _for_shop(options: OutputOptions, shop: Shop) -> OutputOptions:
    clashes = [key for key in shop.printing if key in options.printing]
    if options.large_print:
        clashes.append("large-print")
    if clashes:
        what = f"{shop.title} decides a card's size, layout and bleed"
        raise refusal(what, "Leave out this option, or --shop.", Source(f"--{clashes[0]}"))
    formats, printing = options.format_names, {**options.printing, **shop.printing}
    return replace(options, formats=formats, printing=printing, dpi=SHOP_DPI)


def unknown_names(
    given: Iterable[str], known: Iterable[str], kind: str, option: Source
) -> list[Problem]:
    wrong = (name for name in given if name not in known)
    return [Problem(f'"{name}" is not {kind}', suggest(name, known), option) for name in wrong]


def _medium(options: OutputOptions, look: Look, folder: Path) -> Medium:
    report = Report()
    with report.attempt(), blaming(Source("--paper")):
        paper = _local_paper() if options.paper is None else parse_paper(options.paper)
    with report.attempt():
        fonts = read_fallbacks(NamedFont(Path(path), Source("--font")) for path in options.fonts)
    with report.attempt():
        named = [NamedFont(Path(path), Source("--typeface")) for path in options.typefaces]
        theme = look.theme if options.theme is None else _theme(options.theme).over(look.theme)
        theme = replace(theme, fonts=read_typefaces(named, theme.fonts))
        theme = replace(theme, hyphenate=theme.hyphenate or options.hyphenate)
    with report.attempt():
        icon_sets = with_icon_sets(look, options.icons).icon_sets
    for option, value, (least, most) in (
        ("--large-print", options.large_print, _LARGE_PRINT),
        ("--dpi", options.dpi, _DPI),
        ("--image-dpi", options.image_dpi or None, _DPI),
    ):
        if value is not None and not least <= value <= most:
            hint = f"Give {least} to {most}."
            report.add(Problem(f"{value:g} is out of range", hint, Source(option)))
    with report.attempt():
        braille = _braille_page(options)
    with report.attempt(), blaming(Source("--bed")):
        if min(bed := parse_size(options.bed)) < _MIN_BED - 0.01:
            raise refusal(f"a bed of {bed} is too small", "Give 80mm or more each way.")
    if options.base_url and not re.match(r"(?i)(https?|file)://", options.base_url):
        what, hint = f'"{options.base_url}" is not an address', "Begin it with https://."
        report.add(Problem(what, hint, Source("--base-url")))
    report.stop_if_failed()
    return Medium(
        paper=paper,
        theme=theme,
        large_print=options.large_print,
        labels=look.labels,
        fonts=fonts + look.fonts,
        own_icons=look.icons,
        icon_sets=(*icon_sets, EmojiSet()),
        braille=braille,
        dpi=options.dpi,
        image_dpi=options.image_dpi,
        bed=bed,
        base_url=options.base_url or folder.absolute().as_uri(),
        is_for_a_shop=bool(options.shop),
        draft=options.draft,
    )


def _theme(name: str) -> Theme:
    from kitgen.sources.themes import theme_named  # a plain deck needs no YAML

    return theme_named(name, Source("--theme"))


def with_icon_sets(look: Look, paths: Sequence[str | Path]) -> Look:
    if not paths:
        return look
    from kitgen.sources.icons.iconify import read_icon_set

    sets = (read_icon_set(Path(path), Source("--icons")) for path in paths)
    return replace(look, icon_sets=(*look.icon_sets, *sets))


def _braille_page(options: OutputOptions) -> BraillePage:
    size = re.fullmatch(r"\s*([0-9]{1,4})\s*[x×]\s*([0-9]{1,4})\s*", options.braille_size.lower())
    if not size:
        what = f'"{options.braille_size}" is not a page size'
        raise refusal(what, "Give cells by lines: 40x25.", Source("--braille-size"))
    return BraillePage(options.braille_table, int(size[1]), int(size[2]))


def _printing(typed: Mapping[str, str]) -> Callable[[Printing], Printing]:
    if not typed:  # so a lone deck or book starts without pydantic
        return lambda own: own
    from kitgen.pieces.cards.deck import PrintingSpec
    from kitgen.sources.config.specs import validate
    from kitgen.sources.config.yaml_text import WrittenMap

    places = {key: Source(f"--{key}") for key in typed}
    written = ((Written(key, at), Written(typed[key], at)) for key, at in places.items())
    return validate(PrintingSpec, WrittenMap(Source("printing"), written), Source("printing")).over


def _local_paper() -> Paper:
    variables = (os.environ.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    # Windows sets none of the variables, and spells its locales out.
    place = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    return PAPERS["letter" if re.search(rf"[_-]({_LETTER_REGIONS})\b", place) else "a4"]
