"""The bodies and arrangements from which the benchmark scenes are made."""
import math
import random
from collections.abc import Callable
from typing import Any

Vector = list[float]
Body = dict[str, Any]  # a body, joint or scene has the keys that it has in a scene file
Joint = dict[str, Any]
Scene = dict[str, Any]


def quaternion(body: Body) -> Vector:
    """Of a turn about the fixed x, then y, then z axes."""
    halves = [math.radians(angle) / 2 for angle in body.get("rotation", [0, 0, 0])]
    (cx, cy, cz), (sx, sy, sz) = map(math.cos, halves), map(math.sin, halves)
    return [sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz, cx * cy * cz + sx * sy * sz]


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


def prism(corners: list[tuple[float, float]], depth: float) -> Body:
    """A hull with that outline in the xy plane."""
    return {"shape": "hull", "points": [[round(x, 4), round(y, 4), z] for x, y in corners
                                        for z in (-depth / 2, depth / 2)]}


def pole(segments: int) -> Body:
    """A tapering column of six-sided hulls, each 2 m long, that stands on its origin."""
    def ring(level: int) -> list[Vector]:
        radius = 0.8 - 0.6 * level / segments
        return [[round(radius * math.cos(i * math.pi / 3), 4), 2 * level,
                 round(radius * math.sin(i * math.pi / 3), 4)] for i in range(6)]
    return {"shape": "compound", "parts": [{"shape": "hull", "points": ring(i) + ring(i + 1)}
                                           for i in range(segments)]}


def drum(radius: float, depth: float) -> Body:
    """A tube of 36 staves about the z axis, with 4 paddles inside it."""
    def sector(degrees: float, width: float, inner: float, outer: float) -> Body:
        angles = math.radians(degrees), math.radians(degrees + width)
        return prism([(r * math.cos(a), r * math.sin(a)) for r in (inner, outer) for a in angles],
                     depth)
    return {"shape": "compound",
            "parts": [sector(10 * i, 10, radius, radius + 1) for i in range(36)]
            + [sector(90 * i + 43, 4, 0.85 * radius, radius) for i in range(4)]}


def ragdoll(name: str, feet: Vector) -> tuple[list[Body], list[Joint]]:
    """Eleven capsules that stand upright, with the arms held out along x."""
    bodies: list[Body] = []
    joints: list[Joint] = []

    def limb(part: str, parent: str, start: Vector, axis: Vector, size: Vector, swing: int) -> None:
        radius, length = size
        anchor = [round(f + s, 4) for f, s in zip(feet, start)]
        center = [round(a + (length / 2 + radius) * d, 4) for a, d in zip(anchor, axis)]
        bodies.append({"name": f"{name}_{part}", "shape": "capsule", "radius": radius,
                       "length": length, "position": center, "rotation": [0, 0, 90 * axis[0]]})
        if parent:
            joints.append({"type": "cone-twist", "a": f"{name}_{part}", "b": f"{name}_{parent}",
                           "anchor": anchor, "axis": axis, "swing": swing, "limits": [-20, 20]})

    limb("pelvis", "", [0, 0.9, 0], [0, 1, 0], [0.11, 0.04], 0)
    limb("chest", "pelvis", [0, 1.16, 0], [0, 1, 0], [0.13, 0.12], 30)
    limb("head", "chest", [0, 1.54, 0], [0, 1, 0], [0.1, 0.04], 35)
    for x in -1, 1:
        limb(f"arm{x}", "chest", [0.15 * x, 1.42, 0], [x, 0, 0], [0.055, 0.19], 80)
        limb(f"forearm{x}", f"arm{x}", [0.45 * x, 1.42, 0], [x, 0, 0], [0.045, 0.24], 60)
        limb(f"thigh{x}", "pelvis", [0.1 * x, 0.9, 0], [0, -1, 0], [0.075, 0.3], 60)
        limb(f"shin{x}", f"thigh{x}", [0.1 * x, 0.45, 0], [0, -1, 0], [0.06, 0.33], 50)
    return bodies, joints
