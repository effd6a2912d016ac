"""The command line, from the outside. test_command_line.sh runs this and names the program."""
import csv
import io
import json
import os
import pty
import signal
import struct
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

TOPPLE = str(Path(sys.argv[1]).resolve())
DROP = """\
bodies:
  - {shape: plane}
  - {name: ball, shape: sphere, position: [0.1, 50, 0], velocity: [1, 0, 0]}
expect:
  - {body: ball, at: 1, vy: -9.81, within: 0.01}
"""


def topple(*arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([TOPPLE, *arguments], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == status, (arguments, done.returncode, done.stderr)
    return done


def result(*arguments: str) -> Any:
    return json.loads(topple("run", *arguments, "--json").stdout)


def scene(text: str, name: str = "scene.yaml") -> str:
    Path(name).write_text(text, encoding="utf-8")
    return name


def table(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text)))


def as_float(number: float) -> bytes:
    return struct.pack("f", number)


def picture(*arguments: str) -> bytes:
    topple("render", *arguments, "--size", "96x64", "-o", "picture.png")
    return Path("picture.png").read_bytes()


def decoded(path: str) -> list[bytes]:
    """Returns the frames of a picture or a film of 96 x 64 pixels, as ffmpeg reads them."""
    command = ["ffmpeg", "-v", "error", "-i", f"file:{path}", "-vsync", "0", "-pix_fmt", "rgb24",
               "-f", "rawvideo", "-"]
    data = subprocess.run(command, capture_output=True, check=True).stdout
    return [data[start:start + 96 * 64 * 3] for start in range(0, len(data), 96 * 64 * 3)]


def red_columns(frame: bytes) -> set[int]:
    return {i // 3 % 96 for i in range(0, len(frame), 3) if frame[i] > frame[i + 2] + 60}


FLIGHT = """world: {gravity: [0, 0, 0]}
camera: {position: [0, 0, 10], target: [0, 0, 0]}
bodies: [{shape: sphere, position: [-3, 0, 0], velocity: [15, 0, 0], color: red}]
"""


def test_a_film_has_its_frames_in_order_whatever_its_name() -> None:
    for name, count in ("-a:$(b) 'c'.gif", 10), ("film.MP4", 12):
        topple("render", scene(FLIGHT), "--size", "96x64", "--seconds", "0.4", f"--output={name}")
        places = [min(red_columns(frame)) for frame in decoded(name)]
        assert len(places) == count and places == sorted(set(places)), places
    assert "no/a.gif" in topple("render", scene(FLIGHT), "--size", "96x64", "--seconds", "0.1",
                                "-o", "no/a.gif", status=2).stderr


def test_a_strobe_picture_shows_the_body_at_every_kth_step() -> None:
    picture(scene(FLIGHT), "--steps", "24", "--strobe", "8")
    columns = red_columns(decoded("picture.png")[0])
    assert sum(column - 1 not in columns for column in columns) == 4


def test_render_writes_a_png_with_the_overlays_asked_for() -> None:
    plain = picture(scene(DROP), "--steps", "20")
    assert plain[1:4] == b"PNG" and struct.unpack(">II", plain[16:24]) == (96, 64)
    shown = picture(scene(DROP), "--steps", "20", "--show", "aabbs,trails")
    assert shown != plain
    assert picture(scene(DROP + "view: {overlays: [trails, aabbs]}"), "--steps", "20") == shown
    assert "no/a.png" in topple("render", "stack", "-o", "no/a.png", status=2).stderr


def test_json_has_every_field() -> None:
    run = result(scene(DROP), "--steps", "120")
    assert (run["steps"], run["time"], len(run["hash"])) == (120, 2, 16)
    assert 0 < run["step_ms"]["p50"] <= run["step_ms"]["p99"] <= run["step_ms"]["max"]
    assert 0 < sum(run["stage_ms"].values()) <= run["step_ms"]["mean"]
    ground, ball = run["bodies"]
    assert (ground["name"], ball["name"], ball["asleep"]) == ("#0", "ball", False)
    assert abs(ball["velocity"][1] + 2 * 9.81) < 1e-3
    assert ball["quaternion"] == [0, 0, 0, 1] and ball["angular_velocity"] == [0, 0, 0]
    speed_squared = sum(v * v for v in ball["velocity"])
    ratio = run["energy"]["kinetic"] / run["energy"]["potential"]
    assert abs(ratio - speed_squared / (2 * 9.81 * ball["position"][1])) < 1e-4


def test_numbers_keep_every_bit() -> None:
    awkward = [1 / 3, 16777.217, -1.1754944e-38]
    text = json.dumps({"bodies": [{"shape": "box", "velocity": awkward}]})
    velocity = result(scene(text), "--steps", "0")["bodies"][0]["velocity"]
    assert list(map(as_float, velocity)) == list(map(as_float, awkward))


def test_csv_has_a_row_for_each_moving_body_and_chosen_step() -> None:
    run = result(scene(DROP), "--steps", "30", "--csv", "out.csv", "--every", "10")
    text = Path("out.csv").read_text(encoding="utf-8")
    assert text.startswith("step,time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n0,0,ball,0.1,50,")
    rows = table(text)
    assert [row["step"] for row in rows] == ["0", "10", "20", "30"]
    assert [float(rows[-1][axis]) for axis in "xyz"] == run["bodies"][1]["position"]
    assert topple("run", scene(DROP), "--steps=30", "--csv", "-", "--every=10").stdout == text


def test_timings_have_a_row_for_each_step_and_its_stages_add_up() -> None:
    rows = table(topple("run", "pyramid", "--steps", "5", "--timings", "-").stdout)
    assert [row["step"] for row in rows] == ["1", "2", "3", "4", "5"]
    for row in rows:
        stages = [float(row[key]) for key in row if key.endswith("_ms") and key != "step_ms"]
        assert 0 < sum(stages) <= float(row["step_ms"]) + 0.001
        assert int(row["contacts"]) > 0 and int(row["substeps"]) > 1


def test_a_soft_body_has_a_row_for_each_node_and_one_for_its_centre_of_mass() -> None:
    path = scene("soft: [{name: 'a,b', type: cable, to: [2, 0, 0], segments: 4, mass: 8}]")
    run = result(path, "--steps", "60", "--every", "30", "--csv", "c.csv", "--nodes", "n.csv")
    text = Path("n.csv").read_text(encoding="utf-8")
    assert text.startswith('step,time,body,node,mass,x,y,z,vx,vy,vz\n0,0,"a,b",0,1,0,0,0,0,0,0\n')
    rows = table(text)
    assert [(int(row["step"]), int(row["node"])) for row in rows] == [
        (step, node) for step in (0, 30, 60) for node in range(5)]
    assert [float(row["mass"]) for row in rows[-5:]] == [1, 2, 2, 2, 1]
    centre = table(Path("c.csv").read_text(encoding="utf-8"))[-1]
    assert [float(centre[axis]) for axis in "xyz"] == run["bodies"][0]["position"]
    assert abs(float(centre["x"]) - 1) < 1e-4 and abs(float(centre["y"]) + 9.81 / 2) < 0.01
    assert topple("run", path, "--steps=60", "--nodes", "-", "--every=30").stdout == text


def test_names_stay_text() -> None:
    names = ['a "b", c', "=1+1", "@x", "-2", "%s%n##", "\x1b[2J\nnext", "箱🎳"]
    bodies = [{"name": name, "shape": "box", "mask": []} for name in names]
    expect = [{"body": names[5], "at": 0, "x": 0}]
    path = scene(json.dumps({"title": names[5], "bodies": bodies, "expect": expect}))
    run = result(path, "--steps", "0", "--csv", "out.csv")
    assert [body["name"] for body in run["bodies"]] == names
    cells = [row["body"] for row in table(Path("out.csv").read_text(encoding="utf-8"))]
    assert cells == [names[0], "'=1+1", "'@x", "-2", names[4], "\\x1b[2J\\x0anext", names[6]]
    assert "\x1b" not in topple("run", path).stdout + topple("check", path).stdout


def test_a_body_that_leaves_the_world_is_still_listed() -> None:
    path = scene("bodies: [{name: a, shape: box, position: [0, -99999, 0]}]")
    done = topple("run", path, "--json", "--save", "after.yaml")
    assert json.loads(done.stdout)["bodies"][0]["retired"] and "warning: a:" in done.stderr
    assert result("after.yaml")["bodies"] == []


def test_sweep_prints_a_row_for_each_value() -> None:
    rows = table(topple("run", scene(DROP), "--sweep", "gravity=[0,-1,0],[0,-2,0]").stdout)
    assert list(rows[0])[:5] == ["gravity", "bodies", "awake", "step_ms", "energy"]
    assert [round(float(row["vy of ball at 1 s"]), 3) for row in rows] == [-1, -2]
    rows = table(topple("run", "stack", "--steps=1", "--sweep", "crate.repeat.count.y=1,5").stdout)
    assert [row["bodies"] for row in rows] == ["3", "7"]


def test_sweep_runs_until_expectations_are_due_unless_told() -> None:
    sweep = ["run", scene(DROP), "--sweep", "rate=1000"]
    assert table(topple(*sweep).stdout)[0]["vy of ball at 1 s"] != ""
    assert table(topple(*sweep, "--steps", "600").stdout)[0]["vy of ball at 1 s"] == ""


def test_a_bad_sweep_is_blamed_on_sweep_before_any_run() -> None:
    for command in [["run"], ["open", "--seconds", "1"]]:
        for sweep, bad in [("rate=60,fast", "rate=fast"), ("rat=60", "rat=60"),
                           ("ball.mass=1,2,-3", "ball.mass=-3")]:
            done = topple(*command, scene(DROP), "--sweep", sweep, status=2)
            assert done.stderr.startswith(f"--sweep {bad}: "), done.stderr
            assert "--set" not in done.stderr and done.stdout == "", (done.stderr, done.stdout)


def test_a_good_sweep_is_not_blamed_for_a_bad_set_or_a_bad_file() -> None:
    done = topple("run", scene(DROP), "--set", "rate=slow", "--sweep", "ball.mass=1", status=2)
    assert done.stderr.startswith("--set rate=slow: ") and "--sweep" not in done.stderr
    done = topple("run", scene(DROP + "bodys: []"), "--sweep", "rate=60", status=2)
    assert done.stderr.startswith("scene.yaml:") and "--sweep" not in done.stderr


def test_ctrl_c_leaves_whole_steps_in_the_csv_and_says_so() -> None:
    bodies = sum("crate" in body["name"] for body in result("stack", "--steps", "0")["bodies"])
    for path in ["rows.csv", "-"]:
        command = [TOPPLE, "run", "stack", "--steps", "2e9", "--every", "3", "--csv", path]
        written = Path("stdout.csv" if path == "-" else path)
        with open("stdout.csv", "wb") as out, subprocess.Popen(
                [*command, "--save", "end.yaml"], stdout=out, stderr=subprocess.PIPE) as run:
            while run.poll() is None and not (written.exists() and written.stat().st_size):
                time.sleep(0.01)
            run.send_signal(signal.SIGINT)
            said = run.communicate()[1].decode()
        text = written.read_text(encoding="utf-8")
        rows = table(text)
        last = int(rows[-1]["step"])
        assert text.endswith("\n") and sum("crate" in row["body"] for row in rows) == (
            bodies * (last // 3 + 1))
        assert len(rows) % (last // 3 + 1) == 0 and rows[-1]["wz"]
        assert f"every row up to step {last}; nothing was saved" in said, said
        assert run.returncode == 130 and not Path("end.yaml").exists()


def test_a_key_that_the_solver_does_not_use_gets_one_warning() -> None:
    for line, warnings in {
        "--sweep integrator=explicit,rk4": 1, "--set world.Iterations=3": 1,
        "--set solver=pgs --set substeps=2": 1, "--set solver=pgs --sweep iterations=1,2": 0,
        "--set substeps=2": 0, "--set iterations=3 --sweep solver=soft-step,pgs": 0,
    }.items():
        done = topple("run", scene(DROP), "--steps=1", *line.split())
        assert done.stderr.count("warning") == warnings, (line, done.stderr)


def test_workers_and_lanes_do_not_change_the_hash() -> None:
    choices = [("1", "4"), ("2", "8"), ("3", "16")]
    runs = [result("chain", "--steps", "120", "--workers", w, "--lanes", n) for w, n in choices]
    assert len({run["hash"] for run in runs}) == 1
    assert result("chain", "--steps", "121")["hash"] != runs[0]["hash"]


def test_a_budget_says_when_it_changes_the_result() -> None:
    free = topple("run", "arch", "--steps", "5")
    ample = topple("run", "arch", "--steps", "5", "--budget", "1000000")
    tight = topple("run", "arch", "--steps", "5", "--budget", "1")
    hashes = [done.stdout.split("hash")[1] for done in (free, ample, tight)]
    assert hashes[0] == hashes[1] != hashes[2]
    assert ample.stderr == "" and tight.stderr.count("--budget does not allow") == 1


def test_check_tells_a_miss_from_a_bad_file() -> None:
    good, bad = scene(DROP), scene("bodies: [{shape: blob}]", "bad.yaml")
    assert "measured -9.81" in topple("check", good).stdout
    assert "MISS" in topple("check", good, "--set", "gravity.y=-1", status=1).stdout
    assert "MISS" in topple("check", "stack", "--set", "crate.repeat.count.y=2", status=1).stdout
    done = topple("check", bad, good, status=2)
    assert done.stderr.startswith("bad.yaml:1:18: ") and "measured" in done.stdout
    assert done.stdout.endswith("1 of 1 expectations hold\n1 scene has errors\n")


def test_check_tries_the_overrides_in_a_file() -> None:
    entry = "  - {body: ball, at: 1, vy: -1, set: [%s]}\n"
    assert "2 of 2" in topple("check", scene(DROP + entry % "gravity.y=-1")).stdout
    assert "scene.yaml:6:5" in topple("check", scene(DROP + entry % "gravty=1"), status=2).stderr
    lesson = "lesson: {steps: [{set: [bal.mass=1]}]}"
    assert "mean 'ball'" in topple("check", scene(DROP + lesson), status=2).stderr


def test_check_warns_of_overlaps_but_passes() -> None:
    done = topple("check", scene("bodies:\n- {shape: plane}\n- {shape: box}"))
    assert done.stderr.startswith("scene.yaml:3:3: warning: '#1' starts 0.5 m inside '#0'")


def test_bad_usage_says_what_would_be_right() -> None:
    for line, words in {
        "run": "needs a scene", "run stak": "did you mean 'stack'", "rnu stack": "mean 'run'",
        "run stack.yaml": "mean 'stack'", "run 01-bounce": "mean 'lessons/01-bounce'",
        "run stack pyramid": "one scene", "list stack": "takes no scene", "run .": "directory",
        "run stack --stpes 1": "did you mean --steps", "run stack -q": "unknown option -q",
        "run stack --steps": "needs a value", "run stack --steps -1": "whole number",
        "run stack --steps 1.5": "whole number", "run stack --json=1": "takes no value",
        "run stack --lanes 5": "4, 8 or 16", "run stack --workers 0": "from 1 to",
        "run stack --fps 30": "option of `topple SCENE`", "stack --json": "`topple run`",
        "run stack --set mass": "KEY=VALUE", "run stack --sweep rate": "KEY=V1,V2",
        "run stack --sweep rate=1 --json": "own table", "stack --sweep rate=1": "--seconds",
        "render stack": "-o F.png", "render stack -o a.png --size 5": "WIDTHxHEIGHT",
        "render stack -o a.png --show aabs": "mean 'aabbs'", "stack --loop x": "use threaded",
        "render stack -o a.jpg": "end in .png", "run stack --save a.json": "writes YAML",
        "run stack --csv a --save a": "both write", "run stack --csv - --json": "both write",
        "run stack --csv no/out.csv": "cannot write", "run stack --csv /dev/full": "No space",
    }.items():
        done = topple(*line.split(), status=2)
        assert words in done.stderr and done.stdout == "", (line, done.stderr)


def test_results_never_overwrite_the_scene_or_vanish_unnoticed() -> None:
    for line in ["run --csv", "render -o", "open --report", "open --frames", "open --trace"]:
        done = topple(*line.split(), "./mine", scene(DROP, "mine"), status=2)
        assert "overwrite the scene" in done.stderr, line
        assert Path("mine").read_text(encoding="utf-8") == DROP
    with open("/dev/full", "w", encoding="utf-8") as full:
        assert subprocess.call([TOPPLE, "list"], stdout=full, stderr=subprocess.DEVNULL) == 2


def test_help_and_version_go_to_stdout() -> None:
    assert topple("--version").stdout.startswith("topple ")
    assert "--load-ms" in topple("--help").stdout
    for_run = topple("run", "-h").stdout
    assert "--every" in for_run and "--load-ms" not in for_run
    assert topple("help", "run").stdout == for_run


def test_a_file_comes_before_a_bundled_scene_but_a_folder_does_not() -> None:
    os.mkdir("pyramid")
    assert len(result("pyramid", "--steps", "0")["bodies"]) > 2
    assert len(result(scene(DROP, "stack"), "--steps", "0")["bodies"]) == 2


def test_a_long_run_shows_progress_on_a_terminal() -> None:
    screen, terminal = pty.openpty()
    with subprocess.Popen([TOPPLE, "run", "tumbling", "--steps", "2e9"], stderr=terminal) as run:
        os.close(terminal)
        shown = b""
        try:
            while b"to go" not in shown:
                shown += os.read(screen, 200)
        finally:
            run.kill()
    assert b"of 2000000000" in shown


def run_in_new_folder(name: str, test: Callable[[], None]) -> bool:
    print(f"[ RUN      ] {name}")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            test()
        except AssertionError:
            print(f"{traceback.format_exc()}[  FAILED  ] {name}")
            return False
    print(f"[       OK ] {name}")
    return True


if __name__ == "__main__":
    tests = [(name, test) for name, test in globals().items() if name.startswith("test_")]
    sys.exit(not all([run_in_new_folder(name, test) for name, test in tests]))
