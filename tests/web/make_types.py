"""Writes the page's types from the server's models: `python -m tests.web.make_types`.

It takes each pydantic model of `bot.web` whose name ends in `Json`.
"""

import importlib
import json
import pkgutil

from pydantic.json_schema import models_json_schema

import bot.web
from harness.rig import ROOT

TYPES = ROOT / "bot/web/page/wire.d.ts"
HEAD = "// What the server sends. Written by `python -m tests.web.make_types`: do not edit.\n"


def models():
    for each in pkgutil.iter_modules(bot.web.__path__, "bot.web."):
        found = vars(importlib.import_module(each.name)).items()
        yield from (kind for name, kind in found if name.endswith("Json") and is_model(kind, each))


def is_model(kind, module):
    return hasattr(kind, "model_fields") and kind.__module__ == module.name


def type_of(schema):
    match schema:
        case {"$ref": reference}:
            return reference.rpartition("/")[2]
        case {"anyOf": options}:
            return " | ".join(map(type_of, options))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"const": value}:
            return json.dumps(value)
        case {"items": items}:
            return f"Array<{type_of(items)}>"
        case {"properties": fields}:
            return "{\n" + "".join(field_of(*each) for each in fields.items()) + "}"
        case {"additionalProperties": dict(values)}:
            return f"Record<string, {type_of(values)}>"
    return schema["type"].replace("integer", "number")


def field_of(name, schema):
    """One whose default is None may be left out."""
    mark = "?" if schema.get("default", ...) is None else ""
    return f"  {name}{mark}: {type_of(schema)};\n"


def declarations():
    _names, schema = models_json_schema([(each, "serialization") for each in models()])
    named = sorted(schema["$defs"].items())
    return HEAD + "".join(f"\nexport type {name} = {type_of(each)};\n" for name, each in named)


if __name__ == "__main__":
    TYPES.write_text(declarations(), encoding="utf-8", newline="\n")
