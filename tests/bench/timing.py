#!/usr/bin/env python3
"""Measure how the window's two threads keep time, and print each figure beside its target.

It opens real windows, on an Xvfb of its own unless --screen is given. Run it on a quiet machine.
The exit status is 1 if any target is missed.
"""
import argparse
import csv
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import scenes
from pieces import Body, Scene

SMALL = ["--fps", "30", "--size", "640x360"]
SPEED = 2  # m/s, of the body that is tracked
GROUND: Body = {"shape": "plane"}
DRIFTER = {"name": "drifter", "shape": "sphere", "position": [0, 3, 0], "velocity": [SPEED, 0, 0],
           "gravity": [0, 0, 0]}


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    low: float | None = None
    high: float | None = None


@dataclass
class Record:
    report: dict[str, Any]
    frames: list[dict[str, float]]
    step_ms: list[float]  # of each step in order, publishing included; only from a traced run


@dataclass
class Lab:
    topple: Path
    folder: Path
    seconds: float

    def scene(self, name: str, scene: Scene) -> str:
        path = self.folder / f"{name}.yaml"
        scenes.write(scene, path)
        return str(path)

    def record(self, scene: str, *options: str, traced: bool = False, longer: float = 1) -> Record:
        report, frames, trace = (self.folder / name for name in ("report", "frames", "trace"))
        subprocess.run([self.topple, scene, "--seconds", str(self.seconds * longer), *options,
                        "--report", report, "--frames", frames,
                        *(["--trace", str(trace)] if traced else [])],
                       check=True, stdout=subprocess.DEVNULL)
        rows = csv.DictReader(frames.read_text().splitlines())
        events = json.loads(trace.read_text())["traceEvents"] if traced else []
        return Record(json.loads(report.read_text()),
                      [{key: float(cell) for key, cell in row.items()} for row in rows],
                      [event["dur"] / 1000 for event in events if event["name"] == "step"])


def share_of_frames(record: Record, holds: Callable[[dict[str, float]], bool]) -> float:
    """The percentage of frames for which a test holds of each column's change since the last."""
    return 100 * statistics.mean(holds({key: after[key] - before[key] for key in after})
                                 for before, after in pairwise(record.frames))


def heavy_steps(lab: Lab) -> Iterator[Figure]:
    free = lab.record("default", *SMALL).report["fps"]
    loaded = lab.record("default", *SMALL, "--load-ms", "200")
    coupled = lab.record("default", *SMALL, "--load-ms", "200", "--loop", "coupled")
    yield Figure("no load: frame rate", free, "fps")
    yield Figure("200 ms a step: share of that frame rate",
                 100 * loaded.report["fps"] / free, "%", 95)
    yield Figure("200 ms a step: frames in which shown_time advances",
                 share_of_frames(loaded, lambda change: change["shown_time"] > 0), "%", 90)
    yield Figure("200 ms a step, coupled loop: frame rate", coupled.report["fps"], "fps", high=5)


def even_motion(lab: Lab) -> Iterator[Figure]:
    def is_even(change: dict[str, float]) -> bool:
        return abs(change["x"] / (SPEED * change["wall"]) - 1) <= 0.1

    scene = lab.scene("drift", {"bodies": [GROUND, DRIFTER]})
    for load in ("0", "8"):
        record = lab.record(scene, *SMALL, "--load-ms", load, "--track", "drifter")
        yield Figure(f"{load} ms of load: physics rate", record.report["step_hz"], "Hz", 59.4, 60.6)
        yield Figure(f"{load} ms of load: frames that move a body by speed x time, within 10%",
                     share_of_frames(record, is_even), "%", 95)


def drawing(lab: Lab) -> Iterator[Figure]:
    full = ["--fps", "0", "--size", "1280x720"]
    yield Figure("default scene at 1280x720", lab.record("default", *full).report["fps"], "fps", 30)
    pile = lab.scene("pile", scenes.build("pile"))
    yield Figure("pile, paused, at 1280x720", lab.record(pile, *full, "--paused").report["fps"],
                 "fps", 10)


def sleepers(lab: Lab) -> Iterator[Figure]:
    field = {"shape": "box", "position": [0, 0.5, 5],
             "repeat": {"count": [400, 1, 250], "step": [2, 0, 2]}}
    means = []
    for copies in (0, 1):
        # The camera looks away from them, so that drawing them does not crowd the caches.
        scene = lab.scene("sleepers", {"world": {"sleep_time": 0.05},
                                       "camera": {"position": [0, 5, -5], "target": [0, 3, -20]},
                                       "bodies": [GROUND, DRIFTER, *[field] * copies]})
        record = lab.record(scene, "--fps", "10", "--size", "640x360", traced=True, longer=2)
        if record.report["awake"] != 1:
            raise SystemExit("The bodies did not fall asleep in time: give more --seconds.")
        means.append(statistics.mean(record.step_ms[len(record.step_ms) // 2:]))
    yield Figure("100,000 sleepers add to a step, publishing included", means[1] - means[0], "ms",
                 high=0.1)


def idling(lab: Lab) -> Iterator[Figure]:
    def cpu_seconds(pid: int) -> float:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    with subprocess.Popen([lab.topple, "default", "--paused"]) as window:
        time.sleep(3)
        before = cpu_seconds(window.pid)
        time.sleep(lab.seconds)
        used = cpu_seconds(window.pid) - before
        if window.poll() is not None:
            raise SystemExit("The paused window closed by itself.")
        window.terminate()
    yield Figure("a paused, untouched window", 100 * used / lab.seconds, "% of a core", high=5)


def render_thread(lab: Lab) -> Iterator[Figure]:
    reports = []
    for side in (10, 100):
        swarm = {"shape": "box", "velocity": [0, 0.2, 0], "angular_velocity": [1, 2, 0],
                 "repeat": {"count": [side, 1, side], "step": [3, 0, 3]}}
        scene = lab.scene("swarm", {"world": {"gravity": [0, 0, 0]}, "bodies": [swarm]})
        reports.append(lab.record(scene, *SMALL).report)
    few, many = reports
    yield Figure("10,000 moving bodies: median time to copy, blend, cull and fill",
                 many["prepare_ms"]["p50"], "ms", high=1)
    yield Figure("10,000 moving bodies: the mean, with any waits for a core",
                 many["prepare_ms"]["mean"], "ms")
    yield Figure("draw calls for 10,000 bodies", many["draw_calls"], "", high=few["draw_calls"])


def crowding(lab: Lab) -> Iterator[Figure]:
    pile = lab.scene("pile", scenes.build("pile", 0.5))
    cores = len(os.sched_getaffinity(0))
    runs = {workers: lab.record(pile, "--fps", "0", "--size", "1280x720", "--workers", str(workers),
                                traced=True).step_ms
            for workers in (1, min(cores, 64), min(2 * cores, 64))}
    same = min(map(len, runs.values()))  # the pile gets heavier, so compare the same steps
    for workers, step_ms in list(runs.items())[1:]:
        yield Figure(f"{workers} workers and a renderer on {cores} cores: mean step over one's",
                     sum(step_ms[:same]) / sum(runs[1][:same]), "x", high=1.3)


TRIALS = {trial.__name__: trial for trial in
          (heavy_steps, even_motion, drawing, sleepers, idling, render_thread, crowding)}


def print_figure(figure: Figure) -> bool:
    low, high = figure.low, figure.high
    holds = (low is None or figure.value >= low) and (high is None or figure.value <= high)
    target = (f"{low:g} to {high:g}" if low is not None and high is not None else
              f"at least {low:g}" if low is not None else
              f"at most {high:g}" if high is not None else "")
    verdict = "" if not target else "ok" if holds else "MISSED"
    print(f"{figure.what:68} {figure.value:8.3f} {figure.unit:11} {target:13} {verdict}",
          flush=True)
    return holds


@contextmanager
def virtual_screen() -> Iterator[None]:
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"],
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
            os.environ.pop("WAYLAND_DISPLAY", None)
            yield
        finally:
            server.terminate()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL",
                        help=f"any of {', '.join(TRIALS)} (all)")
    parser.add_argument("--build", type=Path, default=Path("build"),
                        help="the folder that holds topple (build)")
    parser.add_argument("--seconds", type=float, default=5, help="for each window (5)")
    parser.add_argument("--screen", action="store_true", help="use the real screen and its GPU")
    options = parser.parse_args()
    for name in set(options.trials) - set(TRIALS):
        parser.error(f"there is no trial '{name}'")

    screen = nullcontext() if options.screen else virtual_screen()
    with tempfile.TemporaryDirectory() as folder, screen:
        os.environ["XDG_STATE_HOME"] = folder  # no autosaved work is offered or touched
        lab = Lab(options.build.resolve() / "topple", Path(folder), options.seconds)
        held = [print_figure(figure) for name in options.trials or TRIALS
                for figure in TRIALS[name](lab)]
    return 0 if all(held) else 1


if __name__ == "__main__":
    raise SystemExit(main())
