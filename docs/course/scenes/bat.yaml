title: A ball and a free bar
notes: The worked example of chapter 10. The ball hits the bar 0.8 m from its centre.
world: {gravity: [0, 0, 0]}
camera: {position: [0, 0, 6], target: [0, 0, 0]}
view: {paused: true, overlays: [velocities]}
bodies:
  - {name: ball, shape: sphere, radius: 0.1, mass: 1, position: [-0.65, 0.8, 0], velocity: [1, 0, 0],
     restitution: 1, friction: 0}
  - {name: bar, shape: box, size: [0.1, 2, 0.1], mass: 3}
