"""How well a scene ended, so that speed is never bought with a worse answer."""
import math
import statistics

from pieces import Body, Joint, Scene, Vector, quaternion

Pose = tuple[Vector, Vector]  # position, quaternion


def cross(a: Vector, b: Vector) -> Vector:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def to_world(pose: Pose, point: Vector) -> Vector:
    position, (*axis, w) = pose
    t = [2 * c for c in cross(axis, point)]
    return [p + a + w * b + c for p, a, b, c in zip(position, point, t, cross(axis, t))]


def movers(scene: Scene, poses: list[Pose]) -> list[tuple[Vector, Vector]]:
    """(start, end) of each dynamic body."""
    return [(body["position"], position) for body, (position, _) in zip(scene["bodies"], poses)
            if "type" not in body]


def top(scene: Scene, poses: list[Pose]) -> str:
    start, end = movers(scene, poses)[-1]
    return f"top at {end[1]:.3f} of {start[1]} m"


def drift(scene: Scene, poses: list[Pose]) -> str:
    return f"furthest moved {1000 * max(math.dist(*path) for path in movers(scene, poses)):.1f} mm"


def settled(ends: list[Vector], half_width: float, floor: float) -> str:
    inside = [y for x, y, z in ends if max(abs(x), abs(z)) < half_width and y > floor]
    mean = statistics.mean(inside) if inside else math.nan
    return f"mean height {mean:.3f} m, {len(ends) - len(inside)} escaped"


def heap(scene: Scene, poses: list[Pose]) -> str:
    wall = scene["bodies"][2]["position"][0]
    return settled([end for _, end in movers(scene, poses)], wall, 0)


def terrain(scene: Scene, poses: list[Pose]) -> str:
    xs, ys, _ = zip(*scene["bodies"][0]["vertices"])
    return settled([end for _, end in movers(scene, poses)], max(xs), min(ys))


def stretch(scene: Scene, poses: list[Pose]) -> str:
    bodies = {body.get("name"): (body, pose) for body, pose in zip(scene["bodies"], poses)}

    def anchor(joint: Joint, end: str) -> Vector:
        body, pose = bodies[joint[end]]
        x, y, z, w = quaternion(body)
        arm = [a - s for a, s in zip(joint["anchor"], body["position"])]
        return to_world(pose, to_world(([0, 0, 0], [-x, -y, -z, w]), arm))
    gaps = [1000 * math.dist(anchor(joint, "a"), anchor(joint, "b")) for joint in scene["joints"]]
    return f"joint gaps: mean {statistics.mean(gaps):.2f} mm, worst {max(gaps):.1f} mm"


def fallen(scene: Scene, poses: list[Pose]) -> str:
    middles = [to_world(pose, [0, 20, 0])[1] for pose in poses[1:]]
    return f"mean height of their middles {statistics.mean(middles):.3f} m"


def tumbled(scene: Scene, poses: list[Pose]) -> str:
    half_width, _, _ = (size / 2 for size in scene["bodies"][0]["size"])
    return settled([end for _, end in movers(scene, poses)], half_width, -half_width)


def standing(scene: Scene, poses: list[Pose]) -> str:
    """The bricks that the ball leaves in place show whether the wall is squashed."""
    bricks = movers(scene, poses)[1:]
    sinks = [start[1] - end[1] for start, end in bricks if math.dist(start, end) < 0.05]
    return f"{len(sinks)} bricks in place, sunk by up to {1000 * max(sinks, default=0):.1f} mm"


def softness(bodies: list[Body]) -> str:
    """The floor is at y = 0, so a node below that has sunk into it."""
    return (f"largest strain {100 * max(body['strain'] for body in bodies):.2f}%, "
            f"nodes from y = {min(body['lower'][1] for body in bodies):.4f} "
            f"to {max(body['upper'][1] for body in bodies):.3f} m")


MEASURES = {"pyramid": top, "village": drift, "pile": heap, "spheres": heap, "hulls": heap,
            "net": stretch, "terrain": terrain, "sleepers": drift, "poles": fallen,
            "drum": tumbled, "ragdolls": stretch, "wall": standing}
