"""Only what a picture shows is published."""

import base64
import io
import re
import zipfile
from pathlib import Path

import pikepdf
import pytest
from PIL import Image, PngImagePlugin

from support.card_games import svg

NOISE = Image.effect_noise((64, 48), 80).convert("RGB")


def saved(kind, image=NOISE, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def exif(orientation=1):
    tags = Image.Exif()
    tags.update({315: "SECRET artist", 274: orientation})
    tags.get_ifd(0x8825)[27] = b"SECRET place"
    return tags


def png_text():
    info = PngImagePlugin.PngInfo()
    info.add_text("Comment", "SECRET")
    info.add(b"prVt", b"SECRET")
    return info


def between_scans():
    data = saved("JPEG", progressive=True, comment="SECRET")
    at = data.rindex(b"\xff\xda")
    return data[:at] + b"\xff\xe5\x00\x08SECRET" + data[at:] + b"SECRET video"


def in_svg(data, box='width="100" height="100"', around="{}"):
    address = f"data:image/png;base64,{base64.b64encode(data).decode()}"
    return svg(around.format(f'<image {box} preserveAspectRatio="none" href="{address}"/>'))


def publish(run, data):
    """Gives the run's first line, and each image of the PDF, the web page and the EPUB."""
    Path("art.img").write_bytes(data if isinstance(data, bytes) else data.encode())
    Path("a.md").write_text("# T\n\n![A quay.](art.img)\n")
    result = run("rulebook", "a.md", "--out", "a.pdf", "--strict")
    for out in "a.html", "a.epub":
        run("rulebook", "a.md", "--out", out)
    with pikepdf.open("a.pdf") as pdf, zipfile.ZipFile("a.epub") as epub:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        images = [s.read_raw_bytes() for s in streams if s.get("/ColorSpace") == "/DeviceRGB"]
        inline = re.findall(r"data:image/\w+;base64,([\w+/=]+)", Path("a.html").read_text())
        images += map(base64.b64decode, inline)
        images += [epub.read(name) for name in epub.namelist() if "image-" in name]
    return result.stdout.split("\n")[0], images


@pytest.mark.parametrize(
    "data",
    [
        saved("JPEG", exif=exif(), xmp=b"SECRET", comment="SECRET"),
        saved("JPEG", exif=exif(), keep_rgb=True),
        between_scans(),
        saved("MPO", save_all=True, append_images=[NOISE], comment="SECRET"),
        saved("PNG", exif=exif(), pnginfo=png_text()) + b"SECRET rest",
        saved("WEBP", exif=exif()),
        saved("GIF", comment="SECRET"),
    ],
    ids=["jpeg", "adobe", "progressive", "mpo", "png", "webp", "gif"],
)
def test_metadata_is_left_out_and_every_pixel_is_kept(run, data):
    assert b"SECRET" in data
    said, images = publish(run, data)
    assert said == "Left out as private: the metadata of 1 picture."
    assert [b"SECRET" in image for image in images] == [False] * 3
    before, after = (Image.open(io.BytesIO(each)).convert("RGB") for each in (data, images[-1]))
    assert before.tobytes() == after.tobytes()


@pytest.mark.parametrize(
    "data", [saved("JPEG", exif=exif(6), comment="SECRET"), in_svg(saved("PNG", exif=exif()))]
)
def test_metadata_is_left_out_of_a_turned_or_embedded_picture(run, data):
    said, images = publish(run, data)
    assert ("metadata" in said, [b"SECRET" in image for image in images]) == (True, [False] * 3)


def test_a_picture_with_none_is_not_counted(run):
    assert publish(run, saved("JPEG", dpi=(300, 300)))[0].startswith("Wrote")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("box", "around"),
    [
        ('width="200" height="100"', "{}"),
        (
            'width="100" height="100" clip-path="url(#c)"',
            '<clipPath id="c"><circle cx="20" cy="50" r="20"/></clipPath>{}',
        ),
    ],
)
def test_the_part_of_a_photograph_that_an_svg_crops_is_in_no_file(run, box, around):
    halves = Image.new("RGB", (40, 20), "blue")
    halves.paste("red", (21, 0, 40, 20))
    said, images = publish(run, in_svg(saved("PNG", halves), box, around))
    assert said == "Left out as private: the cropped part of 1 picture."
    red, _, blue = Image.open(io.BytesIO(images[-1])).convert("RGB").getextrema()
    assert (red[1] < 40, blue[1]) == (True, 255)


def test_what_an_svg_hides_or_keeps_beside_its_page_is_in_no_file(run):
    hiding = 'x="400"', 'display="none"', 'visibility="hidden"', 'opacity="0"', 'class="gm"'
    texts = "".join(f'<text y="50" {way}>SECRET</text>' for way in hiding)
    publish(run, svg(f'<style>.gm{{display:none}}</style>{texts}<text x="-9" y="9">Edge</text>'))
    assert re.findall("SECRET|Edge", Path("a.html").read_text()) == ["Edge"]
