title: Archimedes' principle
notes: >-
  Water pushes up on a body with the weight of the water that it displaces. So a slab floats with as
  much of it under water as its density is of the water's: cork, wood and ice. The stone sinks, and
  the rope that holds it carries its weight less that buoyancy.
camera: {position: [1.5, 3.5, 8.5], target: [0, 1.7, 0]}
parameters:
  rho: {value: 1000, min: 950, max: 1600, step: 10, label: Density of the liquid, unit: kg/m³}
templates:
  slab: &slab {shape: box, size: [1.4, 0.6, 1.4], damping: 1.5, angular_damping: 1.5}
bodies:
  - {name: bed, shape: plane, color: "#d8cba6"}
  - {<<: *slab, name: cork, density: 240, position: [-3, 2.6, 0], color: tan}
  - {<<: *slab, name: wood, density: 600, position: [-1, 2.6, 0], color: brown}
  - {<<: *slab, name: ice, density: 917, position: [1, 2.6, 0], color: white}
  - {name: stone, shape: sphere, radius: 0.35, density: 2700, position: [3, 1.2, 0], color: darkgray}
joints:
  - {name: rope, type: rope, a: stone, anchor_b: [3, 3.8, 0]}
forces:
  - {name: lake, type: water, level: 2, density: =rho}
expect:
  - {label: cork, formula: draught = h ρ / ρ of water, body: cork, at: 12, within: 0.002,
     y: =lake.level + cork.size.y * (0.5 - cork.density / lake.density),
     valid_if: =cork.density < lake.density, otherwise: it sinks}
  - {label: wood, formula: draught = h ρ / ρ of water, body: wood, at: 12, within: 0.002,
     y: =lake.level + wood.size.y * (0.5 - wood.density / lake.density),
     valid_if: =wood.density < lake.density, otherwise: it sinks}
  - {label: ice, formula: draught = h ρ / ρ of water, body: ice, at: 12, within: 0.002,
     y: =lake.level + ice.size.y * (0.5 - ice.density / lake.density),
     valid_if: =ice.density < lake.density, otherwise: it sinks}
  - {label: the rope's tension, formula: (ρ − ρ of water) V g, joint: rope, at: 12, within: 3,
     force: =stone.mass * (1 - lake.density / stone.density) * -gravity.y,
     valid_if: =stone.density > lake.density, otherwise: it floats}
