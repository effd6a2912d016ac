title: Newton's cradle
notes: >-
  Five elastic balls, each on two ropes. Momentum and energy can both be conserved only if as many
  balls leave as arrive. Draw two back together and let go.
camera: {position: [1.8, 2.3, 5.6], target: [0, 1.4, 0]}
templates:
  ball: &ball {shape: sphere, radius: 0.2, density: 7800, restitution: 1, friction: 0, color: silver}
  frame: &frame {type: static, shape: box, color: darkgray}
bodies:
  - {name: ground, shape: plane}
  - {<<: *frame, name: rail, size: [2.5, 0.06, 0.06], position: [0, 2.53, -0.6], repeat: {count: [1, 1, 2], step: [0, 0, 1.2]}}
  - {<<: *frame, name: leg, size: [0.06, 2.5, 0.06], position: [-1.22, 1.25, -0.6],
     repeat: {count: [2, 1, 2], step: [2.44, 0, 1.2]}}
  - {<<: *ball, name: raised, position: [-1.7, 0.94115, 0]}
  - {<<: *ball, name: ball, position: [-0.4, 0.7, 0], repeat: {count: [4, 1, 1], step: [0.4, 0, 0]}}
joints:
  - {type: rope, a: raised, anchor_b: [-0.8, 2.5, -0.6]}
  - {type: rope, a: raised, anchor_b: [-0.8, 2.5, 0.6]}
  - {type: rope, a: ball.0, anchor_b: [-0.4, 2.5, -0.6]}
  - {type: rope, a: ball.0, anchor_b: [-0.4, 2.5, 0.6]}
  - {type: rope, a: ball.1, anchor_b: [0, 2.5, -0.6]}
  - {type: rope, a: ball.1, anchor_b: [0, 2.5, 0.6]}
  - {type: rope, a: ball.2, anchor_b: [0.4, 2.5, -0.6]}
  - {type: rope, a: ball.2, anchor_b: [0.4, 2.5, 0.6]}
  - {type: rope, a: ball.3, anchor_b: [0.8, 2.5, -0.6]}
  - {type: rope, a: ball.3, anchor_b: [0.8, 2.5, 0.6]}
expect:
  - {label: the far ball rises as high, formula: x₀ + L sin 30°, body: ball.3, measure: max, at: 2,
     x: =ball.3.position.x + ball.0.position.x - 2 * raised.radius - raised.position.x, within: 0.04}
  - {label: the middle ball stays, body: ball.1, at: 1.5, x: 0, within: 0.01}
