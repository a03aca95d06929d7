"""What a language tag says about writing."""

import re

from kitgen.problems import InvalidValueError

_RIGHT_TO_LEFT = frozenset(
    {"ar", "arc", "ckb", "dv", "fa", "he", "iw", "ks", "nqo", "ps", "sd", "syr", "ug", "ur", "yi"}
)
_RIGHT_TO_LEFT_SCRIPTS = frozenset({"adlm", "arab", "aran", "hebr", "nkoo", "rohg", "syrc", "thaa"})


def language_tag(tag: str) -> str:
    if not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8})*", tag.strip()):
        raise InvalidValueError(f'"{tag}" is not a language tag', "Write one such as en or pt-BR.")
    return tag.strip().replace("_", "-")


def primary(tag: str) -> str:
    """The language without its script or region: "pt" for "pt-BR"."""
    return tag.partition("-")[0].lower()


def is_right_to_left(tag: str) -> bool:
    language, *rest = tag.lower().split("-")
    if rest and len(rest[0]) == 4 and rest[0].isalpha():
        return rest[0] in _RIGHT_TO_LEFT_SCRIPTS
    return language in _RIGHT_TO_LEFT


def direction(tag: str) -> str:
    return "rtl" if is_right_to_left(tag) else "ltr"
