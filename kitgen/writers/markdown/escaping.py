"""Keeps text from being read as markup, in any dialect that kitgen reads, with few backslashes."""

import re

from kitgen.sources.elements.markers import MARKER
from kitgen.writers.html.markup import xml_safe

_SIGN = re.compile(
    r"[\\`*\[\]{}|~^]|<(?![ =\d])|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)"
    r"|(?P<doubled>[%=:$])(?=(?P=doubled))|(?<=[%$])[%$]|\$(?=.*\\)"
)
_OPENS_A_BLOCK = re.compile(r"[#>=:]|[-+](?![\w(])|!!!|\?\?\?|///")
_NUMBERED = re.compile(rf"(?:{MARKER}|\d+[.)])(?= |$)")
_EDGE_SPACE = re.compile(r"^\s|\s$")
# These are sought even after a backslash.
_CLASS_MARK = re.compile(r"\\\{(?= ?[-#.:/])")
_ICON_NAME = re.compile(r"(:[a-z][\w-]+):")
_IMPORT = re.compile(r"(?:import|export) ")


def escaped(text: str) -> str:
    text = _SIGN.sub(r"\\\g<0>", xml_safe(text).replace("\n", " ")).replace("\\<!", "&lt;!")
    return _CLASS_MARK.sub("<span>{</span>", _ICON_NAME.sub(r"\1&#58;", text))


def as_line(markup: str) -> str:
    """Markup that opens a line, where more signs have a meaning."""
    if _OPENS_A_BLOCK.match(markup):
        markup = f"\\{markup}"
    elif _NUMBERED.match(markup):
        markup = re.sub(r"[.)]", r"\\\g<0>", markup, count=1)
    elif _IMPORT.match(markup):
        markup = entity(markup[0]) + markup[1:]
    return with_edges_kept(markup)


def with_edges_kept(markup: str) -> str:
    """Any kind of space at either end would be stripped."""
    return _EDGE_SPACE.sub(lambda space: entity(space[0]), markup.strip(" "))


def quoted(text: str) -> str:
    return '"{}"'.format(label(text).replace('"', '\\"'))


def label(text: str) -> str:
    """Words where escapes are read, but no tags."""
    return re.sub(r"\\\{|<span>\{</span>|:$", lambda m: entity(":{"[m[0] != ":"]), escaped(text))


def entity(character: str) -> str:
    return "&nbsp;" if character == "\xa0" else f"&#{ord(character)};"


def fence_for(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
