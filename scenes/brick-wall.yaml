title: A brick wall
notes: >-
  168 house bricks are laid without mortar, and only their weight holds them. The wall stands for
  three seconds, until an iron ball of half a tonne rolls into it. Restart it with a little gravity
  along z: a rigid wall tips when the slope passes its thickness over its height, here 5.5°.
camera: {position: [2.3, 1.25, 3], target: [0, 0.4, 0.2]}
templates:
  brick: &brick {shape: box, size: [0.21, 0.065, 0.1], density: 1900}
  half: &half {<<: *brick, size: [0.104, 0.065, 0.1], color: "#9c4633"}
bodies:
  - {name: ground, shape: plane}
  - {<<: *brick, name: lower, position: [-0.954, 0.0325, 0], color: "#b5523b",
     repeat: {count: [10, 8, 1], step: [0.212, 0.13, 0]}}
  - {<<: *brick, name: upper, position: [-0.848, 0.0975, 0], color: "#c96f4f",
     repeat: {count: [9, 8, 1], step: [0.212, 0.13, 0]}}
  - {<<: *half, name: end, position: [-1.007, 0.0975, 0], repeat: {count: [2, 8, 1], step: [2.014, 0.13, 0]}}
  - {name: ball, shape: sphere, radius: 0.25, density: 7800, position: [0, 0.25, 9.3], velocity: [0, 0, -3],
     angular_velocity: [-12, 0, 0], color: darkgray}
expect:
  - {label: the wall stands at its full height, formula: 15.5 × 65 mm, body: upper.67, at: 2.9, y: 1.0075, within: 0.005}
  - {label: and stays plumb, body: upper.67, at: 2.9, z: 0, within: 0.005}
  - {label: the ball brings its middle down, body: upper.67, at: 5, y: {at_most: 0.6}}
