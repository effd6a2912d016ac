title: Friction and rolling
notes: A block, a ball and a can race down a slope.
camera: {position: [-1, 11, 12], target: [-1, 2, 0]}
view: &start {paused: true, speed: 1, overlays: []}

parameters:
  angle: {value: 25, min: 5, max: 40, step: 1, label: Slope θ, unit: degrees}
  mu: {value: 0.3, min: 0, max: 0.8, step: 0.01, label: Friction μ}
bodies:
  - {name: ground, shape: plane}
  - {name: ramp, type: static, shape: box, size: [10, 0.2, 4], rotation: [0, 0, =-angle],
     position: [0, =0.087 + 5 * sin(rad(angle)), 0], friction: =mu}
  - {name: stop, type: static, shape: box, size: [0.2, 0.8, 4], relative_to: ramp,
     position: [4.9, 0.5, 0]}
  - {name: block, shape: box, size: [0.8, 0.4, 0.6], relative_to: ramp, position: [-4.4, 0.3, 1.3],
     mass: 1, friction: =mu, color: orange}
  - {name: ball, shape: sphere, radius: 0.35, relative_to: ramp, position: [-4.4, 0.45, 0],
     mass: 1, friction: =mu, color: teal}
  - {name: can, shape: cylinder, radius: 0.35, length: 0.7, relative_to: ramp,
     position: [-4.4, 0.45, -1.3], rotation: [90, 0, 0], mass: 1, friction: =mu, color: purple}

lesson:
  source: src/physics/solver/reference/contact_rows.c
  steps:
    - title: Predict
      text: >-
        A block, a ball and a solid can, each of 1 kg, on a slope of 25° with friction μ = 0.3. In
        what order will they reach the bottom?
      restart: true
      view: *start
    - title: See
      text: >-
        The ball is first, then the can, then the block. The block slides, so friction is at its
        limit: μ times the normal force. The others roll without slipping and lose no energy, but
        some of it goes into rotation. The can has the larger moment of inertia, so its rotation
        takes more.
      restart: true
      view: &running {<<: *start, paused: false, speed: 0.5, overlays: [friction]}
    - title: Try 15°
      text: >-
        The block stays still. Each friction cone shows the forces that its contact can exert. While
        tan θ is less than μ, the force that holds the block is inside the cone, and the contact
        sticks.
      set: &gentle [parameters.angle=15]
      view: *running
    - title: Why
      text: >-
        With no friction nothing rotates, and all three slide side by side. So it is friction that
        makes things roll. The solver treats it as one more constraint, "do not slide", whose
        impulse may not exceed μ times the normal impulse.
      set: &ice [parameters.mu=0]
      view: *running

expect:
  - &race
    label: Block's acceleration
    formula: g (sin θ - μ cos θ)
    body: block
    measure: rate
    at: =sqrt(16 / (-gravity.y * sin(rad(-ramp.rotation.z)))) # before anything has gone 8 m
    speed: =-gravity.y * (sin(rad(-ramp.rotation.z))
      - sqrt(ramp.friction * block.friction) * cos(rad(-ramp.rotation.z)))
    within: 0.015
    valid_if: =tan(rad(-ramp.rotation.z)) > sqrt(ramp.static_friction * block.static_friction)
    otherwise: the block does not slide
  - <<: *race
    label: Ball's
    formula: 5/7 g sin θ
    body: ball
    speed: =5/7 * -gravity.y * sin(rad(-ramp.rotation.z))
    within: auto
    valid_if: =sqrt(ramp.friction * ball.friction) >= 2/7 * tan(rad(-ramp.rotation.z))
    otherwise: the ball skids
  - <<: *race
    label: Can's
    formula: 2/3 g sin θ
    body: can
    speed: =2/3 * -gravity.y * sin(rad(-ramp.rotation.z))
    within: auto
    valid_if: =sqrt(ramp.friction * can.friction) >= 1/3 * tan(rad(-ramp.rotation.z))
    otherwise: the can skids
  - label: Block's slide at 15°
    formula: no slip
    body: block
    measure: change
    at: 2
    x: 0
    within: 0.002
    valid_if: =tan(rad(-ramp.rotation.z)) < sqrt(ramp.static_friction * block.static_friction)
    otherwise: the block slides
    set: *gentle
  - <<: *race
    label: Ball on ice
    formula: g sin θ
    body: ball
    speed: =-gravity.y * sin(rad(-ramp.rotation.z))
    within: auto
    valid_if: =ramp.friction * ball.friction <= 0
    otherwise: there is friction
    set: *ice
