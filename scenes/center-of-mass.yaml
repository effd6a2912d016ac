title: Centre of mass
notes: >-
  Moving the centre of mass changes what balances. The weighted capsules always stand up again, the
  loaded ball rocks like a pendulum, and the plank stays on the table with most of it over the edge.
camera: {position: [1.5, 3, 8], target: [0, 0.7, 0]}
view: {overlays: [centers]}
bodies:
  - {name: ground, shape: plane}
  - {name: doll, shape: capsule, radius: 0.4, length: 0.5, center_of_mass: [0, -0.45, 0], position: [-3.4, 0.55, 0],
     rotation: [55, 0, 0], rolling_friction: 0.005, repeat: {count: [3, 1, 1], step: [1.1, 0, 0]}}
  - {name: rocker, shape: sphere, radius: 0.5, center_of_mass: [0, -0.2, 0], position: [0.2, 0.5, 1],
     rotation: [0, 0, 12], can_sleep: false, color: orange}
  - {name: table, type: static, shape: box, size: [1.2, 1.2, 1.2], position: [1.6, 0.6, -0.5], color: tan}
  - {name: plank, shape: box, size: [2.8, 0.12, 0.5], center_of_mass: [-1.1, 0, 0], position: [2.9, 1.26, -0.5], color: red}
expect:
  - {formula: 2π √((2/5 r² + (r − d)²) / g d), body: rocker, measure: period, at: 7,
     x: =2 * pi * sqrt((2/5 * rocker.radius^2 + (rocker.radius + rocker.center_of_mass.y)^2)
        / (gravity.y * rocker.center_of_mass.y)), within: 0.03}
  - {label: the plank stays level, body: plank, at: 7, tilt: 0, within: 0.2}
