"""The designer's fonts, cut down to a page's or a book's text, and the rules that use them."""

from base64 import b64encode
from collections.abc import Iterator

from kitgen.document.fonts import BODY, HEADING, Family
from kitgen.document.medium import Medium

_ATKINSON = '"Atkinson Hyperlegible Next", "Atkinson Hyperlegible"'


def font_class(name: str, medium: Medium) -> str | None:
    """By number, since a font's name is its designer's text."""
    names = list(medium.theme.fonts)
    return f"font-{names.index(name)}" if name in names and not medium.large_print else None


def font_rules(medium: Medium, text: str, files: dict[str, bytes] | None) -> str:
    """With `files`, each font goes there and not into the rules."""
    chosen = medium.theme.fonts
    families = [*chosen.values(), *medium.fonts]
    if not families:
        return ""
    names = [f"own-{number}" for number in range(len(families))]
    own = dict(zip(chosen, names, strict=False))
    rules = [
        rule
        for name, family in zip(names, families, strict=True)
        for rule in _faces(name, family, text, files, is_display=name == own.get(HEADING))
    ]
    if medium.large_print:
        return "".join([*rules, _rule("html, svg", _ATKINSON, *names)])
    stack = [*filter(None, [own.get(BODY)]), _ATKINSON, *names[len(chosen) :]]
    if files is None or len(stack) > 1:  # otherwise a book's reader chooses
        rules.append(_rule("html, svg", *stack))
    if HEADING in own:
        rules.append(_rule(".title, .chapter, .topic, .minor, .name", own[HEADING], *stack))
    for number, name in enumerate(own.values()):
        rules.append(_rule(f".font-{number}, .font-{number} *", name, *stack))
    return "".join(rules)


def _rule(selector: str, *families: str) -> str:
    return f"{selector} {{ font-family: {', '.join(families)}, Verdana, sans-serif; }}\n"


def _faces(
    name: str, family: Family, text: str, files: dict[str, bytes] | None, *, is_display: bool
) -> Iterator[str]:
    """A display face is heavy enough as it is, so it stands for bold too."""
    from kitgen.writers.fonts.subsets import web_font

    styles = (
        (family.regular, "100 900" if is_display else "400", "normal"),
        (None if is_display else family.bold, "700", "normal"),
        (family.italic, "400", "italic"),
        (family.bold_italic, "700", "italic"),
    )
    for number, (file, weight, style) in enumerate(styles):
        if file:
            content, kind = web_font(file, text)
            address = f"{name}-{number}.{kind.partition('/')[2]}"
            if files is None:
                address = f"data:{kind};base64,{b64encode(content).decode()}"
            else:
                files[address] = content
            facts = f"font-family: {name}; font-weight: {weight}; font-style: {style}"
            yield f"@font-face {{ {facts}; src: url({address}); }}\n"
