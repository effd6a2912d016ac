title: Continuous collision
notes: >-
  At 120 m/s a ball moves 2 m in a step, and this wall is 5 cm thick. Continuous collision finds the
  time of impact, so the ball bounces. Switch ccd off and restart to see the balls tunnel.
world: {gravity: [0, 0, 0]}
camera: {position: [-5, 4, 10], target: [-1, 1.3, 0]}
view: {speed: 0.05, overlays: [trails]}
templates:
  shot: &shot {shape: sphere, radius: 0.12, restitution: 0.25}
bodies:
  - {name: ground, shape: plane}
  - {name: wall, type: static, shape: box, size: [0.05, 3, 4], position: [2, 1.5, 0], color: skyblue}
  - {<<: *shot, name: slow, position: [-6.1, 0.7, 0], velocity: [40, 0, 0], color: gold}
  - {<<: *shot, name: fast, position: [-7.1, 1.5, 0], velocity: [120, 0, 0], color: orange}
  - {<<: *shot, name: fastest, position: [-20.5, 2.3, 0], velocity: [300, 0, 0], color: red}
expect:
  - {formula: −e v, body: fast, at: 0.5,
     vx: =-fast.restitution * fast.velocity.x, within: 0.3, valid_if: =ccd, otherwise: the ball tunnels}
  - {formula: −e v, body: fastest, at: 0.5,
     vx: =-fastest.restitution * fastest.velocity.x, within: 0.75, valid_if: =ccd, otherwise: the ball tunnels}
  - {label: the ball tunnels, body: fast, at: 0.5,
     vx: =fast.velocity.x, within: 0.01, set: [ccd=false]}
