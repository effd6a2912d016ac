title: Atwood's machine
notes: >-
  Two weights hang from one rope. Their difference drives them and their sum resists, so they fall
  slowly enough to time by hand. The tension lies between the two weights.
camera: {position: [1.2, 1.9, 4.6], target: [0, 1.55, 0]}
parameters:
  m1: {value: 1.1, min: 1.01, max: 1.3, step: 0.01, label: Heavy mass, unit: kg}
  m2: {value: 1, min: 0.9, max: 1, step: 0.01, label: Light mass, unit: kg}
templates:
  weight: &weight {shape: cylinder, radius: 0.12, length: 0.25}
bodies:
  - {name: ground, shape: plane}
  - {name: post, type: static, shape: box, size: [0.08, 2.9, 0.08], position: [0, 1.45, -0.2], color: tan}
  - {name: axle, type: static, shape: cylinder, radius: 0.03, length: 0.2, position: [0, 2.8, -0.1], rotation: [90, 0, 0]}
  - {<<: *weight, name: heavy, mass: =m1, position: [-0.25, 2.2, 0], color: red}
  - {<<: *weight, name: light, mass: =m2, position: [0.25, 0.3, 0], color: teal}
joints:
  - {name: rope, type: pulley, a: heavy, b: light, via: [[-0.25, 2.8, 0], [0.25, 2.8, 0]]}
expect:
  - {label: Acceleration, formula: g (m₁ − m₂) / (m₁ + m₂), body: light, at: 1,
     ay: =-gravity.y * (heavy.mass - light.mass) / (heavy.mass + light.mass)}
  - {label: Tension, formula: 2 g m₁ m₂ / (m₁ + m₂), joint: rope, at: 1,
     force: =-2 * gravity.y * heavy.mass * light.mass / (heavy.mass + light.mass)}
