title: Locked axes
notes: >-
  The balls on this pin board are locked along z, so they stay in one plane, as in a 2D
  game. The capsule may not tip, like a game's character. Try to knock it over.
camera: {position: [2, 4.6, 11.5], target: [0.4, 3.3, 0]}
templates:
  peg: &peg {type: static, shape: cylinder, radius: 0.08, length: 0.4, rotation: [90, 0, 0], color: gold}
bodies:
  - {name: ground, shape: plane}
  - {name: board, type: static, shape: box, size: [5.8, 6, 0.1], position: [0, 3, -0.3], color: steelblue}
  - {name: edge, type: static, shape: box, size: [0.1, 6, 0.5], position: [-2.85, 3, 0], color: steelblue,
     repeat: {count: [2, 1, 1], step: [5.7, 0, 0]}}
  - {name: divider, type: static, shape: box, size: [0.05, 1.9, 0.5], position: [-2.1, 0.95, 0], color: silver,
     repeat: {count: [7, 1, 1], step: [0.7, 0, 0]}}
  - {<<: *peg, name: odd, position: [-2.1, 3, 0], repeat: {count: [7, 3, 1], step: [0.7, 1, 0]}}
  - {<<: *peg, name: even, position: [-2.45, 2.5, 0], repeat: {count: [8, 3, 1], step: [0.7, 1, 0]}}
  - {name: ball, shape: sphere, radius: 0.11, position: [-0.15, 5.6, 0], lock: [z, rx, ry], friction: 0.1,
     restitution: 0.2, damping: 3, repeat: {count: [2, 35, 1], step: [0.3, 0.4, 0], jitter: [0.03, 0.05, 0]}}
  - {name: character, shape: capsule, radius: 0.35, length: 1, position: [4.2, 0.85, 1], velocity: [0, 0, -3],
     lock: [rx, rz], color: red}
expect:
  - {label: the ball stays in its plane, body: ball.0, at: 3, z: 0, within: 0.0001}
  - {label: the character stays upright, body: character, at: 3, tilt: 0, within: 0.01}
  - {formula: z₀ − v² / 2 μ g, body: character, at: 3,
     z: =character.position.z - character.velocity.z^2 / (2 * sqrt(ground.friction * character.friction) * -gravity.y), within: 0.02}
