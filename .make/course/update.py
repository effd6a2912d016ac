"""Keeps the course true to the source and to the engine. docs/building.md describes its comments.

usage: update.py TOPPLE [--check] [TEXT]

It rewrites the excerpts, tables and plots of the pages whose path has TEXT, and recomputes their
numbers. With --check it writes nothing, and fails if anything is out of date.
"""
import importlib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import formulas
import links
import plots

yaml = importlib.import_module("yaml")  # Imported by name because it has no type annotations.

GENERATED = re.compile(r"(<!-- (source|measure)\b(.*?)-->\n)(.*?)(<!-- end -->)", re.S)
MEASURED = re.compile(r"^  (?:ok|MISS) +row (\d+).*measured (\S+)", re.M)
DEFAULT_TOLERANCE = 0.01  # of the value by hand, unless a row has `within`


def excerpt(page: Path, words: list[str]) -> str:
    """Returns some functions of a C file, each with the comment above it."""
    path, *names = words
    source, functions = Path(path).read_text(encoding="utf-8"), []
    for name in names:
        head = rf"^(?://.*\n)*\w[\w *]*\b{name}\([^;{{]*\{{"
        found = re.search(head + r"(?:.*\}$|\n(?:.*\n)*?\})", source, re.M)
        if not found:
            raise ValueError(f"{path} has no function {name}()")
        functions.append(found[0])
    code = "\n\n".join(functions)
    return f"\n```c\n{code}\n```\n\nFrom [{path}]({links.relative(Path(path), page)}).\n\n"


def measure(topple: str, path: Path, expectations: list[dict[str, Any]]) -> list[float]:
    """Runs a scene with these expectations in place of its own, and returns what each measured."""
    scene = yaml.safe_load(path.read_text(encoding="utf-8"))
    scene.pop("lesson", None)
    scene["expect"] = [{**keys, "label": f"row {i}"} for i, keys in enumerate(expectations)]
    for body in scene["bodies"]:
        if "file" in body:
            body["file"] = str((path.parent / body["file"]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "scene.json")
        copy.write_text(json.dumps(scene), encoding="utf-8")
        result = subprocess.run([topple, "check", str(copy), "--workers", "1"],
                                capture_output=True, encoding="utf-8", check=False)
    values = dict(MEASURED.findall(result.stdout))  # They come grouped by their settings.
    if len(values) != len(expectations):
        raise ValueError(f"{path} could not be measured:\n{result.stdout}{result.stderr}")
    return [float(values[str(index)]) for index in range(len(values))]


def table(topple: str, scene: Path, lines: list[str], names: formulas.Names, old: str) -> str:
    """Returns a table of values by hand and by Topple, which must agree."""
    rows = [[cell.strip() for cell in line.split("|")] for line in lines]
    keys = [yaml.safe_load("{" + row[4] + "}") for row in rows]
    values = measure(topple, scene, [{**key, row[3]: 0} for row, key in zip(rows, keys)])
    printed = [float(number) for number in re.findall(r"\| (-?[\d.]+) \|$", old, re.M)]
    text = "\n| Quantity | By hand | Topple |\n|---|--:|--:|\n"
    for index, ((label, digits, formula, *_), key, value) in enumerate(zip(rows, keys, values)):
        expected, last_digit = formulas.evaluate(formula, names), 10.0 ** -int(digits)
        allowed = key.get("within", max(DEFAULT_TOLERANCE * abs(expected), last_digit / 2))
        if not abs(value - expected) <= allowed:
            raise ValueError(f"'{label}' is {expected:g} by hand, but Topple gives {value:g}")
        # A value that has only crossed a boundary of rounding is not out of date.
        if len(printed) == len(rows) and abs(printed[index] - value) < last_digit:
            value = printed[index]
        if "set" in key:
            label += ", with " + " ".join(f"`{setting}`" for setting in key["set"])
        text += f"| {label} | {expected:z.{digits}f} | {value:z.{digits}f} |\n"
    return text + "\n"


def update(topple: str, page: Path) -> dict[Path, str]:
    """Returns the new text of the page and of its plots, for those that are out of date."""
    text = page.read_text(encoding="utf-8")
    lesson = Path("scenes/lessons", page.stem + ".yaml")
    names = formulas.check_numbers(text)

    def generate(block: re.Match[str]) -> str:
        if block[2] == "source":
            return block[1] + excerpt(page, block[3].split()) + block[5]
        scene, *lines = block[3].splitlines()
        path = page.parent / scene.strip() if scene else lesson
        return block[1] + table(topple, path, lines, names, block[4]) + block[5]

    fresh = GENERATED.sub(generate, text)
    changes = {page: fresh} if fresh != text else {}
    for words in re.findall(r"<!-- plot\b(.*?)-->", text, re.S):
        plot = yaml.safe_load("{" + words + "}")
        path = page.parent / "figures" / f"{plot['file']}.svg"
        scene = page.parent / plot["scene"] if "scene" in plot else lesson
        picture = plots.draw(topple, scene, plot, names)
        if not path.exists() or not plots.look_alike(picture, path.read_text(encoding="utf-8")):
            changes[path] = picture
    return changes


def main(topple: str, *words: str) -> None:
    only = "".join(word for word in words if word != "--check")
    pages = sorted([*Path("docs/course").glob("*.md"), *Path("docs/exercises").glob("*.md")])
    problems = []
    for page in (page for page in pages if only in str(page)):
        try:
            for path, text in update(topple, page).items():
                if "--check" in words:
                    problems.append(f"{path} is out of date: run `make update-course`, and see "
                                    f"whether {page.name} is still true")
                else:
                    print(f"  UPDATE {path}")
                    path.write_text(text, encoding="utf-8")
        except (ValueError, OSError) as error:
            problems.append(f"{page}: {error}")
        problems += [f"{page}: the link to {link} is dead" for link in links.dead_links(page)]
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main(*sys.argv[1:])
