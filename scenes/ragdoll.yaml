title: Ragdoll
notes: >-
  Neck, waist, shoulders and hips are cone-twist joints; elbows and knees are hinges that bend one way
  only. Pick it up by a hand with Ctrl and a drag. The joints overlay shows the limits.
camera: {position: [4.8, 3.4, 5.6], target: [1, 1.6, 0]}
templates:
  arm: &arm {shape: capsule, radius: 0.055, length: 0.2, rotation: [90, 0, 0], velocity: [1.5, 0, 0]}
  leg: &leg {shape: capsule, radius: 0.07, length: 0.3, color: navy}
  cone: &cone {type: cone-twist, limits: [-30, 30]}
bodies:
  - {name: ground, shape: plane}
  - {name: stair, type: static, shape: box, size: [0.6, 0.25, 2.4], position: [-2.1, 0.125, 0], color: beige,
     repeat: {count: [8, 8, 1], step: [0.6, 0.25, 0], pattern: pyramid}}
  - {name: head, shape: sphere, radius: 0.12, position: [0.2, 3.67, 0], velocity: [1.8, 0, 0], color: tan}
  - {name: chest, shape: box, size: [0.2, 0.38, 0.36], position: [0.2, 3.34, 0], velocity: [1.5, 0, 0], color: red}
  - {name: pelvis, shape: box, size: [0.19, 0.2, 0.32], position: [0.2, 3.02, 0], velocity: [1.1, 0, 0], color: navy}
  - {<<: *arm, name: upper-arm, position: [0.2, 3.46, -0.34], color: red, repeat: {count: [1, 1, 2], step: [0, 0, 0.68]}}
  - {<<: *arm, name: forearm, position: [0.2, 3.46, -0.65], color: tan, repeat: {count: [1, 1, 2], step: [0, 0, 1.3]}}
  - {<<: *leg, name: thigh, position: [0.2, 2.68, -0.09], repeat: &pair {count: [1, 1, 2], step: [0, 0, 0.18]}}
  - {<<: *leg, name: shin, position: [0.2, 2.23, -0.09], repeat: *pair}
joints:
  - {<<: *cone, name: neck, a: head, b: chest, anchor: [0.2, 3.54, 0], axis: [0, 1, 0], swing: 35}
  - {<<: *cone, name: waist, a: chest, b: pelvis, anchor: [0.2, 3.13, 0], axis: [0, 1, 0], swing: 30}
  - {<<: *cone, a: upper-arm.0, b: chest, anchor: [0.2, 3.46, -0.2], axis: [0, 0, -1], swing: 85}
  - {<<: *cone, a: upper-arm.1, b: chest, anchor: [0.2, 3.46, 0.2], axis: [0, 0, 1], swing: 85}
  - {<<: *cone, a: thigh.0, b: pelvis, anchor: [0.2, 2.9, -0.09], axis: [0, -1, 0], swing: 65}
  - {<<: *cone, a: thigh.1, b: pelvis, anchor: [0.2, 2.9, 0.09], axis: [0, -1, 0], swing: 65}
  - {type: hinge, a: forearm.0, b: upper-arm.0, anchor: [0.2, 3.46, -0.495], axis: [0, -1, 0], limits: [0, 140]}
  - {type: hinge, a: forearm.1, b: upper-arm.1, anchor: [0.2, 3.46, 0.495], axis: [0, 1, 0], limits: [0, 140]}
  - {name: knee, type: hinge, a: shin.0, b: thigh.0, anchor: [0.2, 2.455, -0.09], axis: [0, 0, -1], limits: [0, 140]}
  - {type: hinge, a: shin.1, b: thigh.1, anchor: [0.2, 2.455, 0.09], axis: [0, 0, -1], limits: [0, 140]}
expect:
  - {label: the knee never bends backwards, joint: knee, measure: min, at: 5, angle: {at_least: -3}}
