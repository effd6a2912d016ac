title: Ball pit
notes: >-
  700 light balls and one heavy one. Stir them with the heavy ball, or drop a crate in. The islands
  and colors overlays show how the solver divides the work.
camera: {position: [6.5, 10, 9], target: [0, 0.6, 0]}
templates:
  wall: &wall {type: static, shape: box, color: white}
bodies:
  - {name: ground, shape: plane}
  - {<<: *wall, name: side, size: [0.3, 2.2, 7.6], position: [-3.65, 1.1, 0], repeat: {count: [2, 1, 1], step: [7.3, 0, 0]}}
  - {<<: *wall, name: end, size: [7, 2.2, 0.3], position: [0, 1.1, -3.65], repeat: {count: [1, 1, 2], step: [0, 0, 7.3]}}
  - name: ball
    shape: sphere
    radius: 0.25
    density: 100
    friction: 0.3
    position: [-2.88, 0.6, -2.88]
    repeat: {count: [10, 7, 10], step: [0.64, 0.62, 0.64], jitter: 0.03, size_jitter: 0.025, seed: 1}
  - {name: heavy, shape: sphere, radius: 0.8, density: 300, position: [0.3, 7, 0], color: darkgray}
