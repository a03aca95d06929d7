"""The pictures of the bundled Noto Emoji, by name. Nothing is loaded until one is asked for."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from kitgen.document.icons import icon_key
from kitgen.document.inlines import Drawing

_VARIATION_SELECTORS = {0xFE0E: None, 0xFE0F: None}


class EmojiSet(Struct, frozen=True):
    prefix: str = "emoji"
    credit: None = None  # the Open Font License asks for none on what is made with a font

    def names(self, language: str) -> Iterable[str]:
        return _by_name(_named_language(language)) | _by_name("en")

    def find(self, name: str, language: str) -> Drawing | None:
        """English comes first, so that translating a game changes none of its pictures."""
        language, key = _named_language(language), icon_key(name)
        local = _by_name(language).get(key)
        if not (character := _by_name("en").get(key) or local or _by_character().get(_bare(name))):
            return None
        if character == local and name.lstrip(" :")[:1].isalnum():
            words = _spaced(name)
        else:
            words = _spaced(_name_in(language, character) or _name_in("en", character))
        from kitgen.sources.icons.emoji_outlines import emoji_picture

        picture = emoji_picture(_bare(character))
        return Drawing(picture, words, follows_ink=True) if picture else None


def _spaced(name: str) -> str:
    return " ".join(name.strip(" :").replace("_", " ").replace("-", " ").split())


def _bare(character: str) -> str:
    return character.translate(_VARIATION_SELECTORS)


def _named_language(tag: str) -> str:
    """English, if the names have not been translated. Those in Chinese are simplified."""
    import emoji

    language, *rest = tag.lower().replace("_", "-").split("-")
    is_traditional = language == "zh" and not {"hant", "tw", "hk", "mo"}.isdisjoint(rest)
    return language if language in emoji.LANGUAGES and not is_traditional else "en"


def _name_in(language: str, character: str) -> str:
    import emoji

    return str(emoji.EMOJI_DATA[character].get(language, ""))


@cache
def _by_character() -> dict[str, str]:
    import emoji

    qualified = emoji.STATUS["fully_qualified"]
    return {_bare(c): c for c, data in emoji.EMOJI_DATA.items() if data["status"] == qualified}


@cache
def _by_name(language: str) -> dict[str, str]:
    """CLDR's names. In English, GitHub's and then those of Unicode's charts fill the gaps."""
    import emoji

    emoji.config.load_language(language)
    # An outline has no skin tone.
    characters = [c for c in _by_character().values() if "skin_tone" not in _name_in("en", c)]
    pairs = [(_name_in(language, c), c) for c in characters]
    if language == "en":
        pairs += [(name, c) for c in characters for name in emoji.EMOJI_DATA[c].get("alias", ())]
        pairs += [(unicodedata.name(c[0], ""), c) for c in characters if len(_bare(c)) == 1]
    return {icon_key(name): character for name, character in reversed(pairs) if name}
