"""Trays and counters, read back by trimesh, lib3mf and PrusaSlicer."""

import subprocess
from pathlib import Path

import lib3mf
import numpy
import pytest
import trimesh

import kitgen
from support import dots
from support.card_games import write_game
from support.checkers import program

GALLERY = Path(__file__).parents[3] / "docs/gallery"
FLOOR, TOP = 2.6, 8.6


def build(game, formats=("stl",), **options):
    program("lou_translate")
    return kitgen.build_kit(kitgen.load_game(game), "k", seed="oak", formats=formats, **options)


def meshes(pattern):
    return [trimesh.load_mesh(path) for path in sorted(Path("k").glob(pattern))]


def area_at(mesh, height, facing=1):
    level = numpy.isclose(mesh.triangles[:, :, 2], height, atol=0.01).all(axis=1)
    return mesh.area_faces[level & (mesh.face_normals[:, 2] * facing > 0)].sum()


def tops_of_dots(mesh, surface):
    """As seen from above, with y running towards the reader."""
    tops = mesh.vertices[numpy.isclose(mesh.vertices[:, 2], surface + 0.6, atol=0.005)]
    return [(x, -y) for x, y, _ in tops]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "tray"),
    [("abelian", "boards-tray"), (GALLERY / "honeymoor", "moor"), (GALLERY / "salt-post", "chart")],
    ids=["squares", "hexes", "places"],
)
@pytest.mark.parametrize("bed", [220, 180, 145])
def test_a_split_tray_fits_the_bed_and_loses_nothing(game, tray, bed):
    build(game, bed="600x600mm")
    [whole] = meshes(f"{tray}*.stl")
    assert not build(game, bed=f"{bed}x{bed}mm", only=[tray.partition("-")[0]], paper="a3").warnings
    parts = meshes(f"{tray}*.stl")
    assert all(part.is_watertight and part.is_winding_consistent for part in parts)
    assert all((part.bounds >= -0.001).all() and (part.bounds <= bed).all() for part in parts)
    assert sum(area_at(p, FLOOR) for p in parts) == pytest.approx(area_at(whole, FLOOR), rel=0.002)
    assert sum(len(tops_of_dots(p, TOP)) for p in parts) == len(tops_of_dots(whole, TOP))
    assert sum(part.volume for part in parts) == pytest.approx(whole.volume, rel=0.03)
    tabs, sockets = (sum(area_at(p, *at) for p in parts) for at in ((1.2,), (1.4, -1)))
    assert 0 < tabs < sockets


def test_a_tray_has_a_well_for_each_cell_and_its_coordinates_in_braille():
    kit = build("abelian", bed="300x300mm")
    assert kit.copies == {"boards-tray.stl": 4}
    [tray] = meshes("boards-tray.stl")
    assert area_at(tray, FLOOR) == pytest.approx(21 * 31**2, rel=0.01)
    centres = tops_of_dots(tray, TOP)
    assert dots.within(dots.nearest_gap(centres), dots.IN_A_CELL)
    assert list(map(dots.cells, dots.words(centres))) == [
        "⠁",
        *(f"⠰{letter}" for letter in "⠃⠉⠙⠑⠋⠛"),
        *map(dots.number, (1, 2, 3)),
    ]
    x, y = centres[0]
    near = tray.vertices[numpy.hypot(tray.vertices[:, 0] - x, tray.vertices[:, 1] + y) < 1.2]
    near = near[near[:, 2] > TOP - 0.01]
    assert dots.within(numpy.ptp(near[:, 0]), dots.ACROSS)
    assert dots.within(numpy.ptp(near[:, 2]), dots.HIGH)


def test_the_countdown_is_numbered_and_the_sides_counters_differ_in_shape():
    build("brain-bugs")
    [track] = meshes("table-awareness-countdown.stl")
    said = list(map(dots.cells, dots.words(tops_of_dots(track, TOP))))
    assert said == [dots.number(n) for n in range(20, -1, -1)]
    [bugs], [cyber] = meshes("table-brain-bugs*.stl"), meshes("table-cyber-minds-square.stl")
    assert area_at(bugs, 0, -1) / area_at(cyber, 0, -1) == pytest.approx(numpy.pi / 4, rel=0.02)


def test_lib3mf_reads_every_file_strictly():
    build("brain-bugs", ["3mf"])
    files = list(Path("k").glob("*.3mf"))
    assert len(files) == 5
    for path in files:
        model = lib3mf.get_wrapper().CreateModel()
        reader = model.QueryReader("3mf")
        reader.SetStrictModeActive(True)
        reader.ReadFromFile(str(path))
        assert reader.GetWarningCount() == 0
        objects = model.GetMeshObjects()
        while objects.MoveNext():
            assert objects.GetCurrentMeshObject().IsManifoldAndOriented()


def test_a_space_larger_than_the_bed_is_told_with_a_bed_that_will_do():
    write_game({"p": {"kind": "board", "sheets": [{"cell": "90mm", "rows": 1, "columns": 2}]}})
    told = build("g", bed="80x80mm").warnings[0]
    assert "larger than the printer's bed" in told.what
    assert not build("g", bed=told.cure.split()[2]).warnings


@pytest.mark.slow
def test_prusaslicer_slices_a_tray():
    slicer = program("prusa-slicer")
    build("abelian", ["3mf"])
    part = min(Path("k").glob("boards-tray*.3mf"))
    info = subprocess.run([slicer, "--info", part], capture_output=True, text=True, check=True)
    assert "manifold = yes" in info.stdout
    subprocess.run([slicer, "-g", "--layer-height", "0.2", "-o", "a.gcode", part], check=True)
    assert Path("a.gcode").read_text().count(";LAYER_CHANGE") >= TOP / 0.2
