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

from pieces import Body, Scene, bin_of, drum, hills, pole, ragdoll, rock, shower, slab, wedge

STEPS = {"pyramid": 200, "village": 200, "pile": 300, "spheres": 300,
         "hulls": 300, "net": 200, "terrain": 300, "sleepers": 600,
         "poles": 600, "drum": 300, "ragdolls": 300, "wall": 300,
         "drape": 300, "jellies": 300}


def net(side: int) -> Scene:
    bodies = [{"name": f"n{i}_{k}", "shape": "sphere", "radius": 0.3, "position": [i, 0, k],
               "mask": [], **({"type": "static"} if k == 0 else {})}
              for i in range(side) for k in range(side)]
    joints = [{"type": "ball", "a": f"n{i}_{k}", "b": f"n{i + di}_{k + dk}",
               "anchor": [i + di / 2, 0, k + dk / 2]}
              for i in range(side) for k in range(side) for di, dk in ((1, 0), (0, 1))
              if i + di < side and k + dk < side and (k > 0 or dk)]
    return {"bodies": bodies, "joints": joints}


def poles(rows: int, cells: int, rng: random.Random) -> Scene:
    """Poles of 20 hulls, 40 m tall, that are dropped on hills with a lean, and topple."""
    def spot(i: int, count: int) -> float:
        return round(((i + 0.5) / count - 0.5) * cells * 0.3 + rng.uniform(-1, 1), 4)
    return {"bodies": [hills(cells, cells)] + [
        {**pole(20), "position": [spot(i, 2 * rows), 1.5, spot(k, rows)],
         "rotation": [round(rng.uniform(4, 12), 2), round(rng.uniform(-180, 180), 2), 0]}
        for i in range(2 * rows) for k in range(rows)]}


def turning_drum(side: int, rng: random.Random) -> Scene:
    """Cubes of 40 cm in a drum that turns at 25 degrees a second between two fixed walls."""
    depth, radius = side * 0.6 + 0.4, side * 0.5 + 0.5
    width = 2 * radius + 2
    walls = [slab([width, width, 1], [0, 0, z * (depth + 1) / 2]) for z in (-1, 1)]
    tube = {**drum(radius, depth), "type": "kinematic", "angular_velocity": [0, 0, 0.436]}
    cubes = shower(side, side, lambda: {"shape": "box", "size": [0.4, 0.4, 0.4]}, rng, pitch=0.6,
                   lowest=-0.3 * (side - 1), tilt=0)
    return {"bodies": [*walls, tube, *cubes]}


def ragdolls(side: int, rng: random.Random) -> Scene:
    """Two layers of ragdolls that fall on hills."""
    dolls = [ragdoll(f"d{layer}_{i}_{k}", [(i - side / 2) * 2 + rng.uniform(-0.1, 0.1),
                                           2 + 2.5 * layer, (k - side / 2) * 2 + rng.random()])
             for layer in range(2) for i in range(side) for k in range(side)]
    return {"bodies": [hills(8 * side, 4 * side)] + [b for bodies, _ in dolls for b in bodies],
            "joints": [joint for _, joints in dolls for joint in joints]}


def wall(columns: int, rows: int, rng: random.Random) -> Scene:
    """House bricks in stretcher bond. A ball that rolls up to them hits them after 2 s."""
    length, height, depth = 0.215, 0.065, 0.1025
    bricks = [{"shape": "box", "size": [length, height, depth], "restitution": 0.2,
               "position": [round((i - columns / 2 + row % 2 / 2) * (length + 0.005), 4),
                            round((row + 0.5) * height, 4), 0]}
              for row in range(rows) for i in range(columns)]
    ball = {"shape": "sphere", "radius": 0.3, "restitution": 0.2, "velocity": [0, 0, 6],
            "position": [round(rng.uniform(-0.5, 0.5), 4), 0.3, -12],
            "angular_velocity": [20, 0, 0]}
    return {"bodies": [{**slab([200, 2, 200], [0, -1, 0]), "restitution": 0.2}, ball, *bricks]}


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
        "poles": lambda: poles(side(5), side(316), rng),
        "drum": lambda: turning_drum(max(2, round(20 * scale ** (1 / 3))), rng),
        "ragdolls": lambda: ragdolls(side(10), rng),
        "wall": lambda: wall(side(40), side(25), rng),
        "drape": lambda: drape(side(64)),
        "jellies": lambda: jellies(side(5), rng),
    }
    return {"title": name, "world": {"sleep": name in ("sleepers", "poles")}, **makers[name]()}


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
