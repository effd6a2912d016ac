title: Fixed joints
notes: >-
  Four blocks welded end to end make a beam that sticks out of the wall. Unlike a compound, a fixed
  joint reports the force and torque that it carries. Load the tip and inspect the joint at the
  wall.
camera: {position: [4.5, 3.6, 7.5], target: [1.5, 1.7, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: wall, type: static, shape: box, size: [0.6, 3.2, 2], position: [-0.3, 1.6, 0], color: beige}
  - {name: block, shape: box, size: [0.98, 0.4, 0.6], mass: 10, position: [0.5, 2.2, 0],
     repeat: {count: [4, 1, 1], step: [1, 0, 0]}}
  - {name: load, shape: box, size: 0.5, mass: 10, position: [3.5, 0.25, 0], color: darkgray}
joints:
  - {name: root, type: fixed, a: block.0, b: wall, anchor: [0, 2.2, 0]}
  - {type: fixed, a: block.1, b: block.0, anchor: [1, 2.2, 0]}
  - {type: fixed, a: block.2, b: block.1, anchor: [2, 2.2, 0]}
  - {type: fixed, a: block.3, b: block.2, anchor: [3, 2.2, 0]}
expect:
  - {formula: M g, joint: root, at: 3,
     force: =(block.0.mass + block.1.mass + block.2.mass + block.3.mass) * -gravity.y, within: 4}
  - {formula: M g L / 2, joint: root, at: 3,
     torque: =(0.5 * block.0.mass + 1.5 * block.1.mass + 2.5 * block.2.mass + 3.5 * block.3.mass) * -gravity.y, within: 8}
