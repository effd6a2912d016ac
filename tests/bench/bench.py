#!/usr/bin/env python3
"""Time Topple and other engines on the same scenes.

Runs are interleaved, so that a change in the machine's load falls on every engine alike. A time is
the median over the runs of the mean step. A ratio is a time over that of the first row.
The worst step is the one that takes longest beside the median of the 30 steps around it.
"""
import argparse
import math
import statistics
from dataclasses import replace
from pathlib import Path

import quality
import scenes
from engines import Engine, Run, run_peer, run_topple
from pieces import Scene

Times = dict[str, dict[Engine, float]]  # ms a step, by scene and engine


def named_program(text: str) -> tuple[str, Path]:
    name, _, path = text.partition("=")
    if not Path(path).is_file():
        raise argparse.ArgumentTypeError(f"'{text}' should be NAME=PATH of a program that exists")
    return name, Path(path).resolve()


def scene_and_program(text: str) -> tuple[str, str, Path]:
    scene, _, program = text.partition(":")
    if scene not in scenes.STEPS:
        raise argparse.ArgumentTypeError(f"'{text}' should begin with a scene's name and a colon")
    return scene, *named_program(program)


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it should be 1 or more")
    return int(text)


def counts(text: str) -> list[int]:
    return list(dict.fromkeys(map(count, text.split(","))))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE",
                        help=f"any of {', '.join(scenes.STEPS)} (all)")
    parser.add_argument("--build", type=Path, default=Path("build"),
                        help="the folder that holds topple (build)")
    parser.add_argument("--peer", type=named_program, action="append", default=[],
                        metavar="NAME=PATH", help="a driver built on driver.h; repeatable")
    parser.add_argument("--retime", type=scene_and_program, action="append", default=[],
                        metavar="SCENE:NAME=PATH", help="a peer's driver at the settings that get "
                        "this scene right. Both are shown, and this one is counted; repeatable")
    parser.add_argument("--topple", type=named_program, action="append", default=[],
                        metavar="NAME=PATH", help="another build of Topple; repeatable")
    parser.add_argument("--skip", action="append", default=[], metavar="NAME",
                        help="leave an engine out; repeatable")
    parser.add_argument("--runs", type=count, default=3, help="of each engine on each scene (3)")
    parser.add_argument("--best", action="store_true",
                        help="take each engine's fastest run, as suits a shared machine")
    parser.add_argument("--workers", type=counts, default=[1], metavar="N,...",
                        help="threads for each engine; Bullet always uses one (1)")
    parser.add_argument("--lanes", type=counts, default=[None], metavar="N,...",
                        help="4, 8 or 16, for Topple (the widest)")
    scenes.add_options(parser)
    options = parser.parse_args()
    for name in set(options.scenes) - set(scenes.STEPS):
        parser.error(f"there is no scene '{name}'")
    names = {"topple", *dict(options.topple), *dict(options.peer)}
    for name in set(options.skip) - names:
        parser.error(f"there is no engine '{name}' to skip")
    for name in {name for _, name, _ in options.retime} - set(dict(options.peer)):
        parser.error(f"there is no peer '{name}' to retime")
    if names <= set(options.skip):
        parser.error("every engine is skipped")
    return options


def line_up(options: argparse.Namespace) -> list[Engine]:
    builds = [("topple", options.build.resolve() / "topple"), *options.topple]
    engines = []
    for workers in options.workers:
        engines += [Engine(name, path, True, workers, lanes)
                    for name, path in builds for lanes in options.lanes]
        engines += [Engine(name, path, False, workers) for name, path in options.peer]
    return [engine for engine in engines if engine.name not in options.skip]


def worst_step(runs: list[Run]) -> float:
    """Leaves out the first step. Each step has its least time in any run, because a delay that
    does not recur is the operating system's."""
    times = [min(each) for each in zip(*(run.each_step_ms for run in runs))]
    return max((times[i] / statistics.median(times[max(0, i - 15):i] + times[i + 1:i + 16])
                for i in range(1, len(times))), default=math.nan)


def print_rows(name: str, scene: Scene, runs: dict[Engine, Run],
               worst: dict[Engine, float]) -> None:
    first = next(iter(runs.values()))
    bodies = sum(body["nodes"] for body in first.soft) or len(scene["bodies"])
    noun, nouns = ("node", "nodes") if first.soft else ("body", "bodies")
    width = max(len(str(engine)) for engine in runs)
    print(f"\n{name}: {bodies:,} {nouns}, {scenes.STEPS[name]} steps")
    for engine, run in runs.items():
        peak, share = run.usage
        print(f"  {engine!s:{width}} {run.step_ms:8.2f} ms {run.step_ms / first.step_ms:6.2f}x "
              f"{worst[engine]:5.1f}x {peak:5.0f} MB {1024 * peak / bodies:5.1f} KB/{noun}  "
              + (quality.softness(run.soft) if run.soft else
                 quality.MEASURES[name](scene, run.poses))
              + (f"  [busy machine: had {share:.0%} of a core]" if share < 0.9 else ""))
        if run.stage_ms:
            print("    stages, ms:", ", ".join(f"{s} {ms:.2f}" for s, ms in run.stage_ms.items()))


def time_scene(name: str, options: argparse.Namespace) -> dict[Engine, float]:
    scene, steps = scenes.build(name, options.scale, options.seed), scenes.STEPS[name]
    path = options.build / "bench" / f"{name}.yaml"
    scenes.write(scene, path)
    # The drivers of other engines know only rigid bodies.
    runs: dict[Engine, list[Run]] = {engine: [] for engine in line_up(options)
                                     if engine.is_topple or "soft" not in scene}
    if not runs:
        return {}
    retimed = {engine: replace(engine, name=f"{peer}, retimed", program=program)
               for where, peer, program in options.retime if where == name
               for engine in runs if engine.name == peer}
    runs |= {engine: [] for engine in retimed.values()}
    for _ in range(options.runs):
        for engine, done in runs.items():
            done.append(run_topple(engine, path, steps) if engine.is_topple else
                        run_peer(engine, scene, steps))

    rank = 0 if options.best else (options.runs - 1) // 2
    chosen = {engine: sorted(done, key=lambda run: run.step_ms)[rank]
              for engine, done in runs.items()}
    print_rows(name, scene, chosen, {engine: worst_step(done) for engine, done in runs.items()})
    if len({run.state_hash for engine in runs if engine.name == "topple"
            for run in runs[engine]}) > 1:
        raise SystemExit(f"Topple's runs of {name} ended with different hashes.")
    return {engine: chosen[retimed.get(engine, engine)].step_ms for engine in chosen
            if engine not in retimed.values()}


def summarise(topple: Engine, engines: list[Engine], times: Times) -> None:
    """Compare one way of running Topple with the others on as many workers, and the first row."""
    others = [e for e in engines if e.name != "topple" and e.workers == topple.workers]
    peers = [e for e in others if not e.is_topple]
    columns = {str(e): [e] for e in others}
    if len(peers) > 1:
        columns["fastest peer"] = peers
    if topple != engines[0]:
        columns[str(engines[0])] = [engines[0]]
    # A scene is compared only if every engine has run it.
    times = {name: row for name, row in times.items() if len(row) == len(engines)}
    if not columns or not times:
        return
    ratios = {name: [min(row[e] for e in rivals) / row[topple] for rivals in columns.values()]
              for name, row in times.items()}
    ratios["geometric mean"] = list(map(statistics.geometric_mean, zip(*ratios.values())))
    print(f"\n{topple}: times as fast as\n{'':16}" + "".join(f"   {title}" for title in columns))
    for name, row in ratios.items():
        print(f"  {name:14}" + "".join(f"{x:{len(head) + 3}.2f}" for x, head in zip(row, columns)))


def main() -> None:
    options = parse_options()
    print(f"Scale {options.scale}, seed {options.seed}, "
          f"{'best' if options.best else 'median'} of {options.runs}. "
          "Columns: mean step, ratio, worst step, the process's peak memory, quality.")
    times = {name: time_scene(name, options) for name in options.scenes or scenes.STEPS}
    engines = line_up(options)
    for engine in engines:
        if engine.name == "topple":
            summarise(engine, engines, times)


if __name__ == "__main__":
    main()
