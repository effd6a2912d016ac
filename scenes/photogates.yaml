title: Photogates
notes: >-
  A ball falls through two light gates, and each shows when its beam was broken and for how long. The
  ball's diameter over that time is its speed, and two speeds give g. A bullet crosses a third gate in
  a few thousandths of a step, and is timed all the same.
camera: {position: [-1.2, 3.1, 3.9], target: [0.5, 1.35, 0]}
parameters:
  drop: {value: 0.5, min: 0.2, max: 1}      # m from the ball's underside to the upper gate
  gap: {value: 1.2, min: 0.5, max: 1.6}     # m between the gates
  muzzle: {value: 300, min: 50, max: 900}   # m/s
templates:
  gate: &gate {shape: box, size: [0.6, 0.01, 0.6], sensor: true}
bodies:
  - {name: ground, shape: plane}
  - {name: stand, type: static, shape: cylinder, radius: 0.02, length: 2.2, position: [-0.92, 1.1, 0], color: gray}
  - {<<: *gate, name: upper, position: [-0.6, 2.005, 0]}
  - {<<: *gate, name: lower, position: [-0.6, =2.005 - gap, 0]}
  - {name: ball, shape: sphere, radius: 0.08, position: [-0.6, =2.09 + drop, 0], color: red}
  - {name: screen, shape: box, size: [0.01, 0.5, 0.5], position: [1.005, 1.4, 0], sensor: true}
  - {name: sandbag, type: static, shape: box, size: [0.3, 1.7, 0.6], position: [2.6, 0.85, 0], color: tan}
  - {name: bullet, shape: sphere, radius: 0.02, position: [0.18, 1.4, 0], velocity: [=muzzle, 0, 0], sticky: true,
     color: black}
expect:
  - {label: the ball reaches the upper gate, formula: √(2 h / g), body: upper, at: 1.5,
     entered: =sqrt(-2 * drop / gravity.y), within: 0.0001}
  - {label: and the lower, formula: √(2 (h + s) / g), body: lower, at: 1.5,
     entered: =sqrt(-2 * (drop + gap) / gravity.y), within: 0.0001}
  - {label: it blocks the lower gate for, formula: √(2 (h + s + d) / g) − √(2 (h + s) / g), body: lower, at: 1.5,
     blocked: =sqrt(-2 * (drop + gap + 2 * ball.radius + lower.size.y) / gravity.y) - sqrt(-2 * (drop + gap) / gravity.y),
     within: 0.0001}
  - {label: the bullet blocks its gate for, formula: d / v, body: screen, at: 1.5,
     blocked: =(2 * bullet.radius + screen.size.x) / bullet.velocity.x, within: =0.0005 / bullet.velocity.x}
