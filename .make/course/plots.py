"""Plots runs of Topple as SVG that is plain enough for a test to compare with a fresh run."""
import csv
import re
import subprocess
from html import escape
from pathlib import Path
from typing import Any

import formulas

# These are in pixels. The legend is above the frame.
WIDTH, LEFT, TOP, FRAME_WIDTH, FRAME_HEIGHT, BELOW = 480, 58, 34, 405, 220, 46
LETTER_WIDTH = 8.2
TOLERANCE = 1.5  # by which a point may move before a plot is out of date
COLORS = ["#1565c0", "#d9480f", "#2b8a3e", "#862e9c"]
FORMULA_STYLE = 'stroke="#111" stroke-width="1.2" stroke-dasharray="4 4"'
NUMBER = re.compile(r"-?\d+\.\d+")


def run(topple: str, scene: Path, plot: dict[str, Any], changes: list[str]) -> list[formulas.Names]:
    """Returns the columns of `topple run --csv` for the plot's body, at each step."""
    command = [topple, "run", str(scene), "--workers", "1", "--csv", "-",
               f"--steps={plot['steps']}", f"--every={plot.get('every', 1)}",
               *(f"--set={change}" for change in changes)]
    lines = subprocess.check_output(command, encoding="utf-8").splitlines()
    return [{column: float(value) for column, value in row.items() if column != "body"}
            for row in csv.DictReader(lines) if row["body"] == plot["body"]]


def draw(topple: str, scene: Path, plot: dict[str, Any], names: formulas.Names) -> str:
    """Each of the axes `x` and `y` is [formula, label, low, high, distance between ticks]."""
    x_formula, x_label, x_low, x_high, x_tick = plot["x"]
    y_formula, y_label, y_low, y_high, y_tick = plot["y"]
    bottom = TOP + FRAME_HEIGHT

    def across(x: float) -> str:
        return f"{LEFT + FRAME_WIDTH * (x - x_low) / (x_high - x_low):.1f}"

    def down(y: float) -> str:
        return f"{bottom - FRAME_HEIGHT * (y - y_low) / (y_high - y_low):.1f}"

    frame = f'<rect x="{LEFT}" y="{TOP}" width="{FRAME_WIDTH}" height="{FRAME_HEIGHT}"'
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + BELOW}" '
             f'width="{WIDTH}" font-family="sans-serif" font-size="14" text-anchor="middle">',
             '<rect width="100%" height="100%" fill="#fff"/>',
             f'<clipPath id="frame">{frame}/></clipPath>']
    for x in (x_low + i * x_tick for i in range(round((x_high - x_low) / x_tick) + 1)):
        parts += [f'<path d="M{across(x)} {TOP}V{bottom}" stroke="#ddd"/>',
                  f'<text x="{across(x)}" y="{bottom + 17}">{round(x, 9):zg}</text>']
    for y in (y_low + i * y_tick for i in range(round((y_high - y_low) / y_tick) + 1)):
        parts += [f'<path d="M{LEFT} {down(y)}h{FRAME_WIDTH}" stroke="#ddd"/>',
                  f'<text x="{LEFT - 5}" y="{down(y)}" dy="5" text-anchor="end">'
                  f'{round(y, 9):zg}</text>']
    parts += [f'{frame} fill="none" stroke="#555"/>',
              f'<text x="{LEFT + FRAME_WIDTH // 2}" y="{bottom + 38}">{escape(x_label)}</text>',
              f'<text transform="translate(15 {TOP + FRAME_HEIGHT // 2}) rotate(-90)">'
              f'{escape(y_label)}</text>']

    curves = [(label, f'stroke="{color}" stroke-width="2"', run(topple, scene, plot, changes),
               y_formula) for color, (label, changes) in zip(COLORS, plot["runs"].items())]
    curves += [(label, FORMULA_STYLE, curves[0][2], formula)
               for label, formula in plot.get("formulas", {}).items()]
    legend = float(LEFT)
    for label, style, rows, formula in curves:
        points = " ".join(across(formulas.evaluate(x_formula, names | row)) + ","
                          + down(formulas.evaluate(formula, names | row)) for row in rows)
        parts += [f'<polyline fill="none" {style} clip-path="url(#frame)" points="{points}"/>',
                  f'<path d="M{legend:.0f} 16h20" {style}/>',
                  f'<text x="{legend + 24:.0f}" y="21" text-anchor="start">{escape(label)}</text>']
        legend += 36 + LETTER_WIDTH * len(label)
    return "\n".join([*parts, "</svg>\n"])


def look_alike(first: str, second: str) -> bool:
    return NUMBER.sub("", first) == NUMBER.sub("", second) and all(
        abs(float(a) - float(b)) <= TOLERANCE
        for a, b in zip(NUMBER.findall(first), NUMBER.findall(second)))
