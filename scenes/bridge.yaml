title: Hanging bridge
notes: >-
  Eleven hinged planks start in their equilibrium curve, where the horizontal tension is 3200 N
  everywhere. A ball then rolls on and disturbs it. Pile crates on, or delete a plank.
camera: {position: [3.5, 6.5, 14], target: [0, 2.2, 0]}
templates:
  plank: &plank {shape: box, size: [0.72, 0.1, 2], mass: 20, color: tan}
  pin: &pin {type: hinge, axis: [0, 0, 1]}
bodies:
  - {name: ground, shape: plane}
  - {name: pier, type: static, shape: box, size: [2.5, 3.05, 2.6], position: [-5.5912, 1.525, 0], color: beige,
     repeat: {count: [2, 1, 1], step: [11.1824, 0, 0]}}
  - {<<: *plank, name: plank1, position: [-3.9388, 2.8828, 0], rotation: [0, 0, -17.04]}
  - {<<: *plank, name: plank2, position: [-3.1678, 2.6702, 0], rotation: [0, 0, -13.78]}
  - {<<: *plank, name: plank3, position: [-2.386, 2.5026, 0], rotation: [0, 0, -10.42]}
  - {<<: *plank, name: plank4, position: [-1.5955, 2.3816, 0], rotation: [0, 0, -6.99]}
  - {<<: *plank, name: plank5, position: [-0.7993, 2.3084, 0], rotation: [0, 0, -3.51]}
  - {<<: *plank, name: plank6, position: [0, 2.2839, 0], rotation: [0, 0, 0]}
  - {<<: *plank, name: plank7, position: [0.7993, 2.3084, 0], rotation: [0, 0, 3.51]}
  - {<<: *plank, name: plank8, position: [1.5955, 2.3816, 0], rotation: [0, 0, 6.99]}
  - {<<: *plank, name: plank9, position: [2.386, 2.5026, 0], rotation: [0, 0, 10.42]}
  - {<<: *plank, name: plank10, position: [3.1678, 2.6702, 0], rotation: [0, 0, 13.78]}
  - {<<: *plank, name: plank11, position: [3.9388, 2.8828, 0], rotation: [0, 0, 17.04]}
  - {name: ball, shape: sphere, radius: 0.5, mass: 60, position: [-6.6, 3.55, 0], velocity: [1.5, 0, 0],
     angular_velocity: [0, 0, -3], color: red}
  - {name: crate, shape: box, size: 0.6, mass: 15, position: [5.2, 3.35, 0], color: blue,
     repeat: {count: [2, 2, 1], step: [0.65, 0.6, 0], pattern: pyramid}}
joints:
  - {<<: *pin, name: end, a: plank1, anchor: [-4.3212, 3, 0]}
  - {<<: *pin, a: plank2, b: plank1, anchor: [-3.5563, 2.7655, 0]}
  - {<<: *pin, a: plank3, b: plank2, anchor: [-2.7794, 2.575, 0]}
  - {<<: *pin, a: plank4, b: plank3, anchor: [-1.9926, 2.4302, 0]}
  - {<<: *pin, a: plank5, b: plank4, anchor: [-1.1985, 2.3329, 0]}
  - {<<: *pin, a: plank6, b: plank5, anchor: [-0.4, 2.2839, 0]}
  - {<<: *pin, a: plank7, b: plank6, anchor: [0.4, 2.2839, 0]}
  - {<<: *pin, a: plank8, b: plank7, anchor: [1.1985, 2.3329, 0]}
  - {<<: *pin, a: plank9, b: plank8, anchor: [1.9926, 2.4302, 0]}
  - {<<: *pin, a: plank10, b: plank9, anchor: [2.7794, 2.575, 0]}
  - {<<: *pin, a: plank11, b: plank10, anchor: [3.5563, 2.7655, 0]}
  - {<<: *pin, a: plank11, anchor: [4.3212, 3, 0]}
expect:
  - {formula: √(H² + (W/2)²), joint: end, measure: mean, from: 0.3, at: 1,
     force: "=hypot(3200 / 9.81, 11 * 20 / 2) * plank1.mass / 20 * -gravity.y", within: 70}
