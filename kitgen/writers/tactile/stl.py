"""Binary STL: a header, a count, and 50 bytes for each triangle."""

import struct
from functools import partial

from kitgen.writers.tactile.prints import Load, print_files
from kitgen.writers.tactile.prints import ensure_available as ensure_available


def _encode(title: str, load: Load) -> bytes:
    import numpy

    meshes = [solid.to_mesh() for _, solid in load]
    corners = numpy.concatenate([mesh.vert_properties[mesh.tri_verts, :3] for mesh in meshes])
    normals = numpy.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    lengths = numpy.linalg.norm(normals, axis=1, keepdims=True)
    triangles = numpy.zeros(
        len(corners), [("normal", "<f4", 3), ("at", "<f4", (3, 3)), ("", "<u2")]
    )
    triangles["normal"], triangles["at"] = normals / numpy.maximum(lengths, 1e-12), corners
    return struct.pack("<80sI", b"kitgen, in millimetres", len(corners)) + triangles.tobytes()


write_files = partial(print_files, "stl", _encode)
