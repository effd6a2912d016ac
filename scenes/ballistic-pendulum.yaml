title: Ballistic pendulum
notes: >-
  A sticky bullet lodges in a hanging block. The impact keeps their momentum and loses nearly all the
  energy; the swing then keeps the energy that is left. So the height of the swing gives the bullet's
  speed.
camera: {position: [0.5, 1.3, 3.4], target: [0, 1.1, 0]}
parameters:
  v: {value: 250, min: 100, max: 350}      # m/s
  m: {value: 0.01, min: 0.005, max: 0.015} # kg
  block_mass: {value: 1.5, min: 1.2, max: 4}
templates:
  cord: &cord {type: distance, a: block}
bodies:
  - {name: ground, shape: plane}
  - {name: beam, type: static, shape: box, size: [0.7, 0.04, 0.4], position: [0, 2.02, 0], color: gray}
  - {name: block, shape: box, size: [0.3, 0.12, 0.12], mass: =block_mass, position: [0, 0.5, 0], color: tan}
  - {name: bullet, shape: sphere, radius: 0.012, mass: =m, position: [-1.2, 0.5, 0], velocity: [=v, 0, 0],
     sticky: true, color: black}
joints:
  # Four parallel cords keep the block level as it swings.
  - {<<: *cord, anchor: [-0.12, 0.56, 0.05], anchor_b: [-0.12, 2, 0.15]}
  - {<<: *cord, anchor: [-0.12, 0.56, -0.05], anchor_b: [-0.12, 2, -0.15]}
  - {<<: *cord, anchor: [0.12, 0.56, 0.05], anchor_b: [0.12, 2, 0.15]}
  - {<<: *cord, anchor: [0.12, 0.56, -0.05], anchor_b: [0.12, 2, -0.15]}
expect:
  - {label: speed after the impact, formula: m v / (m + M), body: block, measure: max, at: 0.1,
     speed: =bullet.mass * bullet.velocity.x / (bullet.mass + block.mass)}
  - {label: the bullet stays in the block, formula: m v / (m + M), body: bullet, measure: max, from: 0.5, at: 2.2,
     speed: =bullet.mass * bullet.velocity.x / (bullet.mass + block.mass)}
  - {label: height of the swing, formula: y₀ + u² / 2 g, body: block, measure: max, at: 1,
     y: =0.5 - (bullet.mass * bullet.velocity.x / (bullet.mass + block.mass))^2 / (2 * gravity.y), within: 0.003}
