title: One ball on another
notes: The worked example of chapter 14. Each of its two contacts has a single point.
world: {solver: sequential-impulse, iterations: 1, warm_start: false, sleep: false}
view: {paused: true, overlays: [velocities]}
bodies:
  - {name: ground, shape: plane}
  - {name: lower, shape: sphere, mass: 1, position: [0, 0.5, 0]}
  - {name: upper, shape: sphere, mass: 1, position: [0, 1.5, 0]}
