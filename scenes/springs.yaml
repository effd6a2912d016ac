title: Springs
notes: >-
  Masses of 1, 4 and 9 kg on equal springs swing with periods in the ratio 1 : 2 : 3. The last spring
  has damping, and settles where its pull equals the weight.
world: {sleep: false}
camera: {position: [2, 3.4, 9], target: [0, 2.7, 0]}
parameters:
  k: {value: 60, min: 50, max: 200, step: 1, label: Stiffness k, unit: N/m}
templates:
  spring: &spring {type: spring, stiffness: =k, length: 1.5}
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
  - {<<: *spring, name: first, a: light, anchor_b: [-2.1, 5, 0]}
  - {<<: *spring, a: middle, anchor_b: [-0.7, 5, 0]}
  - {<<: *spring, name: third, a: heavy, anchor_b: [0.7, 5, 0]}
  - {<<: *spring, name: damper, a: damped, anchor_b: [2.1, 5, 0], damping: 5}
expect:
  - {formula: 2π √(m/k), body: light, measure: period, at: 10,
     y: =2 * pi * sqrt(light.mass / first.stiffness), within: 0.004}
  - {formula: 2π √(m/k), body: heavy, measure: period, at: 10,
     y: =2 * pi * sqrt(heavy.mass / third.stiffness), within: 0.012}
  - {formula: L + m g / k, joint: damper, at: 10,
     length: =damper.length + damped.mass * -gravity.y / damper.stiffness, within: 0.01}
