"""Markup that reads the same as HTML and as XML."""

import html
import re
from functools import cache

from kitgen.document.tree import Inlines, plain_text
from kitgen.document.words.languages import direction

_BREAKS = re.compile("[\x0b\x0c\x1c-\x1f\x85]")
_FORBIDDEN = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")
_VOID = frozenset({"br", "hr", "img", "input", "rect", "ellipse", "path", "image", "use"})
# These scale a font in reflow.css, which a browser keeps within bounds. No page is as wide as 60em.
_MIN_NEEDS, _MAX_NEEDS = 4, 60

# Stand-ins for what is known only later. `escape` keeps them out of anyone's text.
COPY = "\x00"  # opens every id, and becomes the prefix of one copy of a part
CHAPTERS = "\x01"  # becomes the entries of a table of contents
OPENING = "\x02"  # follows a part's title, and becomes its jump list and its buttons
ORIGIN = "\x03"  # becomes the game, setup and table that one copy of a part belongs to


def xml_safe(text: str) -> str:
    """Text without the characters that XML or HTML forbids."""
    return text if text.isprintable() else _FORBIDDEN.sub("", _BREAKS.sub(" ", text))


def spoken_text(inlines: Inlines) -> str:
    """What a listener would hear, which may be nothing."""
    return xml_safe(plain_text(inlines)).strip()


def escape(text: str) -> str:
    return html.escape(xml_safe(text), quote=False).replace('"', "&quot;")


def element(name: str, content: str = "", /, **attributes: str | int | None) -> str:
    """Content and values are markup already. `aria_label` is aria-label, and `for_` is for."""
    written = ""
    for key, value in attributes.items():
        if value is not None:
            written += f' {_attribute_name(key)}="{value}"'
    return f"<{name}{written}/>" if name in _VOID else f"<{name}{written}>{content}</{name}>"


@cache
def _attribute_name(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def scrolling(content: str) -> str:
    """Lets what is too wide scroll by itself. Only then does the script make it a Tab stop."""
    return element("div", content, class_="scrolls")


def reflowing(table: str, ems: float) -> str:
    """A table that is shown row by row wherever it has less room than this."""
    needs = number(min(max(ems, _MIN_NEEDS), _MAX_NEEDS))
    return scrolling(element("div", table, class_="reflows", style=f"--needs:{needs}"))


def unseen(text: str) -> str:
    """Words for a listener, who lacks what the eye gets from the layout."""
    return element("span", escape(text), class_="unseen")


def in_language(tag: str) -> dict[str, str]:
    """The attributes of an element that is in this language, if one is given."""
    return {"lang": escape(tag), "dir": direction(tag)} if tag else {}


def classes(*names: str | None) -> str | None:
    return " ".join(filter(None, names)) or None


def heading(level: int, content: str, /, **attributes: str | None) -> str:
    """HTML has six levels of heading, and ARIA counts on from there."""
    deeper = level if level > 6 else None
    return element(f"h{min(level, 6)}", content, aria_level=deeper, **attributes) + "\n"


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")
