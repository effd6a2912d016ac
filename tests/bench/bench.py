#!/usr/bin/env python3
"""Time Topple and other engines on the same scenes.

Runs are interleaved, so that a change in the machine's load falls on every engine alike. A time is
the median over the runs of the mean step. A ratio is an engine's time over Topple's.
"""
import argparse
import statistics
from pathlib import Path

import engines
import quality
import scenes


def peer(text):
    name, _, path = text.partition("=")
    if not Path(path).is_file():
        raise argparse.ArgumentTypeError(f"'{text}' should be NAME=PATH of a driver that exists")
    return name, Path(path).resolve()


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it should be 1 or more")
    return int(text)


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE",
                        help=f"any of {', '.join(scenes.STEPS)} (all)")
    parser.add_argument("--build", type=Path, default=Path("build"),
                        help="the folder that holds topple (build)")
    parser.add_argument("--peer", type=peer, action="append", default=[], metavar="NAME=PATH",
                        help="a driver built on driver.h; repeatable")
    parser.add_argument("--skip", action="append", default=[], metavar="NAME",
                        help="leave an engine out; repeatable")
    parser.add_argument("--runs", type=positive, default=3, help="of each engine on each scene (3)")
    parser.add_argument("--workers", type=positive, default=1, help="threads for each engine (1)")
    parser.add_argument("--lanes", type=int, choices=[4, 8, 16], help="for Topple (the widest)")
    scenes.add_options(parser)
    options = parser.parse_args()
    for name in set(options.scenes) - set(scenes.STEPS):
        parser.error(f"there is no scene '{name}'")
    return options


def time_scene(name, options):
    """Print a scene's rows, and return each engine's time."""
    scene, steps = scenes.build(name, options.scale, options.seed), scenes.STEPS[name]
    path = options.build / "bench" / f"{name}.yaml"
    scenes.write(scene, path)
    drivers = dict(options.peer)
    runs = {engine: [] for engine in ["topple", *drivers] if engine not in options.skip}
    for _ in range(options.runs):
        for engine, done in runs.items():
            done.append(engines.run_peer(drivers[engine], scene, steps, options.workers)
                        if engine in drivers else
                        engines.run_topple(options.build.resolve() / "topple", path, steps,
                                           options.workers, options.lanes))

    middle = {engine: sorted(done, key=lambda run: run.step_ms)[(len(done) - 1) // 2]
              for engine, done in runs.items()}
    print(f"\n{name}: {len(scene['bodies']):,} bodies, {steps} steps")
    for engine, run in middle.items():
        ratio = f"{run.step_ms / middle['topple'].step_ms:6.2f}x" if "topple" in middle else ""
        print(f"  {engine:8} {run.step_ms:8.2f} ms {ratio} {run.peak_mb:5.0f} MB  ",
              quality.MEASURES[name](scene, run.poses))
    if "topple" in middle:
        stages = middle["topple"].stage_ms.items()
        print("  Topple's stages, ms:", ", ".join(f"{stage} {ms:.2f}" for stage, ms in stages))
    return {engine: run.step_ms for engine, run in middle.items()}


def summarise(times):
    peers = [engine for engine in next(iter(times.values())) if engine != "topple"]
    if not peers:
        return
    ratios = {name: [row[engine] / row["topple"] for engine in peers]
              for name, row in times.items()}
    ratios = {name: [*row, min(row)] for name, row in ratios.items()}
    ratios["geometric mean"] = list(map(statistics.geometric_mean, zip(*ratios.values())))
    print(f"\n{'Times as fast as':16}" + "".join(f"{engine:>9}" for engine in [*peers, "fastest"]))
    for name, row in ratios.items():
        print(f"{name:16}" + "".join(f"{ratio:9.2f}" for ratio in row))


def main():
    options = parse_options()
    print(f"Workers {options.workers}, lanes {options.lanes or 'widest'}, scale {options.scale}, "
          f"seed {options.seed}, runs {options.runs}. Columns: step, ratio, peak memory, quality.")
    times = {name: time_scene(name, options) for name in options.scenes or scenes.STEPS}
    if "topple" not in options.skip:
        summarise(times)


if __name__ == "__main__":
    main()
