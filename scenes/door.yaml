title: Door
notes: >-
  A hinge with limits of 0° and 100°. The ball throws the door against its stop, and a weak motor
  shuts it again, as a door closer does. Drag the door to feel both.
camera: {position: [1.6, 2.1, 4.8], target: [0, 1.1, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: wall, type: static, shape: box, size: [1.2, 2.1, 0.12], position: [-1.15, 1.05, 0.1], color: white,
     repeat: {count: [2, 1, 1], step: [2.3, 0, 0]}}
  - {name: lintel, type: static, shape: box, size: [3.5, 0.4, 0.12], position: [0, 2.3, 0.1], color: white}
  - name: door
    shape: compound
    mass: 15
    position: [0, 1.05, 0]
    color: teal
    parts:
      - {shape: box, size: [1, 2, 0.05]}
      - {shape: sphere, radius: 0.05, position: [0.38, 0, 0.07]}
      - {shape: sphere, radius: 0.05, position: [0.38, 0, -0.07]}
  - {name: ball, shape: sphere, radius: 0.2, mass: 10, position: [0.2, 1.3, 2.5], velocity: [0, 2, -5],
     rolling_friction: 0.01, color: orange}
joints:
  - name: hinge
    type: hinge
    a: door
    anchor: [-0.5, 1.05, 0]
    axis: [0, 1, 0]
    limits: [0, 100]
    motor: {speed: -0.5, max_force: 4}
expect:
  - {label: the door stops at its limit, joint: hinge, measure: max, at: 3,
     angle: =hinge.limits.high, within: 2}
  - {label: the motor shuts it, joint: hinge, at: 8,
     angle: =hinge.limits.low, within: 1}
