"""The fonts that `game.yaml` names."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from kitgen.document.fonts import Family
from kitgen.problems import Report
from kitgen.sources.config.specs import Spec, Template, Whole
from kitgen.sources.files import Written
from kitgen.sources.fonts import NamedFont, read_fallbacks, read_family
from kitgen.sources.game_folder import GameFolder

_STYLES = "regular", "bold", "italic", "bold_italic"


class FamilySpec(Spec):
    regular: Template
    bold: Template | None = None
    italic: Template | None = None
    bold_italic: Template | None = None
    weight: Annotated[Whole, Field(ge=1, le=1000)] | None = None


def _as_family(value: Any) -> Any:
    return {"regular": value} if isinstance(value, str) else value


# A file's name alone stands for the regular style.
FontSpec = Annotated[
    FamilySpec, BeforeValidator(_as_family, json_schema_input_type=FamilySpec | str)
]


def theme_fonts(specs: Mapping[str, FamilySpec], folder: GameFolder) -> dict[str, Family]:
    report, families = Report(), {}
    for role, spec in specs.items():
        with report.attempt():
            files = {
                s: _named(name, folder) for s in _STYLES if (name := getattr(spec, s)) is not None
            }
            families[role] = read_family(role, files, spec.weight)
    report.stop_if_failed()
    return families


def fallback_fonts(names: Sequence[Written], folder: GameFolder) -> tuple[Family, ...]:
    return read_fallbacks(_named(name, folder) for name in names)


def _named(name: Written, folder: GameFolder) -> NamedFont:
    return NamedFont(folder.file(name, name.source), name.source, folder)
