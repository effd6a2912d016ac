title: Constraints
notes: A joint is a few constraint rows, and each row removes one degree of freedom.
world: {solver: sequential-impulse, rate: 240, sleep: false}
camera: {position: [0, 2.6, 11.5], target: [0, 1.8, 0]}
view: &start {paused: true, speed: 1, select: bob, panels: [], overlays: [joints]}

parameters:
  angle: {value: 60, min: 10, max: 90, step: 1, label: Release angle θ, unit: degrees}
  v: {value: 0.4, min: 0.1, max: 1, step: 0.05, label: Motor speed v, unit: m/s}
bodies:
  - {name: ground, shape: plane}
  - {name: beam, type: static, shape: box, size: [4, 0.1, 0.2], position: [-0.5, 3.05, 0], mask: []}
  - {name: bob, shape: sphere, radius: 0.2, mass: 1, color: orange,
     position: [=-2 - 1.5 * sin(rad(angle)), =3 - 1.5 * cos(rad(angle)), 0]}
  - {name: bar, shape: box, size: [0.1, 1.5, 0.1], position: [1, 2.25, 0], mass: 1,
     velocity: [0.45, 0, 0], angular_velocity: [0, 0, 0.6], color: teal}
  - {name: lift, shape: box, size: [0.6, 0.2, 0.6], position: [2.4, 0.5, 0], mass: 2, color: purple}
joints:
  - {name: rod, type: distance, a: bob, anchor_b: [-2, 3, 0]}
  - {name: pivot, type: hinge, a: bar, anchor: [1, 3, 0], axis: [0, 0, 1]}
  - {name: rail, type: slider, a: lift, axis: [0, 1, 0], limits: [0, 2],
     motor: {speed: =v, max_force: 50}}

lesson:
  source: src/physics/joints/parts/distance.c
  steps:
    - title: Predict
      text: >-
        The orange bob, of 1 kg, hangs on a rod and is released 60° from the vertical. At rest the
        tension in the rod would be its weight, 9.81 N. What will the tension be as the bob swings
        through the bottom?
      predict: Rod's greatest force
      restart: true
      view: *start
    - title: One row
      text: >-
        It is twice the weight, although the engine has no formula for centripetal force. The rod is
        one equation, C = distance - length = 0. The rate of change of C is J v, where the Jacobian
        J in the panel is just the rod's direction. The solver finds the impulse that makes J v
        zero.
      restart: true
      view: &running {<<: *start, paused: false, speed: 0.5, panels: [inspection]}
    - title: Five rows
      text: >-
        A body has six degrees of freedom, and each row removes one. This hinge has three rows that
        hold a point and two that hold an axis. One degree of freedom is left: rotation about that
        axis.
      restart: true
      view: {<<: *running, select: bar}
    - title: Why
      text: >-
        Motors, limits and contacts are rows with bounds on their impulse. This slider's motor is a
        row with a target speed of 0.4 m/s and a force of at most 50 N. Its limit is a row that may
        push but not pull, and so is a contact. One solver handles them all.
      restart: true
      view: {<<: *running, speed: 1, select: lift}

expect:
  - {label: Rod's greatest force, formula: m g (3 - 2 cos θ), joint: rod, measure: max, at: 1,
     force: =bob.mass * -gravity.y * (3 - 2 * (rod.anchor_b.y - bob.position.y) / rod.length)}
  - {label: Bar's period, formula: 2π √(2 L / 3 g), body: bar, measure: period, at: 3,
     x: =2 * pi * sqrt(2 * bar.size.y / (3 * -gravity.y))}
  - {label: Lift's travel in 3 s, formula: v t, joint: rail, at: 3, length: =rail.motor.speed * 3,
     valid_if: =rail.motor.speed * 3 < rail.limits.high and rail.motor.max_force > lift.mass * -gravity.y,
     otherwise: the lift is stopped by its limit or its weight}
