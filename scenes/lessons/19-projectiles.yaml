title: Projectiles and drag
notes: Two footballs get the same kick. The blue one feels no air.
camera: &pitch {position: [16, 9, 52], target: [16, 5, 0]}
view: &start {paused: true, speed: 1, select: ball, panels: [], plots: [], overlays: [trails]}

parameters:
  v: {value: 20, min: 0, max: 25, step: 1, label: Speed v, unit: m/s}
  angle: {value: 45, min: 15, max: 90, step: 1, label: Angle θ, unit: degrees}
templates:
  - &football {shape: sphere, radius: 0.11, mass: 0.43, drag: 0.47, rolling_friction: 0.3,
               velocity: [=v * cos(rad(angle)), =v * sin(rad(angle)), 0]}
bodies:
  # The ground is a little more than a radius down, so that a ball's y is its height above the kick.
  - {name: ground, shape: plane, position: [0, -0.125, 0]}
  - {name: ideal, <<: *football, position: [0, 0, -0.5], color: blue}
  - {name: ball, <<: *football, color: orange}
forces:
  - {name: air, type: air, body: ball}

lesson:
  source: src/physics/forces/fluid.c
  steps:
    - title: Predict
      text: >-
        Two footballs are kicked at 20 m/s and 45°. The blue one flies as if in a vacuum. How far
        away will it land? And what fraction of that will the orange one manage, in air?
      predict: Range in a vacuum
      restart: true
      view: *start
      camera: *pitch
    - title: See
      text: >-
        The air takes about two fifths of the range. The blue path is a parabola, and the orange
        one comes down more steeply than it went up. Try other angles: in air, the longest kick is
        below 45°.
      restart: true
      view: &running {<<: *start, paused: false}
      camera: *pitch
    - title: Straight up
      text: >-
        Drag is ½ ρ C A v², against the motion. At 20 m/s it is as large as this ball's weight, so
        the orange ball slows twice as quickly at first. Here k = ρ C A / 2 m, and g' is gravity
        less the air's buoyancy.
      set: &up [parameters.angle=90]
      view: *running
      camera: {position: [0, 11, 36], target: [0, 10, 0]}
    - title: Why
      text: >-
        Now the orange ball is dropped from 100 m. Its drag grows until it balances the weight, and
        the speed in the plot levels off at the terminal speed, vₜ = √(g'/k).
      set: &drop [parameters.v=0, ball.position.y=100]
      view: {<<: *running, panels: [plots], plots: [speed]}
      camera: {position: [0, 55, 150], target: [0, 50, 0]}

expect:
  - label: Range in a vacuum
    formula: v² sin 2θ / g
    body: ideal
    at: {impact: 1}
    x: =2 * ideal.velocity.x * ideal.velocity.y / -gravity.y
    within: =0.1 + ideal.velocity.x / rate # A landing is noticed at the end of its step.
    valid_if: =ideal.velocity.y > 3
    otherwise: the ball hardly leaves the ground
  - {label: Height in a vacuum, formula: v² sin²θ / 2 g, body: ideal, measure: max,
     at: =0.1 + ideal.velocity.y / -gravity.y, y: =ideal.velocity.y^2 / 2 / -gravity.y}
  - label: Height in air
    formula: ln(1 + k v² / g') / 2 k
    body: ball
    measure: max
    at: =0.1 + ball.velocity.y / -gravity.y
    y: =ball.mass / (air.density * ball.drag * pi * ball.radius^2)
      * ln(1 + air.density * ball.drag * pi * ball.radius^2 * ball.velocity.y^2
      / (2 * -gravity.y * (ball.mass - air.density * 4/3 * pi * ball.radius^3)))
    set: *up
  - label: Speed after 6 s
    formula: vₜ = √(g'/k), nearly
    body: ball
    at: 6
    speed: =sqrt(2 * -gravity.y * (ball.mass - air.density * 4/3 * pi * ball.radius^3)
      / (air.density * ball.drag * pi * ball.radius^2))
    set: *drop
