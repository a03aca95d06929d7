"""Documents that kitgen must read as LibreOffice prints them.

Its answers are in libreoffice.json. With `soffice` and `pdftotext` installed, this remakes them:

    PYTHONPATH=tests python -m support.office_cases
"""

import io
import json
import subprocess
import tempfile
from itertools import groupby, product
from pathlib import Path

import pypdfium2
from PIL import ExifTags, Image, ImageChops

from support.office import (
    docx,
    drawing,
    field,
    field_start,
    field_step,
    frame,
    odt,
    odt_style,
    p,
    para,
    run,
    style,
    tag,
    text,
)

ANSWERS = Path(__file__).with_name("libreoffice.json")
VANISH = tag("vanish")
HIDING = f"<w:rPr>{VANISH}</w:rPr>"
CHANGE = 'w:id="1" w:author="a" w:date="2020-01-01T00:00:00Z"'
DELETED_MARK = f"<w:rPr><w:del {CHANGE}/></w:rPr>"
DELETED = f"<w:del {CHANGE}>{run('<w:delText>SECRET</w:delText>')}</w:del>"
UNSEEN = 'text:display="none"'


def level(depth, pattern, numerals="decimal", start=1, more=""):
    held = tag("start", start) + tag("numFmt", numerals) + more + tag("lvlText", pattern)
    return f'<w:lvl w:ilvl="{depth}">{held}</w:lvl>'


def definition(name, *held):
    return f'<w:abstractNum w:abstractNumId="{name}">{"".join(held)}</w:abstractNum>'


def instance(name, defined, *held):
    return f'<w:num w:numId="{name}">{tag("abstractNumId", defined)}{"".join(held)}</w:num>'


def numbered(name=1, depth=0):
    return f"<w:numPr>{tag('ilvl', depth)}{tag('numId', name)}</w:numPr>"


def item(depth=0, name=1):
    return para("Go", look=numbered(name, depth))


def outline(*levels):
    return definition(1, *levels) + instance(1, 1)


def restart(depth, at):
    return f'<w:lvlOverride w:ilvl="{depth}">{tag("startOverride", at)}</w:lvlOverride>'


def word_numerals(numerals, start, count=3):
    return docx(*[item()] * count, numbering=outline(level(0, "%1", numerals, start)))


LEVELS = level(0, "%1."), level(1, "%1.%2"), level(2, "%3)", "lowerLetter")
STEPS = outline(*LEVELS)


def list_style(name, *formats, more=""):
    levels = "".join(
        f'<text:list-level-style-number text:level="{n}" style:num-format="{form}" '
        f'style:num-suffix="." text:display-levels="{n}" {more}/>'
        for n, form in enumerate(formats, 1)
    )
    return f'<text:list-style style:name="{name}">{levels}</text:list-style>'


def odt_list(*items, **given):
    held = (i if i.startswith("<text:list-") else text("list-item", i) for i in items)
    return text("list", *held, **given)


def conditional(condition, **verdict):
    given = {"condition": f"ooow:{condition}", **verdict}
    return (
        text("section", p("Section"), name=condition, display="condition", **given)
        + p(text("hidden-paragraph", **given), "Paragraph")
        + p("Field ", text("hidden-text", "text", string_value="text", **given))
    )


GO, LIST = p("Go"), list_style("L", "1", "a", "i")
GM = '<text:user-field-decl office:value-type="float" office:value="1" text:name="gm"/>'
HEADINGS = list_style("Outline", "I", "1").replace("list-level-style-number", "outline-level-style")
TEXTS = {
    "hidden-styles.docx": docx(
        para("One ", run("SECRET", VANISH), run("SECRET", tag("rStyle", "Whisper"))),
        para("SECRET", look=tag("pStyle", "Aside")),
        para("Two", look=tag("pStyle", "Shown")),
        para("SECRET", run("Three", tag("vanish", 0)), look=tag("pStyle", "GM")),
        styles=style("GM", HIDING)
        + style("Aside", based_on="GM")
        + style("Shown", f"<w:rPr>{tag('vanish', 0)}</w:rPr>", based_on="GM")
        + style("Quiet", HIDING, kind="character")
        + style("Whisper", kind="character", based_on="Quiet"),
    ),
    "hidden-items.docx": docx(
        item(), para(run("SECRET", VANISH), look=numbered() + HIDING), item(), numbering=STEPS
    ),
    "joined.docx": docx(
        item(),
        para("Roll two", look=numbered() + DELETED_MARK),
        para(" dice"),
        item(),
        para("Dis", look=DELETED_MARK),
        para("card"),
        numbering=STEPS,
    ),
    "moved.docx": docx(
        para(f"<w:moveFrom {CHANGE}>{run('Last ')}</w:moveFrom>", "First "),
        para(f"<w:moveTo {CHANGE}>{run('Last')}</w:moveTo>"),
    ),
    "levels.docx": docx(*map(item, (1, 0, 2, 1, 2, 2, 0, 1)), numbering=STEPS),
    "restarts.docx": docx(
        *(item(0, name) for name in (1, 1, 2, 2, 3, 4, 4, 1)),
        numbering=STEPS
        + instance(2, 1, restart(0, 1))
        + instance(3, 1)
        + instance(4, 1, restart(0, 7)),
    ),
    "no-start.docx": docx(item(), item(), numbering=STEPS.replace(tag("start", 1), "")),
    "list-style.docx": docx(
        item(0, 2),
        item(1, 2),
        item(0, 2),
        styles=style("Steps", f"<w:pPr>{numbered()}</w:pPr>", kind="numbering"),
        numbering=definition(1, tag("styleLink", "Steps"), *LEVELS)
        + definition(2, tag("numStyleLink", "Steps"))
        + instance(1, 1)
        + instance(2, 2),
    ),
    "numbered-styles.docx": docx(
        *(para("Go", look=tag("pStyle", name)) for name in ("Rule", "Case", "Odd")),
        para("Plain", look=tag("pStyle", "Rule") + numbered(0)),
        para("Go", look=tag("pStyle", "Rule")),
        styles=style("Rule", f"<w:pPr>{numbered()}</w:pPr>")
        + style("Case", f"<w:pPr><w:numPr>{tag('ilvl', 1)}</w:numPr></w:pPr>", based_on="Rule")
        + style("Odd", based_on="Case"),
        numbering=STEPS,
    ),
    "labels.docx": docx(
        item(), item(1), numbering=outline(level(0, "Example:", "none"), level(1, "", "none"))
    ),
    **{
        f"{numerals}.docx": word_numerals(numerals, start)
        for numerals, start in {
            "lowerLetter": 26,
            "upperRoman": 48,
            "decimalZero": 8,
            "ordinal": 11,
            "cardinalText": 1,
            "ordinalText": 11,
            "russianLower": 8,
            "decimalEnclosedCircle": 9,
            "chineseCounting": 19,
        }.items()
    },
    "fields.docx": docx(
        para("Deal ", field("DOCPROPERTY cards", "five"), " ", field_start("HYPERLINK \\l top")),
        para("cards", field_step("end")),
    ),
    "hidden-styles.odt": odt(
        p("One ", text("span", "SECRET", style_name="T")),
        p("SECRET", style_name="P"),
        p("SECRET ", text("span", "Two", style_name="Shown"), style_name="GM"),
        p("SECRET", text("span", "SECRET", style_name="B"), style_name="GM"),
        styles=odt_style("P", parent="GM", text='fo:font-size="9pt"')
        + odt_style("T", "text", text=UNSEEN)
        + odt_style("B", "text", text='fo:font-weight="bold"')
        + odt_style("Shown", "text", text='text:display="true"'),
        named=odt_style("GM", text=UNSEEN),
    ),
    "sections.odt": odt(
        p("One"),
        text(
            "section", p("SECRET"), text("section", p("SECRET"), name="b"), name="a", display="none"
        ),
        text("section", p("Two"), text("section", p("SECRET"), name="d", display="none"), name="c"),
        p("Three", text("variable-set", "SECRET", name="v", display="none")),
    ),
    "conditions.odt": odt(
        text("user-field-decls", GM),
        p("Start"),
        *map(conditional, ("0", "1", "gm == 1", "gm EQ 0", "NOT gm", "gm G 0")),
        conditional("(gm == 1) AND (2 G 1)", is_hidden="true"),
        p(
            text(
                "conditional-text",
                "SECRET",
                condition="ooow:gm == 0",
                string_value_if_true="SECRET",
                string_value_if_false="Rumour",
                current_value="true",  # which Writer saves for a condition that is false
            )
        ),
    ),
    "hidden-items.odt": odt(
        odt_list(GO, p("SECRET", style_name="GM"), GO, style_name="L"),
        text(
            "section",
            odt_list(GO, style_name="L", continue_numbering="true"),
            name="a",
            display="none",
        ),
        odt_list(GO, style_name="L", continue_numbering="true"),
        styles=LIST + odt_style("GM", text=UNSEEN),
    ),
    "levels.odt": odt(
        odt_list(odt_list(GO), GO + odt_list(odt_list(GO), GO), GO, style_name="L"), styles=LIST
    ),
    "restarts.odt": odt(
        odt_list(GO, GO, style_name="L").replace(">", ' xml:id="first">', 1),
        odt_list(GO, text("list-item", GO, start_value=7), GO, style_name="L"),
        odt_list(
            text("list-header", p("Then")), GO + p("on"), style_name="L", continue_list="first"
        ),
        styles=LIST,
    ),
    "letters.odt": odt(
        odt_list(GO, GO, GO, style_name="A"),
        odt_list(GO, GO, GO, style_name="B"),
        odt_list(GO, style_name="C"),
        styles=list_style("A", "a", more='text:start-value="26"')
        + list_style("B", "a", more='text:start-value="26" style:num-letter-sync="true"')
        + list_style("C", "01, 02, 03, ..."),
    ),
    "headings.odt": odt(
        *(text("h", "Go", outline_level=n) for n in (1, 2, 2, 1)),
        text("h", "Aside", outline_level=1, is_list_header="true"),
        text("h", "Plain", outline_level=1, style_name="Bare"),
        text("h", "Own", outline_level=1, style_name="Own"),
        text("h", "Go", outline_level=1, restart_numbering="true", start_value=9),
        text("h", "Go", outline_level=2),
        named=HEADINGS.replace("list-style", "outline-style")
        + odt_style("Heading_20_1").replace(">", ' style:default-outline-level="1">', 1),
        styles=odt_style("Bare", parent="Heading_20_1").replace(
            ">", ' style:list-style-name="">', 1
        )
        + odt_style("Own", parent="Heading_20_1"),
    ),
}

# A picture is two rows of four squares. Each is named by a letter.
COLOURS = dict(
    zip("abcdefgh", [*list(product((0, 255), repeat=3))[:7], (128, 128, 128)], strict=True)
)


def squares(file_format="PNG", orientation=None, resolution=None, **options):
    image = Image.new("RGB", (4, 2))
    image.putdata(list(COLOURS.values()))
    exif = Image.Exif()
    if orientation:
        exif[ExifTags.Base.Orientation] = orientation
    if resolution:
        exif[ExifTags.Base.XResolution] = exif[ExifTags.Base.YResolution] = resolution
        exif[ExifTags.Base.ResolutionUnit] = 2
    options |= {"exif": exif} if exif else {}
    image.resize((384, 192), Image.Resampling.NEAREST).save(
        file := io.BytesIO(), file_format, **options
    )
    return file.getvalue()


def seen(pdf):
    """The squares on each page but the first, row by row, such as "ab ef"."""

    def letter(pixel):
        return min(
            COLOURS, key=lambda n: sum(abs(a - b) for a, b in zip(COLOURS[n], pixel, strict=True))
        )

    def squares_on(page):
        image = page.render(scale=1).to_pil().convert("RGB")
        image = image.crop((0, 0, image.width, image.height // 2))
        image = image.crop(ImageChops.invert(image).getbbox())
        image = image.resize((12, 12), Image.Resampling.NEAREST)
        rows = ((letter(image.getpixel((x, y))) for x in range(12)) for y in range(12))
        distinct = ("".join(name for name, _ in groupby(row)) for row in rows)
        return " ".join(row for row, _ in groupby(distinct))

    with pypdfium2.PdfDocument(pdf) as document:
        return [squares_on(page) for page in list(document)[1:]]


IMAGES = {
    "plain.png": squares(),
    "dense.png": squares(dpi=(192, 192)),
    "plain.jpg": squares("JPEG"),
    "phone.jpg": squares("JPEG", orientation=6, dpi=(96, 96)),
    "camera.jpg": squares("JPEG", resolution=192),
    "plain.gif": squares("GIF"),
}
_VML = (
    '<w:pict><v:shape alt="Map" type="#_x0000_t75" style="width:72pt;height:72pt;{}">'
    '<v:imagedata r:id="plain.png" {}/></v:shape></w:pict>'
)
_WORD_PICTURES = (
    drawing("plain.png", '<a:srcRect l="25000" r="25000"/>'),
    drawing("dense.png", '<a:srcRect t="50000" r="25000"/>'),
    drawing("plain.png", turn='rot="5400000"'),
    drawing("plain.png", turn='flipV="1"'),
    drawing("plain.png", turn='rot="16200000" flipH="1"'),
    drawing("phone.jpg"),
    drawing("phone.jpg", '<a:srcRect r="50000"/>', 'rot="5400000"'),
    run(_VML.format("", 'cropleft="16384f" cropbottom="32768f"')),
)
_CLIP = 'fo:clip="rect(0in, 1in, 0in, 0in)"'
_WRITER_PICTURES = (
    *((name, _CLIP, "") for name in IMAGES),
    ("plain.png", 'fo:clip="rect(2.54cm 0cm 0cm 5.08cm)"', ""),
    ("plain.png", f'style:mirror="horizontal" {_CLIP}', ""),
    ("plain.png", 'style:mirror="vertical" fo:clip="rect(1in, 0in, 0in, 0in)"', ""),
    ("plain.png", _CLIP, 'draw:transform="rotate (1.5707963)"'),
    ("plain.png", 'style:mirror="horizontal"', 'draw:transform="rotate (-1.5707963)"'),
)


def _writer_pictures(parent):
    """With no parent style, a frame is one of Draw's, and not Writer's own."""
    pictures = list(enumerate(_WRITER_PICTURES))
    return odt(
        p("Start"),
        *(
            p(frame(f"Pictures/{name}", given=f'draw:style-name="G{n}" {given}'), style_name="Page")
            for n, (name, _, given) in pictures
        ),
        styles=odt_style("Page", paragraph='fo:break-before="page"')
        + "".join(odt_style(f"G{n}", "graphic", parent, graphic=g) for n, (_, g, _) in pictures),
        named=odt_style("Graphics", "graphic"),
        parts={f"Pictures/{name}": data for name, data in IMAGES.items()},
    )


PICTURES = {
    "pictures.docx": docx(
        para("Start"),
        *(para(each, look=tag("pageBreakBefore")) for each in _WORD_PICTURES),
        images=IMAGES,
    ),
    "pictures.odt": _writer_pictures("Graphics"),
    "drawn-pictures.odt": _writer_pictures(""),
}


def remake_answers():
    from benchmarks.libreoffice import print_to_pdf, printed_text

    with tempfile.TemporaryDirectory() as folder:
        for name, data in (TEXTS | PICTURES).items():
            Path(folder, name).write_bytes(data)
        print_to_pdf(Path(folder))
        version = subprocess.run(["soffice", "--version"], capture_output=True, text=True).stdout
        answers = {
            "version": " ".join(version.split()[:2]),
            **{name: " ".join(printed_text(Path(folder, name)).split()) for name in TEXTS},
            **{name: seen(Path(folder, f"{name}.pdf")) for name in PICTURES},
        }
    ANSWERS.write_text(json.dumps(answers, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    remake_answers()
