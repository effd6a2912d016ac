title: Car on terrain
notes: >-
  Drive with the arrow keys. Each wheel joint has a spring for its suspension and a motor, and the
  front two have a servo to steer. Only the tyres' friction pushes the car.
camera: {position: [-29, 4.2, 5], target: [-20, 0.8, 0]}
view: {follow: car}
parameters:
  k: {value: 20000, min: 12000, max: 60000, step: 1000, label: Spring stiffness k, unit: N/m}
  torque: {value: 350, min: 100, max: 450, step: 10, label: Torque at each wheel, unit: N m}
templates:
  tyre: &tyre {shape: cylinder, radius: 0.45, length: 0.3, rotation: [90, 0, 0], mass: 20, friction: 1, color: black}
  axle: &axle {type: wheel, b: car, axis: [0, 0, -1], limits: [-0.15, 0.3], friction: 15,
               spring: {stiffness: =k, damping: 1800, rest: -0.05}}
  steered: &steered {<<: *axle, steering: {speed: 2, max_force: 5000}}
bodies:
  - {name: ground, shape: plane, friction: 1, position: [0, -0.01, 0], color: olive}
  - name: hills
    shape: heightfield
    size: [72, 0.3, 60]
    friction: 1
    color: olive
    heights: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
              [0, 0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 0],
              [0, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 3, 3, 2, 2, 2, 2, 2, 2, 2, 1, 0],
              [0, 1, 3, 4, 4, 4, 5, 6, 7, 8, 8, 7, 5, 4, 2, 2, 2, 3, 4, 4, 4, 4, 2, 1, 0],
              [0, 2, 4, 5, 4, 4, 4, 6, 7, 8, 8, 6, 4, 2, 1, 1, 2, 3, 5, 6, 5, 5, 2, 1, 0],
              [0, 2, 5, 6, 5, 4, 4, 5, 7, 7, 7, 6, 3, 1, 0, 0, 2, 4, 6, 7, 6, 5, 3, 1, 0],
              [0, 2, 5, 6, 5, 4, 4, 4, 5, 5, 5, 4, 3, 1, 1, 1, 3, 5, 6, 7, 7, 6, 3, 2, 0],
              [0, 2, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 3, 3, 4, 5, 6, 6, 7, 6, 4, 2, 0],
              [0, 2, 3, 3, 2, 2, 2, 1, 1, 1, 0, 1, 2, 4, 5, 5, 5, 5, 5, 5, 6, 6, 4, 2, 0],
              [0, 1, 2, 2, 0, 0, 0, 0, 0, 0, 0, 1, 2, 5, 7, 7, 7, 6, 5, 4, 5, 6, 4, 2, 0],
              [0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1, 3, 6, 8, 8, 7, 6, 4, 3, 4, 5, 4, 2, 0],
              [0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1, 3, 7, 8, 8, 7, 5, 4, 3, 3, 4, 3, 2, 0],
              [0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 4, 7, 7, 7, 6, 5, 4, 3, 3, 3, 2, 1, 0],
              [0, 1, 2, 2, 1, 2, 2, 2, 3, 4, 4, 4, 5, 6, 6, 5, 5, 5, 4, 4, 3, 3, 2, 1, 0],
              [0, 1, 3, 3, 2, 2, 3, 4, 6, 7, 7, 7, 6, 5, 4, 3, 4, 4, 5, 5, 4, 3, 1, 1, 0],
              [0, 2, 3, 4, 3, 2, 3, 5, 7, 9, 9, 8, 6, 3, 2, 2, 2, 4, 5, 5, 4, 3, 1, 1, 0],
              [0, 2, 4, 4, 4, 3, 4, 6, 7, 8, 8, 7, 5, 3, 1, 1, 2, 3, 5, 5, 5, 4, 2, 1, 0],
              [0, 2, 4, 5, 5, 5, 5, 6, 7, 7, 7, 5, 4, 2, 1, 1, 2, 3, 4, 5, 5, 5, 3, 2, 0],
              [0, 2, 4, 4, 4, 4, 4, 4, 4, 3, 3, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 2, 0],
              [0, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 0],
              [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
  - name: car
    shape: compound
    mass: 800
    center_of_mass: [0, -0.1, 0]
    position: [-21, 0.7, 0]
    color: red
    parts:
      - {shape: box, size: [3.4, 0.4, 1.4]}
      - {shape: box, size: [1.5, 0.5, 1.2], position: [-0.3, 0.45, 0]}
  - {<<: *tyre, name: front, position: [-19.8, 0.45, -0.95], repeat: {count: [1, 1, 2], step: [0, 0, 1.9]}}
  - {<<: *tyre, name: rear, position: [-22.2, 0.45, -0.95], repeat: {count: [1, 1, 2], step: [0, 0, 1.9]}}
  - {name: carton, shape: box, size: 0.7, mass: 3, position: [-7, 0.35, -1.1], color: tan,
     repeat: {count: [1, 3, 4], step: [0, 0.7, 0.73]}}
joints:
  - {<<: *steered, name: front-left, a: front.0}
  - {<<: *steered, name: front-right, a: front.1}
  - {<<: *axle, name: rear-left, a: rear.0}
  - {<<: *axle, name: rear-right, a: rear.1}
controls:
  - {name: forward, key: up, joint: &all [front-left, front-right, rear-left, rear-right], speed: 25, max_force: =torque}
  - {key: down, joint: *all, speed: -12, max_force: =torque}
  # The inner wheel turns further, because it runs on the smaller circle.
  - {key: left, joint: front-left, steer: 30}
  - {key: left, joint: front-right, steer: 21.6}
  - {key: right, joint: front-left, steer: -21.6}
  - {key: right, joint: front-right, steer: -30}
  - {key: enter, label: brake, joint: *all, speed: 0, max_force: 1500}
expect:
  - {label: It sinks on its springs, formula: rest − M g / 4k, body: car, measure: change, at: 3,
     y: =car.mass * gravity.y / (4 * k) + 0.05, within: 0.002}
  - {label: Full throttle, formula: 4 (τ − f) / (r (M + 6 m)), body: car, measure: rate, from: 0.8, at: 1.8,
     vx: =4 * (torque - 15) / (front.radius * (car.mass + 6 * front.mass)), set: [forward.held=true]}
