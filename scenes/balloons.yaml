title: Balloons in a box
notes: >-
  Each skin stretches until its tension balances the gas, whose pressure falls by Boyle's law as it
  expands. Select the lid and give it more mass, or drag a balloon out from under it.
camera: {position: [1.1, 1.4, 2.3], target: [0, 0.5, 0]}
templates:
  balloon: &balloon {type: balloon, radius: 0.2, cells: 6, pressure: 10000, young: 2.0e+7, thickness: 0.001,
                     poisson: 0.3, damping: 1, self_collision: false}
  wall: &wall {type: static, shape: box}
bodies:
  - {name: ground, shape: plane}
  - {<<: *wall, name: side, size: [0.04, 0.26, 0.94], position: [-0.45, 0.13, 0], repeat: {count: [2, 1, 1], step: [0.9, 0, 0]}}
  - {<<: *wall, name: end, size: [0.86, 0.26, 0.04], position: [0, 0.13, -0.45], repeat: {count: [1, 1, 2], step: [0, 0, 0.9]}}
  - {name: lid, shape: box, size: [0.5, 0.04, 0.5], mass: 3, position: [0, 1.2, 0], lock: [x, z, rx, ry, rz], color: tan}
soft:
  - {<<: *balloon, name: red, position: [-0.215, 0.3, -0.215], color: red}
  - {<<: *balloon, name: blue, position: [0.215, 0.35, -0.215], color: blue}
  - {<<: *balloon, name: green, position: [-0.215, 0.4, 0.215], color: green}
  - {<<: *balloon, name: yellow, position: [0.215, 0.45, 0.215], color: yellow}
  - {<<: *balloon, name: purple, position: [0, 0.9, 0], color: purple}
expect:
  # The skin pushes back with k ε, where k = 2 E t / (r (1 − ν)). The gas loses 3 (P + p) ε.
  - {label: the pressure in a free balloon, formula: p k / (k + 3 (P + p)), body: purple, at: 0.2,
     set: [gravity.y=0, purple.damping=100],
     pressure: =purple.pressure / (1 + 3 * (101325 + purple.pressure) * purple.radius * (1 - purple.poisson) / (2 * purple.young * purple.thickness)),
     within: 50}
  - {label: the balloons hold the lid up, formula: above one diameter, body: lid, measure: min, at: 1.5,
     y: {at_least: =2 * red.radius}}
