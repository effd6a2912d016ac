"""Runs one scene on one engine: Topple itself, or another behind a driver built on driver.h."""
import json
import math
import statistics
import subprocess
from dataclasses import dataclass, field


@dataclass
class Run:
    step_ms: float
    peak_mb: float
    poses: list  # (position, quaternion) of each body after the last step
    stage_ms: dict = field(default_factory=dict)


def measure(command, text=""):
    """Return what a command prints and its peak memory in MB.

    GNU time starts it, since a child of this process would count this one's memory as its own.
    """
    done = subprocess.run(["time", "-f", "%M", *map(str, command)], input=text, text=True,
                          capture_output=True)
    *messages, kilobytes = done.stderr.splitlines()
    if done.returncode:
        raise SystemExit("\n".join([f"{command[0]} failed:", *messages]))
    return done.stdout, int(kilobytes) / 1024


def run_topple(program, path, steps, workers, lanes):
    text, peak = measure([program, "run", path, "--steps", steps, "--json", "--workers", workers,
                          *(["--lanes", lanes] if lanes else [])])
    result = json.loads(text)
    poses = [(body["position"], body["quaternion"]) for body in result["bodies"]]
    return Run(result["step_ms"]["mean"], peak, poses, result["stage_ms"])


def run_peer(driver, scene, steps, workers):
    text, peak = measure([driver, steps, 0], flatten(scene, workers))
    lines = [line.split() for line in text.splitlines()]
    times = [float(words[1]) for words in lines if words[0] == "T"]
    states = [list(map(float, words[4:])) for words in lines if words[0] == "S"]
    return Run(statistics.mean(times), peak, [(state[:3], state[3:7]) for state in states])


def quaternion(body):
    """Of a turn about the fixed x, then y, then z axes."""
    halves = [math.radians(angle) / 2 for angle in body.get("rotation", [0, 0, 0])]
    (cx, cy, cz), (sx, sy, sz) = map(math.cos, halves), map(math.sin, halves)
    return [sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz, cx * cy * cz + sx * sy * sz]


def flatten(scene, workers):
    """The words that driver.h reads, for the keys that the benchmark scenes use."""
    bodies, joints = scene["bodies"], scene.get("joints", [])
    index = {body.get("name"): i for i, body in enumerate(bodies)}
    still, fast = [0, 0, 0], 0
    words = [0, -9.81, 0, int(scene["world"]["sleep"]), workers, fast, len(bodies), len(joints)]
    for body in bodies:
        radius, length = body.get("radius", 0.5), body.get("length", 0)
        size = body.get("size", [radius, length, 0])
        round_volume = math.pi * radius**2 * (4 * radius / 3 + length)
        volume = {"box": math.prod(size), "hull": 0.5}.get(body["shape"], round_volume)
        points = [c for point in body.get("points", body.get("vertices", [])) for c in point]
        corners = [i for triangle in body.get("triangles", []) for i in triangle]
        mass, friction, restitution, collides = 1000 * volume, 0.6, 0, body.get("mask") != []
        words += [body.get("type", "dynamic"), body["shape"], *size, *body.get("position", still),
                  *quaternion(body), *still, *still, mass, friction, restitution, int(collides),
                  len(points), *points, len(corners), *corners]
    for joint in joints:
        words += [joint["type"], index[joint["a"]], index[joint["b"]], *joint["anchor"], 0, 0, 1]
    return " ".join(map(str, words))
