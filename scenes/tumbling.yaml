title: Tumbling
notes: >-
  Three equal boxes spin without gravity, each about another of its axes. Spin about the longest and
  the shortest is steady. About the middle one, the box flips over and over, with no force at all.
world: {gravity: [0, 0, 0]}
camera: {position: [1.5, 3.6, 8], target: [0, 1.8, 0]}
templates:
  book: &book {shape: box, size: [1.8, 1.1, 0.3], mass: 1}
bodies:
  - {name: ground, shape: plane}
  - {<<: *book, name: longest, position: [-2.8, 2, 0], angular_velocity: [4, 0.05, 0.05], color: teal}
  - {<<: *book, name: middle, position: [0, 2, 0], angular_velocity: [0.05, 4, 0.05], color: red}
  - {<<: *book, name: shortest, position: [2.8, 2, 0], angular_velocity: [0.05, 0.05, 4], color: blue}
expect:
  - {label: the middle box turns over, body: middle, measure: max, at: 10, tilt: {at_least: 170}}
  - {label: its energy is conserved, body: middle, measure: ratio, at: 10, kinetic: 1, within: 0.01}
  - {label: its angular momentum is conserved, body: middle, measure: ratio, at: 10, angular_momentum: 1, within: 0.01}
