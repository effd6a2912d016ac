title: Kinematic bodies
notes: >-
  A kinematic body keeps the velocity that it is given, and no contact can change it. The turntable
  carries its riders by friction, and the paddle sweeps aside whatever you put in its way.
camera: {position: [1, 7, 12], target: [0, 0.3, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: turntable, type: kinematic, shape: cylinder, radius: 2.5, length: 0.3, position: [-3.5, 0.2, 0],
     angular_velocity: [0, 0.8, 0], color: teal}
  - {name: rider, shape: box, size: 0.6, position: [-3.5, 0.65, 1.8],
     repeat: {count: [6, 1, 1], step: [1.8, 0, 0], turn: 60}}
  - {name: paddle, type: kinematic, shape: box, size: [4.6, 0.6, 0.2], position: [3.5, 0.35, 0],
     angular_velocity: [0, -0.7, 0], color: orange}
  - {name: puck, shape: cylinder, radius: 0.25, length: 0.4, position: [2.3, 0.2, 0.7], color: white,
     repeat: {count: [5, 2, 2], step: [0.6, 0.4, 0.6]}}
expect:
  - {formula: ω r, body: rider.0, at: 3,
     speed: =abs(turntable.angular_velocity.y) * (rider.0.position.z - turntable.position.z), within: 0.01}
  - {label: nothing slows the paddle, body: paddle, at: 3,
     wy: =paddle.angular_velocity.y, within: 0.0001}
