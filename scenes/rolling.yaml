title: Rolling friction
notes: >-
  With no rolling friction a ball on a level floor rolls for ever. These four start at 3 m/s, and
  twice the rolling friction stops a ball in half the distance.
camera: {position: [2, 5, 9.5], target: [0, 0, 0]}
templates:
  ball: &ball {shape: sphere, radius: 0.4, velocity: [3, 0, 0], angular_velocity: [0, 0, -7.5]}
bodies:
  - {name: ground, shape: plane}
  - {<<: *ball, name: steel, position: [-4.5, 0.4, -2.25], color: silver}
  - {<<: *ball, name: lawn, rolling_friction: 0.075, position: [-4.5, 0.4, -0.75], color: green}
  - {<<: *ball, name: carpet, rolling_friction: 0.15, position: [-4.5, 0.4, 0.75], color: red}
  - {<<: *ball, name: sand, rolling_friction: 0.3, position: [-4.5, 0.4, 2.25], color: gold}
expect:
  - {label: nothing slows the steel ball, body: steel, at: 6,
     vx: =steel.velocity.x, within: 0.01}
  - {formula: 7 v² / 10 μ g, body: lawn, measure: change, at: 6,
     x: =0.7 * lawn.velocity.x^2 / (lawn.rolling_friction * -gravity.y),
     valid_if: =1.4 * lawn.velocity.x < 6 * lawn.rolling_friction * -gravity.y, otherwise: the ball is still rolling, within: 0.15}
  - {formula: 7 v² / 10 μ g, body: carpet, measure: change, at: 6,
     x: =0.7 * carpet.velocity.x^2 / (carpet.rolling_friction * -gravity.y),
     valid_if: =1.4 * carpet.velocity.x < 6 * carpet.rolling_friction * -gravity.y, otherwise: the ball is still rolling, within: 0.08}
