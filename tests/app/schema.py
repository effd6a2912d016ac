"""Tests the JSON Schema with an independent validator, and the manual against the schema.

usage: schema.py TOPPLE SCRATCH_FOLDER
"""
import importlib
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Imported by name because neither comes with type annotations.
jsonschema, yaml = importlib.import_module("jsonschema"), importlib.import_module("yaml")

# The first of these pages leaves some keys to the others, and links to them.
FORMAT_PAGES = ["scene-format", "forces", "joints", "roles"]

WRONG: list[Any] = [
    {"version": 2}, {"bodys": []}, {"world": {"rate": 0}}, {"world": {"solver": "quick"}},
    {"world": {"substeps": 2.5}}, {"camera": {"target": [0, 0, 0]}}, {"bodies": [{"mass": 1}]},
    {"bodies": [{"shape": "box", "position": [0, 1]}]}, {"view": {"panels": ["nonesuch"]}},
    {"bodies": [{"shape": "box", "color": "#12345"}]}, {"bodies": [{"shape": "box", "group": 32}]},
    {"bodies": [{"shape": "box", "repeat": {"count": [0, 1, 1]}}]},
    {"joints": [{"type": "ball"}]}, {"expect": [{"at": 1, "energy": {"below": 1}}]},
]


def keys_of(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict):
        yield from schema.get("properties", {})
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else []:
        yield from keys_of(part)


def main(topple: str, scratch: Path) -> None:
    schema = json.loads(Path("docs/scene.schema.json").read_text(encoding="utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)

    def reader_accepts(text: str) -> bool:
        (scratch / "scene.yaml").write_text(text, encoding="utf-8")
        command = [topple, "check", str(scratch / "scene.yaml")]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0

    for path in Path("scenes").rglob("*.yaml"):
        for error in validator.iter_errors(yaml.safe_load(path.read_text(encoding="utf-8"))):
            sys.exit(f"{path}: {error.json_path}: {error.message}")
    for scene in WRONG:
        assert not validator.is_valid(scene) and not reader_accepts(json.dumps(scene)), scene

    manual = "".join(Path(f"docs/{page}.md").read_text(encoding="utf-8") for page in FORMAT_PAGES)
    for example in re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL):
        assert validator.is_valid(yaml.safe_load(example)) and reader_accepts(example), example
    missing = {key for key in keys_of(schema) if f"`{key}`" not in manual}
    assert not missing, f"none of {FORMAT_PAGES} describes {missing}"


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
