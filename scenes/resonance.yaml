title: Resonance
notes: >-
  The same small force drives three equal masses up and down. Their springs give them natural
  frequencies of 0.6, 1 and 1.5 Hz. The one that matches the drive swings far, the slower one moves
  against the force, and the faster one moves with it.
camera: {position: [1.5, 3, 8], target: [0, 2.6, 0]}
view: {select: matched, plots: [height]}
parameters:
  f: {value: 1, min: 0.5, max: 1.8, step: 0.05, label: Frequency of the drive, unit: Hz}
  c: {value: 0.9, min: 0.8, max: 3, step: 0.1, label: Damping, unit: N s/m}
templates:
  mass: &mass {shape: sphere, radius: 0.25, mass: 1}
  spring: &spring {type: spring, damping: =c}
  drive: &drive {type: push, force: [0, 4, 0], frequency: =f}
bodies:
  - {name: ground, shape: plane}
  - {name: beam, type: static, shape: box, size: [5.4, 0.2, 0.2], position: [0, 5.1, 0], color: tan}
  - {name: post, type: static, shape: box, size: [0.2, 5, 0.2], position: [-2.6, 2.5, 0], color: tan,
     repeat: {count: [2, 1, 1], step: [5.2, 0, 0]}}
  - {<<: *mass, name: slow, position: [-1.4, 2.3, 0], color: blue}
  - {<<: *mass, name: matched, position: [0, 2.3, 0], color: red}
  - {<<: *mass, name: fast, position: [1.4, 2.3, 0], color: gold}
joints: # Each is as much shorter than 2.7 m as the weight stretches it.
  - {<<: *spring, name: soft, a: slow, anchor_b: [-1.4, 5, 0], stiffness: 14.21, length: =2.7 - 9.81 / 14.21}
  - {<<: *spring, name: middle, a: matched, anchor_b: [0, 5, 0], stiffness: 39.48, length: =2.7 - 9.81 / 39.48}
  - {<<: *spring, name: stiff, a: fast, anchor_b: [1.4, 5, 0], stiffness: 88.83, length: =2.7 - 9.81 / 88.83}
forces:
  - {<<: *drive, name: left, body: slow}
  - {<<: *drive, name: drive, body: matched}
  - {<<: *drive, name: right, body: fast}
expect:
  - {label: highest point of the red mass, formula: rest + F / √((k − m ω²)² + c² ω²), body: matched, measure: max, from: 16, at: 18, within: 0.005,
     y: "=5 - middle.length + matched.mass * gravity.y / middle.stiffness + drive.force.y
         / hypot(middle.stiffness - matched.mass * (2 * pi * drive.frequency)^2, middle.damping * 2 * pi * drive.frequency)"}
  - {label: highest point of the gold mass, formula: rest + F / √((k − m ω²)² + c² ω²), body: fast, measure: max, from: 16, at: 18, within: 0.005,
     y: "=5 - stiff.length + fast.mass * gravity.y / stiff.stiffness + right.force.y
         / hypot(stiff.stiffness - fast.mass * (2 * pi * right.frequency)^2, stiff.damping * 2 * pi * right.frequency)"}
  - {label: each moves at the drive's frequency, formula: 1 / f, body: slow, measure: period, from: 13, at: 18,
     y: =1 / left.frequency, within: 0.01}
