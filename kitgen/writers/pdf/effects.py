"""Opacity, gradients and clips, with the resources that they need."""

import re
from collections.abc import Sequence
from itertools import pairwise

from kitgen.document.geometry.contrast import channels_of
from kitgen.document.geometry.plane import extent_of
from kitgen.document.geometry.shapes import Gradient, Group, Outline
from kitgen.writers.pdf.objects import Name, PdfFile, Reference, numbers
from kitgen.writers.pdf.strokes import clip_operators
from kitgen.writers.pdf.xobjects import ANYWHERE, FORM, XObjects

_NAME = re.compile(r"/(\w+)")


class Effects:
    def __init__(self, file: PdfFile, xobjects: XObjects) -> None:
        self._file, self._xobjects = file, xobjects
        self._names: dict[object, str] = {}
        self.resources: dict[str, dict[str, Reference]] = {"ExtGState": {}, "Shading": {}}

    def group(self, group: Group, content: str) -> str:
        """The operators of a group's shapes, clipped and faded as it asks."""
        if group.opacity < 1:
            # Shapes that overlap must fade as one. A form has no fonts, so lettering fades apart.
            is_lone = len(group.shapes) == 1 and content.endswith((" f", " f*", " S", " Do Q"))
            is_lone = is_lone and not isinstance(group.shapes[0], Group)
            if not is_lone and "BT " not in content:
                content = f"/{self._layer(content)} Do"
            alpha = round(group.opacity, 3)
            content = f"/{self._named('ExtGState', {'ca': alpha, 'CA': alpha})} gs {content}"
        return f"{clip_operators(group.clip_path)}\n{content}" if group.clip_path else content

    def gradient_fill(self, outline: Outline, gradient: Gradient) -> str:
        colours = tuple(tuple(channels_of(stop.colour)) for stop in gradient.stops)
        paint = self._shade(gradient, colours, "DeviceRGB")
        if any(stop.opacity < 1 for stop in gradient.stops):
            paint = f"/{self._mask(outline, gradient)} gs {paint}"
        return f"q {clip_operators(outline)} {paint} Q"

    def _mask(self, outline: Outline, gradient: Gradient) -> str:
        """A shading has no alpha, so a grey one masks it (ISO 32000-1, 11.5.3)."""
        levels = tuple((stop.opacity,) for stop in gradient.stops)
        x, y, width, height = extent_of(outline).inset(-1)
        box, content = (x, y, x + width, y + height), self._shade(gradient, levels, "DeviceGray")
        if (box, content) not in self._names:
            mask = {"S": Name("Luminosity"), "G": self._form(content, box, "DeviceGray")}
            self._names[box, content] = self._named("ExtGState", {"SMask": mask})
        return self._names[box, content]

    def _shade(self, gradient: Gradient, levels: Sequence[Sequence[float]], space: str) -> str:
        offsets = [0, *(stop.offset for stop in gradient.stops), 1]
        stops = zip(offsets, [levels[0], *levels, levels[-1]], strict=True)
        spans = [(start, end) for start, end in pairwise(stops) if end[0] > start[0]]
        blend = {"FunctionType": 2, "Domain": (0, 1), "N": 1}
        function = {
            "FunctionType": 3,
            "Domain": (0, 1),
            "Functions": [{**blend, "C0": start[1], "C1": end[1]} for start, end in spans],
            "Bounds": [start[0] for start, _ in spans[1:]],
            "Encode": (0, 1) * len(spans),
        }
        start, end, radius = gradient.start, gradient.end, gradient.radius
        shading = {
            "ShadingType": 3 if radius else 2,
            "Coords": (*start, 0, *end, radius) if radius else (*start, *end),
            "ColorSpace": Name(space),
            "Function": function,
            "Extend": (True, True),
        }
        matrix = " ".join(f"{n:.6f}" for n in gradient.matrix[:4])
        return f"{matrix} {numbers(*gradient.matrix[4:])} cm/{self._named('Shading', shading)} sh"

    def _layer(self, content: str) -> str:
        if content not in self._names:
            name = self._names[content] = f"Layer{len(self._names)}"
            self._xobjects.by_name[name] = self._form(f"1 j {content}", ANYWHERE, "DeviceRGB")
        return self._names[content]

    def _form(self, content: str, box: Sequence[float], space: str) -> Reference:
        """A transparency group, with only the resources that it names."""
        named = dict.fromkeys(_NAME.findall(content))
        kinds = {**self.resources, "XObject": self._xobjects.by_name}
        entries = FORM | {
            "BBox": box,
            "Group": {"S": Name("Transparency"), "CS": Name(space), "I": True},
            "Resources": {
                kind: {name: known[name] for name in named if name in known}
                for kind, known in kinds.items()
            },
        }
        return self._file.add_stream(content.encode(), entries)

    def _named(self, kind: str, entries: object) -> str:
        key = kind, repr(entries)
        if key not in self._names:
            name = self._names[key] = f"{kind[:2]}{len(self._names)}"
            self.resources[kind][name] = self._file.add(entries)
        return self._names[key]
