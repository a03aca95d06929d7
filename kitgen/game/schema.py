"""The JSON Schema of `game.yaml`, for editors. It is made from the models that read the file."""

import json
from typing import Any

from pydantic.json_schema import models_json_schema

from kitgen.game.load import GameSpec
from kitgen.pieces.kinds import KINDS
from kitgen.sources.config.specs import Spec
from kitgen.systems import SYSTEMS, system_named


def game_schema() -> str:
    options = {name: system_named(name).options_type for name in SYSTEMS}
    models: list[type[Spec]] = [GameSpec, *KINDS.values(), *options.values()]
    references, whole = models_json_schema([(model, "validation") for model in models])
    definitions = whole["$defs"]
    game = definitions.pop(GameSpec.__name__)
    file_name = {"type": "string", "description": "A YAML file in the game's folder."}

    def when(key: str, value: str, then: object) -> dict[str, Any]:
        return {"if": {"properties": {key: {"const": value}}, "required": [key]}, "then": then}

    piece = {
        "type": "object",
        "required": ["kind"],
        "properties": {"kind": {"enum": list(KINDS)}},
        "allOf": [
            when("kind", kind, references[spec, "validation"]) for kind, spec in KINDS.items()
        ],
    }
    properties = game["properties"]
    properties["system"]["enum"] = list(SYSTEMS)
    properties["pieces"]["additionalProperties"] = {"anyOf": [file_name, piece]}
    properties["art"] = {"anyOf": [file_name, properties["art"]]}
    game["allOf"] = []
    for name, model in options.items():
        rules = {"anyOf": [references[model, "validation"], {"type": "null"}]}
        game["allOf"].append(when("system", name, {"properties": {"rules": rules}}))
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(head | game | {"title": "game.yaml", "$defs": definitions}, indent=1) + "\n"
