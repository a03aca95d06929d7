"""Small Word and OpenDocument files, whole enough for LibreOffice to open."""

import io
import zipfile

_OOXML = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_OOXML}/officeDocument/2006/relationships"
_WORD = " ".join(
    f'xmlns:{prefix}="{name}"'
    for prefix, name in {
        "w": f"{_OOXML}/wordprocessingml/2006/main",
        "r": _RELATIONS,
        "m": f"{_OOXML}/officeDocument/2006/math",
        "mc": f"{_OOXML}/markup-compatibility/2006",
        "a": f"{_OOXML}/drawingml/2006/main",
        "pic": f"{_OOXML}/drawingml/2006/picture",
        "wp": f"{_OOXML}/drawingml/2006/wordprocessingDrawing",
        "v": "urn:schemas-microsoft-com:vml",
        "w16se": "http://schemas.microsoft.com/office/word/2015/wordml/symex",
    }.items()
)
_OASIS = "urn:oasis:names:tc:opendocument:xmlns"
_WRITER = " ".join(
    f'xmlns:{prefix}="{name}"'
    for prefix, name in {
        **{name: f"{_OASIS}:{name}:1.0" for name in ("office", "text", "style", "table")},
        "draw": f"{_OASIS}:drawing:1.0",
        "fo": f"{_OASIS}:xsl-fo-compatible:1.0",
        "svg": f"{_OASIS}:svg-compatible:1.0",
        "xlink": "http://www.w3.org/1999/xlink",
        "ooow": "http://openoffice.org/2004/writer",
    }.items()
)
_HEADING = '<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 2"/></w:style>'


def _stored(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part)
    return file.getvalue()


def docx(*body, styles="", numbering="", footnotes="", images=None):
    """An image's ID is its name."""

    def links(*targets):
        each = (
            f'<Relationship Id="{name}" Type="{_RELATIONS}/{kind}" Target="{name}"/>'
            for kind, name in targets
        )
        space = f"{_OOXML}/package/2006/relationships"
        return f'<Relationships xmlns="{space}">{"".join(each)}</Relationships>'

    images, held = images or {}, "".join(body)
    parts = {"styles": _HEADING + styles, "numbering": numbering, "footnotes": footnotes}
    parts = {name: xml for name, xml in parts.items() if xml}
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    return _stored(
        {
            "[Content_Types].xml": f'<Types xmlns="{_OOXML}/package/2006/content-types">'
            '<Default Extension="xml" ContentType="application/xml"/>'
            f'<Override PartName="/word/document.xml" ContentType="{main}"/></Types>',
            "_rels/.rels": links(("officeDocument", "word/document.xml")),
            "word/_rels/document.xml.rels": links(
                *((name, f"{name}.xml") for name in parts), *(("image", name) for name in images)
            ),
            "word/document.xml": f"<w:document {_WORD}><w:body>{held}</w:body></w:document>",
            **{f"word/{n}.xml": f"<w:{n} {_WORD}>{xml}</w:{n}>" for n, xml in parts.items()},
            **{f"word/{name}": data for name, data in images.items()},
        }
    )


def tag(name, value=None):
    return f"<w:{name}/>" if value is None else f'<w:{name} w:val="{value}"/>'


def run(text, *look):
    held = text if text.startswith("<") else f'<w:t xml:space="preserve">{text}</w:t>'
    return f"<w:r><w:rPr>{''.join(look)}</w:rPr>{held}</w:r>"


def para(*runs, look=""):
    held = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<w:p><w:pPr>{look}</w:pPr>{held}</w:p>"


def heading(*runs):
    return para(*runs, look=tag("pStyle", "H"))


def style(name, *held, kind="paragraph", based_on=None):
    parent = tag("basedOn", based_on) if based_on else ""
    start = f'<w:style w:type="{kind}" w:styleId="{name}">'
    return f"{start}{tag('name', name)}{parent}{''.join(held)}</w:style>"


def table(*rows, look=""):
    return f"<w:tbl><w:tblPr>{look}</w:tblPr>{''.join(rows)}</w:tbl>"


def table_row(*cells, look=""):
    held = "".join(c if c.startswith("<w:tc>") else table_cell(c) for c in cells)
    return f"<w:tr><w:trPr>{look}</w:trPr>{held}</w:tr>"


def table_cell(text, look=""):
    return f"<w:tc><w:tcPr>{look}</w:tcPr>{para(text)}</w:tc>"


def field_step(name):
    return run(f'<w:fldChar w:fldCharType="{name}"/>')


def field_start(code):
    instruction = run(f'<w:instrText xml:space="preserve"> {code} </w:instrText>')
    return field_step("begin") + instruction + field_step("separate")


def field(code, result=""):
    return field_start(code) + (run(result) if result else "") + field_step("end")


def bookmark(name):
    return f'<w:bookmarkStart w:id="1" w:name="{name}"/><w:bookmarkEnd w:id="1"/>'


def drawing(image, fill="", turn="", shape="rect", anchor="", about="", side=900_000):
    """`anchor` is how one that floats stands to the text: behind, or front."""
    name = "anchor" if anchor else "inline"
    wrap = f'behindDoc="{int(anchor == "behind")}"><wp:wrapNone/' if anchor else ""
    size = f'cx="{side}" cy="{side}"'
    return run(
        f'<w:drawing><wp:{name} {wrap}><wp:extent {size}/><wp:docPr id="1" name="p" descr="Map" '
        f'{about}/><a:graphic><a:graphicData uri="{_OOXML}/drawingml/2006/picture"><pic:pic>'
        f'<pic:blipFill><a:blip r:embed="{image}"/>{fill}</pic:blipFill><pic:spPr><a:xfrm {turn}>'
        f'<a:ext {size}/></a:xfrm><a:prstGeom prst="{shape}"/></pic:spPr></pic:pic>'
        f"</a:graphicData></a:graphic></wp:{name}></w:drawing>"
    )


def odt(*body, styles="", named="", parts=None):
    """`styles` are automatic ones, and `named` those that an author sees."""
    kind = "application/vnd.oasis.opendocument.text"
    parts = {
        "content.xml": f"<office:document-content {_WRITER}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:text>{''.join(body)}</office:text>"
        "</office:body></office:document-content>",
        "styles.xml": f"<office:document-styles {_WRITER}><office:styles>{named}</office:styles>"
        "</office:document-styles>",
        **(parts or {}),
    }
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="{media}"/>'
        for name, media in (dict.fromkeys(parts, "") | {"/": kind}).items()
    )
    manifest = f'<manifest:manifest xmlns:manifest="{_OASIS}:manifest:1.0">{entries}'
    return _stored(
        {"mimetype": kind, **parts, "META-INF/manifest.xml": f"{manifest}</manifest:manifest>"}
    )


def text(name, /, *held, **given):
    """An element of ODF's text namespace. In a keyword, _ stands for a hyphen."""
    attributes = " ".join(f'text:{key.replace("_", "-")}="{value}"' for key, value in given.items())
    return f"<text:{name} {attributes}>{''.join(held)}</text:{name}>"


def p(*held, **given):
    return text("p", *held, **given)


def odt_style(name, family="paragraph", parent="", **properties):
    """Each keyword is a kind of properties, such as text, and holds their attributes."""
    held = "".join(f"<style:{kind}-properties {given}/>" for kind, given in properties.items())
    based = f'style:parent-style-name="{parent}"' if parent else ""
    return f'<style:style style:name="{name}" style:family="{family}" {based}>{held}</style:style>'


def frame(*images, given="", anchor="as-char", side="1in"):
    held = "".join(f'<draw:image xlink:href="{name}"/>' for name in images)
    size = f'svg:width="{side}" svg:height="{side}"'
    start = f'<draw:frame text:anchor-type="{anchor}" {size} {given}>'
    return f"{start}{held}<svg:desc>Map</svg:desc></draw:frame>"
