"""Runs one scene on one engine: Topple itself, or another behind a driver built on driver.h."""
import csv
import json
import math
import statistics
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pieces import Body, Scene, quaternion
from quality import Pose


class Usage(NamedTuple):
    """Of the whole process, loading included."""
    peak_mb: float
    core_share: float  # processor time over elapsed time


@dataclass
class Run:
    step_ms: float
    usage: Usage
    poses: list[Pose]  # of each body after the last step
    each_step_ms: list[float]  # empty for another build of Topple, which may not report them
    stage_ms: dict[str, float] = field(default_factory=dict)
    state_hash: str = ""
    soft: list[Body] = field(default_factory=list)  # as --json gives them


@dataclass(frozen=True)
class Engine:
    name: str
    program: Path
    is_topple: bool
    workers: int
    lanes: int | None = None

    def __str__(self) -> str:
        return (self.name + (f", {self.lanes} lanes" if self.lanes else "")
                + (f", {self.workers} workers" if self.workers > 1 else ""))


def measure(command: list[object], text: str = "") -> tuple[str, Usage]:
    """Return what a command prints, and what it used.

    GNU time starts it, since a child of this process would count this one's memory as its own.
    """
    done = subprocess.run(["time", "-f", "\n%M %e %U %S", *map(str, command)], input=text,
                          text=True, capture_output=True)
    *messages, figures = done.stderr.splitlines()
    if done.returncode:
        raise SystemExit("\n".join([f"{command[0]} failed:", *messages]))
    kilobytes, elapsed, user, system = map(float, figures.split())
    return done.stdout, Usage(kilobytes / 1024, (user + system) / elapsed if elapsed > 0.2 else 1)


def run_topple(engine: Engine, path: Path, steps: int) -> Run:
    timings = path.with_suffix(".csv") if engine.name == "topple" else None
    text, usage = measure([engine.program, "run", path, "--steps", steps, "--json", "--workers",
                           engine.workers, *(["--lanes", engine.lanes] if engine.lanes else []),
                           *(["--timings", timings] if timings else [])])
    result = json.loads(text)
    rows = csv.DictReader(timings.read_text().splitlines() if timings else [])
    poses = [(body["position"], body["quaternion"]) for body in result["bodies"]]
    return Run(result["step_ms"]["mean"], usage, poses, [float(row["step_ms"]) for row in rows],
               result["stage_ms"], result["hash"],
               [body for body in result["bodies"] if "soft" in body])


def run_peer(engine: Engine, scene: Scene, steps: int) -> Run:
    text, usage = measure([engine.program, steps, 0], flatten(scene, engine.workers))
    lines = [line.split() for line in text.splitlines()]
    times = [float(words[1]) for words in lines if words[0] == "T"]
    states = [list(map(float, words[4:])) for words in lines if words[0] == "S"]
    return Run(statistics.mean(times), usage, [(state[:3], state[3:7]) for state in states],
               times)


def flatten(scene: Scene, workers: int) -> str:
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
        mass, friction, collides = 1000 * volume, 0.6, body.get("mask") != []
        words += [body.get("type", "dynamic"), body["shape"], *size, *body.get("position", still),
                  *quaternion(body), *body.get("velocity", still),
                  *body.get("angular_velocity", still), mass, friction, body.get("restitution", 0),
                  int(collides), len(points), *points, len(corners), *corners,
                  len(body.get("parts", []))]
        for part in body.get("parts", []):
            words += [3 * len(part["points"]), *(c for point in part["points"] for c in point)]
    for joint in joints:
        words += [joint["type"], index[joint["a"]], index[joint["b"]], *joint["anchor"],
                  *joint.get("axis", [0, 0, 1]), math.radians(joint.get("swing", 0)),
                  math.radians(joint.get("limits", [0, 0])[1])]
    return " ".join(map(str, words))
