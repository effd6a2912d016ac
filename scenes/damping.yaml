title: Damping
notes: >-
  Damping is drag in proportion to speed, so a falling body reaches a terminal velocity of g divided
  by its damping. Angular damping does the same to spin: the bars lose theirs at different rates.
camera: {position: [2, 5, 15], target: [0, 3.6, 0]}
templates:
  ball: &ball {shape: sphere, radius: 0.4}
  bar: &bar {shape: box, size: [2, 0.25, 0.25], gravity: [0, 0, 0], angular_velocity: [0, 0, 8]}
bodies:
  - {name: ground, shape: plane}
  - {<<: *ball, name: stone, position: [-5, 7.5, 0], color: darkgray}
  - {<<: *ball, name: cork, damping: 2, position: [-3.5, 7.5, 0], color: tan}
  - {<<: *ball, name: foam, damping: 5, position: [-2, 7.5, 0], color: yellow}
  - {<<: *ball, name: feather, damping: 12, position: [-0.5, 7.5, 0], color: white}
  - {<<: *bar, name: free, position: [3.5, 6.3, 0], color: teal}
  - {<<: *bar, name: air, angular_damping: 0.3, position: [3.5, 3.9, 0], color: blue}
  - {<<: *bar, name: honey, angular_damping: 1.5, position: [3.5, 1.5, 0], color: gold}
expect:
  - {formula: g / c (1 − exp(−c t)), body: foam, at: 2,
     speed: =-foam.gravity.y / foam.damping * (1 - exp(-foam.damping * 2)), within: 0.03,
     valid_if: =foam.damping > 2.5, otherwise: the ball lands sooner}
  - {formula: ω exp(−c t), body: air, at: 2,
     spin: =air.angular_velocity.z * exp(-air.angular_damping * 2), within: 0.03}
