"""Jekyll and GitBook: Liquid's tags, and Kramdown's mark for the contents."""

from html import escape

from markdown_it import MarkdownIt

from kitgen.sources.markdown.dialects.rules import (
    CLOSE,
    CONTENTS,
    HIDDEN,
    box,
    line_rule,
    rewrite_rule,
    span_rule,
)

_LOGIC = "assign|capture|case|when|for|if|elsif|else|unless|include|include_relative|embed|file"


def kramdown(parser: MarkdownIt) -> None:
    rewrite_rule(parser, r"\{::comment\}(?s:.*?)(?:\{:/(?:comment)?\}|\Z)", "")
    rewrite_rule(parser, r"^[ \t]*+(?:[-*+]|1\.) .*\n[ \t]*\{: ?toc ?\}", "{:toc}", "toc")
    line_rule(parser, r"\{: ?toc ?\}", CONTENTS)


def liquid(parser: MarkdownIt) -> None:
    for pattern, replacement in (
        (r"\{%-? *comment *-?%\}(?s:.*?)(?:\{%-? *endcomment *-?%\}|\Z)", ""),
        # A site's variables are not known, so what depends on one may be for some readers only.
        (r"\{%-? *if\b(?s:(?!\{%-? *if\b).)*?\{%-? *(?:else|endif) *-?%\}", HIDDEN),
        (r"\{%-? *capture\b(?s:(?!\{%-? *capture\b).)*?\{%-? *endcapture *-?%\}", HIDDEN),
        (r"\{# (?s:(?!\{# ).)*?#\}", HIDDEN),
        (r"\{%-? *(?:end)?(?:raw|tabs) *-?%\}", ""),
        (r"\{\{-? *site\.(?:baseurl|url|github\.url) *-?\}\}", ""),
        (
            r"""\{\{ *["'](?P<path>[^"'\n]*)["'] *\| *(?:\w+_url|prepend:[^{}\n]*?) *\}\}""",
            r"\g<path>",
        ),
        (r"\{% *(?:link|post_url) +(?P<path>[^\s%]+) *%\}", r"/\g<path>"),
    ):
        rewrite_rule(parser, pattern, replacement)
    line_rule(parser, r'\{% *hint +\w+="([^"]*)"[^%]*%\}', lambda m: box(m[1]))
    line_rule(parser, r'\{% *tab +\w+="([^"]*)"[^%]*%\}', lambda m: box("", m[1]))
    line_rule(parser, r"\{% *end(?:hint|tab) *%\}", CLOSE)
    span_rule(
        parser,
        rf"\{{%-? *(?:end)?(?:{_LOGIC})\b[^%]*%\}}|\{{\{{-? *(?:site|page|include)\.[^{{}}]*\}}\}}",
        lambda found: (f'<span data-tag=left-out title="{escape(found[0][:60])}"></span>', "", ""),
    )
