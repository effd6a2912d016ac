title: Jelly
notes: >-
  A column that is let go under its own weight sinks by ρ g L² / 2E. The others have a Poisson's ratio
  near ½, like real jelly, so they bulge and keep their volume. Drag them about, or turn on Strain
  under Overlays.
camera: {position: [1.1, 1.2, 2.5], target: [0, 0.4, 0]}
templates:
  jelly: &jelly {type: solid, young: 5.0e+4, poisson: 0.45, damping: 0.5}
bodies:
  - {name: ground, shape: plane}
soft:
  - {name: column, type: solid, size: [0.45, 0.6, 0.45], cells: [3, 4, 3], position: [-0.85, 0.3, 0],
     young: 6.0e+4, poisson: 0, damping: 4, color: lime}
  - {<<: *jelly, name: cube, size: 0.4, cells: 4, position: [0, 0.65, 0], rotation: [25, 10, 30], color: crimson}
  - {<<: *jelly, name: drop, radius: 0.22, cells: 6, position: [0.85, 0.9, 0], color: orange}
expect:
  - {label: the column sinks, formula: L − ρ g L² / 2E, body: column, at: 2.5, within: 0.004,
     top: =column.size.y + column.density * gravity.y * column.size.y^2 / (2 * column.young)}
  # The mean stress in a cube on the ground is ρ g L / 2.
  - {label: the cube keeps its volume, formula: V (1 − (1 − 2ν) ρ g L / 2E), body: cube, measure: mean, from: 2, at: 2.5,
     set: [cube.damping=4],
     volume: =cube.size^3 * (1 + (1 - 2 * cube.poisson) * cube.density * gravity.y * cube.size / (2 * cube.young)),
     within: =0.003 * cube.size^3}
