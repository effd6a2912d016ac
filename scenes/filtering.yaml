title: Groups and masks
notes: >-
  Two bodies collide only if each one's mask has the other's group. Here every shelf stops the cubes
  of its own colour and lets the others fall through.
camera: {position: [6, 6, 10], target: [0, 2.6, 0]}
templates:
  shelf: &shelf {type: static, shape: box, size: [4, 0.12, 2.4]}
  cubes: &cubes {shape: box, size: 0.4, repeat: {count: [4, 1, 2], step: [0.9, 0, 1], jitter: [0.15, 0.3, 0.15]}}
bodies:
  - {name: ground, shape: plane}
  - {<<: *shelf, name: top, position: [0, 4, 0], mask: [1], color: red}
  - {<<: *shelf, name: middle, position: [0, 2.6, 0], mask: [2], color: gold}
  - {<<: *shelf, name: bottom, position: [0, 1.2, 0], mask: [3], color: blue}
  - {<<: *cubes, name: blue, group: 3, position: [-1.35, 5.2, -0.5], color: blue}
  - {<<: *cubes, name: gold, group: 2, position: [-1.35, 6.4, -0.5], color: gold}
  - {<<: *cubes, name: red, group: 1, position: [-1.35, 7.6, -0.5], color: red}
expect:
  - {formula: shelf + half a cube, body: red.0, at: 3,
     y: =top.position.y + (top.size.y + red.0.size.y) / 2, within: 0.01}
  - {formula: shelf + half a cube, body: gold.0, at: 3,
     y: =middle.position.y + (middle.size.y + gold.0.size.y) / 2, within: 0.01}
  - {formula: shelf + half a cube, body: blue.0, at: 3,
     y: =bottom.position.y + (bottom.size.y + blue.0.size.y) / 2, within: 0.01}
