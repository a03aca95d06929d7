"""Pandoc: definition lists, inline notes, raised and lowered text, and a little LaTeX."""

import re
from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin

from kitgen.sources.markdown.dialects.rules import CONTENTS, PAGE_BREAK, line_rule, span_rule

_SPACING = r"\\(?:[vh]space\*?\{[^{}]*\}|vfill|noindent|(?:big|med|small)skip|maketitle|clearpage)"
_COMMANDS = "times div cdot pm le leq ge geq ne neq lt gt approx to rightarrow infty min max"
_SIGNS = dict(zip(_COMMANDS.split(), [*"×÷·±≤≤≥≥≠≠<>≈→→∞", "min", "max"], strict=True))
_SIGNS |= {"left": "", "right": ""}


def plugin(parser: MarkdownIt) -> None:
    deflist_plugin(parser)
    line_rule(parser, r"\\(?:newpage|pagebreak|clear(?:double)?page)(?:\{\})?", PAGE_BREAK)
    line_rule(parser, r"\\tableofcontents", CONTENTS)
    line_rule(parser, _SPACING, "")
    span_rule(parser, r"\^\[((?:[^\[\]]|\[[^\[\]]*\]){1,2000}+)\](?![(\[])", _inline_note)
    span_rule(parser, r"(?<=\w)\^(\w{1,8})\^", lambda found: ("<sup>", found[1], "</sup>"))
    span_rule(parser, r"(?<=[A-Za-z])~(\d{1,3})~(?!~)", lambda found: ("<sub>", found[1], "</sub>"))
    span_rule(
        parser,
        r"\$\$([^$]{1,400})\$\$|\$(?=[^$\n]{0,200}\\[a-z])(?!\s)([^$\n]{1,400})(?<!\s)\$(?!\d)",
        _formula,
    )


def _inline_note(note: re.Match[str]) -> tuple[str, str, str]:
    name = escape(" ".join(note[1].split()))
    link = f'<span data-tag=footnote-link name="{name}"></span>'
    return f'{link}<span data-tag=footnote name="{name}">', note[1], "</span>"


def _formula(formula: re.Match[str]) -> tuple[str, str, str]:
    """Plain arithmetic. Anything more stays as it is typed, and is warned of as markup."""

    def grouped(term: str) -> str:
        return term if term.isalnum() else f"({term})"

    text = re.sub(r"\\(?:text\w*|mathrm)\{([^{}]*)\}", r"\1", formula[1] or formula[2])
    text = re.sub(
        r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", lambda m: f"{grouped(m[1])}/{grouped(m[2])}", text
    )
    text = escape(re.sub(r"\\([a-z]+)", lambda name: _SIGNS.get(name[1], name[0]), text))
    for sign, tag in ("\\^", "sup"), ("_", "sub"):
        text = re.sub(sign + r"(?:\{([^{}]*)\}|(\w))", rf"<{tag}>\1\2</{tag}>", text)
    text = text.replace("\\%", "%")
    return escape(formula[0]) if re.search(r"[\\{}]", text) else text, "", ""
