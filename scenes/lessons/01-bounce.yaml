title: A bouncing ball
notes: The smallest simulator has one body, one force and one contact.
camera: &wide {position: [0, 3.5, 12], target: [0, 2.2, 0]}
view: &start {paused: true, speed: 1, select: ball, panels: [], overlays: [], plots: []}

parameters:
  e: {value: 0.8, min: 0, max: 1, label: Restitution e}
  h: {value: 5, min: 1, max: 6, label: Height h, unit: m}
bodies:
  # The ground is one radius down, so that the ball's y is its height.
  - {name: ground, shape: plane, position: [0, -0.25, 0]}
  - {name: ball, shape: sphere, radius: 0.25, position: [-3, =h, 0], velocity: [0.7, 0, 0], mass: 1,
     restitution: =e, friction: 0, color: orange}

lesson:
  source: src/physics/world/step.c
  steps:
    - title: Predict
      text: >-
        This ball is 5 m up. Its restitution e is 0.8: it leaves the ground at 80% of the speed at
        which it lands. How high will it bounce? Type your answer, then press Next.
      predict: First bounce
      restart: true
      view: *start
      camera: *wide
    - title: See
      text: >-
        It reaches 3.2 m, not 4 m. Height is proportional to the square of the speed, so each bounce
        keeps e² = 64% of the height. The total energy is constant in flight, and drops only at the
        impacts. Press R to run it again.
      restart: true
      view: &running {<<: *start, paused: false, panels: [plots], plots: [height, energy],
                      overlays: [trails]}
      camera: *wide
    - title: Try the Moon
      text: >-
        Gravity is now a sixth as strong. Everything takes longer, but does the ball bounce any
        higher? Look for g in the formula.
      set: [gravity.y=-1.62]
      view: *running
      camera: *wide
    - title: Why
      text: >-
        An engine repeats one loop: apply forces, find contacts, change velocities, move. Here the
        ball is about to land. Press "Next stage" below to go through the step. The broad phase
        finds a pair of overlapping bounding boxes, the narrow phase finds their contact, and the
        solver applies an impulse, which reverses the green velocity arrow.
      set: [ball.position.x=0, ball.position.y=0.05, ball.velocity.y=-6]
      view: {<<: *start, panels: [stages], overlays: [velocities]}
      camera: {position: [1, 0.9, 4], target: [0, 0.2, 0]}

expect:
  - label: Velocity after 1 s
    formula: -g t
    body: ball
    at: 1
    vy: =ball.velocity.y + ball.gravity.y * 1
    within: 0.01
    valid_if: =ball.position.y + ball.velocity.y + ball.gravity.y / 2 > 0.05
    otherwise: the ball lands sooner
  - &bounce
    label: First bounce
    formula: e² h
    body: ball
    measure: max
    from: {impact: 1}
    at: {impact: 2}
    y: =ball.restitution^2 * (ball.position.y - ground.position.y - ball.radius)
       + ground.position.y + ball.radius
    valid_if: =ball.restitution^2 * ball.position.y > 0.05
    otherwise: the bounce is too small to measure
  - <<: *bounce
    label: Second bounce
    formula: e⁴ h
    from: {impact: 2}
    at: {impact: 3}
    y: =ball.restitution^4 * (ball.position.y - ground.position.y - ball.radius)
       + ground.position.y + ball.radius
    valid_if: =ball.restitution^4 * ball.position.y > 0.05
  - {<<: *bounce, label: First bounce on the Moon, set: [gravity.y=-1.62]}
