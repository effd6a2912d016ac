title: Compound shapes
notes: >-
  Concave bodies are built from convex parts that move as one: a table, two chairs, a tray that can
  hold things and a dumbbell. Lift the table by a corner with Ctrl and a drag.
camera: {position: [2.3, 2.1, 3.3], target: [0, 0.5, 0]}
templates:
  leg: &leg {shape: cylinder, radius: 0.04, length: 0.7}
  peg: &peg {shape: box, size: [0.05, 0.42, 0.05]}
  chair: &chair
    shape: compound
    density: 600
    parts:
      - {shape: box, size: [0.45, 0.05, 0.45], position: [0, 0.445, 0]}
      - {shape: box, size: [0.05, 0.5, 0.45], position: [-0.2, 0.72, 0]}
      - {<<: *peg, position: [-0.2, 0.21, -0.2]}
      - {<<: *peg, position: [-0.2, 0.21, 0.2]}
      - {<<: *peg, position: [0.2, 0.21, -0.2]}
      - {<<: *peg, position: [0.2, 0.21, 0.2]}
bodies:
  - {name: ground, shape: plane}
  - name: table
    shape: compound
    mass: 30
    color: tan
    parts:
      - {shape: box, size: [1.5, 0.06, 0.9], position: [0, 0.73, 0]}
      - {<<: *leg, position: [-0.65, 0.35, -0.37]}
      - {<<: *leg, position: [-0.65, 0.35, 0.37]}
      - {<<: *leg, position: [0.65, 0.35, -0.37]}
      - {<<: *leg, position: [0.65, 0.35, 0.37]}
  - {<<: *chair, name: left, position: [-1.1, 0, 0], rotation: [0, -10, 0], color: teal}
  - {<<: *chair, name: right, position: [1.2, 0, -0.1], rotation: [0, 200, 0], color: teal}
  - name: tray
    shape: compound
    mass: 1
    position: [0, 0.76, 0]
    color: white
    parts:
      - {shape: box, size: [0.5, 0.02, 0.4], position: [0, 0.01, 0]}
      - {shape: box, size: [0.02, 0.08, 0.4], position: [-0.24, 0.06, 0]}
      - {shape: box, size: [0.02, 0.08, 0.4], position: [0.24, 0.06, 0]}
      - {shape: box, size: [0.46, 0.08, 0.02], position: [0, 0.06, -0.19]}
      - {shape: box, size: [0.46, 0.08, 0.02], position: [0, 0.06, 0.19]}
  - {name: orange, shape: sphere, radius: 0.055, position: [-0.13, 1, -0.07], rolling_friction: 0.05, color: orange,
     repeat: {count: [3, 1, 2], step: [0.13, 0, 0.14], jitter: [0.008, 0.1, 0.008]}}
  - name: dumbbell
    shape: compound
    position: [0.3, 0.6, 1.1]
    rotation: [0, 20, 15]
    rolling_friction: 0.05
    color: red
    parts:
      - {shape: cylinder, radius: 0.025, length: 0.3, rotation: [0, 0, 90]}
      - {shape: sphere, radius: 0.1, position: [-0.24, 0, 0]}
      - {shape: sphere, radius: 0.1, position: [0.24, 0, 0]}
expect:
  - {label: the table stands level, body: table, at: 3, tilt: 0, within: 0.1}
  - {formula: radius of its ends, body: dumbbell, at: 3,
     y: =dumbbell.parts.1.radius * dumbbell.scale.y, within: 0.003}
