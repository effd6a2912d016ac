title: A boat rights itself, or capsizes
notes: >-
  When a boat heels, its buoyancy moves to the low side. That rights it if its centre of mass is below
  a point called the metacentre, which here is 0.74 m above the keel. The gold boat carries its load
  low, and rolls to and fro. The red one is the same boat with its load 0.95 m up, and turns over.
camera: {position: [9, 2.8, 5.5], target: [0, 0.7, 0]}
parameters:
  height: {value: 0.4, min: 0.1, max: 0.55, step: 0.01, label: Gold boat's centre of mass above its keel, unit: m}
  # The hull has upright sides. Its deck is a rectangle with a triangle at each end.
  area: =3 * 1.6 + 1.6
  second_moment: =3 * 1.6^3 / 12 + 2 * 1.6^3 / 48
templates:
  boat: &boat
    shape: hull
    points: [[-2.5, 0, 0], [-1.5, 0, 0.8], [1.5, 0, 0.8], [2.5, 0, 0], [1.5, 0, -0.8], [-1.5, 0, -0.8],
             [-2.5, 0.8, 0], [-1.5, 0.8, 0.8], [1.5, 0.8, 0.8], [2.5, 0.8, 0], [1.5, 0.8, -0.8], [-1.5, 0.8, -0.8]]
    visual: meshes/boat.obj
    density: 400
    rotation: [8, 0, 0]
bodies:
  - {name: bed, shape: plane, position: [0, -4.5, 0], color: "#d8cba6"}
  - {<<: *boat, name: stable, position: [0, -0.317, 2.2], center_of_mass: [0, =height, 0], color: gold}
  - {<<: *boat, name: top_heavy, position: [0, -0.317, -2.2], rotation: [-3, 0, 0],
     center_of_mass: [0, 0.95, 0], color: red}
forces:
  - {name: sea, type: water}
expect:
  - {label: draught, formula: m / ρ A, body: stable, measure: mean, at: 8,
     y: =sea.level - stable.mass / (sea.density * area), within: 0.005}
  # The metacentre is half the draught, plus the second moment over the displaced volume, above the keel.
  - {label: period of roll, formula: 2π k / √(g GM), body: stable, measure: period, at: 10, within: 0.03,
     wx: =2 * pi * sqrt((second_moment / area + 0.8^2 / 12) / -gravity.y
         / (stable.mass / (2 * sea.density * area) + second_moment * sea.density / stable.mass - stable.center_of_mass.y))}
  - {label: the red boat capsizes, formula: GM < 0, body: top_heavy, measure: max, at: 10, tilt: {at_least: 90},
     valid_if: =top_heavy.center_of_mass.y > 0.8, otherwise: its load is low enough}
