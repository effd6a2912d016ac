title: Restitution
notes: >-
  Restitution e is the fraction of its speed that a ball keeps in a bounce, so it comes back to e²
  of its height. From the left, e is 0, 0.4, 0.6, 0.8, 0.9 and 1.
camera: {position: [1, 3.2, 10], target: [0, 2.2, 0]}
templates:
  ball: &ball {shape: sphere, radius: 0.4}
bodies:
  - {name: ground, shape: plane}
  - {<<: *ball, name: clay, position: [-3.5, 4.4, 0], color: brown}
  - {<<: *ball, name: wood, restitution: 0.4, position: [-2.1, 4.4, 0], color: tan}
  - {<<: *ball, name: cricket, restitution: 0.6, position: [-0.7, 4.4, 0], color: red}
  - {<<: *ball, name: tennis, restitution: 0.8, position: [0.7, 4.4, 0], color: lime}
  - {<<: *ball, name: rubber, restitution: 0.9, position: [2.1, 4.4, 0], color: teal}
  - {<<: *ball, name: ideal, restitution: 1, position: [3.5, 4.4, 0], color: blue}
expect:
  - {formula: r + e² h, body: cricket, measure: max, from: 1, at: 2, y: 1.84, within: 0.03}
  - {formula: r + e² h, body: tennis, measure: max, from: 1, at: 2, y: 2.96, within: 0.05}
  - {formula: r + h, body: ideal, measure: max, from: 8, at: 10, y: 4.4, within: 0.08}
