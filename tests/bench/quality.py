"""How well a scene ended, so that speed is never bought with a worse answer."""
import math
import statistics


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def to_world(pose, point):
    position, (*axis, w) = pose
    t = [2 * c for c in cross(axis, point)]
    return [p + a + w * b + c for p, a, b, c in zip(position, point, t, cross(axis, t))]


def movers(scene, poses):
    """(start, end) of each dynamic body."""
    return [(body["position"], position) for body, (position, _) in zip(scene["bodies"], poses)
            if body.get("type") != "static"]


def top(scene, poses):
    start, end = movers(scene, poses)[-1]
    return f"top at {end[1]:.3f} of {start[1]} m"


def drift(scene, poses):
    return f"furthest moved {1000 * max(math.dist(*path) for path in movers(scene, poses)):.1f} mm"


def settled(ends, half_width, floor):
    inside = [y for x, y, z in ends if max(abs(x), abs(z)) < half_width and y > floor]
    mean = statistics.mean(inside) if inside else math.nan
    return f"mean height {mean:.3f} m, {len(ends) - len(inside)} escaped"


def heap(scene, poses):
    wall = scene["bodies"][2]["position"][0]
    return settled([end for _, end in movers(scene, poses)], wall, 0)


def terrain(scene, poses):
    xs, ys, _ = zip(*scene["bodies"][0]["vertices"])
    return settled([end for _, end in movers(scene, poses)], max(xs), min(ys))


def stretch(scene, poses):
    bodies = {body["name"]: (body["position"], pose) for body, pose in zip(scene["bodies"], poses)}

    def anchor(joint, end):
        start, pose = bodies[joint[end]]
        return to_world(pose, [a - s for a, s in zip(joint["anchor"], start)])
    gaps = [1000 * math.dist(anchor(joint, "a"), anchor(joint, "b")) for joint in scene["joints"]]
    return f"joint gaps: mean {statistics.mean(gaps):.2f} mm, worst {max(gaps):.1f} mm"


MEASURES = {"pyramid": top, "village": drift, "pile": heap, "spheres": heap, "hulls": heap,
            "net": stretch, "terrain": terrain, "sleepers": drift}
