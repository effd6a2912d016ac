title: A stack and a ball
notes: >-
  Ten 1 m crates of 10 kg. Standing still is the hard part: each contact must carry all the weight
  above it. Add more with 1 and a click, pull one out, or throw a ball with B.
camera: {position: [9, 7, 16], target: [0, 4.7, 0]}
bodies:
  - {name: ground, shape: plane}
  - name: crate
    shape: box
    size: [1, 1, 1]
    mass: 10
    position: [0, 0.5, 0]
    repeat: {count: [1, 10, 1], step: [0, 1, 0]}
  - {name: ball, shape: sphere, radius: 0.5, mass: 10, position: [3, 4, 0], restitution: 0.8, color: red}
expect:
  - {body: crate.9, at: 5, y: =9.5 * crate.size.y, within: 0.02}
  - {label: load on the top crate, formula: m g, body: crate.9, at: 5,
     contact_force: =crate.9.mass * -gravity.y, within: 1}
