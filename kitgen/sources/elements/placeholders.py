"""What a template's values pass the parser as, so that none is taken for markup.

Words and numbers stand as they are: `{{ n }}.` numbers a list, and filters can read a macro.
"""

import re

# Unicode keeps U+FDD0 to U+FDEF for a program's own use. U+FFFC flanks emphasis as a sign does.
EMBEDDED = "\ufdd3"  # with a number, the address of a node or a picture
_PLACEHOLDER = re.compile("\ufffc\ufdd2([0-9]{1,3})\ufffc")
_SIGN = re.compile(r"[\n!-/:-@\[-`{-~]")


def placeholder(sign: re.Match[str]) -> str:
    return f"\ufffc\ufdd2{ord(sign[0][-1])}\ufffc"


def protected(text: str) -> str:
    return _SIGN.sub(placeholder, text)


def restored(text: str) -> str:
    if "\ufdd2" not in text:
        return text
    return _PLACEHOLDER.sub(lambda found: chr(int(found[1])), text)
