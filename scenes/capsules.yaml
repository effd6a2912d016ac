title: Capsules
notes: >-
  A capsule is a line segment with a radius, so its contacts are nearly as cheap as a sphere's. Games
  use it for limbs and characters. Try to lift one stick without moving the others.
camera: {position: [4.5, 5.2, 8], target: [0.5, 0, 0.6]}
bodies:
  - {name: ground, shape: plane}
  - name: stick
    shape: capsule
    radius: 0.11
    length: 2.8
    position: [0, 0.5, 0]
    rotation: [0, 0, 86]
    rolling_friction: 0.05
    repeat: {count: [1, 22, 1], step: [0, 0.5, 0], turn: 67, jitter: [0.7, 0, 0.7], seed: 3}
  - {name: pill, shape: capsule, radius: 0.35, length: 0.8, position: [3.6, 1.2, -1], rotation: [0, 0, 30],
     rolling_friction: 0.05, color: red}
expect:
  - {label: the pill lies on its side, formula: radius, body: pill, at: 4,
     y: =pill.radius, within: 0.005}
