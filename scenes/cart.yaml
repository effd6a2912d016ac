title: Motor-driven cart
notes: >-
  Motors turn the rear wheels, and friction does the rest. Each wheel has the steering angle and the
  speed for a circle of 5 m, so none has to skid. Load the cart, or build a wall in its way.
camera: {position: [7, 8, 13], target: [0, 0, 0.8]}
templates:
  wheel: &wheel {shape: cylinder, radius: 0.4, length: 0.25, mass: 10, friction: 1, color: black}
bodies:
  - {name: ground, shape: plane, friction: 1}
  - name: cart
    shape: compound
    mass: 80
    position: [0, 0.5, 5]
    color: red
    parts:
      - {shape: box, size: [2.9, 0.25, 1.3], position: [1, 0, 0]}
      - {shape: box, size: [0.9, 0.55, 1.2], position: [1.6, 0.4, 0]}
  - {name: load, shape: box, size: 0.6, mass: 10, position: [0.2, 0.925, 5], color: gold}
  - {<<: *wheel, name: rear, position: [0, 0.4, 4.1], rotation: [90, 0, 0], repeat: {count: [1, 1, 2], step: [0, 0, 1.8]}}
  - {<<: *wheel, name: inner, position: [2, 0.4, 4.1], rotation: [90, 26, 0]}
  - {<<: *wheel, name: outer, position: [2, 0.4, 5.9], rotation: [90, 18.73, 0]}
  - {name: carton, shape: box, size: 0.6, mass: 0.5, friction: 0.2, position: [-6.4, 0.3, 0], color: tan,
     repeat: {count: [4, 4, 1], step: [0.65, 0.6, 0], pattern: pyramid}}
joints:
  - {type: hinge, a: rear.0, b: cart, axis: [0, 0, -1], motor: {speed: 4.1, max_force: 60}}
  - {name: drive, type: hinge, a: rear.1, b: cart, axis: [0, 0, -1], motor: {speed: 5.9, max_force: 60}}
  - {type: hinge, a: inner, b: cart, axis: [2, 0, 4.1]}
  - {type: hinge, a: outer, b: cart, axis: [2, 0, 5.9]}
expect:
  - {formula: ω r, body: rear.1, measure: mean, from: 3, at: 5,
     speed: =drive.motor.speed * rear.1.radius, within: 0.07}
  - {formula: v / R, body: cart, measure: mean, from: 3, at: 5,
     wy: =drive.motor.speed * rear.1.radius / 5.9, within: 0.02}
