title: A square and a triangle
notes: The worked example of chapter 8, given a thickness.
world: {gravity: [0, 0, 0], narrowphase: gjk}
camera: {position: [3.5, 2.5, 12], target: [3.5, 2.5, 0]}
view: {paused: true, select: triangle, pair: square, panels: [inspection]}
bodies:
  - {name: square, type: static, shape: box, size: 2, position: [1, 1, 0]}
  - name: triangle
    shape: hull
    points: [[7, 1, -1], [3, 4, -1], [7, 5, -1], [7, 1, 1], [3, 4, 1], [7, 5, 1]]
    velocity: [-0.6, -0.8, 0]
    lock: [z, rx, ry, rz]
