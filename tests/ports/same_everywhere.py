"""Run every bundled scene on every platform, and compare the hashes at the end.

The exit status is 1 if any platform's hash differs from the native one.
"""
import argparse
import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from typing import Any

# QEMU emulates each floating-point operation, so ARM takes only scenes up to this many bodies.
MOST_BODIES_ON_ARM = 200


def output_of(*command: str) -> str:
    # Wine's services would inherit a pipe and hold it open for seconds, so this uses a file.
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        if subprocess.run(command, stdout=output, stdin=subprocess.DEVNULL).returncode:
            raise SystemExit(f"This failed: {' '.join(command)}")
        output.seek(0)
        return output.read()


def run(program: str, scene: str, steps: int) -> Any:
    return json.loads(output_of(program, "run", scene, "--steps", str(steps), "--workers", "1",
                                "--json"))


def hashes_of(scene: str, options: argparse.Namespace) -> list[str | None]:
    """Return the native hash, and then each platform's, or None where the scene is left out."""
    native = run(options.native, scene, options.steps)
    too_large = len(native["bodies"]) > MOST_BODIES_ON_ARM
    return [native["hash"], *(None if name == "arm" and too_large else
                              run(program, scene, options.steps)["hash"]
                              for name, program in options.platform)]


def print_row(scene: str, cells: list[str]) -> None:
    print(f"{scene:28}" + "  ".join(f"{cell:16}" for cell in cells).rstrip())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("native", help="the native program")
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help="(all the bundled ones)")
    parser.add_argument("--steps", type=int, default=120, help="for each scene (120)")
    parser.add_argument("--platform", nargs=2, action="append", required=True,
                        metavar=("NAME", "PROGRAM"), help="another build; repeatable")
    options = parser.parse_intermixed_args()
    scenes = options.scenes or [line.split()[0]
                                for line in output_of(options.native, "list").splitlines()]

    print_row("scene", ["native", *(name for name, _ in options.platform)])
    differing = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for scene, row in zip(scenes, pool.map(lambda name: hashes_of(name, options), scenes)):
            print_row(scene, [cell or "(too large)" for cell in row])
            if len(set(row) - {None}) > 1:
                differing.append(scene)
    print(f"These differ: {', '.join(differing)}" if differing else
          f"Each of the {len(scenes)} scenes has one hash after {options.steps} steps.")
    return 1 if differing else 0


if __name__ == "__main__":
    raise SystemExit(main())
