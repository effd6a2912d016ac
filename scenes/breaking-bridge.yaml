title: A bridge that breaks
notes: >-
  Eight planks are glued into a beam, which has a pin at one end and a roller at the other. The bending
  moment is greatest when the load is in the middle. The glue holds the first ball, but not the second.
camera: {position: [3, 5.5, 14], target: [-1.5, 2.2, 0]}
parameters:
  strength: {value: 2400, min: 2200, max: 4000, step: 100, label: Strength of the glue, unit: N m}
  heavy: {value: 120, min: 40, max: 200, step: 5, label: Second ball, unit: kg}
templates:
  ball: &ball {shape: sphere, velocity: [2.5, 0, 0]}
  weld: &weld {type: fixed, break_torque: =strength}
bodies:
  - {name: ground, shape: plane}
  - {name: left-bank, type: static, shape: box, size: [11, 3.08, 2.6], position: [-9.62, 1.54, 0], color: beige}
  - {name: right-bank, type: static, shape: box, size: [3, 3.08, 2.6], position: [5.62, 1.54, 0], color: beige}
  - {name: plank, shape: box, size: [1, 0.16, 2], mass: 10, position: [-3.5, 3, 0], color: tan,
     repeat: {count: [8, 1, 1], step: [1, 0, 0]}}
  - {<<: *ball, name: first, radius: 0.4, mass: 40, position: [-5, 3.48, 0], angular_velocity: [0, 0, -6.25], color: teal}
  - {<<: *ball, name: second, radius: 0.6, mass: =heavy, position: [-14, 3.68, 0], angular_velocity: [0, 0, -4.17], color: red}
joints:
  - {name: pin, type: hinge, a: plank.0, anchor: [-4, 3, 0], axis: [0, 0, 1]}
  - {name: roller, type: six-dof, a: plank.7, anchor: [4, 3, 0], axes: {x: [-0.05, 0.05], rz: free}}
  - {<<: *weld, a: plank.1, b: plank.0, anchor: [-3, 3, 0]}
  - {<<: *weld, a: plank.2, b: plank.1, anchor: [-2, 3, 0]}
  - {<<: *weld, a: plank.3, b: plank.2, anchor: [-1, 3, 0]}
  - {<<: *weld, name: middle, a: plank.4, b: plank.3, anchor: [0, 3, 0]}
  - {<<: *weld, a: plank.5, b: plank.4, anchor: [1, 3, 0]}
  - {<<: *weld, a: plank.6, b: plank.5, anchor: [2, 3, 0]}
  - {<<: *weld, a: plank.7, b: plank.6, anchor: [3, 3, 0]}
expect:
  - {label: Moment as the first ball nears the middle, formula: g (M L / 8 + m x / 2), joint: middle,
     measure: mean, from: 1.7, at: 1.95, torque: =-gravity.y * (8 * plank.mass + first.mass * 3.5 / 2), within: 30}
  - {label: The second ball falls, body: second, measure: min, at: 8, y: {at_most: 1},
     valid_if: =-gravity.y * 8 * (plank.mass + heavy / 4) > strength, otherwise: the bridge holds}
