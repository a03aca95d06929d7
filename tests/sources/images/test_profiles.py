import io
import struct

import pytest
from PIL import Image, ImageCms

from kitgen.problems import Report
from kitgen.sources.images.rasters import raster_picture

# The red, green and blue of each space as XYZ under D50, and its gamma.
ADOBE = (0.60974, 0.31111, 0.01947, 0.20528, 0.62567, 0.06087, 0.14919, 0.06322, 0.74457), 563 / 256
PROPHOTO = (0.79767, 0.28804, 0, 0.13519, 0.71187, 0, 0.03135, 0.00009, 0.82521), 1.8
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def profile(primaries, gamma):
    def xyz(numbers):
        return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(n * 65536) for n in numbers))

    curve = b"curv\0\0\0\0" + struct.pack(">IHxx", 1, round(gamma * 256))
    tags = {b"wtpt": xyz((0.9642, 1, 0.8249))}
    for n, letter in enumerate((b"r", b"g", b"b")):
        tags |= {letter + b"XYZ": xyz(primaries[3 * n : 3 * n + 3]), letter + b"TRC": curve}
    table, data, start = struct.pack(">I", len(tags)), b"", 132 + 12 * len(tags)
    for name, tag in tags.items():
        table += name + struct.pack(">II", start + len(data), len(tag))
        data += tag
    return struct.pack(">I", start + len(data)) + SRGB[4:128] + table + data


def saved(kind, mode, icc):
    colour = (100, 140, 80, 128)[: len(mode)]
    Image.new(mode, (8, 8), colour).save(file := io.BytesIO(), kind, icc_profile=icc, quality=100)
    return file.getvalue()


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("PNG", "RGB"), ("PNG", "RGBA")])
@pytest.mark.parametrize(("space", "in_srgb"), [(ADOBE, (76, 141, 75)), (PROPHOTO, (86, 165, 85))])
def test_an_image_in_a_wide_space_keeps_its_colour(kind, mode, space, in_srgb):
    (raster,) = raster_picture(saved(kind, mode, profile(*space)), "a", Report(), None).shapes
    pixel = Image.open(io.BytesIO(raster.data)).getpixel((4, 4))
    assert pixel == pytest.approx((*in_srgb, 128)[: len(mode)], abs=3)


@pytest.mark.parametrize("icc", [SRGB, SRGB[:150]], ids=["sRGB", "damaged"])
def test_a_photograph_that_needs_no_change_is_not_compressed_again(icc):
    data = saved("JPEG", "RGB", icc)
    assert raster_picture(data, "a", Report(), None).shapes[0].data == saved("JPEG", "RGB", None)
