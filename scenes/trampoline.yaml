title: A trampoline
notes: >-
  The sheet stores the ball's energy as strain, and gives most of it back. The colours show where it
  is stretched: turn them off under Overlays. Press B to throw more balls at it.
camera: {position: [3, 3, 4.6], target: [0, 1.2, 0]}
view: {overlays: [strain], select: ball, plots: [height]}
templates:
  frame: &frame {type: static, shape: box, color: darkgray, group: 1}
bodies:
  - {name: ground, shape: plane}
  - {<<: *frame, name: side, size: [0.06, 0.06, 2.14], position: [-1.04, 0.9, 0], repeat: {count: [2, 1, 1], step: [2.08, 0, 0]}}
  - {<<: *frame, name: end, size: [2.02, 0.06, 0.06], position: [0, 0.9, -1.04], repeat: {count: [1, 1, 2], step: [0, 0, 2.08]}}
  - {<<: *frame, name: leg, size: [0.06, 0.87, 0.06], position: [-1.04, 0.435, -1.04],
     repeat: {count: [2, 1, 2], step: [2.08, 0, 2.08]}}
  - {name: ball, shape: sphere, radius: 0.2, mass: 20, position: [0, 2.3, 0], color: navy}
soft:
  - name: sheet
    type: cloth
    size: [2, 2]
    cells: [14, 14]
    position: [0, 0.9, 0]
    young: 1.0e+7
    thickness: 0.002
    density: 400
    self_collision: false
    mask: 0
    color: teal
    pins:
      - within: [[-1.01, 0.8, -1.01], [-0.99, 1, 1.01]]
      - within: [[0.99, 0.8, -1.01], [1.01, 1, 1.01]]
      - within: [[-1.01, 0.8, -1.01], [1.01, 1, -0.99]]
      - within: [[-1.01, 0.8, 0.99], [1.01, 1, 1.01]]
expect:
  - {label: 'the rebound: over half the drop, and never above it', body: ball, measure: max, from: 0.7, at: 1.6,
     y: {at_least: =(ball.position.y + sheet.position.y + ball.radius) / 2, at_most: =ball.position.y}}
  - {label: the frame carries both, formula: (M + m) g, body: sheet, measure: mean, from: 1.5, at: 2,
     set: [ball.position.y=1.11, ball.damping=12, sheet.damping=12], pin_force: =-(ball.mass + sheet.mass) * gravity.y}
