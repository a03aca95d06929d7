"""3MF: a zip of one model, in which each solid is a named object."""

from collections.abc import Iterator
from functools import partial
from html import escape

from kitgen.writers.output_file import zipped
from kitgen.writers.tactile.prints import Load, print_files
from kitgen.writers.tactile.prints import ensure_available as ensure_available

_MODEL = "3D/3dmodel.model"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_3D = "http://schemas.microsoft.com/3dmanufacturing"
_TYPES = (
    f'<Types xmlns="{_PACKAGE}/content-types">'
    '<Default Extension="rels"'
    ' ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model"'
    ' ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>'
    "</Types>"
)
_RELATIONSHIPS = (
    f'<Relationships xmlns="{_PACKAGE}/relationships">'
    f'<Relationship Id="model" Target="/{_MODEL}" Type="{_3D}/2013/01/3dmodel"/></Relationships>'
)


def _encode(title: str, load: Load) -> bytes:
    model = "\n".join(_model(title, load))
    files = {"[Content_Types].xml": _TYPES, "_rels/.rels": _RELATIONSHIPS, _MODEL: model}
    opening = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return zipped({name: (opening + text).encode() for name, text in files.items()})


def _model(title: str, load: Load) -> Iterator[str]:
    yield f'<model unit="millimeter" xmlns="{_3D}/core/2015/02">'
    yield f'<metadata name="Title">{escape(title)}</metadata><resources>'
    for number, (name, solid) in enumerate(load, 1):
        mesh, shown = solid.to_mesh(), escape("".join(filter(str.isprintable, name)))
        yield f'<object id="{number}" type="model" name="{shown}"><mesh><vertices>'
        for x, y, z in mesh.vert_properties[:, :3].tolist():
            yield f'<vertex x="{x:.5f}" y="{y:.5f}" z="{z:.5f}"/>'
        yield "</vertices><triangles>"
        yield from (
            f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.tri_verts.tolist()
        )
        yield "</triangles></mesh></object>"
    items = (f'<item objectid="{number + 1}"/>' for number in range(len(load)))
    yield f"</resources><build>{''.join(items)}</build></model>"


write_files = partial(print_files, "3mf", _encode)
