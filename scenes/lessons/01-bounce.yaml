title: A bouncing ball
notes: The smallest simulator has one body, one force and one contact.
camera: &wide {position: [0, 3.5, 12], target: [0, 2.2, 0]}
view: &start {paused: true, speed: 1, select: ball, panels: [], overlays: [], plots: []}

bodies:
  # The ground is one radius down, so that the ball's y is its height.
  - {name: ground, shape: plane, position: [0, -0.25, 0]}
  - {name: ball, shape: sphere, radius: 0.25, position: [-3, 5, 0], velocity: [0.7, 0, 0], mass: 1,
     restitution: 0.8, friction: 0, color: orange}

lesson:
  source: src/physics/world/step.c
  steps:
    - title: Predict
      text: >-
        This ball is 5 m up. Its restitution e is 0.8: it leaves the ground at 80% of the speed at
        which it lands. How high will it bounce? Choose a number, then press Next.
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
  - {label: Velocity after 1 s, formula: -g t, body: ball, at: 1, vy: -9.81, within: 0.01}
  - {label: First bounce, formula: e² h, body: ball, measure: max, from: 1.1, at: 2.2, y: 3.2}
  - {label: Second bounce, formula: e⁴ h, body: ball, measure: max, from: 2.7, at: 3.6, y: 2.048}
  - {label: First bounce on the Moon, formula: e² h, body: ball, measure: max, from: 2.6, at: 5,
     y: 3.2, set: [gravity.y=-1.62]}
