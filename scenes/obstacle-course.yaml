title: Obstacle course
notes: >-
  The runner climbs stairs, walks down a ramp, crosses a belt that runs against it, and pushes a crate
  over the line. It is an ordinary dynamic body, moved by friction with whatever it stands on.
  Follow it with the red character: the arrow keys walk, and Enter jumps.
camera: {position: [3, 9, 19], target: [3, 0.5, 0]}
parameters:
  pace: {value: 2.5, min: 2, max: 3.5}   # m/s
templates:
  fixed: &fixed {type: static, shape: box, color: beige}
  person: &person {shape: capsule, radius: 0.3, length: 1.2, mass: 70}
bodies:
  - {name: ground, shape: plane}
  - {<<: *fixed, name: stair1, size: [0.5, 0.25, 5], position: [-4.75, 0.125, 0]}
  - {<<: *fixed, name: stair2, size: [0.5, 0.5, 5], position: [-4.25, 0.25, 0]}
  - {<<: *fixed, name: stair3, size: [0.5, 0.75, 5], position: [-3.75, 0.375, 0]}
  - {<<: *fixed, name: landing, size: [1.5, 1, 5], position: [-2.75, 0.5, 0]}
  - {name: ramp, type: static, shape: hull, color: beige,
     points: [[-2, 0, -2.5], [-2, 1, -2.5], [2, 0, -2.5], [-2, 0, 2.5], [-2, 1, 2.5], [2, 0, 2.5]]}
  - {name: belt, type: static, shape: box, size: [4, 0.1, 5], position: [5, 0.05, 0], surface_velocity: [-1, 0, 0]}
  - {name: crate, shape: box, size: [1, 0.8, 1], mass: 40, position: [9, 0.4, -1.2], color: orange}
  - {name: crate2, shape: box, size: [1, 0.8, 1], mass: 40, position: [9, 0.4, 1.2], color: orange}
  - {name: finish, shape: box, size: [0.05, 2.4, 5], position: [11.5, 1.2, 0], sensor: true}
  - {<<: *fixed, name: wall, size: [0.3, 1.2, 5], position: [13.65, 0.6, 0]}
  - {<<: *person, name: runner, position: [-7, 0.9, -1.2], color: teal, character: {speed: =pace, walk: [1, 0, 0]}}
  - {<<: *person, name: you, position: [-7, 0.9, 1.2], color: red, character: true}
controls:
  - {key: up, character: you, walk: [0, 0, -1]}
  - {key: down, character: you, walk: [0, 0, 1]}
  - {key: left, character: you, walk: [-1, 0, 0]}
  - {key: right, character: you, walk: [1, 0, 0]}
  - {key: enter, character: you, jump: true}
expect:
  - {label: the runner reaches its pace, body: runner, at: 0.4, vx: =runner.character.speed}
  - {label: it climbs to the landing, formula: 1 m + half its height, body: runner, measure: max, at: 4, y: 1.9, within: 0.05}
  - {label: the belt slows it, formula: v + belt, body: runner, from: {impact: 1, with: belt}, at: {impact: 1, with: crate},
     measure: min, vx: {at_most: =runner.character.speed + belt.surface_velocity.x + 0.01}}
  - {label: it pushes the crate to the wall, body: crate, at: 15, x: =wall.position.x - (wall.size.x + crate.size.x) / 2, within: 0.01}
  - {label: with all the grip that it has, formula: grip μ m g + m g, body: runner, measure: mean, from: 14, at: 15,
     contact_force: =-runner.mass * gravity.y * (1 + runner.character.grip * sqrt(runner.friction * ground.friction))}
  - {label: both crossed the line, body: finish, at: 15, entries: 2}
