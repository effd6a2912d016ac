title: Restitution
notes: >-
  Restitution e is the fraction of its speed that a ball keeps in a bounce, so it comes back to e²
  of its height. From the left, e is 0, 0.4, 0.6, 0.8, 0.9 and 1.
camera: {position: [1, 3.2, 10], target: [0, 2.2, 0]}
parameters:
  h: {value: 4, min: 1, max: 5, label: Drop h, unit: m}
templates:
  ball: &ball {shape: sphere, radius: 0.4}
bodies:
  - {name: ground, shape: plane}
  - {<<: *ball, name: clay, position: [-3.5, =h + 0.4, 0], color: brown}
  - {<<: *ball, name: wood, restitution: 0.4, position: [-2.1, =h + 0.4, 0], color: tan}
  - {<<: *ball, name: cricket, restitution: 0.6, position: [-0.7, =h + 0.4, 0], color: red}
  - {<<: *ball, name: tennis, restitution: 0.8, position: [0.7, =h + 0.4, 0], color: lime}
  - {<<: *ball, name: rubber, restitution: 0.9, position: [2.1, =h + 0.4, 0], color: teal}
  - {<<: *ball, name: ideal, restitution: 1, position: [3.5, =h + 0.4, 0], color: blue}
expect:
  - {formula: r + e² h, body: cricket, measure: max, from: {impact: 1}, at: {impact: 2}, within: 0.03,
     y: =cricket.radius + cricket.restitution^2 * (cricket.position.y - cricket.radius),
     valid_if: =cricket.restitution > 0.1, otherwise: the bounce is too small to measure}
  - {formula: r + e² h, body: tennis, measure: max, from: {impact: 1}, at: {impact: 2}, within: 0.05,
     y: =tennis.radius + tennis.restitution^2 * (tennis.position.y - tennis.radius),
     valid_if: =tennis.restitution > 0.1, otherwise: the bounce is too small to measure}
  - {formula: r + e¹⁰ h, body: ideal, measure: max, from: {impact: 5}, at: {impact: 6}, within: 0.08,
     y: =ideal.radius + ideal.restitution^10 * (ideal.position.y - ideal.radius),
     valid_if: =ideal.restitution^5 > 0.1, otherwise: the bounce is too small to measure}
