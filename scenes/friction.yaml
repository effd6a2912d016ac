title: Sliding and static friction
notes: >-
  On a 25° slope a block slides if its friction is below tan 25° = 0.47. The two far blocks are
  alike: static friction holds one, while the other was nudged and never stops.
camera: {position: [6.5, 5.5, 10.5], target: [0, 1.6, 0]}
templates:
  block: &block {shape: box, size: [0.8, 0.5, 0.7], relative_to: ramp}
bodies:
  - {name: ground, shape: plane}
  # A pair uses the geometric mean of its two frictions, so each block's friction is μ squared.
  - {name: ramp, type: static, shape: box, size: [8, 0.2, 5], position: [-1, 1.6, 0], rotation: [0, 0, -25],
     friction: 1, color: beige}
  - {name: prop, type: static, shape: box, size: [0.3, 2.95, 4.8], position: [-4.3, 1.475, 0], color: tan}
  - {<<: *block, name: ice, friction: 0.01, position: [-3.2, 0.35, 1.8], color: skyblue}
  - {<<: *block, name: rubber, friction: 0.64, position: [-3.2, 0.35, 0.6], color: darkgray}
  - {<<: *block, name: held, friction: 0.16, static_friction: 0.36, position: [-3.2, 0.35, -0.6], color: orange}
  - {<<: *block, name: nudged, friction: 0.16, static_friction: 0.36, position: [-3.2, 0.35, -1.8],
     velocity: [0.453, -0.211, 0], color: red}
expect:
  - {formula: g (sin θ − μ cos θ), body: ice, measure: rate, from: 0.2, at: 1.5,
     speed: =-gravity.y * (sin(rad(-ramp.rotation.z)) - sqrt(ramp.friction * ice.friction) * cos(rad(-ramp.rotation.z))), within: 0.03,
     valid_if: =tan(rad(-ramp.rotation.z)) > sqrt(ramp.static_friction * ice.static_friction), otherwise: the block does not slide}
  - {formula: g (sin θ − μ cos θ), body: nudged, measure: rate, from: 0.2, at: 2,
     speed: =-gravity.y * (sin(rad(-ramp.rotation.z)) - sqrt(ramp.friction * nudged.friction) * cos(rad(-ramp.rotation.z))), within: 0.01,
     valid_if: =tan(rad(-ramp.rotation.z)) > sqrt(ramp.friction * nudged.friction), otherwise: the block stops}
  - {label: static friction holds, body: held, measure: change, at: 2, x: 0, within: 0.002,
     valid_if: =tan(rad(-ramp.rotation.z)) < sqrt(ramp.static_friction * held.static_friction), otherwise: the block slides}
