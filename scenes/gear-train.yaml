title: Gear train
notes: >-
  A motor turns the small wheel. Two stages of gears slow the motion and multiply the torque, and a
  pinion then lifts a rack. The motor needs only the rack's weight times its travel for each radian.
  The arrow keys run the motor faster, or backwards.
camera: {position: [1.4, 2.3, 5.6], target: [0.1, 1.6, 0]}
parameters:
  first: {value: 2, min: 1, max: 3, step: 0.25, label: First ratio}
  second: {value: 3, min: 1, max: 4, step: 0.25, label: Second ratio}
templates:
  wheel: &wheel {shape: cylinder, length: 0.06, rotation: [90, 0, 0], mass: 2}
  axle: &axle {type: hinge, axis: [0, 0, 1]}
bodies:
  - {name: ground, shape: plane}
  - {name: board, type: static, shape: box, size: [3.8, 2.6, 0.06], position: [0, 1.3, -0.2], color: beige}
  - {<<: *wheel, name: small, radius: =0.66 / (1 + first), position: [-1.35, 1.5, 0], color: red}
  - {<<: *wheel, name: middle, radius: =0.75 * first / (1 + first) - 0.04, position: [-0.6, 1.5, 0], color: teal}
  - {<<: *wheel, name: large, radius: =1.15 * second / (1 + second) - 0.05, position: [0.55, 1.5, 0.1], color: blue}
  - {name: rack, shape: box, size: [0.1, 1.9, 0.1], position: [0.86, 0.96, 0.25], mass: 30, color: gray}
joints:
  - {<<: *axle, name: motor, a: small, motor: {speed: 3, max_force: 100}}
  - {<<: *axle, name: idler, a: middle}
  - {<<: *axle, name: output, a: large, anchor: [0.55, 1.5, 0.16]}
  - {name: guide, type: slider, a: rack, axis: [0, 1, 0], limits: [0, 1.4]}
  - {type: gear, joint_a: motor, joint_b: idler, ratio: =first}
  - {type: gear, joint_a: idler, joint_b: output, ratio: =second}
  - {name: pinion, type: gear, joint_a: guide, joint_b: output, ratio: -0.25}
controls:
  - {key: up, label: lift, joint: motor, speed: 12}
  - {key: down, label: lower, joint: motor, speed: -12}
expect:
  - {label: The large wheel, formula: ω / (n₁ n₂), body: large, at: 1, wz: =motor.motor.speed / (first * second)}
  - {label: The rack, formula: r ω / (n₁ n₂), body: rack, at: 1,
     vy: =-pinion.ratio * motor.motor.speed / (first * second)}
  - {label: The motor's torque, formula: m g r / (n₁ n₂), joint: motor, at: 1,
     torque: =rack.mass * gravity.y * pinion.ratio / (first * second)}
