title: Block and tackle
notes: >-
  Each crate hangs from n strands of one rope, so an effort of 1/n of its weight holds it. The price
  is distance: the effort moves n times as far. The left pair is balanced, and you can drag
  either one. The right pair has a little more effort than it needs.
camera: {position: [2.2, 2.6, 6], target: [0, 1.8, 0]}
parameters:
  n: {value: 4, min: 2, max: 6, step: 1, label: Strands n}
  M: {value: 40, min: 10, max: 100, step: 1, label: Load M, unit: kg}
  extra: {value: 0.05, min: 0.01, max: 0.2, step: 0.01, label: Extra effort}
templates:
  crate: &crate {shape: box, size: 0.5, mass: =M, color: tan}
  effort: &effort {shape: cylinder, radius: 0.13, length: 0.3, color: red}
bodies:
  - {name: ground, shape: plane}
  - {name: beam, type: static, shape: box, size: [4.6, 0.12, 0.12], position: [0, 3.5, -0.12], color: brown}
  - {name: post, type: static, shape: box, size: [0.12, 3.44, 0.12], position: [-2.24, 1.72, -0.12], color: brown,
     repeat: {count: [2, 1, 1], step: [4.48, 0, 0]}}
  - {<<: *crate, name: held, position: [-0.6, 1.2, 0]}
  - {<<: *effort, name: balance, mass: =M / n, position: [-1.6, 2, 0]}
  - {<<: *crate, name: load, position: [1.6, 0.3, 0]}
  - {<<: *effort, name: effort, mass: =M / n * (1 + extra), position: [0.6, 3, 0]}
joints:
  - {name: still, type: pulley, a: balance, b: held, anchor_b: [-0.6, 1.45, 0], ratio: =n,
     via: [[-1.6, 3.4, 0], [-0.6, 3.4, 0]]}
  - {name: hoist, type: pulley, a: effort, b: load, anchor_b: [1.6, 0.55, 0], ratio: =n,
     via: [[0.6, 3.4, 0], [1.6, 3.4, 0]]}
expect:
  - {label: Tension that holds the load, formula: M g / n, joint: still, at: 1,
     force: =-gravity.y * held.mass / still.ratio}
  - {label: The load rises, formula: g (n m − M) / (n² m + M), body: load, at: 1,
     ay: =-gravity.y * (hoist.ratio * effort.mass - load.mass) / (hoist.ratio^2 * effort.mass + load.mass)}
