title: Pyramid
notes: >-
  385 blocks from one entry of the file. They are one island, so they fall asleep together, and one
  touch wakes them all. Drag the cannonball into them, or delete a corner stone.
camera: {position: [15, 10, 19], target: [0, 3, 0]}
bodies:
  - {name: ground, shape: plane}
  - name: block
    shape: box
    size: [1, 0.8, 1]
    position: [-4.725, 0.4, -4.725]
    color: "#e3bd7c"
    repeat: {count: [10, 10, 10], step: [1.05, 0.8, 1.05], pattern: pyramid}
  - {name: cannonball, shape: sphere, radius: 1.1, density: 7800, position: [-3, 1.1, 9], color: darkgray}
expect:
  - {formula: 9.5 × 0.8, body: block.384, at: 2,
     y: =9.5 * block.size.y, within: 0.02}
