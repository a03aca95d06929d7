"""The gettext catalogues of kitgen's own words. A message's context is its key in `Words`."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from kitgen.document.words.languages import primary

_TRADITIONAL = frozenset({"hant", "tw", "hk", "mo"})


@cache
def catalogue_for(language: str) -> NullTranslations | None:
    name, subtags = primary(language), set(language.lower().split("-"))
    if name == "en":
        return NullTranslations()
    if name == "zh" and subtags & _TRADITIONAL and "hans" not in subtags:
        name = "zh_Hant"
    file = files("kitgen.data") / "locales" / f"{name}.po"
    if not file.is_file():
        return None
    import polib

    return GNUTranslations(BytesIO(polib.pofile(file.read_text(encoding="utf-8")).to_binary()))
