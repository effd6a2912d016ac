"""Checks every bundled scene with each of its sliders at both ends and in the middle.

usage: sliders.py TOPPLE
"""
import importlib
import subprocess
import sys
from pathlib import Path

yaml = importlib.import_module("yaml")  # Imported by name because it has no type annotations.


def main(topple: str) -> None:
    failures, runs = [], 0
    for path in sorted(Path("scenes").rglob("*.yaml")):
        parameters = yaml.safe_load(path.read_text(encoding="utf-8")).get("parameters", {})
        for name, keys in parameters.items():
            if not isinstance(keys, dict) or "min" not in keys:
                continue
            for value in keys["min"], (keys["min"] + keys["max"]) / 2, keys["max"]:
                command = [topple, "check", str(path), "--workers", "1",
                           "--set", f"parameters.{name}={value}"]
                result = subprocess.run(command, capture_output=True, text=True, check=False)
                runs += 1
                # At least one formula must still apply, or the check would prove nothing.
                if result.returncode != 0 or result.stderr or "  ok  " not in result.stdout:
                    failures.append(f"{' '.join(command)}\n{result.stdout}{result.stderr}")
    assert runs > 0, "no scene has a slider"
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main(sys.argv[1])
