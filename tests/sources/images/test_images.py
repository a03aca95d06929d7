import base64
import io
import struct
import sys
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from kitgen.document.geometry import shapes
from kitgen.problems import KitError, Report, Source
from kitgen.sources.images.read import decode_image, read_image

NAMED_AT = Source("rules.md", 4)


def saved(image, file_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def decode(data):
    report = Report()
    return decode_image(data, "art", report, NAMED_AT), " ".join(map(str, report.warnings))


def pixels_of(data):
    (raster,) = decode(data)[0].shapes
    image = Image.open(io.BytesIO(raster.data))
    assert image.get_format_mimetype() == raster.media_type
    assert "transparency" not in image.info
    return image


def png(width, height, depth, colour_type, rows, transparency=b""):
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    chunks = [b"IHDR" + header, b"tRNS" + transparency, b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
        if chunk != b"tRNS"
    )


def svg(body, size='width="100pt" height="100pt" viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'.encode()


def leaves(shape):
    if hasattr(shape, "shapes"):
        return [leaf for inner in shape.shapes for leaf in leaves(inner)]
    return [shape]


@pytest.mark.parametrize(
    ("file_format", "mode"), [("JPEG", "L"), ("JPEG", "RGB"), ("PNG", "LA"), ("PNG", "RGBA")]
)
def test_a_plain_file_passes_through_whatever_its_name(file_format, mode):
    data = saved(Image.new(mode, (96, 48)), file_format)
    Path("art.svg").write_bytes(data)
    picture = read_image(Path("art.svg"), Report(), None)
    raster = shapes.Raster((0, 0, 72, 36), data, f"image/{file_format.lower()}")
    assert picture == shapes.Picture((72, 36), (raster,), imported=True)


@pytest.mark.parametrize("file_format", ["PNG", "JPEG"])
def test_the_resolution_gives_the_size(file_format):
    data = saved(Image.new("RGB", (600, 300)), file_format, dpi=(300, 300))
    assert decode(data)[0].size == (144, 72)


@pytest.mark.parametrize("file_format", ["PNG", "JPEG"])
def test_a_photograph_is_turned_upright(file_format):
    image, exif = Image.new("L", (96, 48), 255), Image.Exif()
    image.paste(0, (0, 0, 48, 48))
    exif[0x0112] = 6
    data = saved(image, file_format, exif=exif)
    upright = pixels_of(data)
    assert decode(data)[0].size == (36, 72)
    assert (upright.getpixel((40, 8)), upright.getpixel((8, 88))) == (0, 255)
    assert not upright.getexif()


def test_inks_become_rgb():
    image = pixels_of(saved(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG"))
    assert image.getpixel((0, 0)) == pytest.approx((255, 0, 0), abs=3)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (png(2, 1, 16, 0, b"\0\x80\x80\xff\xff"), [128, 255]),
        (png(2, 1, 16, 0, b"\0\x80\x80\x40\x40", b"\x40\x40"), [(128, 255), (64, 0)]),
        (png(2, 1, 16, 2, b"\0" + b"\x80" * 6 + b"\x40" * 6), [(128,) * 3, (64,) * 3]),
        (
            png(2, 1, 16, 2, b"\0" + b"\x80" * 6 + b"\x40" * 6, b"\x40" * 6),
            [(128, 128, 128, 255), (64, 64, 64, 0)],
        ),
        (png(2, 1, 8, 0, b"\0\x01\x02", b"\0\x02"), [(1, 255), (2, 0)]),
        (png(2, 1, 4, 0, b"\0\x0f"), [0, 255]),
        (png(2, 1, 1, 0, b"\0\x40"), [0, 255]),
    ],
    ids=range(7),
)
def test_any_depth_becomes_eight_bits(data, expected):
    image = pixels_of(data)
    assert [image.getpixel((x, 0)) for x in range(2)] == expected
    assert decode(data)[0].shapes[0].data[24] == 8


@pytest.mark.parametrize("file_format", ["PNG", "GIF"])
def test_a_palette_keeps_its_transparency(file_format):
    image = Image.frombytes("P", (2, 1), b"\0\1")
    image.putpalette([255, 0, 0, 0, 0, 255])
    read = pixels_of(saved(image, file_format, transparency=1))
    assert (read.getpixel((0, 0)), read.getpixel((1, 0))[3]) == ((255, 0, 0, 255), 0)


@pytest.mark.parametrize("file_format", ["WEBP", "BMP"])
def test_other_formats_become_png(file_format):
    image = pixels_of(saved(Image.new("RGB", (2, 2), "blue"), file_format, lossless=True))
    assert (image.format, image.getpixel((0, 0))) == ("PNG", (0, 0, 255))


DOUBLING = '<path id="n0" d="M0 0h1"/>' + "".join(
    f'<g id="n{n + 1}"><use href="#n{n}"/><use href="#n{n}"/></g>' for n in range(25)
)
ENTITIES = '<!ENTITY e0 "aaaaaaaaaa">' + "".join(
    f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)
)
REFUSED = {
    "not an image": b"<html>Not found</html>",
    "cut short": saved(Image.linear_gradient("L"), "JPEG")[:-400],
    "50 million pixels": png(8000, 8000, 8, 0, b""),
    "XML at line 2": svg("\n<g>"),
    "well-formed": f"<!DOCTYPE svg [{ENTITIES}]>".encode() + svg("<text>&e9;</text>"),
    "10,000 repeats": svg(DOUBLING),
    "holds itself": svg('<g id="a"><use href="#a"/></g>'),
    "60 deep": svg("<g>" * 100 + "</g>" * 100),
    "too large": svg('<path d="M0 0L1e30 5L3 3z"/>'),
    "no size": svg("", 'width="-5" height="5"'),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_bad_image_is_refused_where_it_is_named(words):
    with pytest.raises(KitError, match=f'rules.md:4: "art" .*{words}'):
        decode(REFUSED[words])


def test_a_missing_image_is_refused():
    with pytest.raises(KitError, match=r"rules\.md:4: there is no file"):
        read_image(Path("lost.png"), Report(), NAMED_AT)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "kitgen.sources.images.svg", None)
    with pytest.raises(KitError, match="extra named svg: pip install svglib"):
        decode(svg(""))


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ('width="1in" height="2in"', (72, 144)),
        ('viewBox="5 5 40 20"', (30, 15)),
        ('width="100%" height="100%" viewBox="0 0 40 20"', (30, 15)),
        ('width="80" viewBox="0 0 40 20"', (60, 30)),
        ("", (225, 112.5)),
    ],
)
def test_an_svg_is_clipped_to_the_size_it_states(size, expected):
    picture, _ = decode(svg('<circle r="900"/>', size))
    assert picture.size == pytest.approx(expected)
    assert picture.shapes[0].clip == (0, 0, *picture.size)


def test_transforms_and_styles_reach_the_path():
    picture, warned = decode(
        svg(
            "<style>.a{fill:red;stroke:#00f;fill-rule:evenodd;stroke-dasharray:1 2}</style>"
            '<path class="a" transform="translate(10 20) scale(2)" d="M0 0h5v5z"/>'
        )
    )
    pen = shapes.Pen("#0000ff", "#ff0000", 2, (2, 4), even_odd=True)
    assert leaves(picture) == [shapes.polygon((10, 20), (20, 20), (20, 30), pen=pen)]
    assert not warned


def test_a_line_of_no_length_with_round_ends_is_a_dot():
    picture, _ = decode(svg('<path d="M8 9h0" stroke="red" stroke-linecap="round"/>'))
    assert shapes.circle((8, 9), 0.5, shapes.Pen(None, "#ff0000")) in leaves(picture)


def test_a_polyline_is_filled_unless_it_says_otherwise():
    picture, _ = decode(svg('<polyline points="0,0 9,0 9,9"/>'))
    assert [leaf.pen.fill for leaf in leaves(picture)] == ["#000000"]


def test_text_becomes_an_upright_label_and_no_font_is_sought(monkeypatch):
    monkeypatch.setattr("svglib.fonts.FontMap.find_font", None)
    style = 'font-family="Odd" font-size="10" font-weight="700" text-anchor="middle"'
    picture, _ = decode(svg(f'<text x="50" y="40" {style}>Ход ♥</text>'))
    label = shapes.Lettering("Ход ♥", (0, pytest.approx(-3.34)), 10, "#000000", True, "centre")
    assert picture.shapes[0].shapes == (shapes.Group((label,), (50, 40)),)


def test_an_embedded_image_is_placed_upright():
    data = saved(Image.new("RGB", (4, 2)))
    address = "data:image/png;base64," + base64.b64encode(data).decode()
    picture, _ = decode(svg(f'<image x="10" y="20" width="40" href="{address}"/>'))
    raster = shapes.Raster((0, 0, 40, 20), data, "image/png")
    assert picture.shapes[0].shapes == (shapes.Group((raster,), (10, 20)),)


def test_a_rectangular_clip_is_exact_even_if_it_comes_last():
    clip = '<clipPath id="c"><rect x="1" y="2" width="3" height="4"/></clipPath>'
    picture, warned = decode(svg(f'<circle r="9" clip-path="url(#c)"/>{clip}'))
    assert (picture.shapes[0].shapes[0].clip, warned) == ((1, 2, 3, 4), "")


def test_what_cannot_be_drawn_is_named_once():
    _, warned = decode(svg("<flowRoot><flowPara>Inn</flowPara></flowRoot>" * 2))
    assert warned.count("not drawn: flowed text.") == 1


@pytest.mark.parametrize(
    "body",
    [
        '<image width="9" height="9" href="other.png"/>',
        '<image xmlns:x="http://www.w3.org/1999/xlink" width="9" height="9" x:href="other.svg"/>',
        '<use href="other.svg#dot"/>',
        '<style>@import "other.css";</style>',
    ],
)
def test_an_svg_loads_no_other_file(body):
    Path("other.png").write_bytes(saved(Image.new("L", (2, 2))))
    Path("other.svg").write_bytes(svg('<circle id="dot" r="5"/>'))
    picture, warned = decode(svg(body))
    assert leaves(picture) == []
    assert "links to other files" in warned


def test_an_entity_is_read_only_if_the_file_spells_it_out():
    Path("other.txt").write_text("outside")
    drawing = svg("<text>&e;</text>")
    picture, _ = decode(b'<!DOCTYPE svg [<!ENTITY e "inside">]>' + drawing)
    assert leaves(picture)[0].text == "inside"
    with pytest.raises(KitError, match="self-contained"):
        decode(b'<!DOCTYPE svg [<!ENTITY e SYSTEM "other.txt">]>' + drawing)


SOUND = [saved(Image.new("RGB", (5, 5)), kind) for kind in ("PNG", "JPEG", "GIF", "WEBP", "BMP")]
SOUND.append(svg('<g transform="rotate(9)"><path d="M1 2a3 4 0 0 1 5 6"/><text>a</text></g>'))


@given(st.sampled_from(SOUND), st.integers(0, 200), st.binary(max_size=4))
def test_a_damaged_file_gives_a_picture_or_a_problem(data, at, damage):
    try:
        assert min(decode(data[:at] + damage + data[at + len(damage) :])[0].size) > 0
    except KitError as error:
        assert error.problems[0].source == NAMED_AT
