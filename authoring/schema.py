"""The JSON Schema of a golden file, from its format and the operations' signatures."""

import msgspec

from harness.operations import OPERATIONS
from harness.suite.format import Case, CaseFile


def _describable():
    """The file's format, less the default of `expected`, which JSON has no way to write."""
    fields = [(f.name, f.type) if f.required else (f.name, f.type, None) for f in msgspec.structs.fields(Case)]
    case = msgspec.defstruct(
        "Case", fields, kw_only=True, forbid_unknown_fields=True, namespace={"__doc__": Case.__doc__}
    )
    return msgspec.defstruct(
        "File", [("cases", list[case])], bases=(CaseFile,), namespace={"__doc__": CaseFile.__doc__}
    )


def schema():
    (file, *arguments), definitions = msgspec.json.schema_components(
        [_describable(), *(o.schema for o in OPERATIONS.values())]
    )
    case = definitions["Case"]
    case["oneOf"] = [{"required": ["expected"]}, {"required": ["rejected"]}]
    for field in case["properties"].values():
        field.pop("default", None)
    by_operation = [
        {
            "if": {"properties": {"operation": {"const": name}}},
            "then": {"properties": {"cases": {"items": {"properties": {"args": args}}}}},
        }
        for name, args in zip(OPERATIONS, arguments, strict=True)
    ]
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "allOf": [file, *by_operation],
        "$defs": definitions,
    }
    return msgspec.json.format(msgspec.json.encode(document, order="deterministic"), indent=1) + b"\n"
