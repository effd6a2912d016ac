#!/usr/bin/env python3
"""Write the benchmark scenes as scene files (JSON is valid YAML).

Every engine is timed on these files, for the steps that STEPS gives.
"""
import argparse
import json
import math
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

Vector = list[float]
Body = dict[str, Any]  # a body, joint or scene has the keys that it has in a scene file
Joint = dict[str, Any]
Scene = dict[str, Any]

STEPS = {"pyramid": 200, "village": 200, "pile": 300, "spheres": 300,
         "hulls": 300, "net": 200, "terrain": 300, "sleepers": 600,
         "drape": 300, "jellies": 300}


def slab(size: Vector, position: Vector) -> Body:
    return {"type": "static", "shape": "box", "size": size, "position": position}


def cube(x: float, y: float, z: float) -> Body:
    return {"shape": "box", "size": [1, 1, 1], "position": [x, y, z]}


def wedge(base: int, x: float = 0.0, z: float = 0.0) -> list[Body]:
    """A flat pyramid of touching unit cubes."""
    return [cube(x + i - (base - row - 1) / 2, row + 0.5, z)
            for row in range(base) for i in range(base - row)]


def bin_of(width: float) -> list[Body]:
    half = width / 2 + 0.5
    return [slab([width + 4, 1, width + 4], [0, -0.5, 0]),
            slab([1, 60, width + 2], [-half, 30, 0]), slab([1, 60, width + 2], [half, 30, 0]),
            slab([width + 2, 60, 1], [0, 30, -half]), slab([width + 2, 60, 1], [0, 30, half])]


def shower(side: int, layers: int, shape_of: Callable[[], Body], rng: random.Random,
           pitch: float = 1.6, lowest: float = 1.0, tilt: float = 180) -> list[Body]:
    """A jittered, randomly turned grid of bodies, ready to fall."""
    def spot(i: int) -> float:
        return round((i - (side - 1) / 2) * pitch + rng.uniform(-0.08, 0.08), 4)
    return [{**shape_of(), "position": [spot(i), round(lowest + layer * pitch, 4), spot(k)],
             "rotation": [round(rng.uniform(-tilt, tilt), 2) for _ in range(3)]}
            for layer in range(layers) for i in range(side) for k in range(side)]


def rock(rng: random.Random) -> Body:
    points = []
    for _ in range(16):
        p = [rng.gauss(0, 1) for _ in range(3)]
        points.append([round(0.65 * c / math.hypot(*p), 4) for c in p])
    return {"shape": "hull", "points": points}


def hills(cells: int, width: float) -> Body:
    def vertex(i: int, k: int) -> Vector:
        x, z = (i / cells - 0.5) * width, (k / cells - 0.5) * width
        rim = max(0.0, max(abs(x), abs(z)) - 0.4 * width) * 1.5
        return [round(x, 4), round(math.sin(x * 0.4) * math.cos(z * 0.3) + rim, 4), round(z, 4)]
    n = cells + 1
    corners = [i * n + k for i in range(cells) for k in range(cells)]
    return {"type": "static", "shape": "mesh",
            "vertices": [vertex(i, k) for i in range(n) for k in range(n)],
            "triangles": [t for a in corners
                          for t in ([a, a + 1, a + n], [a + 1, a + n + 1, a + n])]}


def net(side: int) -> Scene:
    bodies = [{"name": f"n{i}_{k}", "shape": "sphere", "radius": 0.3, "position": [i, 0, k],
               "mask": [], **({"type": "static"} if k == 0 else {})}
              for i in range(side) for k in range(side)]
    joints = [{"type": "ball", "a": f"n{i}_{k}", "b": f"n{i + di}_{k + dk}",
               "anchor": [i + di / 2, 0, k + dk / 2]}
              for i in range(side) for k in range(side) for di, dk in ((1, 0), (0, 1))
              if i + di < side and k + dk < side and (k > 0 or dk)]
    return {"bodies": bodies, "joints": joints}


def drape(cells: int) -> Scene:
    """A sheet of cotton that falls over a ball, a box and a capsule in each square of 3 m."""
    width, copies = 3 * cells / 64, max(1, round(cells / 64))
    offsets = [3 * i - 1.5 * (copies - 1) for i in range(copies)]
    props: list[Body] = [
        {"shape": "sphere", "radius": 0.5, "position": [0, 0.5, 0]},
        {"shape": "box", "size": [0.6, 0.6, 0.6], "position": [1, 0.3, 0.4]},
        {"shape": "capsule", "radius": 0.2, "length": 0.8, "position": [-0.9, 0.2, -0.2],
         "rotation": [90, 20, 0]}]
    cloth = {"type": "cloth", "size": [width, width], "cells": [cells, cells],
             "position": [0, 1.3, 0], "thickness": 0.0005, "density": 400, "young": 1e7,
             "self_collision": False}
    placed = [{**prop, "type": "static",
               "position": [a + b for a, b in zip(prop["position"], (x, 0, z))]}
              for x in offsets for z in offsets for prop in props]
    return {"bodies": [slab([width + 17, 1, width + 17], [0, -0.5, 0]), *placed], "soft": [cloth]}


def jellies(side: int, rng: random.Random) -> Scene:
    """Two layers of jelly cubes that fall into a bin."""
    jelly = {"type": "solid", "size": [0.5, 0.5, 0.5], "cells": [5, 5, 5], "young": 1e5}
    return {"bodies": bin_of(side * 0.8),
            "soft": shower(side, 2, lambda: jelly, rng, pitch=0.8, tilt=10)}


def build(name: str, scale: float = 1, seed: int = 1) -> Scene:
    rng = random.Random(seed)

    def side(n: int) -> int:
        return max(2, round(n * math.sqrt(scale)))

    box: Body = {"shape": "box", "size": [0.8, 0.8, 0.8]}
    ball: Body = {"shape": "sphere", "radius": 0.5}
    capsule: Body = {"shape": "capsule", "radius": 0.3, "length": 0.7}
    rocks = [rock(rng) for _ in range(8)]
    ground = slab([2000, 2, 2000], [0, -1, 0])

    def heap(n: int, layers: int, shapes: list[Body]) -> list[Body]:
        return (bin_of(side(n) * 1.6 + 0.4)
                + shower(side(n), layers, lambda: rng.choice(shapes), rng))

    def village(n: int, base: int) -> list[Body]:
        return [body for i in range(n) for k in range(n)
                for body in wedge(base, (i - n / 2) * (base + 2), (k - n / 2) * 4)]

    makers: dict[str, Callable[[], Scene]] = {
        "pyramid": lambda: {"bodies": [ground] + wedge(side(70))},
        "village": lambda: {"bodies": [ground] + village(side(10), 10)},
        "pile": lambda: {"bodies": heap(16, 16, [box, ball])},
        "spheres": lambda: {"bodies": heap(22, 16, [ball])},
        "hulls": lambda: {"bodies": heap(12, 14, rocks)},
        "net": lambda: net(side(70)),
        "terrain": lambda: {"bodies": [hills(side(100), side(100))] + shower(
            side(26), 3, lambda: rng.choice([box, ball, capsule, rocks[0]]), rng, 2.5, 3.0)},
        "sleepers": lambda: {"bodies": [ground] + village(side(45), 4)},
        "drape": lambda: drape(side(64)),
        "jellies": lambda: jellies(side(5), rng),
    }
    return {"title": name, "world": {"sleep": name == "sleepers"}, **makers[name]()}


def write(scene: Scene, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(scene).replace("}, {", "},\n {") + "\n")


def scale_factor(text: str) -> float:
    if not 0 < float(text) <= 40:
        raise argparse.ArgumentTypeError("it should be above 0 and at most 40")
    return float(text)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scale", type=scale_factor, default=1,
                        help="multiplies the number of bodies (1)")
    parser.add_argument("--seed", type=int, default=1, help="of the jitter and the rocks (1)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    add_options(parser)
    options = parser.parse_args()
    for name, steps in STEPS.items():
        scene = build(name, options.scale, options.seed)
        write(scene, options.folder / f"{name}.yaml")
        print(f"{name}.yaml: {len(scene['bodies'])} bodies, {steps} steps")


if __name__ == "__main__":
    main()
