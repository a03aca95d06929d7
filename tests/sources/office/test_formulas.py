import pytest

from support.office import docx, field, odt, odt_style, p, para, run, text


def m(name, *held, **settings):
    given = "".join(f'<m:{key} m:val="{value}"/>' for key, value in settings.items())
    inner = "".join(e if e.startswith("<") else f"<m:r><m:t>{e}</m:t></m:r>" for e in held)
    return f"<m:{name}>{f'<m:{name}Pr>{given}</m:{name}Pr>' if given else ''}{inner}</m:{name}>"


def over(above, below, **settings):
    return m("f", m("num", above), m("den", below), **settings)


def power(base, exponent):
    return m("sSup", m("e", base), m("sup", exponent))


HALF = over("1", "2")
WORD = {
    "2×(3+4)": ("2×", m("d", m("e", "3+4"))),
    "(crates+1)/2+3²": (over("crates+1", "2"), "+", power("3", "2")),
    "⌊level/2⌋": (m("d", m("e", over("level", "2")), begChr="⌊", endChr="⌋"),),
    "2 1/2": ("2", HALF),
    "(1/2)x": (HALF, "x"),
    "6÷(1/2)": ("6÷", HALF),
    "1/(2n)": (over("1", "2n"),),
    "(1/2)/3": (over(HALF, "3"),),
    "(1/2)³": (power(HALF, "3"),),
    "2^(n+1)": (power("2", "n+1"),),
    "2^n k": (power("2", "n"), "k"),
    "√(a+b)+∛8": (m("rad", m("e", "a+b")), "+", m("rad", m("deg", "3"), m("e", "8"))),
    "√2 3": (m("rad", m("e", "2")), "3"),
    "x^(1/5)": (m("rad", m("deg", "5"), m("e", "x")),),
    "∑_(i=1)^n (i+1)": (m("nary", m("sub", "i=1"), m("sup", "n"), m("e", "i+1"), chr="∑"),),
    "max(a,b)": (
        m("func", m("fName", "max"), m("e", m("d", m("e", "a"), m("e", "b"), sepChr=","))),
    ),
    "C(52, 5)": (m("d", m("e", over("52", "5", type="noBar"))),),
    "[1, 2; 3, 4]": (
        m(
            "d",
            m("e", m("m", m("mr", m("e", "1"), m("e", "2")), m("mr", m("e", "3"), m("e", "4")))),
            begChr="[",
            endChr="]",
        ),
    ),
    "a+c": ("a+", f"<w:del>{m('box', 'b')}</w:del>", f"<w:ins>{m('box', 'c')}</w:ins>"),
}
WRITER = {
    "(a+1)/2": "<mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac>",
    "2×(3+4)": "<mn>2</mn><mo>×</mo><mfenced><mrow><mn>3</mn><mo>+</mo><mn>4</mn></mrow></mfenced>",
    "x₁²": "<msubsup><mi>x</mi><mn>1</mn><mn>2</mn></msubsup>",
    "√(2x)": "<msqrt><mn>2</mn><mi>x</mi></msqrt>",
    "2 1/2×S": "<mrow><mn>2</mn><mrow><mfrac><mn>1</mn><mn>2</mn></mfrac>"
    "<mo>×</mo><mi>S</mi></mrow></mrow>",
    "∛27": "<mroot><mn>27</mn><mn>3</mn></mroot>",
    "dice mod 6": "<mi>dice</mi><mo>mod</mo><mn>6</mn><mphantom><mn>9</mn></mphantom>",
    "C(n, 2)": '<mo>(</mo><mfrac linethickness="0"><mi>n</mi><mn>2</mn></mfrac><mo>)</mo>',
}


@pytest.mark.parametrize("line", WORD)
def test_a_formula_from_word_keeps_its_meaning(read, line):
    made = read(docx(para("Pay ", m("oMath", *WORD[line]), " coins.")))
    assert (made.words, made.warnings) == (f"Pay {line} coins.", "")


@pytest.mark.parametrize("line", WRITER)
def test_a_formula_from_writer_keeps_its_meaning(read, line):
    math = (
        f"<math><semantics><mrow>{WRITER[line]}</mrow><annotation>x</annotation></semantics></math>"
    )
    frame = '<draw:frame><draw:object xlink:href="./F"/><draw:image xlink:href="R"/></draw:frame>'
    made = read(odt(p(f"Pay {frame} coins."), parts={"F/content.xml": math}))
    assert (made.words, made.warnings) == (f"Pay {line} coins.", "")


def test_a_fraction_does_not_join_the_digit_before_it(read):
    assert read(docx(para("Move 2", m("oMath", HALF)))).words == "Move 2 1/2"


def font(name):
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}"/>'


def emoji(fallback):
    choice = '<mc:Choice Requires="w16se"><w16se:symEx w16se:char="1F3B2"/></mc:Choice>'
    return run(f"<mc:AlternateContent>{choice}{fallback}</mc:AlternateContent>")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (run("©a", font("Symbol")), "♥\u03b1"),
        (run("\uf0e0\uf0dfüN", font("Wingdings")), "→←✓☠"),
        (run("P", font("Wingdings 2")) + run("u", font("Wingdings 3")), "✓▶"),
        (run('<w:sym w:font="Webdings" w:char="F021"/>'), "🕷"),
        (run('<w:sym w:font="Segoe UI Symbol" w:char="2660"/>', font("Wingdings")), "♠"),
        (field('SYMBOL 168 \\f "Symbol"'), "♦"),
        (emoji("<mc:Fallback><w:t>🎲</w:t></mc:Fallback>") + emoji(""), "🎲🎲"),
        (run("©", font("Segoe UI Symbol")), "©"),
    ],
)
def test_a_symbol_is_the_character_that_its_font_shows(read, written, shown):
    assert read(docx(para(written))).words == shown


def test_writers_symbols_are_read_too(read):
    styles = odt_style("W", "text", text="fo:font-family=\"'Wingdings'\"")
    assert read(odt(p(text("span", "\uf0e0J", style_name="W"), "J"), styles=styles)).words == "→☺J"


def test_the_bundled_fonts_have_the_common_symbols(read):
    arrows_and_marks = "".join(map(chr, [*range(0xF06C, 0xF07C), *range(0xF09E, 0xF0F9), 0xF0FE]))
    assert not read(docx(para(run(arrows_and_marks, font("Wingdings")))), "pdf").warnings
