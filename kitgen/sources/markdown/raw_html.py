"""Tells HTML from words in angle brackets, which an HTML parser would swallow."""

import re
from collections.abc import Container

from kitgen.sources.elements.element import BLOCKS, names

_KNOWN = BLOCKS | names(
    """a abbr acronym area audio b base bdi bdo big br button canvas cite code col colgroup data del
    dfn em embed font g i iframe img input ins kbd label link map mark meta noscript object option
    param path picture q rp rt ruby s samp script select small source span strike strong style sub
    sup svg template textarea time track tt u var video wbr"""
)
# These need no closing tag, or are too common as markup to be meant as words.
_NEVER_WORDS = names("b br dd dt em hr i li ol p strong tbody td tfoot th thead tr u ul wbr")
_VOID = names("col img input link meta source")
_SWALLOWING = names("iframe script select style template textarea title")
# The only attributes that are written with no value. In `<a number>`, the word is no attribute.
_SWITCHES = names(
    """allowfullscreen async autoplay border checked close controls defer disabled download hidden
    loop markdown muted noshade nowrap open reversed selected"""
)
_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)|<!-?-?>|<[!?](?!\[)[^<>]*>"""
    r"""|<(/?)([a-z][^\s/<>]*+)((?:=\s*"[^"]*"|=\s*'[^']*'|[^<>])*+)>|<""",
    re.IGNORECASE | re.DOTALL,
)


def contained(html: str, closed: Container[str], *, inline: bool) -> str:
    """`closed` holds the tags that the text closes somewhere. Others may be placeholders."""

    def kept(found: re.Match[str]) -> str:
        name = (found[2] or "").lower()
        words = (found[3] or "").lower().split()
        is_phrase = bool(words) and "=" not in found[3] and not _SWITCHES.union("/") >= set(words)
        is_bare = not words and name not in _NEVER_WORDS and (inline or name not in BLOCKS | _VOID)
        is_open = not found[1] and name not in closed and (is_bare or name in _SWALLOWING)
        is_words = name not in _KNOWN or is_open or (is_phrase and not found[1])
        if not found[0].endswith(">") or (name and is_words):
            return found[0].replace("<", "&lt;")
        return f"{found[0]}</{name}>" if found[0].endswith("/>") and name != "br" else found[0]

    return _MARKUP.sub(kept, re.sub("(?i)data-tag", "data-own-tag", html))
