"""The ways to number a list, named as HTML names them."""

from string import ascii_lowercase

NUMERALS = ("1", "a", "A", "i", "I")
_ROMAN_DIGITS = ("", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac")
_ROMAN_LETTERS = ("ivx", "xlc", "cdm", "m??")
_MAX_ROMAN = 3999


def column_name(index: int) -> str:
    """From 0: A, B and so on to Z, and then AA."""
    return numeral(index + 1, "A")


def numeral(number: int, kind: str) -> str:
    written = ""
    if kind in ("a", "A"):
        while number:
            number, letter = divmod(number - 1, 26)
            written = ascii_lowercase[letter] + written
    elif kind in ("i", "I") and number <= _MAX_ROMAN:
        for digit, letters in zip(reversed(str(number)), _ROMAN_LETTERS, strict=False):
            written = _ROMAN_DIGITS[int(digit)].translate(str.maketrans("abc", letters)) + written
    return (written.upper() if kind.isupper() else written) or str(number)
