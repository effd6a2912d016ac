title: Springs to test on
notes: >
  A ball bobs on an undamped spring, a plank hangs by one corner from a damped one, and a stone is
  thrown. A wrong integrator shows first in the total energy.
world: {solver: sequential-impulse, sleep: false}
camera: {position: [0, 3.5, 10], target: [0, 2.5, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: bob, shape: sphere, radius: 0.3, mass: 1, position: [-2, 2.2, 0]}
  - {name: plank, shape: box, size: [1.2, 0.2, 0.4], mass: 1, position: [1, 3, 0]}
  - {name: stone, shape: sphere, radius: 0.2, mass: 1, position: [-4, 1, -2], velocity: [2, 7, 0], restitution: 0.6}
joints:
  - {type: spring, a: bob, anchor: [-2, 2.2, 0], anchor_b: [-2, 5, 0], length: 1.8, stiffness: 40}
  - {type: spring, a: plank, anchor: [1.6, 3.1, 0.2], anchor_b: [1.6, 5, 0], length: 1.6, stiffness: 30, damping: 0.5}
