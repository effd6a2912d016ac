title: Spinning tops
notes: >-
  A top stands up only while it spins faster than 2 √(m g l I₁) / I₃, where l is the height of its
  centre of mass. For these tops, 4 cm across, that is about 70 rad/s. The red one has 150 rad/s, and
  its round tip rolls on one point, so nothing slows it. The blue one has 40 rad/s, and falls over.
camera: {position: [0.04, 0.06, 0.17], target: [0, 0.012, 0]}
templates:
  top: &top
    shape: compound
    density: 700
    rotation: [0, 0, -5]
    parts:
      - {shape: cylinder, radius: 0.02, length: 0.006, position: [0, 0.015, 0]}
      - {shape: capsule, radius: 0.001, length: 0.012, position: [0, 0.007, 0]}
      - {shape: capsule, radius: 0.002, length: 0.012, position: [0, 0.024, 0]}
bodies:
  - {name: table, shape: plane}
  - {<<: *top, name: fast, position: [-0.04, 0.0001, 0], angular_velocity: [13.07, 149.43, 0], color: red}
  - {<<: *top, name: slow, position: [0.04, 0.0001, 0], angular_velocity: [3.49, 39.85, 0], color: "#3f7fd0",
     rolling_friction: 0.02}
expect:
  - {label: the red top keeps its spin, body: fast, at: 10, spin: 150, within: 7.5}
  - {label: and stays up, body: fast, measure: max, at: 10, tilt: {at_most: 15}}
  - {label: the blue top falls on to its rim, formula: tan θ = 12 mm / 20 mm, body: slow, measure: max, at: 2, tilt: {at_least: 30}}
