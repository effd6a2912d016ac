title: Springs
notes: >-
  Masses of 1, 4 and 9 kg on equal springs swing with periods in the ratio 1 : 2 : 3. The last spring
  has damping, and settles where its pull equals the weight.
world: {sleep: false}
camera: {position: [2, 3.4, 9], target: [0, 2.7, 0]}
templates:
  spring: &spring {type: spring, stiffness: 60, length: 1.5}
bodies:
  - {name: ground, shape: plane}
  - {name: beam, type: static, shape: box, size: [6.6, 0.2, 0.2], position: [0, 5.1, 0], color: tan}
  - {name: post, type: static, shape: box, size: [0.2, 5, 0.2], position: [-3.2, 2.5, 0], color: tan,
     repeat: {count: [2, 1, 1], step: [6.4, 0, 0]}}
  - {name: light, shape: sphere, radius: 0.22, mass: 1, position: [-2.1, 2.7, 0], color: gold}
  - {name: middle, shape: sphere, radius: 0.35, mass: 4, position: [-0.7, 2.2, 0], color: orange}
  - {name: heavy, shape: sphere, radius: 0.46, mass: 9, position: [0.7, 1.3, 0], color: red}
  - {name: damped, shape: box, size: 0.6, mass: 4, position: [2.1, 1.5, 0], color: blue}
joints:
  - {<<: *spring, a: light, anchor_b: [-2.1, 5, 0]}
  - {<<: *spring, a: middle, anchor_b: [-0.7, 5, 0]}
  - {<<: *spring, a: heavy, anchor_b: [0.7, 5, 0]}
  - {<<: *spring, name: damper, a: damped, anchor_b: [2.1, 5, 0], damping: 5}
expect:
  - {formula: 2π √(m/k), body: light, measure: period, at: 10, y: 0.8112, within: 0.004}
  - {formula: 2π √(m/k), body: heavy, measure: period, at: 10, y: 2.4335, within: 0.012}
  - {formula: L + m g / k, joint: damper, at: 10, length: 2.154, within: 0.01}
