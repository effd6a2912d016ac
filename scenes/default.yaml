title: Playground
notes: >-
  Everything here is yours to knock over. Drag the wrecking ball back and let go, tip the first
  domino, or point at the tower and press B to throw a ball. R puts it all back.
camera: {position: [4.5, 6, 14.5], target: [0.3, 2, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: crate, shape: box, size: 0.9, density: 200, position: [-1.9, 0.45, -1],
     repeat: {count: [5, 5, 1], step: [0.95, 0.9, 0], pattern: pyramid}}
  - {name: tower, shape: box, size: [1.3, 0.4, 1.3], density: 200, position: [4.8, 0.2, -1.5], color: teal,
     repeat: {count: [1, 11, 1], step: [0, 0.4, 0], turn: 9}}
  - {name: crown, shape: sphere, radius: 0.5, density: 200, position: [4.8, 4.9, -1.5], color: gold}
  - {name: domino, shape: box, size: [0.16, 1.1, 0.6], density: 400, position: [-4.6, 0.55, 3.2],
     color: navy, repeat: {count: [15, 1, 1], step: [0.65, 0, 0], turn: 1.5}}
  - {name: mast, type: static, shape: box, size: [0.25, 6, 0.25], position: [-4.6, 3, -3.6], color: darkgray}
  - {name: jib, type: static, shape: box, size: [0.25, 0.25, 3], position: [-4.6, 6.125, -2.25], color: darkgray}
  - {name: wrecker, shape: sphere, radius: 0.65, position: [-5.5, 1.5, -1], damping: 0.05, color: red}
  - {name: beachball, shape: sphere, radius: 0.55, density: 50, restitution: 0.8, position: [2.2, 5, 4.2], color: orange}
  - {name: barrel, shape: cylinder, radius: 0.45, length: 1.1, density: 200, position: [6.4, 0.55, 1], color: blue}
  - {name: pill, shape: capsule, radius: 0.3, length: 0.9, density: 200, position: [-1.5, 0.3, 4.4],
     rotation: [0, 25, 90], rolling_friction: 0.02, color: purple}
joints:
  - {type: rope, a: wrecker, anchor_b: [-4.6, 6, -1]}
expect:
  - {label: the tower stands, formula: 11 × 0.4 + 0.5, body: crown, at: 3,
     y: =tower.repeat.count.y * tower.size.y + crown.radius, within: 0.02}
