"""Jekyll and GitBook: Liquid's tags, and Kramdown's mark for the contents."""

import re

from markdown_it import MarkdownIt

from kitgen.sources.markdown.dialects.rules import (
    CLOSE,
    CONTENTS,
    box,
    left_out,
    line_rule,
    rewrite_rule,
    span_rule,
)

_HIDDEN = "<span hidden></span>"
_LOGIC = "assign|capture|case|when|for|if|elsif|else|unless|include|include_relative|embed|file"


def jekyll_plugin(parser: MarkdownIt) -> None:
    for pattern, replacement in (
        (r"\{%-? *comment *-?%\}(?s:.*?)(?:\{%-? *endcomment *-?%\}|\Z)", ""),
        # A site's variables are not known, so what depends on one may be for some readers only.
        (r"\{%-? *if\b(?s:(?!\{%-? *if\b).)*?\{%-? *(?:else|endif) *-?%\}", _HIDDEN),
        (r"\{%-? *capture\b(?s:(?!\{%-? *capture\b).)*?\{%-? *endcapture *-?%\}", _HIDDEN),
        (r"\{# (?s:(?!\{# ).)*?#\}", _HIDDEN),
        (r"\{::comment\}(?s:.*?)(?:\{:/(?:comment)?\}|\Z)", ""),
        (r"\{%-? *(?:end)?(?:raw|tabs) *-?%\}", ""),
        (r"\{\{-? *site\.(?:baseurl|url|github\.url) *-?\}\}", ""),
        (
            r"""\{\{ *["'](?P<path>[^"'\n]*)["'] *\| *(?:\w+_url|prepend:[^{}\n]*?) *\}\}""",
            r"\g<path>",
        ),
        (r"\{% *(?:link|post_url) +(?P<path>[^\s%]+) *%\}", r"/\g<path>"),
        (r"^[ \t]*+(?:[-*+]|1\.) .*\n[ \t]*\{: ?toc ?\}", "{:toc}"),
    ):
        rewrite_rule(parser, pattern, replacement)
    line_rule(parser, r"\{: ?toc ?\}", CONTENTS)
    line_rule(parser, r'\{% *(?P<tag>hint|tab) +\w+="(?P<value>[^"]*)"[^%]*%\}', _gitbook_box)
    line_rule(parser, r"\{% *end(?:hint|tab) *%\}", CLOSE)
    span_rule(
        parser,
        rf"\{{%-? *(?:end)?(?:{_LOGIC})\b[^%]*%\}}|\{{\{{-? *(?:site|page|include)\.[^{{}}]*\}}\}}",
        lambda found: (left_out(found[0]), "", ""),
    )


def _gitbook_box(line: re.Match[str]) -> str:
    return box(line["value"]) if line["tag"] == "hint" else box("", line["value"])
