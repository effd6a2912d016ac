title: A heap to test on
notes: >
  Balls fall on the faces, edges and corners of boxes, and one starts with its centre inside a box.
  A sign swings on a hinge, so that a solver meets a joint too.
camera: {position: [7, 6, 11], target: [0, 1.2, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: ramp, type: static, shape: box, size: [4, 0.3, 3], position: [-1.5, 1.2, 0], rotation: [0, 15, -20]}
  - {name: crate, shape: box, size: [1, 0.8, 0.9], position: [2, 0.4, 0], repeat: {count: [1, 3, 1], step: [0, 0.8, 0]}}
  - name: brick
    shape: box
    size: [0.7, 0.3, 0.45]
    position: [-2.4, 2.8, -0.9]
    rotation: [20, 30, 10]
    repeat: {count: [3, 1, 3], step: [1, 0, 0.9], jitter: 0.05, seed: 1}
  - name: ball
    shape: sphere
    radius: 0.3
    restitution: 0.3
    rolling_friction: 0.05
    position: [-2.5, 4, -0.8]
    repeat: {count: [6, 2, 3], step: [0.85, 0.9, 0.8], jitter: 0.1, seed: 2}
  - {name: block, type: static, shape: box, size: [1, 0.6, 1], position: [-1, 0.3, 3.5], rotation: [0, 25, 0]}
  - {name: buried, shape: sphere, radius: 0.25, position: [-0.9, 0.5, 3.5]}
  - {name: sign, shape: box, size: [1, 0.1, 0.8], position: [4.5, 2, 0]}
joints:
  - {type: hinge, a: sign, anchor: [4, 2, 0], axis: [0, 0, 1]}
